package spring

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/xmldoc"
)

func isConfigurer(e *xmldoc.Element) bool {
	return e.Name == "property-placeholder" || isSpring(e, "bean") && strings.Contains(e.Value("class"), "PlaceholderConfigurer")
}

// expand resolves the placeholders of a value written on e.
func (c *Context) expand(e *xmldoc.Element, text source.Text) source.Text {
	d := c.documentOf(e)
	if d.isBlueprint() {
		return c.expandBlueprint(d, text)
	}
	if !strings.Contains(text.String(), "${") {
		// Spares a plain file the search for its properties.
		return (&settings.View{Environment: c.environment, File: d.File}).Expand(text)
	}
	return c.view(d).Expand(text)
}

// view gathers the configurers that may serve a document: those of its own
// application or, when that has none, of its module.
func (c *Context) view(d *Document) *settings.View {
	if view := c.views[d]; view != nil {
		return view
	}
	view := &settings.View{Environment: c.environment, File: d.File}
	c.views[d] = view
	configurers := c.configurersIn(d, append([]*Document{d}, c.applications[d].configuring...))
	own := len(configurers) > 0
	if !own {
		configurers = c.configurersIn(d, c.configuring[d.File.Module])
	}
	if !own && slices.ContainsFunc(configurers, func(e *xmldoc.Element) bool { return e.At.File != configurers[0].At.File }) {
		// Several unrelated files declare properties; only a neighbour is likely to be loaded with this one.
		nearest, unique := model.Nearest(slices.CompactFunc(slices.Clone(configurers), sameFile), d.File.File, fileOf)
		configurers = slices.DeleteFunc(configurers, func(e *xmldoc.Element) bool { return !unique || !sameFile(e, nearest) })
	}
	closed := own && !c.applications[d].open
	for _, configurer := range configurers {
		declared, complete := c.sourcesOf(configurer)
		view.Declared = append(view.Declared, declared...)
		closed = closed && complete
		view.Trims = view.Trims || trims(configurer)
	}
	view.Closed = closed
	return view
}

func trims(configurer *xmldoc.Element) bool {
	return slices.ContainsFunc(slices.Concat(writtenValues(configurer, "trim-values"), writtenValues(configurer, "trimValues")),
		func(flag source.Text) bool { return flag.String() != "false" })
}

func fileOf(e *xmldoc.Element) *source.File { return e.At.File }

func sameFile(a, b *xmldoc.Element) bool { return a.At.File == b.At.File }

func (c *Context) configurersIn(from *Document, documents []*Document) []*xmldoc.Element {
	var configurers []*xmldoc.Element
	for _, d := range documents {
		for _, e := range d.configurers {
			if (from.File.Test || !d.File.Test) && from.isBlueprint() == d.isBlueprint() && c.active(e) && !slices.Contains(configurers, e) {
				configurers = append(configurers, e)
			}
		}
	}
	return configurers
}

// sourcesOf returns what a configurer loads, the source that wins first, and
// whether all of it was found.
func (c *Context) sourcesOf(e *xmldoc.Element) (sources []settings.Declared, complete bool) {
	d := c.documentOf(e)
	// Locations are resolved before any configurer has run.
	early := &settings.View{Environment: c.environment, File: d.File, Closed: true}
	complete = e.Name != "bean" || strings.HasPrefix(e.Value("class"), "org.springframework.")
	holders := []*xmldoc.Element{e}
	for _, name := range referencedNames(e) {
		if holder := c.find(name, d); holder != nil {
			holders = slices.Insert(holders, 0, holder)
		}
	}
	for _, holder := range holders {
		if entries := inlineProperties(holder); len(entries) > 0 {
			sources = append(sources, settings.Declared{settings.NewPropertySource(d.File, entries, false)})
		}
		for _, location := range locationsOf(holder, early) {
			files := c.tree.Locate(location, d.File)
			complete = complete && len(files) > 0
			sources = append(sources, c.declare(location, files)...)
		}
	}
	slices.Reverse(sources)
	return sources, complete && len(sources) > 0
}

func locationsOf(e *xmldoc.Element, view *settings.View) []source.Text {
	var locations []source.Text
	for _, list := range slices.Concat(writtenValues(e, "location"), writtenValues(e, "locations")) {
		for _, location := range view.Expand(list).Split(",") {
			locations = append(locations, location.TrimSpace())
		}
	}
	return locations
}

// declare loads all the files of a wildcard. Other matches are alternatives.
func (c *Context) declare(location source.Text, files []*scan.File) []settings.Declared {
	path := location.Masked()[strings.IndexByte(location.Masked(), ':')+1:]
	if !strings.ContainsAny(path, "*?") {
		return []settings.Declared{c.environment.Sources.Declare(files)}
	}
	var sources []settings.Declared
	for i := range files {
		sources = append(sources, c.environment.Sources.Declare(files[i:i+1]))
	}
	return sources
}

func referencedNames(configurer *xmldoc.Element) []string {
	var names []string
	configurer.Walk(func(e *xmldoc.Element) {
		for _, attribute := range []string{"properties-ref", "ref", "bean"} {
			if name := e.Value(attribute); name != "" {
				names = append(names, name)
			}
		}
	})
	return names
}

func inlineProperties(holder *xmldoc.Element) []settings.Entry {
	var entries []settings.Entry
	holder.Walk(func(e *xmldoc.Element) {
		if key := e.Attr("key"); key != nil && isSpring(e, "prop") {
			entries = append(entries, settings.Entry{Key: key.Value.String(), KeyAt: key.Value.Span(), Value: e.Text.TrimSpace()})
		}
	})
	return entries
}

// writtenValues returns the texts of a setting as they stand, wherever below e
// it is written: as an attribute, a p: attribute, a value or a list of values.
func writtenValues(e *xmldoc.Element, name string) []source.Text {
	var values []source.Text
	for _, a := range e.Attrs {
		if a.Name == name {
			values = append(values, a.Value)
		}
	}
	e.Walk(func(property *xmldoc.Element) {
		if !isSpring(property, "property") || property.Value("name") != name {
			return
		}
		if value := property.Attr("value"); value != nil {
			values = append(values, value.Value)
		}
		property.Walk(func(child *xmldoc.Element) {
			if isSpring(child, "value") {
				values = append(values, child.Text)
			}
		})
	})
	return values
}
