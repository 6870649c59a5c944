package scan

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/mqlint/mqlint/parse/boundary"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// Locate returns the files that a Spring resource location may mean: those of
// the asking file's own module when there are any. An unknown part of the
// location matches any name. A URL matches nothing.
func (t *Tree) Locate(location source.Text, from *File) []*File {
	return t.loadedBy(from, t.locate(location, from))
}

// Import returns the file that another loads by its exact path, or nil.
func (t *Tree) Import(abs string, from *File) *File {
	f := t.Bring(abs, "")
	if f != nil {
		t.loadedBy(from, []*File{f})
	}
	return f
}

// NamesIn lists a folder of the repository. One that cannot be read has no names.
func (t *Tree) NamesIn(dir string) []string {
	if !t.inRepository(dir) {
		return nil
	}
	found, _ := t.options.readDir(dir)
	return list.Map(found, func(e entry) string { return e.name })
}

func (t *Tree) loadedBy(from *File, found []*File) []*File {
	for _, f := range found {
		// What was asked for cannot look clean while it rests on a refused link.
		if errors.Is(f.Err, ErrOutside) && (from.Asked || t.buildsNamed(from)) && !t.excludes(f.Abs) {
			f.Asked = true
		}
		if from.Kind != Build && f.Module != from.Module {
			t.Links[Link{from.Module, f.Module}] = true
		}
	}
	return found
}

func (t *Tree) buildsNamed(build *File) bool {
	return build.Kind == Build && slices.ContainsFunc(t.scope.files, func(named string) bool { return Within(build.Module.Dir, named) })
}

func (t *Tree) locate(location source.Text, from *File) []*File {
	pattern, relative := globOf(location)
	if pattern == "" {
		return nil
	}
	if relative && from.Abs != "" {
		exact := path.Join(escapeGlob(filepath.ToSlash(filepath.Dir(from.Abs))), pattern)
		if found := t.matching(exact, nil); len(found) > 0 {
			return found
		}
		if abs := filepath.Join(filepath.Dir(from.Abs), pattern); !isGlob(pattern) && t.inRepository(abs) && t.options.exists(abs) {
			return t.bringIn([]string{abs})
		}
	}
	// Where the class path starts is not known, so any folder may be its root.
	pattern = "**/" + strings.TrimLeft(path.Clean("/"+pattern), "/")
	if own := slices.DeleteFunc(t.matching(pattern, from.Module), func(f *File) bool { return !from.Sees(f) }); len(own) > 0 {
		// A test resource hides the main one of the same name.
		if tests := slices.DeleteFunc(slices.Clone(own), func(f *File) bool { return !f.Test }); len(tests) > 0 && !isGlob(pattern[3:]) {
			return tests
		}
		return own
	}
	if isGlob(pattern[3:]) || !strings.HasPrefix(location.String(), "classpath") {
		return nil
	}
	found := t.matching(pattern, nil)
	if len(found) == 0 {
		g := newGlob(pattern)
		found = t.bringIn(slices.DeleteFunc(slices.Clone(t.repository()), func(abs string) bool { return !g.matchesFile(abs) }))
	}
	// Another module's file counts only when it is the one of that name.
	if found = slices.DeleteFunc(found, func(f *File) bool { return f.Test }); len(found) > 1 {
		return nil
	}
	return found
}

// globOf turns a location into a pattern, and says whether it is to be tried
// from the asking file's folder first.
func globOf(location source.Text) (pattern string, relative bool) {
	pattern = strings.ReplaceAll(location.TrimSpace().Masked(), `\`, "/")
	relative = true
	for _, prefix := range []string{"classpath*:", "classpath:", "xbean:", "file:"} {
		if rest, ok := strings.CutPrefix(pattern, prefix); ok {
			pattern, relative = rest, relative && prefix == "file:"
		}
	}
	hole := string(source.Hole)
	if folder, rest, ok := strings.Cut(pattern, "/"); ok && strings.Trim(folder, hole) == "" && folder != "" {
		pattern = rest // ${activemq.conf}/credentials.properties
	}
	if strings.Contains(pattern, ":") || strings.Trim(pattern, hole+"/") == "" {
		return "", false
	}
	pattern = strings.ReplaceAll(strings.ReplaceAll(pattern, "[", `\[`), "{", `\{`)
	for strings.Contains(pattern, hole+hole) {
		pattern = strings.ReplaceAll(pattern, hole+hole, hole)
	}
	return strings.ReplaceAll(pattern, hole, "*"), relative
}

func isGlob(pattern string) bool { return strings.ContainsAny(pattern, `*?\`) }

var escapeGlob = strings.NewReplacer("[", `\[`, "{", `\{`, "*", `\*`, "?", `\?`).Replace

func (g glob) matchesFile(abs string) bool {
	name := filepath.ToSlash(abs)
	if strings.HasPrefix(g.pattern, "**/") {
		name = strings.TrimPrefix(name, "/")
	}
	return g.matches(name)
}

// matching may leave out the files of other modules, if one is given.
func (t *Tree) matching(pattern string, module *model.Module) []*File {
	if f := t.byAbs[filepath.FromSlash(pattern)]; f != nil && !isGlob(pattern) {
		return []*File{f}
	}
	candidates, g := t.Files, newGlob(pattern)
	if name := path.Base(pattern); !isGlob(name) && module != nil {
		candidates = t.inModule[moduleName{module, name}]
	} else if !isGlob(name) {
		candidates = t.byName[name]
	}
	return list.Filter(candidates, func(f *File) bool { return f.Abs != "" && g.matchesFile(f.Abs) })
}

func (t *Tree) inRepository(abs string) bool {
	return slices.ContainsFunc(t.scope.roots, func(root string) bool {
		repository := boundary.RepositoryOf(root)
		return Within(root, abs) || repository != "" && Within(repository, abs)
	})
}

func (t *Tree) listRepositories() []string {
	var repositories []string
	for _, root := range t.scope.roots {
		if repository := boundary.RepositoryOf(root); repository != "" && repository != root {
			repositories = append(repositories, repository)
		}
	}
	return t.options.list(repositories, nil).files
}

// bringIn reads files from outside the scope.
func (t *Tree) bringIn(paths []string) []*File {
	var files []*File
	for _, abs := range paths {
		f := t.byAbs[abs]
		if f == nil {
			if f = t.read(abs); f == nil || errors.Is(f.Err, source.ErrNotRegular) || errors.Is(f.Err, fs.ErrNotExist) {
				continue
			}
			t.Add(f)
		}
		files = append(files, f)
	}
	return files
}

// glob is a pattern with what any match must start and end with, which turns
// nearly every name away at once.
type glob struct{ pattern, prefix, suffix string }

func newGlob(pattern string) glob {
	const special = `*?[]{}\`
	g := glob{pattern, pattern, pattern}
	if first := strings.IndexAny(pattern, special); first >= 0 {
		// "a/**" also matches "a", and "**/a" matches it too.
		g.prefix = strings.TrimSuffix(pattern[:first], "/")
		g.suffix = strings.Trim(pattern[strings.LastIndexAny(pattern, special)+1:], "/")
		if strings.HasSuffix(pattern, "/") {
			g.suffix = ""
		}
	}
	return g
}

func (g glob) matches(name string) bool {
	return strings.HasSuffix(name, g.suffix) && strings.HasPrefix(name, g.prefix) && doublestar.MatchUnvalidated(g.pattern, name)
}
