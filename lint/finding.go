package lint

import (
	"cmp"
	"strings"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/observe"
)

// Finding is one thing that will go wrong.
type Finding struct {
	Rule     *Rule
	Severity Severity
	At       model.Span
	// Subject names the bean or key that holds At, if one does. Run fills it in.
	Subject string
	// Message gives the fact, then its consequence for this configuration.
	Message string
	Related []Related
	// Fix is nil when there is none.
	Fix *Fix
	// Profiles names the profiles that have the fault, unless all do.
	Profiles []string
	// Models are those in which the rule found it.
	Models []*model.Model
}

// Compare orders findings by path, offset and rule.
func Compare(a, b Finding) int {
	return cmp.Or(strings.Compare(a.At.File.Path, b.At.File.Path), cmp.Compare(a.At.Start, b.At.Start), strings.Compare(a.Rule.ID, b.Rule.ID))
}

// Related is another place that bears on a finding.
type Related struct {
	At      model.Span
	Message string
}

// Class says how far a fix may be trusted.
type Class string

// The classes of fix.
const (
	// Safe keeps behaviour, or restores what the author plainly wrote.
	Safe Class = "safe"
	// Verified changes behaviour, and is applied only when its Proof succeeds.
	Verified Class = "verified"
	// Suggested needs a person's choice.
	Suggested Class = "suggested"
)

// Fix is a repair. Its Change may be a refusal: the advice then stands, but a
// person has to follow it.
type Fix struct {
	Title string
	// Effect says what will be different, the cost included.
	Effect string
	Class  Class
	Change model.Change
	// Proof is set for a Verified fix.
	Proof *Proof
}

// Proof is how a fix is shown to work: some case is not sound before the fix,
// and all are after it.
type Proof struct {
	Cases []observe.Case
	// Sound reports whether a result is free of the fault. It sees only results
	// of cases that ran.
	Sound func(observe.Result) bool
}
