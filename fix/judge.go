package fix

import (
	"cmp"
	"slices"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/runtime/observe"
)

// judgeProof gives a fix the verdict of its own cases.
func judgeProof(f lint.Finding, before, after []observe.Result) Outcome {
	if len(before) == 0 {
		return Outcome{Finding: f, Verdict: Unsupported, Reason: "the fix names no scenario to run"}
	}
	outcome := Outcome{Finding: f, Verdict: NotReproduced, Before: &before[0], After: &after[0]}
	for i := range before {
		decided := Outcome{Finding: f, Before: &before[i], After: &after[i]}
		switch {
		case before[i].Unsupported != "" || before[i].Broken != "":
			return Outcome{Finding: f, Verdict: Unsupported, Reason: cmp.Or(before[i].Unsupported, before[i].Broken)}
		case after[i].Broken != "" || after[i].Restless:
			decided.Verdict = Regressed
			return decided
		case after[i].Unsupported != "":
			return Outcome{Finding: f, Verdict: Unsupported, Reason: after[i].Unsupported}
		case !f.Fix.Proof.Sound(after[i]):
			decided.Verdict = NotCured
			return decided
		case outcome.Verdict == NotReproduced && !f.Fix.Proof.Sound(before[i]):
			decided.Verdict = Verified
			outcome = decided
		}
	}
	if outcome.Verdict == Verified && f.Fix.Doubt != "" {
		outcome.Verdict, outcome.Reason = Unsupported, f.Fix.Doubt
	}
	return outcome
}

// passedProof lets a person take a fix that could not be proved, but none that
// was shown not to work.
func (o *Outcome) passedProof() bool {
	return o.Finding.Fix.Proof == nil || o.Verdict == Verified || o.Verdict == Unsupported && o.Finding.Fix.Class != lint.Verified
}

// weighCosts gives the fix the verdict of its costs, and reports whether it may
// be applied. A person who sees the costs may accept any but a break.
func (o *Outcome) weighCosts(personDecides bool) bool {
	fix := o.Finding.Fix
	for _, cost := range o.Costs {
		switch stated := fix.Class == lint.Suggested && slices.Contains(fix.TradeOffs, cost.Harm); {
		case cost.Harm == "":
		case cost.Harm != lint.Breaks && (stated || personDecides):
			if o.Verdict != Unsupported {
				o.Verdict = TradeOff
			}
		default:
			*o = Outcome{Finding: o.Finding, Verdict: Regressed, Reason: cost.Text, Before: cost.Before, After: cost.After}
			if cost.Harm == lint.NewerVersion || cost.Harm == lint.NotJudged {
				o.Verdict = Unsupported
			}
			return false
		}
	}
	return true
}
