package lint

import (
	"cmp"
	"strings"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// Finding is one thing that will go wrong.
type Finding struct {
	Rule     *Rule
	Severity Severity
	// Fatal is set when the rule rated it an error, whatever the user's settings make of it.
	Fatal bool
	At    source.Span
	// Subject names the bean or key that holds At, if one does. Run fills it in.
	Subject string
	// Message gives the fact, then its consequence for this configuration.
	Message string
	Related []Related
	// Fix is nil when there is none.
	Fix *Fix
	// Withheld is a fix that is not offered, as it is known not to cure here.
	Withheld *Fix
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
	At      source.Span
	Message string
}
