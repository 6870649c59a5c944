package spring

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/xmldoc"
)

// Context resolves a library's definitions under one choice of profiles.
type Context struct {
	*Library
	// documents are those whose beans are collected.
	documents []*Document
	// mentions holds the names that those may refer to.
	mentions    map[string]bool
	environment *settings.Environment
	releaseOf   func(*scan.File) model.Release

	objects      map[*xmldoc.Element]*model.Object
	pipelines    map[*Document]*pipeline
	releases     map[*Document]model.Release
	placeholders map[*Document][]delimited
	holding      map[string][]*scan.File
	refused      map[*Document]bool
	nesting
}

// NewContext returns a context that collects the beans of some files. releaseOf gives
// the version that a file runs on, where the project says so.
func NewContext(l *Library, files []*scan.File, environment *settings.Environment, releaseOf func(*scan.File) model.Release) *Context {
	c := &Context{
		Library: l, environment: environment, releaseOf: releaseOf, mentions: map[string]bool{},
		objects: map[*xmldoc.Element]*model.Object{}, pipelines: map[*Document]*pipeline{}, releases: map[*Document]model.Release{},
		placeholders: map[*Document][]delimited{}, holding: map[string][]*scan.File{}, refused: map[*Document]bool{},
	}
	for _, f := range files {
		if d := l.byFile[f.File]; d != nil {
			c.documents = append(c.documents, d)
			maps.Copy(c.mentions, d.mentions)
		}
	}
	return c
}

// active reports whether Spring reads an element under the active profiles, and keeps
// it. A file that is imported only under a profile is read only under it.
func (c *Context) active(e *xmldoc.Element) bool {
	d := c.documentOf(e)
	holds := func(e *xmldoc.Element) bool { return c.environment.Hold(d.File.Module, profilesOf(e)) }
	imported := len(c.importers[d]) == 0
	for _, importer := range c.importers[d] {
		imported = holds(importer) || imported
	}
	return holds(e) && imported && !c.overridden(e)
}

// find returns the definition that a name means in a document: the last that is loaded with it.
// Where that is not certain it is its own, else one that imports join it with, else the nearest in its module.
func (c *Context) find(name string, from *Document) *xmldoc.Element {
	if e := c.registered(name, from); e != nil {
		return e
	}
	first := name
	for range maxDepth + 1 {
		d := c.definer(name, from)
		if d == nil {
			return nil
		}
		if e := c.lastActive(d, name); e != nil {
			return e
		}
		name = d.aliases[name]
	}
	if !loops(first, func(alias string) string { return cmp.Or(c.definer(alias, from), from).aliases[alias] }) {
		c.tooLong(from.XML.Root, "aliases")
	}
	return nil
}

func (c *Context) lastActive(d *Document, name string) *xmldoc.Element {
	var last *xmldoc.Element
	for _, e := range d.named[name] {
		if c.active(e) {
			last = e
		}
	}
	return last
}

func (c *Context) definer(name string, from *Document) *Document {
	defines := func(d *Document) bool { return d.aliases[name] != "" || c.lastActive(d, name) != nil }
	if defines(from) {
		return from
	}
	for _, related := range []func(*Document) bool{
		func(d *Document) bool { return c.together(from, d) && (from.File.Test || !d.File.Test) },
		func(d *Document) bool {
			return from.File.Sees(d.File) && !c.applications[from].open && from.isBlueprint() == d.isBlueprint()
		},
	} {
		candidates := slices.DeleteFunc(slices.Clone(c.byName[name]), func(d *Document) bool { return !related(d) || !defines(d) })
		if len(candidates) == 0 {
			continue
		}
		if d, ok := model.Nearest(candidates, from.File.File, func(d *Document) *source.File { return d.File.File }); ok {
			return d
		}
		return nil
	}
	return nil
}

// classOf returns a definition's class without resolving its properties.
func (c *Context) classOf(e *xmldoc.Element) string {
	first := e
	for range maxDepth + 1 {
		switch class := e.Attr("class"); {
		case isActiveMQ(e):
			if known := catalog.LookupElement(e.Name); known != nil {
				return known.Name
			}
			return ""
		case !isSpring(e, "bean") || e.Attr("factory-bean") != nil || e.Attr("factory-ref") != nil:
			return ""
		case class != nil:
			if name := c.expand(e, class.Value); name.Known() || nestedClass.MatchString(name.String()) {
				return name.TrimSpace().String()
			}
			return ""
		}
		if e = c.parentOf(e); e == nil {
			return ""
		}
	}
	if !loops(first, c.parentOf) {
		c.tooLong(first, "parents")
	}
	return ""
}

func (c *Context) parentOf(e *xmldoc.Element) *xmldoc.Element {
	if e == nil {
		return nil
	}
	return c.find(e.Value("parent"), c.documentOf(e))
}

var schemaVersion = lazy.MustCompile(`activemq-core-(\d+\.\d+(?:\.\d+)?)\.xsd`)

func (c *Context) release(d *Document) model.Release {
	release, done := c.releases[d]
	if done {
		return release
	}
	release = c.releaseOf(d.File)
	for _, a := range d.XML.Root.Attrs {
		if release.Known() || !strings.Contains(a.Value.String(), "activemq-core-") {
			continue
		}
		if match := schemaVersion.FindStringSubmatch(a.Value.String()); match != nil {
			version, _ := catalog.ParseVersion(match[1])
			release = model.Release{Version: version, Hint: true}
		}
	}
	c.releases[d] = release
	return release
}

// maxDepth bounds chains of references, parents and aliases.
const maxDepth = 256

// nesting says how deep the definition being resolved lies.
type nesting struct {
	depth int
	// chain counts the beans of ActiveMQ and JMS in a row that end there.
	chain int
}

// enter reports whether a definition may be resolved. The application's own
// beans may lead on and on, and leaving those unseen loses nothing.
func (c *Context) enter(e *xmldoc.Element, class string) bool {
	c.depth++
	if !isActiveMQ(e) && !concernsActiveMQ(class) {
		c.chain = 0
		return c.depth <= maxDepth
	}
	if c.chain++; c.chain > maxDepth {
		c.tooLong(e, "references")
	}
	return c.chain <= maxDepth
}

// tooLong gives up on the rest of e's document.
func (c *Context) tooLong(e *xmldoc.Element, links string) {
	if d := c.documentOf(e); !c.refused[d] {
		c.refused[d] = true
		c.environment.Failures = append(c.environment.Failures,
			source.PastLimit(e.NameAt, "a chain of %s is longer than the limit of %d", links, maxDepth))
	}
}

// loops reports whether a chain comes back on itself within maxDepth steps.
// That is no fault: a bean may have the name of its parent in another context.
func loops[T comparable](link T, next func(T) T) bool {
	seen := map[T]bool{}
	for ; len(seen) <= maxDepth; link = next(link) {
		if seen[link] {
			return true
		}
		seen[link] = true
	}
	return false
}

// nestedClass finds a name whose "$" starts no variable of a shell.
var nestedClass = lazy.MustCompile(`^(?:[a-z]\w*\.)+[A-Z]\w*(?:\$[A-Z][a-z]\w*)+$`)
