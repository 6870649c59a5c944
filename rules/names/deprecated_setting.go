package names

import (
	"fmt"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/history"
)

var deprecatedSetting = &lint.Rule{
	ID:       "deprecated-setting",
	Summary:  "a setting still works, but has a successor",
	Severity: lint.Info,
	Why: "ActiveMQ keeps some old setting names beside their successors, and may drop them. The rule is silent on a version that " +
		"lacks the successor.",
	Fix:   "Renames the setting, where only the name has changed (safe). The ActiveMQ version must be known to have the new name.",
	Basis: "The @Deprecated setters of PolicyEntry, JDBCPersistenceAdapter and others",
	Run: func(p *lint.Pass) {
		for _, c := range cataloguedBeans.In(p) {
			if c.SimpleClass() == "JDBCIOExceptionHandler" && catalog.ElementVersions("leaseLockerIOExceptionHandler").Has(c.Release.Version) {
				p.Report(lint.Finding{At: c.At, Message: "this handler is deprecated in favour of leaseLockerIOExceptionHandler"})
			}
			for _, setting := range c.Properties {
				known, _ := c.class.Property(setting.Name)
				successor, exists := c.class.Property(history.Successor(known.Name))
				if !exists || !known.Versions.Has(c.Release.Firm()) || !successor.Versions.Has(c.Release.OrNewest()) {
					continue
				}
				f := lint.Finding{At: setting.Value.Key, Message: fmt.Sprintf("%s is a deprecated name for %s", setting.Name, successor.Name)}
				if _, both := c.Property(successor.Name); !both {
					f.Fix = &lint.Fix{
						Title: "write " + successor.Name, Effect: "nothing changes on ActiveMQ " + successor.Versions.String(),
						Class: lint.Safe, Since: successor.Versions.First(), Change: setting.Rename(successor.Name),
					}
				}
				p.Report(f)
			}
		}
	},
}
