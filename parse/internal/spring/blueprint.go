package spring

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/xmldoc"
)

const blueprintNamespace = "http://www.osgi.org/xmlns/blueprint/v1.0.0"

// inBlueprint returns Blueprint's name for an element of Spring's.
func inBlueprint(name string) string {
	switch name {
	case "beans":
		return "blueprint"
	case "constructor-arg":
		return "argument"
	}
	return name
}

func (d *Document) isBlueprint() bool { return d.XML.Root.Space == blueprintNamespace }

// joinBundles joins the Blueprint files that share a container: those of one
// OSGI-INF/blueprint folder.
func (l *Library) joinBundles() {
	first := map[string]*Document{}
	for _, d := range l.Documents {
		if folder := path.Dir(d.File.Path); d.isBlueprint() && path.Base(folder) == "blueprint" {
			first[folder] = cmp.Or(first[folder], d)
			l.join(first[folder], d)
		}
	}
}

// blueprintLocations names the files that a cm: or ext: placeholder loads, the
// one that wins last. Karaf keeps a persistent id in a file of that name.
func blueprintLocations(e *xmldoc.Element) []source.Text {
	var locations []source.Text
	if id := e.Value("persistent-id"); id != "" {
		locations = append(locations, source.Plain("classpath:"+id+".cfg"))
	}
	for _, child := range e.Children {
		if child.Name == "location" {
			locations = append(locations, child.Text.TrimSpace())
		}
	}
	return locations
}

func defaultProperties(configurer *xmldoc.Element) []settings.Entry {
	var entries []settings.Entry
	configurer.Walk(func(e *xmldoc.Element) {
		if name, value := e.Attr("name"), e.Attr("value"); name != nil && value != nil && e.Parent.Name == "default-properties" {
			entries = append(entries, settings.Entry{Key: name.Value.String(), KeyAt: name.Value.Span(), Value: value.Value})
		}
	})
	return entries
}

// delimited is the placeholders of a Blueprint container that share their delimiters.
type delimited struct {
	prefix, suffix string
	view           *settings.View
}

// placeholdersOf returns a container's placeholders, those of ${name} first.
func (c *Context) placeholdersOf(d *Document) []delimited {
	if all := c.placeholders[d]; all != nil {
		return all
	}
	newView := func() *settings.View {
		return &settings.View{Environment: c.environment, File: d.File, Closed: true, Trims: true}
	}
	all := []delimited{{"${", "}", newView()}}
	for _, e := range c.configurersIn(d, append([]*Document{d}, c.applications[d].documents...)) {
		prefix, suffix := cmp.Or(e.Value("placeholder-prefix"), "${"), cmp.Or(e.Value("placeholder-suffix"), "}")
		i := slices.IndexFunc(all, func(p delimited) bool { return p.prefix == prefix && p.suffix == suffix })
		if i < 0 {
			i, all = len(all), append(all, delimited{prefix, suffix, newView()})
		}
		view, file := all[i].view, c.documentOf(e).File
		for _, location := range slices.Backward(blueprintLocations(e)) {
			view.Declared = append(view.Declared, c.declare(location, c.tree.Locate(newView().Expand(location), file))...)
		}
		view.Declared = append(view.Declared, settings.Declared{settings.NewPropertySource(file, defaultProperties(e), false)})
	}
	c.placeholders[d] = all
	return all
}

// expandBlueprint fills in other delimiters first. A $[name] that the value of a
// ${name} brings in stays unknown.
func (c *Context) expandBlueprint(d *Document, text source.Text) source.Text {
	all := c.placeholdersOf(d)
	for _, p := range all[1:] {
		text = p.expand(text)
	}
	text = all[0].view.Expand(text)
	for _, p := range all[1:] {
		text = p.expand(text)
	}
	return text
}

func (p delimited) expand(text source.Text) source.Text {
	var b source.Builder
	for {
		before, rest, opened := strings.Cut(text.Masked(), p.prefix)
		key, _, closed := strings.Cut(rest, p.suffix)
		if !opened || !closed {
			b.Append(text)
			return b.Text()
		}
		end := len(before) + len(p.prefix) + len(key) + len(p.suffix)
		b.Append(text.Slice(0, len(before)))
		if value, ok := p.view.Value(key); ok && !strings.Contains(value.String(), p.prefix) {
			b.Expansion(text.Slice(len(before), end), value)
		} else {
			b.Unknown(text.Slice(len(before), end))
		}
		text = text.From(end)
	}
}

// isManaged reports whether Configuration Admin sets a bean's properties.
func isManaged(bean *xmldoc.Element) bool {
	return slices.ContainsFunc(bean.Children, func(e *xmldoc.Element) bool { return e.Name == "managed-properties" })
}

// detachBlueprint takes the Element from Blueprint's beans. Whoever has one may
// hand it to Spring, which cannot read these; the model says all that they do.
func (c *Context) detachBlueprint(m *model.Model) {
	detached := map[source.Span]bool{}
	for e, o := range c.objects {
		if e.Space == blueprintNamespace && e.Name == "bean" {
			detached[o.Element], o.Element = true, source.Span{}
		}
	}
	for _, f := range m.Factories {
		if detached[f.Element] {
			f.Element = source.Span{}
		}
	}
}
