package names

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
	"github.com/mqlint/mqlint/rules/internal/spelling"
)

// catalogued is a bean whose class the catalogue knows.
type catalogued struct {
	model.Bean
	class *catalog.Class
	// lenient is set where names that the catalogue lacks may be right, so that
	// only a near miss is a slip.
	lenient bool
}

// label names the bean's kind as it is written.
func (c catalogued) label() string {
	if c.XBean {
		return "<" + c.ElementName() + ">"
	}
	return c.SimpleClass()
}

var cataloguedBeans = lint.Shared[[]catalogued]{Find: findCatalogued}

// findCatalogued leaves out what stands inside an element that is itself
// wrong, and what the version no longer has, which is removed-feature's. The
// class of an unknown element is nil.
func findCatalogued(m *model.Model) []catalogued {
	// Amazon MQ has elements and attributes of its own, and the catalogue lacks those of ActiveMQ 4.
	amazon := map[*source.File]bool{}
	for _, b := range m.Brokers {
		amazon[b.At.File] = amazon[b.At.File] || b.Start().IsSet() && b.Start().IsFalse()
	}
	beans := make([]catalogued, 0, len(m.Beans))
	var wrong []source.Span
	before5 := map[*source.File]bool{}
	for _, bean := range m.Beans {
		file := bean.At.File
		if _, seen := before5[file]; !seen {
			before5[file], wrong = bean.Before5(), nil
		}
		c := catalogued{Bean: bean, class: catalog.LookupClass(bean.Class), lenient: amazon[file] || before5[file]}
		if bean.XBean {
			c.class = catalog.LookupElement(bean.ElementName())
		}
		switch {
		case slices.ContainsFunc(wrong, func(s source.Span) bool { return s.Contains(bean.At) }):
			continue
		case c.class == nil && bean.XBean:
			wrong = append(wrong, bean.Element)
		case c.class == nil || bean.Open || strings.Contains(bean.Class, ".camel."):
			continue
		case !c.class.Versions.Has(bean.Release.Firm()) && !c.class.Versions.Has(catalog.Newest()):
			wrong = append(wrong, bean.Element)
			continue
		}
		for _, p := range bean.Properties {
			if _, known := c.class.Property(p.Name); bean.XBean && p.IsElement() && !known {
				wrong = append(wrong, p.At)
			}
		}
		beans = append(beans, c)
	}
	return beans
}

// settingOf follows a path such as redeliveryPolicy.maximumRedeliveries to the
// class and name of its last step. The class is nil when the path leaves the
// catalogue: a step on the way needs only a getter.
func settingOf(class *catalog.Class, path string) (*catalog.Class, string) {
	for {
		step, rest, nested := strings.Cut(path, ".")
		if strings.Contains(step, "[") {
			return nil, path
		}
		if !nested {
			return class, step
		}
		p, _ := class.Property(step)
		// What an interface's implementation has is not known.
		if class = catalog.LookupClass(p.Class); len(class.Properties()) == 0 || class.Element() == "" {
			return nil, rest
		}
		path = rest
	}
}

func settingNames(class *catalog.Class, version catalog.Version) []string {
	var names []string
	for _, p := range class.Properties() {
		if p.Versions.Has(version.OrNewest()) {
			names = append(names, p.Name)
		}
	}
	return names
}

// checkSettingName reports a setting that no version has, or not this one.
func checkSettingName(p *lint.Pass, c catalogued, setting model.Property, kind string, severity lint.Severity, consequence string) {
	class, name := settingOf(c.class, setting.Name)
	if class == nil {
		return
	}
	f := lint.Finding{At: setting.Value.Key, Severity: severity}
	switch known, exists := class.Property(name); {
	case !exists && c.XBean && name == "name":
		return // XBean takes it for the bean's name
	case !exists:
		f.Message = fmt.Sprintf("%s has no %s %s, so %s", c.label(), kind, setting.Name, consequence)
	case !known.Versions.Has(c.Release.Firm()):
		f.Message = fmt.Sprintf("%s exists in ActiveMQ %s, not in %s, so %s", setting.Name, known.Versions, c.Release.Version, consequence)
	case !c.Release.Known() && !known.Versions.Has(catalog.Newest()) && class.Versions.Has(catalog.Newest()):
		f.Severity, f.Message = lint.Info, fmt.Sprintf("%s exists only in ActiveMQ %s; on other versions %s", setting.Name, known.Versions, consequence)
		p.Report(f)
		return
	default:
		return
	}
	f.Lack = lint.Lack{On: c.Release.Version, KnownIn: class.PropertyVersions(name)}
	if near := suggestName(&f, c.Bean, setting, name, settingNames(class, c.Release.Firm())); near || !c.lenient {
		p.Report(f)
	}
}

// suggestName reports whether one of the names is near the last step of a setting, and offers it.
func suggestName(f *lint.Finding, b model.Bean, setting model.Property, name string, names []string) bool {
	nearest, near := words.Nearest(name, names)
	certainty := spelling.Class(name, nearest, names)
	nearest = strings.TrimSuffix(setting.Name, name) + nearest
	if _, taken := b.Property(nearest); near && !taken {
		f.Message += "; did you mean " + nearest + "?"
		f.Fix = &lint.Fix{Title: "write " + nearest, Effect: "the setting takes effect", Class: certainty, Change: setting.Rename(nearest)}
	}
	return near
}

const willNotLoad = "the file will not load"
