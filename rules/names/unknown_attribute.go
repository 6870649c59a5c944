package names

import "github.com/mqlint/mqlint/lint"

var unknownAttribute = &lint.Rule{
	ID:       "unknown-attribute",
	Summary:  "an ActiveMQ element has an attribute that this version lacks",
	Severity: lint.Error,
	Why: "The file does not load unless each attribute is a setting of the element's class, case included. This rule skips Spring's " +
		"attributes, such as `id` and `depends-on` (see `xml-schema`), and those in another namespace. For Amazon MQ it reports only " +
		"likely misspellings.",
	Fix:   "Corrects the misspelt name (safe where the typo can mean only one name, and otherwise suggested).",
	Basis: "activemq.xsd, XBeanNamespaceHandler",
	Run: func(p *lint.Pass) {
		for _, c := range cataloguedBeans.In(p) {
			for _, setting := range c.Properties {
				if c.XBean && setting.IsAttribute() {
					checkSettingName(p, c, setting, "attribute", lint.Error, willNotLoad)
				}
			}
		}
	},
}
