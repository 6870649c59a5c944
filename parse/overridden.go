package parse

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/mqlint/mqlint/parse/internal/envvar"
	"github.com/mqlint/mqlint/parse/internal/placeholder"
	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

// InPlaceholderDefault reports whether a span lies in the default of a
// placeholder, and returns the key of the innermost one. An empty span just
// before the closing brace does, and one after it does not.
func (w *Workspace) InPlaceholderDefault(at source.Span) (key string, ok bool) {
	if keys := defaultsAround(at); len(keys) > 0 {
		return keys[0], true
	}
	return "", false
}

// Overridden reports whether a deployment puts something else in the place of
// the text at a span, and returns the name that it sets. The text is then in a
// placeholder's default or in the value of a key, or reaches one of those
// through other placeholders. Tests are no deployments.
func (w *Workspace) Overridden(at source.Span) (by source.Span, ok bool) {
	followed := map[string]bool{}
	for places := []source.Span{at}; len(places) > 0; places = places[1:] {
		at := places[0]
		if !at.Valid() {
			continue
		}
		f := w.tree.ByPath(at.File.Path)
		if f == nil {
			continue
		}
		keys := defaultsAround(at)
		at.File = f.File // the same text may have been read again since
		if entry, found := entryAt(w.contentOf(f).propertySources, at); found && !isDeployment(f) && at.Start >= entry.KeyAt.End {
			keys = append(keys, entry.Key)
			if key := settings.Relaxed(entry.Key); !followed[key] && len(w.setNames()) > 0 {
				followed[key] = true
				places = append(places, w.placeholdersFor(key, f)...)
			}
		}
		for _, key := range keys {
			if by := w.deployedAt(settings.Relaxed(key), f, at); by.Valid() {
				return by, true
			}
		}
	}
	return source.Span{}, false
}

func defaultsAround(at source.Span) []string {
	if !at.Valid() {
		return nil
	}
	kind := scan.KindOf(at.File.Path)
	return placeholder.DefaultsAround(at, kind == scan.Environment || kind == scan.YAML && !settings.IsBootFile(at.File.Path))
}

var placeholderName = lazy.MustCompile(`^\$\{[\w.-]+`)

// placeholdersFor returns where the application of a file asks for a relaxed key.
func (w *Workspace) placeholdersFor(key string, from *scan.File) []source.Span {
	view := fileView{from.Module, from.Test}
	if w.asked[view] == nil {
		if w.asked == nil {
			w.asked = map[fileView]map[string][]source.Span{}
		}
		w.asked[view] = placeholdersIn(list.Filter(w.tree.In(from.Module), func(f *scan.File) bool { return from.Sees(f) && !isDeployment(f) }))
	}
	return w.asked[view][key]
}

// fileView is what decides which files a file sees.
type fileView struct {
	module *model.Module
	test   bool
}

func placeholdersIn(files []*scan.File) map[string][]source.Span {
	places := map[string][]source.Span{}
	for _, f := range scan.Holding(files, "${") {
		for start := range words.Indexes(f.Text, "${") {
			if match := placeholderName.FindString(f.Text[start:]); match != "" {
				key := settings.Relaxed(match[len("${"):])
				places[key] = append(places[key], f.Span(start, start+len(match)))
			}
		}
	}
	return places
}

func isDeployment(f *scan.File) bool {
	return f.Kind == scan.Environment || f.Kind == scan.Wrapper || f.Kind == scan.YAML && !settings.IsBootFile(f.Path)
}

var testName = lazy.MustCompile(`(?i)(?:^|[._-])tests?(?:[._-]|$)`)

// deployedAt returns where a relaxed name is set for the text at a span,
// preferring that file's own module.
func (w *Workspace) deployedAt(name string, user *scan.File, at source.Span) (elsewhere source.Span) {
	for _, set := range w.setNames()[name] {
		switch f, by := set.file, set.at; {
		case f == user && (f.Kind != scan.Environment || !strings.Contains(f.Text[by.Start:max(by.Start, min(at.Start, len(f.Text)))], "\n")):
			// In A=${A:-b} the default is what is deployed. Only a script's earlier line comes first.
		case f.Module.Dir == user.Module.Dir:
			return by
		default:
			elsewhere = elsewhere.Or(by)
		}
	}
	return elsewhere
}

// setName is one place that sets a name.
type setName struct {
	file *scan.File
	at   source.Span
}

// setNames returns the places outside tests that set each relaxed name.
func (w *Workspace) setNames() map[string][]setName {
	if w.deployed != nil {
		return w.deployed
	}
	files := list.Filter(slices.Concat(w.tree.Files, w.options.passedOver.scripts()), func(f *scan.File) bool {
		if read := w.tree.ByPath(f.Path); read != nil && read != f {
			return false // a deployment brought it in
		}
		return !f.Test && f.Kind != scan.Code && f.Kind != scan.XML && !testName.MatchString(path.Base(f.Path)) && path.Base(f.Path) != scan.ConfigName
	})
	names := make([]envvar.Names, len(files))
	scan.Parallel(len(files), func(i int) { names[i] = w.options.deployed.in(files[i], w.contents[files[i].File]) })
	w.deployed = map[string][]setName{}
	for i, f := range files {
		for name, at := range names[i] {
			w.deployed[name] = append(w.deployed[name], setName{f, at})
		}
	}
	return w.deployed
}

// deployedNames remembers the names that each file sets.
type deployedNames struct {
	mutex  sync.Mutex
	byFile map[*source.File]envvar.Names
}

func (d *deployedNames) in(f *scan.File, c *content) envvar.Names {
	d.mutex.Lock()
	names, known := d.byFile[f.File]
	d.mutex.Unlock()
	switch {
	case known:
		return names
	case isDeployment(f) && c != nil:
		names = envvar.DeployedNames(f.File, c.propertySources)
	case isDeployment(f):
		names = envvar.DeployedNames(f.File, nil)
	case f.Kind == scan.Properties && words.Any(f.Text, "-D"):
		names = envvar.OptionNames(f.File)
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.byFile[f.File] = names
	return names
}

// passedOver are the files in scope that say nothing of ActiveMQ, but may set a variable or
// name a profile. Few runs need them, so the first reading leaves them out.
type passedOver struct{ scripts, code func() []*scan.File }

func passedOverIn(tree *scan.Tree) passedOver {
	matters := func(kind scan.Kind, text string) bool {
		return (kind != scan.Code || words.Any(text, "Profile")) && !wanted(kind, text)
	}
	return passedOver{
		scripts: sync.OnceValue(func() []*scan.File { return tree.ReadAgain(matters, scan.Environment, scan.Wrapper) }),
		code:    sync.OnceValue(func() []*scan.File { return tree.ReadAgain(matters, scan.Code) }),
	}
}

func (p passedOver) all() []*scan.File { return slices.Concat(p.scripts(), p.code()) }
