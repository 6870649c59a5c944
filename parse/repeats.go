package parse

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/model"
)

var (
	activeMQKey = lazy.MustCompile(`(?i)activemq`)
	foreignKey  = lazy.MustCompile(`(?i)artemis|org\.apache`)
	iniSection  = lazy.MustCompile(`(?m)^\s*\[.*\]\s*$`)
)

// collectRepeats finds the keys of a properties file that a later line hides.
func collectRepeats(w *resolution, view *settings.View, propertySource *settings.PropertySource) {
	if propertySource.File.Kind != scan.Properties {
		return
	}
	for i, lost := range propertySource.Entries {
		if propertySource.InForce(i) {
			continue
		}
		// Between two spellings of one Boot key, it is not the order that decides.
		winner, _ := propertySource.Get(lost.Key)
		if winner.Key != lost.Key || strings.TrimSpace(winner.Value.String()) == strings.TrimSpace(lost.Value.String()) || !w.concernsActiveMQ(winner) {
			continue
		}
		// A template renders one branch, and each section has keys of its own.
		if templateTag.MatchString(propertySource.File.TextLF()) || iniSection.MatchString(propertySource.File.TextLF()) {
			return
		}
		w.Keys.Repeats = append(w.Keys.Repeats, model.Repeat{Lost: newKey(view, propertySource, lost), Winner: newKey(view, propertySource, winner)})
	}
}

func (w *resolution) concernsActiveMQ(e settings.Entry) bool {
	if activeMQKey.MatchString(e.Key) && !foreignKey.MatchString(e.Key) || strings.HasPrefix(e.Value.String(), "failover:(tcp:") {
		return true
	}
	takes := func(o *model.Object) bool {
		return slices.ContainsFunc(o.Properties, func(p model.Property) bool {
			return slices.ContainsFunc(p.Value.Text.Origins(), e.Value.Span().Contains)
		})
	}
	return slices.ContainsFunc(w.Factories, func(f *model.Factory) bool { return takes(f.Object) }) ||
		slices.ContainsFunc(w.Beans, func(b model.Bean) bool { return strings.HasPrefix(b.Class, "org.apache.activemq.") && takes(b.Object) }) ||
		slices.ContainsFunc(w.Clients(), func(c model.Client) bool { return c.Factory != nil && takes(c.Object) })
}
