package ruletest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mqlint/mqlint/fix"
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/rules"
	"github.com/mqlint/mqlint/runtime"
)

// Repair fixes one rule's findings, and checks what holds for every fix: the
// result parses, the finding is gone, no error is new, and nothing is left to do.
func Repair(t *testing.T, rule *lint.Rule, files []lint.Example) *fix.Plan {
	t.Helper()
	options := fix.Options{Lint: lint.Options{Rules: []*lint.Rule{rule}}, Runner: runtime.Bundled(), Suggested: true}
	// Some fixes need to know the version, and some examples are of an old one.
	target := catalog.Newest()
	if len(lint.Run(OpenOn(t, target, files).Project, options.Lint).Findings) == 0 {
		target = catalog.Version{}
	}
	w := OpenOn(t, target, files)
	plan, err := fix.Repair(t.Context(), w, options)
	if err != nil {
		t.Fatal(err)
	}
	fixed := slices.Clone(files)
	for _, e := range plan.Files {
		fixed[slices.IndexFunc(fixed, func(f lint.Example) bool { return f.Name == e.File.Path })].Text = string(e.New)
	}
	again := OpenOn(t, target, fixed)
	second, err := fix.Repair(t.Context(), again, options)
	if err != nil || len(plan.Files) == 0 || len(second.Before.Findings) > 0 || len(second.Files) > 0 {
		var log strings.Builder
		for _, o := range plan.Outcomes {
			fmt.Fprintln(&log, o.Finding.Rule.ID, o.Verdict, o.Reason)
		}
		t.Fatalf("not repaired for good (%v):\n%s%q", err, &log, fixed)
	}
	all := lint.Options{Rules: rules.All()}
	if before, after := lint.Run(w.Project, all), lint.Run(again.Project, all); after.NotChecked > 0 || after.Count(lint.Error) > before.Count(lint.Error) {
		t.Fatalf("the repair did damage: %d errors, %d not checked\n%q", after.Count(lint.Error), after.NotChecked, fixed)
	}
	return plan
}

// RepairedBy returns the first file that a rule's fix changes.
func RepairedBy(t *testing.T, id string, files ...lint.Example) string {
	t.Helper()
	named, err := lint.Named(rules.All(), []string{id})
	if err != nil {
		t.Fatal(err)
	}
	return string(Repair(t, named[0], files).Files[0].New)
}
