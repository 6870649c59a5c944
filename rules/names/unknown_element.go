package names

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/words"
	"github.com/mqlint/mqlint/rules/internal/spelling"
)

var unknownElement = &lint.Rule{
	ID:       "unknown-element",
	Summary:  "an ActiveMQ element is misspelt, misplaced or too new",
	Severity: lint.Error,
	Why: "The file does not load unless ActiveMQ's schema allows each element where it stands, case included. In a file for Amazon " +
		"MQ, which has elements of its own, only a likely misspelling is reported. `removed-feature` reports an element that a later " +
		"version dropped.",
	Fix: "Corrects the misspelt name (safe where the typo can mean only one name, and otherwise suggested), or adds the missing " +
		"enclosing element (suggested).",
	Basis: "activemq.xsd, XBeanNamespaceHandler",
	Run: func(p *lint.Pass) {
		for _, c := range cataloguedBeans.In(p) {
			if !c.XBean {
				continue
			}
			checkElementName(p, c)
			for _, child := range c.Properties {
				if c.class != nil && child.IsElement() && !reportMisplaced(p, c, child) {
					checkSettingName(p, c, child, "child", lint.Error, willNotLoad)
				}
			}
		}
	},
}

func checkElementName(p *lint.Pass, c catalogued) {
	name := c.ElementName()
	versions := catalog.ElementVersions(name)
	if versions.Has(catalog.Version{}) {
		if !versions.Has(c.Release.Firm()) && versions.Has(catalog.Newest()) {
			p.Report(lint.Finding{At: c.At, Lack: lint.Lack{On: c.Release.Version, KnownIn: versions}, Message: fmt.Sprintf("<%s> exists in ActiveMQ %s, not in %s, so %s", name, versions, c.Release.Version, willNotLoad)})
		}
		return
	}
	f := lint.Finding{At: c.At, Lack: lint.Lack{On: c.Release.Version}, Message: fmt.Sprintf("ActiveMQ has no element <%s> that could stand here, so %s", name, willNotLoad)}
	nearest, near := words.Nearest(name, catalog.ElementNames())
	if near {
		f.Message += "; did you mean " + nearest + "?"
		f.Fix = &lint.Fix{Title: "write " + nearest, Effect: "the file loads", Class: spelling.Class(name, nearest, catalog.ElementNames()), Change: c.Rename(nearest)}
	}
	if near || !c.lenient {
		p.Report(f)
	}
}

// reportMisplaced covers a real element that lacks the element around it.
func reportMisplaced(p *lint.Pass, c catalogued, child model.Property) bool {
	class := catalog.LookupElement(child.Name)
	if _, known := c.class.Property(child.Name); known || class == nil {
		return false
	}
	message := fmt.Sprintf("<%s> cannot stand directly in %s, so %s", child.Name, c.label(), willNotLoad)
	wrappers := c.class.Properties()
	i := slices.IndexFunc(wrappers, func(w catalog.Property) bool {
		return w.Kind == catalog.List && strings.HasPrefix(w.Name, strings.TrimSuffix(child.Name, "y"))
	})
	if i < 0 {
		i = slices.IndexFunc(wrappers, func(w catalog.Property) bool { return w.Class != "" && class.Is(w.Class) })
	}
	f := lint.Finding{At: child.Value.Key, Message: message}
	if i >= 0 {
		f.Message += "; it belongs in <" + wrappers[i].Name + ">"
		// A second wrapper would replace the first.
		_, written := c.Property(wrappers[i].Name)
		if alone := len(list.Filter(c.Properties, func(other model.Property) bool { return other.Name == child.Name })) == 1; alone && !written {
			f.Fix = &lint.Fix{Title: "put it in <" + wrappers[i].Name + ">", Effect: "the element takes effect", Class: lint.Suggested, Change: child.Wrap(wrappers[i].Name)}
		}
	}
	p.Report(f)
	return true
}
