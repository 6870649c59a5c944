package rules

import (
	"fmt"
	"math"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/words"
)

var artemisBackoffInert = &lint.Rule{
	ID:       "artemis-backoff-inert",
	Summary:  "a redelivery multiplier has nothing to multiply, or meets a hidden cap",
	Severity: lint.Warning,
	Doc: func() lint.Doc {
		return lint.Doc{
			Why: "`redelivery-delay-multiplier` multiplies `redelivery-delay`, which is 0 by default, so alone it does nothing. The " +
				"rule merges the settings of all matches first.\n\nWithout `max-redelivery-delay` the wait stops growing at ten times " +
				"the first. That is an info, given only if the attempts last long enough to get there.",
			Basis:     "QueueImpl.calculateRedeliveryDelay, AddressSettings.getMaxRedeliveryDelay",
			Confirmed: runOnArtemis,
			Bad:       artemisExample(allAddressesXML(xmlLeaf("redelivery-delay-multiplier", "2"))),
			Good: artemisExample(allAddressesXML(
				xmlLeaf("redelivery-delay", "1000"), xmlLeaf("redelivery-delay-multiplier", "2"), xmlLeaf("max-redelivery-delay", "60000"))),
		}
	},
	Run: eachArtemis(func(p *lint.Pass, b *model.ArtemisBroker) {
		const name = "redelivery-delay-multiplier"
		m, known := addressMatches(b)
		if !known {
			return
		}
		m.wherever(name, func(l artemisLayers) bool {
			factor, _ := l.get(name).Float()
			delay := l.get("redelivery-delay")
			return factor > 1 && (delay.IsDefault() || delay.IntOr(1) == 0)
		}, func(v model.Value, _ artemisLayers) {
			reportAt(p, v.Text, lint.Finding{Message: "redelivery-delay is 0, so the multiplier does nothing and a failed message comes back at once"})
		})
		m.wherever(name, meetsDefaultCap, func(v model.Value, l artemisLayers) {
			reportAt(p, v.Text, lint.Finding{
				Severity: lint.Info,
				Message: fmt.Sprintf("there is no max-redelivery-delay, so the wait stops growing at %s, ten times the first",
					words.Millis(10*l.get("redelivery-delay").IntOr(0))),
			})
		})
	}),
}

func meetsDefaultCap(l artemisLayers) bool {
	factor, _ := l.get("redelivery-delay-multiplier").Float()
	attempts := deliveryAttempts(l)
	return factor > 1 && l.get("redelivery-delay").IntOr(0) > 0 && l.get("max-redelivery-delay").IsDefault() &&
		(attempts < 0 || math.Pow(factor, float64(attempts-2)) > 10)
}
