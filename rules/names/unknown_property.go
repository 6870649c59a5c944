package names

import (
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/model"
)

var unknownProperty = &lint.Rule{
	ID:       "unknown-property",
	Summary:  "a bean of ActiveMQ or Spring JMS is given a property that its class lacks",
	Severity: lint.Error,
	Why: "Spring refuses a property without a setter: it is `brokerURL`, not `brokerUrl`, and `collisionAvoidancePercent`, not " +
		"`collisionAvoidanceFactor`. In `jndi.properties` such a key is silently dropped; there the rule reports only a likely " +
		"misspelling, as a warning.",
	Fix:   "Corrects the misspelt name (safe where the typo can mean only one name, and otherwise suggested).",
	Basis: "BeanWrapperImpl, ActiveMQConnectionFactory.buildFromProperties",
	Run: func(p *lint.Pass) {
		for _, c := range cataloguedBeans.In(p) {
			for _, setting := range c.Properties {
				if !c.XBean || !setting.IsAttribute() && !setting.IsElement() {
					checkSettingName(p, c, setting, "property", lint.Error, willNotLoad)
				}
			}
		}
		for b, class := range springBeans(p.Model) {
			for _, setting := range b.Properties {
				checkSpringSettingName(p, b, class, setting)
			}
		}
		for _, f := range p.Model.Factories {
			if !f.OfJNDI() {
				continue
			}
			// The application may keep keys of its own in the file.
			c := catalogued{Bean: model.Bean{Object: f.Object}, class: catalog.LookupClass(f.Class), lenient: true}
			for _, setting := range f.Properties {
				if !f.URL.Span().Contains(setting.At) {
					checkSettingName(p, c, setting, "property", lint.Warning, "it is silently dropped")
				}
			}
		}
	},
}
