package fix

import (
	"context"
	"slices"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/observe"
)

// trial decides a batch of fixes of one class. They are tried together, which
// verifies the combined result too; when that fails, by halves.
type trial struct {
	ctx  context.Context
	base *state
	// next is base with all that is accepted.
	next               *state
	accepted, rejected []Outcome
}

func (t *trial) decide(batch []lint.Finding) error {
	var candidates []Outcome
	for _, f := range batch {
		if reason := t.base.obstacle(f.Fix); reason != "" {
			t.reject(Outcome{Finding: f, Verdict: Unsupported, Reason: reason})
		} else {
			candidates = append(candidates, Outcome{Finding: f})
		}
	}
	return t.try(candidates)
}

func (t *trial) reject(o Outcome) {
	if o.Finding.Fix.Class != lint.Verified {
		o.Verdict = ""
	}
	t.rejected = append(t.rejected, o)
}

func (t *trial) try(candidates []Outcome) error {
	if len(candidates) == 0 {
		return nil
	}
	next, err := t.base.with(slices.Concat(t.accepted, candidates))
	if err != nil {
		return t.split(candidates, Outcome{Verdict: Unsupported, Reason: err.Error()})
	}
	// Mending one slip may uncover another, which counts only if it stays.
	if reason := t.base.newFault(next, lint.Error); reason != "" &&
		(candidates[0].Finding.Fix.Class != lint.Safe || t.base.newFault(next.afterSafeFixes(), lint.Error) != "") {
		return t.split(candidates, Outcome{Verdict: Regressed, Reason: reason})
	}
	if candidates[0].Finding.Fix.Class == lint.Verified {
		proven, err := t.prove(candidates, next)
		if err != nil {
			return err
		}
		if len(proven) < len(candidates) {
			return t.try(proven)
		}
		candidates = proven
		if harm, err := t.harm(next); err != nil {
			return err
		} else if harm != nil {
			return t.split(candidates, *harm)
		}
	}
	if t.base.survivor(next, slices.Concat(t.accepted, candidates)) != nil {
		return t.split(candidates, Outcome{Verdict: NotCured, Reason: "the finding is still there after the edit"})
	}
	for _, c := range candidates {
		c.Applied = true
		t.accepted = append(t.accepted, c)
	}
	t.next = next
	return nil
}

// split finds the fixes that are to blame for a failure of the batch.
func (t *trial) split(candidates []Outcome, failure Outcome) error {
	if len(candidates) == 1 {
		failure.Finding = candidates[0].Finding
		t.reject(failure)
		return nil
	}
	if err := t.try(candidates[:len(candidates)/2]); err != nil {
		return err
	}
	return t.try(candidates[len(candidates)/2:])
}

// prove runs each fix's own cases, under every profile that has the finding. It
// rejects the fixes that fail, and returns the others.
func (t *trial) prove(candidates []Outcome, next *state) ([]Outcome, error) {
	before, after := make([][]observe.Result, len(candidates)), make([][]observe.Result, len(candidates))
	for _, m := range t.base.Project.Models {
		var cases []observe.Case
		var owners []int
		for i, c := range candidates {
			if proof := c.Finding.Fix.Proof; proof != nil && slices.Contains(c.Finding.Models, m) {
				cases, owners = append(cases, proof.Cases...), append(owners, slices.Repeat([]int{i}, len(proof.Cases))...)
			}
		}
		was, is, err := t.runBoth(m, next, cases)
		if err != nil {
			return nil, err
		}
		for n, i := range owners {
			before[i], after[i] = append(before[i], was[n]), append(after[i], is[n])
		}
	}
	var proven []Outcome
	for i, c := range candidates {
		if outcome := judge(c.Finding, before[i], after[i]); outcome.Verdict == Verified {
			proven = append(proven, outcome)
		} else {
			t.reject(outcome)
		}
	}
	return proven, nil
}

func (t *trial) runBoth(m *model.Model, next *state, cases []observe.Case) (before, after []observe.Result, err error) {
	if len(cases) == 0 {
		return nil, nil, nil
	}
	runner := t.base.options.Runner
	if before, err = runner.Run(t.ctx, m, cases); err == nil {
		after, err = runner.Run(t.ctx, next.counterpart(m), cases)
	}
	return before, after, err
}

// harm returns the first thing that is worse in next, or nil.
func (t *trial) harm(next *state) (*Outcome, error) {
	for _, m := range t.base.Project.Models {
		before, after, err := t.runBoth(m, next, t.base.options.Runner.Affected(m, next.counterpart(m)))
		if err != nil {
			return nil, err
		}
		for i := range before {
			if worse(before[i], after[i]) {
				return &Outcome{Verdict: Regressed, Before: &before[i], After: &after[i]}, nil
			}
		}
	}
	if reason := t.base.newFault(next, lint.Warning); reason != "" {
		return &Outcome{Verdict: Regressed, Reason: reason}, nil
	}
	return nil, nil
}
