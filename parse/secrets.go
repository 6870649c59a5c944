package parse

import (
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/redact"
	"github.com/mqlint/mqlint/parse/source"
)

// secrets returns the places known to hold a password.
func (r *resolver) secrets(resolutions []*resolution, objects map[*model.Object]bool) []source.Span {
	var places []source.Span
	for _, w := range resolutions {
		places = append(places, w.code.Secrets...)
	}
	for o := range objects {
		for _, p := range o.Properties {
			if redact.NamesPassword(p.Name) {
				places = append(places, p.Value.Text.Origins()...)
			}
		}
	}
	return places
}
