// Package fix repairs findings with the smallest edits, and lets through those
// that change behaviour only after a run has shown that they work.
package fix

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/observe"
)

// Runner runs a configuration.
type Runner interface {
	// Affected returns the cases of one model that may run differently on another.
	Affected(before, after *model.Model) []observe.Case
	Run(ctx context.Context, m *model.Model, cases []observe.Case) ([]observe.Result, error)
}

// Options says what to fix.
type Options struct {
	// Lint finds what there is to fix.
	Lint lint.Options
	// Guards are rules that a fix must not give a new error, selected or not.
	Guards []*lint.Rule
	Runner Runner
	// Suggested also applies the fixes that need a person's choice.
	Suggested bool
	// Locked returns why a file must not be changed, or "". It may be nil.
	Locked func(*model.File) string
}

// Verdict is what the runs said of a fix.
type Verdict string

// The verdicts.
const (
	Verified      Verdict = "verified"       // the fault shows before and not after, and nothing is worse
	NotReproduced Verdict = "not-reproduced" // the fault does not show
	NotCured      Verdict = "not-cured"      // it still shows after the fix
	Regressed     Verdict = "regressed"      // something else is worse
	Unsupported   Verdict = "unsupported"    // the fix or its scenario could not be run
)

// Outcome is what became of one finding's fix.
type Outcome struct {
	// Finding is as it was when its turn came, after earlier fixes.
	Finding lint.Finding
	Applied bool
	// Verdict is set for a fix of class Verified.
	Verdict Verdict
	// Reason says why a fix was held back, where Before and After do not.
	Reason string
	// Before and After are the runs that decided the verdict, if any did.
	Before, After *observe.Result
}

// Edited is a file with its new content.
type Edited struct {
	// File is as it was read.
	File *model.File
	New  []byte
}

// Plan is a repair that has not been written.
type Plan struct {
	Outcomes []Outcome
	Files    []Edited
	// Before and After are the findings without and with the repair.
	Before, After lint.Result
}

// maxRounds is far above the few that fixes on one place take.
const maxRounds = 100

// Repair applies fixes in memory until none is left that may be applied. Fixes
// that touch each other take turns, each on text that was parsed afresh.
func Repair(ctx context.Context, w *parse.Workspace, o Options) (*Plan, error) {
	current := newState(w, &o)
	plan := &Plan{Before: current.result}
	files := map[string]*Edited{}
	held := map[identity]Outcome{}
	for round := 0; ; round++ {
		batch := nextBatch(current.result.Findings, held, o.Suggested)
		if len(batch) == 0 {
			break
		}
		if round == maxRounds {
			return nil, fmt.Errorf("the fixes of %s do not settle, which is a bug in mqlint", batch[0].Rule.ID)
		}
		t := trial{ctx: ctx, base: current}
		if err := t.decide(batch); err != nil {
			return nil, err
		}
		for _, outcome := range t.rejected {
			held[identityOf(outcome.Finding)] = outcome
		}
		if len(t.accepted) == 0 {
			continue
		}
		plan.Outcomes, current = append(plan.Outcomes, t.accepted...), t.next
		for _, e := range current.edited {
			if files[e.File.Path] == nil {
				files[e.File.Path] = &Edited{File: e.File}
			}
			files[e.File.Path].New = e.New
		}
		// What was held back may work on the new text, and a second run must find nothing to do.
		if len(nextBatch(current.result.Findings, held, o.Suggested)) == 0 {
			clear(held)
		}
	}
	plan.After = current.result
	for _, f := range plan.After.Findings {
		if f.Fix == nil {
			continue
		}
		if outcome, ok := held[identityOf(f)]; ok {
			outcome.Finding = f
			plan.Outcomes = append(plan.Outcomes, outcome)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		plan.Files = append(plan.Files, *files[path])
	}
	return plan, nil
}

// Verify tries each fix of class Verified on the configuration as it is, and
// changes nothing. wanted chooses among the findings.
func Verify(ctx context.Context, w *parse.Workspace, o Options, wanted func(lint.Finding) bool) ([]Outcome, error) {
	base := newState(w, &o)
	left := slices.DeleteFunc(slices.Clone(base.result.Findings), func(f lint.Finding) bool {
		return f.Fix == nil || f.Fix.Class != lint.Verified || !wanted(f)
	})
	var outcomes []Outcome
	for len(left) > 0 {
		var batch []lint.Finding
		batch, left = apart(left)
		t := trial{ctx: ctx, base: base}
		if err := t.decide(batch); err != nil {
			return nil, err
		}
		outcomes = slices.Concat(outcomes, t.accepted, t.rejected)
	}
	for i := range outcomes {
		outcomes[i].Applied = false
	}
	slices.SortStableFunc(outcomes, func(a, b Outcome) int { return lint.Compare(a.Finding, b.Finding) })
	return outcomes, nil
}

// identity recognises a finding after other edits have moved it.
type identity struct {
	rule                         *lint.Rule
	path, message, text, subject string
}

func identityOf(f lint.Finding) identity {
	id := identity{rule: f.Rule, path: f.At.File.Path, message: f.Message, text: f.At.File.Line(f.At.File.Position(f.At.Start).Line).Text()}
	if f.Fix.Proof != nil && len(f.Fix.Proof.Cases) > 0 {
		id.subject = fmt.Sprint(f.Fix.Proof.Cases[0])
	}
	return id
}

// nextBatch takes the safe fixes first: a URL has to load before a run can show
// anything else about it.
func nextBatch(findings []lint.Finding, held map[identity]Outcome, suggested bool) []lint.Finding {
	for _, class := range []lint.Class{lint.Safe, lint.Verified, lint.Suggested} {
		candidates := slices.DeleteFunc(slices.Clone(findings), func(f lint.Finding) bool {
			if f.Fix == nil || f.Fix.Class != class || class == lint.Suggested && !suggested {
				return true
			}
			_, wasHeld := held[identityOf(f)]
			return wasHeld
		})
		if batch, _ := apart(candidates); len(batch) > 0 {
			return batch
		}
	}
	return nil
}
