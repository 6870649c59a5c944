package fix_test

import (
	"strings"
	"testing"

	"github.com/mqlint/mqlint/fix"
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/rules"
	"github.com/mqlint/mqlint/runtime"
	"github.com/mqlint/mqlint/runtime/observe"
)

// pinning is a rule that wants every connection on a, and tries to get there by
// the options that the URL's name for it says.
func pinning(options map[string][]model.Assignment) *lint.Rule {
	return &lint.Rule{ID: "pinning", Severity: lint.Warning, Run: func(p *lint.Pass) {
		for _, f := range p.Model.Factories {
			settings := options[f.URL.Members[1].Host.String()]
			if f.URL.Get(settings[0].Name).IsSet() {
				continue
			}
			p.Report(lint.Finding{At: f.URL.Span(), Message: f.URL.Members[1].Host.String(), Fix: &lint.Fix{
				Class: lint.Verified, Change: f.URL.Set(settings...),
				Proof: &lint.Proof{
					Cases: []observe.Case{{Scenario: observe.Connect, Factory: f.ID}},
					Sound: func(r observe.Result) bool { return r.Connect.Connections["tcp://a:1"] == 200 },
				},
			}})
		}
	}}
}

func TestOnlyAFixThatWorksGetsThrough(t *testing.T) {
	inOrder := model.Assignment{Name: "randomize", Value: "false"}
	fixes := map[string][]model.Assignment{
		"right":    {inOrder},
		"wrong":    {{Name: "timeout", Value: "3000"}},
		"harmful":  {inOrder, {Name: "maxReconnectAttempts", Value: "0"}},
		"breaking": {inOrder, {Name: "bogus", Value: "1"}},
		"needless": {{Name: "timeout", Value: "3000"}},
	}
	want := map[string]fix.Verdict{
		"right": fix.Verified, "wrong": fix.NotCured, "harmful": fix.Regressed, "breaking": fix.Regressed, "needless": fix.NotReproduced,
	}
	// All in one batch, so that the good one has to be told from the others.
	w, err := parse.Open(parse.Options{URLs: []string{
		"failover:(tcp://a:1,tcp://wrong:1)", "failover:(tcp://a:1,tcp://harmful:1)", "failover:(tcp://a:1,tcp://right:1)",
		"failover:(tcp://a:1,tcp://breaking:1)", "failover:(tcp://a:1,tcp://needless:1)?randomize=false",
	}})
	if err != nil {
		t.Fatal(err)
	}
	plan, err := fix.Repair(t.Context(), w, fix.Options{
		Lint: lint.Options{Rules: []*lint.Rule{pinning(fixes)}}, Guards: rules.All(), Runner: runtime.Bundled(),
	})
	if err != nil || len(plan.Outcomes) != len(want) {
		t.Fatalf("got %d outcomes and error %v", len(plan.Outcomes), err)
	}
	for _, o := range plan.Outcomes {
		if name := o.Finding.Message; o.Verdict != want[name] || o.Applied != (name == "right") {
			t.Errorf("the %s fix: verdict %s, applied %t", name, o.Verdict, o.Applied)
		} else if name == "harmful" && o.After.Case.Scenario != observe.Failover {
			t.Errorf("the harm was seen in %s, not in failover", o.After.Case.Scenario)
		}
	}
	if diff := plan.Files[0].Diff(); strings.Count(diff, "\n+f") != 1 || !strings.Contains(diff, "+failover:(tcp://a:1,tcp://right:1)?randomize=false\n") {
		t.Errorf("the text has more than the one good fix:\n%s", diff)
	}
}
