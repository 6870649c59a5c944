package scan

import (
	"bytes"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/mqlint/mqlint/parse/boundary"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

// Options says what to read.
type Options struct {
	FileSystem
	// Dir is the absolute working folder.
	Dir   string
	Paths []string
	// Root replaces the folders that context would come from.
	Root string
	// Exclude reports whether a file is not to be reported on.
	Exclude func(abs string) bool
	// Listed, if set, is told what was found before any of it is read.
	Listed func(Listed)
	// Wanted reports whether a file that was read is worth keeping. It is given
	// the content with ASCII as ASCII, whatever the encoding, and must not keep it.
	Wanted func(kind Kind, text string) bool
}

// Listed is what the names in the folders tell.
type Listed struct {
	// Files counts those that will be read.
	Files int
	// Undotted are folders in which no name starts with a dot.
	Undotted []string
}

// Tree is the files in scope.
type Tree struct {
	// Files is sorted by path, followed by files that imports brought in.
	Files []*File
	// Links holds the modules that were seen to load a file of another, builds aside.
	Links map[Link]bool

	options Options
	scope   scope
	listing *listing
	// paths are those of all files that were read, kept or not.
	paths  []string
	byAbs  map[string]*File
	byPath map[string]*File
	byName map[string][]*File
	// inModule is byName for each module.
	inModule map[moduleName][]*File
	byModule map[*model.Module][]*File
	modules  map[string]*model.Module
	// repository lists the rest of the repository, for explicit imports.
	repository func() []string
	// sources holds the paths of Java and Kotlin files by their names, read or not.
	sources        func() map[string][]string
	sourceEncoding func(*model.Module) string
}

// Link leads from one module to another.
type Link struct{ From, To *model.Module }

// Read finds and reads the files. It fails only for a path that is not there.
func Read(o Options) (*Tree, error) {
	s, err := newScope(o)
	if err != nil {
		return nil, err
	}
	t := &Tree{options: o, scope: s, listing: o.list(s.roots, s.files), modules: map[string]*model.Module{}, Links: map[Link]bool{}}
	t.repository, t.sources = sync.OnceValue(t.listRepositories), sync.OnceValue(t.listSources)
	paths := slices.Concat(t.listing.files, s.files, slices.Collect(maps.Keys(t.listing.unreadable)))
	slices.Sort(paths)
	t.paths = slices.Compact(paths)
	slices.Sort(t.scope.files)
	if o.Listed != nil {
		o.Listed(Listed{Files: len(t.paths), Undotted: t.listing.undotted})
	}
	t.readAll(t.paths, o.Wanted)
	for _, service := range t.listing.services {
		module := t.moduleOf(service)
		module.CustomSchemes = append(module.CustomSchemes, filepath.Base(service))
	}
	return t, nil
}

// ReadAgain reads the files of some kinds that were listed, and keeps those that are wanted now.
// It leaves the tree as it is.
func (t *Tree) ReadAgain(wanted func(Kind, string) bool, kinds ...Kind) []*File {
	paths := list.Filter(t.paths, func(abs string) bool { return slices.Contains(kinds, KindOf(abs)) })
	again := &Tree{options: t.options, scope: t.scope, listing: t.listing, modules: map[string]*model.Module{}}
	again.readAll(paths, wanted)
	return again.Files
}

func (t *Tree) readAll(paths []string, wanted func(Kind, string) bool) {
	files := make([]*File, len(paths))
	Parallel(len(paths), func(i int) { files[i] = t.readIf(paths[i], wanted) })
	t.index(slices.DeleteFunc(files, func(f *File) bool { return f == nil }))
}

// readBuffer spares a file that is not kept any memory of its own.
type readBuffer [128 << 10]byte

var buffers = sync.Pool{New: func() any { return new(readBuffer) }}

func (t *Tree) read(abs string) *File { return t.readIf(abs, t.options.Wanted) }

func (t *Tree) readIf(abs string, wanted func(Kind, string) bool) (f *File) {
	f = &File{Kind: KindOf(abs)}
	defer func() {
		if cause := recover(); cause != nil {
			f.File, f.Err = source.NewFile(t.display(abs), abs, nil), Crashed(cause)
		}
	}()
	_, f.Named = slices.BinarySearch(t.scope.files, abs)
	f.Asked = f.Named || slices.ContainsFunc(t.scope.folders, func(dir string) bool { return Within(dir, abs) })
	if f.Asked && t.excludes(abs) {
		f.Asked, f.Named = false, false
	}
	buffer := buffers.Get().(*readBuffer)
	defer buffers.Put(buffer)
	var raw []byte
	if f.Err = t.listing.unreadable[abs]; f.Err == nil && !t.listing.plain[abs] && t.options.onDisk(abs) {
		f.Err = t.scope.bounds.Check(abs)
	}
	if f.Err == nil {
		raw, f.Err = t.options.read(buffer[:], abs)
	}
	text := source.Searchable(raw)
	if f.Kind == Other && f.Err == nil {
		f.Kind = Sniff(text)
	}
	switch {
	case f.Err != nil:
	case isBinary(text) && !damaged(f.Kind, text):
		if f.Kind == Other || !isUnmarkedUTF16(text) {
			return nil
		}
		raw, f.Err = nil, errUnmarkedUTF16
	case !wanted(f.Kind, text):
		return nil
	}
	if len(raw) <= len(buffer) {
		raw = bytes.Clone(raw)
	}
	f.File = source.NewFile(t.display(abs), abs, raw)
	if TooDense(f.Text) {
		if !f.Named && !MayConcernActiveMQ(f.Text) {
			return nil
		}
		f.File, f.Err = source.NewFile(f.Path, abs, nil), ErrTooDense
	}
	return f
}

func (t *Tree) excludes(abs string) bool { return t.options.Exclude != nil && t.options.Exclude(abs) }

// Sniff returns XML for content that starts as XML does, and Other otherwise.
func Sniff(text string) Kind {
	start := source.NewFile("", "", []byte(text[:min(len(text), 256)])).Text
	if strings.HasPrefix(strings.TrimSpace(start), "<") {
		return XML
	}
	return Other
}

func (t *Tree) display(abs string) string {
	if inside, ok := strings.CutPrefix(abs, t.options.Dir+string(filepath.Separator)); ok {
		return filepath.ToSlash(inside)
	}
	if relative, err := filepath.Rel(t.options.Dir, abs); err == nil {
		return filepath.ToSlash(relative)
	}
	return filepath.ToSlash(abs)
}

type moduleName struct {
	module *model.Module
	name   string
}

func (t *Tree) index(files []*File) {
	n := len(files)
	t.inModule, t.byModule = make(map[moduleName][]*File, n), map[*model.Module][]*File{}
	t.Files, t.byAbs, t.byPath, t.byName = make([]*File, 0, n), make(map[string]*File, n), make(map[string]*File, n), make(map[string][]*File, n)
	for _, f := range files {
		t.Add(f)
	}
}

// Add puts a file into the tree. One without a place on disk counts as being in
// the working folder.
func (t *Tree) Add(f *File) {
	t.Files, t.byPath[f.Path] = append(t.Files, f), f
	if f.Abs == "" {
		f.Module = t.moduleOf(filepath.Join(t.options.Dir, "-"))
	} else if f.Module == nil {
		f.Module = t.moduleOf(f.Abs)
		f.Test = isTestPath(filepath.ToSlash(strings.TrimPrefix(f.Abs, f.Module.Dir)))
	}
	if t.byModule[f.Module] = append(t.byModule[f.Module], f); f.Abs == "" {
		return
	}
	t.byAbs[f.Abs] = f
	named := moduleName{f.Module, filepath.Base(f.Abs)}
	t.byName[named.name], t.inModule[named] = append(t.byName[named.name], f), append(t.inModule[named], f)
}

func isTestPath(inModule string) bool {
	return words.Any(inModule, "/src/test/", "/src/it/", "/src/integrationTest/", "/src/integration/", "/src/integration-test/", "/src/testFixtures/", "/test/", "/tests/")
}

// moduleOf returns the nearest folder with a build file or with src/main or
// src/test in it, and otherwise the outermost root that holds the file.
func (t *Tree) moduleOf(abs string) *model.Module {
	dir := boundary.Dir(abs)
	module := t.modules[dir]
	if module == nil {
		sources := filepath.Base(dir) == "src" && slices.Contains([]string{"main", "test", "it"}, filepath.Base(abs))
		switch parent := filepath.Dir(dir); {
		case sources:
			module = t.moduleAt(parent)
		case t.listing.modules[dir] || !t.listing.visited[parent] || parent == dir:
			module = t.moduleAt(dir)
		default:
			module = t.moduleOf(dir)
		}
		if filepath.Base(dir) != "src" {
			t.modules[dir] = module
		}
	}
	return module
}

func (t *Tree) moduleAt(dir string) *model.Module {
	key := dir + "\x00"
	if t.modules[key] == nil {
		t.modules[key] = &model.Module{Dir: dir}
	}
	return t.modules[key]
}

// With returns the tree with other content for some files, named by path.
func (t *Tree) With(edited map[string][]byte) *Tree {
	changed := *t
	files := slices.Clone(t.Files)
	for i, f := range files {
		if raw, ok := edited[f.Path]; ok {
			replacement := *f
			replacement.File = f.With(raw)
			files[i] = &replacement
		}
	}
	changed.index(files)
	return &changed
}

// Decode reads the files that are not UTF-8, and do not say what they are, in
// their module's source encoding. XML goes by its own declaration alone.
func (t *Tree) Decode(sourceEncoding func(*model.Module) string) {
	t.sourceEncoding = sourceEncoding
	for _, f := range t.Files {
		t.decode(f)
	}
}

func (t *Tree) decode(f *File) {
	if f.LacksEncoding() && f.Kind != XML && f.Kind != Build {
		f.File = f.In(t.sourceEncoding(f.Module))
	}
}

// In returns a module's share of Files.
func (t *Tree) In(module *model.Module) []*File { return t.byModule[module] }

// ByPath returns the file that is shown under a path, or nil.
func (t *Tree) ByPath(path string) *File { return t.byPath[path] }

// ByAbs returns the file at an absolute path, or nil.
func (t *Tree) ByAbs(abs string) *File { return t.byAbs[abs] }

// Places returns the folders that context came from, the repositories that
// hold them, and the folders of the files that were named.
func (t *Tree) Places() []string {
	places := slices.Clone(t.scope.roots)
	for _, root := range t.scope.roots {
		if repository := boundary.RepositoryOf(root); repository != "" {
			places = append(places, repository)
		}
	}
	for _, file := range t.scope.files {
		places = append(places, filepath.Dir(file))
	}
	slices.Sort(places)
	return slices.Compact(places)
}
