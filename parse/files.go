package parse

import (
	"cmp"
	"sort"
	"strings"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/xmldoc"
)

// FilesOf returns the files of a module that were read, for context or not.
func (w *Workspace) FilesOf(module *model.Module) []*source.File {
	return list.Map(w.tree.In(module), func(f *scan.File) *source.File { return f.File })
}

// Entries returns the keys of a properties or YAML file, in force or not,
// with their placeholders unresolved.
func (w *Workspace) Entries(f *source.File) []model.Key {
	known := w.tree.ByPath(f.Path)
	if known == nil {
		return nil
	}
	var keys []model.Key
	for _, propertySource := range w.contentOf(known).propertySources {
		for _, e := range propertySource.Entries {
			keys = append(keys, model.Key{Name: e.Key, Value: model.Written(e.KeyAt, e.Value), Editor: keyEditor{propertySource, e}})
		}
	}
	return keys
}

// Stdin returns what was read from standard input, if anything was.
func (w *Workspace) Stdin() []byte {
	if f := w.tree.ByPath(StdinName); f != nil {
		return f.Raw
	}
	return nil
}

// XML returns the bean definitions in a file, or nil.
func (w *Workspace) XML(f *source.File) *xmldoc.Document {
	if known := w.tree.ByPath(f.Path); known != nil && w.contentOf(known).beans != nil {
		return w.contentOf(known).beans.XML
	}
	return nil
}

// ElementAt returns the element among those that fills a span, or nil.
func (w *Workspace) ElementAt(at source.Span) (found *xmldoc.Element) {
	if !at.Valid() || w.XML(at.File) == nil {
		return nil
	}
	for _, c := range w.contentOf(w.tree.ByPath(at.File.Path)).renderings() {
		if c.beans != nil {
			c.beans.XML.Root.Walk(func(e *xmldoc.Element) {
				if found == nil && e.At == at {
					found = e
				}
			})
		}
	}
	return found
}

// ProjectOn resolves the files for another version of ActiveMQ.
func (w *Workspace) ProjectOn(target catalog.Version) *model.Project {
	o := w.options
	o.Target = target
	return resolve(o, w.tree, w.contents).Project
}

// Neighbours returns the files that were asked for in the modules that hold
// ActiveMQ configuration, whether or not they hold any themselves.
func (w *Workspace) Neighbours() []*source.File {
	configured := map[*model.Module]bool{}
	for _, f := range w.Project.Files {
		if known := w.tree.ByPath(f.Path); known != nil {
			configured[known.Module] = true
		}
	}
	var files []*source.File
	for _, f := range w.tree.Files {
		if f.Asked && configured[f.Module] {
			files = append(files, f.File)
		}
	}
	return files
}

// Values returns the values in a file of bean definitions, properties or
// YAML, with their placeholders unresolved.
func (w *Workspace) Values(f *source.File) []source.Text {
	var values []source.Text
	for _, c := range w.renderingsOf(f) {
		if c.beans != nil {
			c.beans.XML.Root.Walk(func(e *xmldoc.Element) {
				for _, a := range e.Attrs {
					values = append(values, a.Value)
				}
				values = append(values, e.Text)
			})
			continue
		}
		for _, propertySource := range c.propertySources {
			for _, entry := range propertySource.Entries {
				values = append(values, entry.Value)
			}
		}
	}
	return addNew(nil, values, source.Text.Span)
}

// OnDisk returns every file that was read from the disk, for context or not.
func (w *Workspace) OnDisk() []*source.File {
	var files []*source.File
	for _, f := range w.tree.Files {
		if f.Abs != "" {
			files = append(files, f.File)
		}
	}
	return files
}

// subjectOf names what holds a span: a key, or the beans and elements around it
// that have names. Baselines depend on these names staying as they are.
func (w *Workspace) subjectOf(at source.Span) string {
	c := w.contents[at.File]
	if c == nil {
		return ""
	}
	document := c.documentAt(at)
	if document == nil || !document.Holds(at) {
		entry, _ := entryAt(c.propertySources, at)
		return entry.Key
	}
	var names []string
	for e := document.Root; e.At.Contains(at); {
		address, _, _ := strings.Cut(e.Value("uri"), "?")
		if name := cmp.Or(e.Value("id"), e.Value("name"), e.Value("brokerName"), e.Value("queue"), e.Value("topic"), address, e.Value("match")); name != "" {
			names = append(names, name)
		}
		i := sort.Search(len(e.Children), func(i int) bool { return e.Children[i].At.End > at.Start })
		if i == len(e.Children) {
			break
		}
		e = e.Children[i]
	}
	return strings.Join(names, "/")
}
