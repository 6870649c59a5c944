package fix

import (
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/runtime/observe"
)

// Verdict is what the runs said of a fix.
type Verdict string

// The verdicts.
const (
	Verified      Verdict = "verified"       // the fault shows before and not after, and nothing is worse
	TradeOff      Verdict = "trade-off"      // something is worse, and the fix says so or a person has accepted it
	NotReproduced Verdict = "not-reproduced" // the fault does not show
	NotCured      Verdict = "not-cured"      // it still shows after the fix
	Regressed     Verdict = "regressed"      // something else is worse
	Unsupported   Verdict = "unsupported"    // the fix cannot be made, or its run proves nothing
)

// Outcome is what became of one finding's fix.
type Outcome struct {
	// Finding is as it was when its turn came, after earlier fixes.
	Finding lint.Finding
	Applied bool
	// Offered is set for a suggested fix that passed its runs and was not asked for.
	Offered bool
	// Verdict is empty for a fix that has no proof and was not found to do harm.
	Verdict Verdict
	// Reason says why a fix was held back or is not proved, where Before and After do not.
	Reason string
	// Before and After are the runs that decided the verdict, if any did.
	Before, After *observe.Result
	// Gains and Costs are the other differences, the first of each kind.
	Gains, Costs []Difference
}

// HeldBack reports whether the fix was refused, and not merely left to a person.
func (o Outcome) HeldBack() bool { return !o.Applied && !o.Offered }

// Difference is something that a fix makes better or worse.
type Difference struct {
	// Harm is what a cost brings or a gain takes away. It is empty for a longer
	// but bounded wait, which holds no fix back.
	Harm lint.Harm
	// Before and After are the runs that show it. Without them, Text says it.
	Before, After *observe.Result
	Text          string
}
