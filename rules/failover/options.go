package failover

import (
	"slices"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/rules/internal/urlcheck"
)

// withFault returns the options of a list's members that have one of the faults.
func withFault(list *model.URL, faults ...urlcheck.OptionFault) []model.Option {
	var found []model.Option
	for _, member := range list.Members {
		for _, o := range member.Options {
			if o.Lost == model.NotLost && slices.Contains(faults, urlcheck.Diagnose(member, o)) {
				found = append(found, o)
			}
		}
	}
	return found
}
