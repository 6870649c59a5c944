package lint_test

import (
	"strings"
	"testing"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse"
)

func TestAPanicNamesItsRuleAndSparesTheOthers(t *testing.T) {
	w, err := parse.Open(parse.Options{Dir: t.TempDir(), URLs: []string{"tcp://a:1", "tcp://b:1"}})
	if err != nil {
		t.Fatal(err)
	}
	reportsAll := func(p *lint.Pass) {
		for _, u := range p.Model.URLs {
			p.Report(lint.Finding{At: u.Span()})
		}
	}
	result := lint.Run(w.Project, lint.Options{Rules: []*lint.Rule{
		{ID: "faulty", Severity: lint.Info, Run: func(*lint.Pass) { panic("out of range") }},
		{ID: "sound", Severity: lint.Info, Run: reportsAll},
	}})
	if len(result.Failures) != 1 || !strings.Contains(result.Failures[0].Cause, "rule faulty crashed") || len(result.Findings) != 2 {
		t.Errorf("got the failures %v and %d findings", result.Failures, len(result.Findings))
	}
}
