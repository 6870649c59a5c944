package settings

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// Sources holds the property sources of all files.
type Sources struct {
	// Both are nil where Boot plays no part.
	Tree  *scan.Tree
	facts func(*model.Module) *model.Facts

	byFile map[*scan.File][]*PropertySource
	byKey  map[moduleKey][]*PropertySource
	// There is a class path for each folder with Boot's files.
	classPaths map[string]*classPath
	inModule   map[*model.Module][]*classPath
	imports    importedFiles
	// nearest returns the class path of the Boot application that a file is part of, or nil.
	nearest func(*scan.File) *classPath
}

type moduleKey struct {
	module *model.Module
	key    string
}

// NewSources indexes property sources, which are in the order of their files.
func NewSources(propertySources []*PropertySource) *Sources {
	s := &Sources{
		byFile: map[*scan.File][]*PropertySource{}, byKey: map[moduleKey][]*PropertySource{},
		classPaths: map[string]*classPath{}, inModule: map[*model.Module][]*classPath{}, imports: importedFiles{},
	}
	s.nearest = lazy.Each(s.findNearest)
	for _, propertySource := range propertySources {
		f := propertySource.File
		s.byFile[f] = append(s.byFile[f], propertySource)
		if propertySource.Boot {
			s.classPathAt(f).add(propertySource)
		} else if f.Kind == scan.Properties {
			for key := range propertySource.byKey {
				s.byKey[moduleKey{f.Module, key}] = append(s.byKey[moduleKey{f.Module, key}], propertySource)
			}
		}
	}
	return s
}

func (s *Sources) classPathAt(f *scan.File) *classPath {
	folder := BootFolder(f)
	if s.classPaths[folder] == nil {
		c := newClassPath(s, f)
		s.classPaths[folder], s.inModule[f.Module] = c, append(s.inModule[f.Module], c)
	}
	return s.classPaths[folder]
}

func newClassPath(s *Sources, anchor *scan.File) *classPath {
	c := &classPath{Sources: s, anchor: anchor, root: filepath.Dir(anchor.Abs), own: map[string][]*PropertySource{}, found: map[location]*scan.File{}}
	if inConfigFolder(anchor) {
		c.root = filepath.Dir(c.root)
	}
	return c
}

// FollowImports finds the files that Boot's applications may import, which links their modules in the tree.
func (s *Sources) FollowImports(tree *scan.Tree, facts func(*model.Module) *model.Facts) {
	s.Tree, s.facts = tree, facts
	for _, f := range tree.Files {
		if documents := s.byFile[f]; len(documents) > 0 && documents[0].Boot {
			s.classPaths[BootFolder(f)].survey()
		}
	}
}

// Imports reports whether some application imports a file that Boot would not load by its name.
func (s *Sources) Imports(f *scan.File) bool {
	_, imported := s.imports[f]
	return imported && !IsBootFile(f.Path)
}

func (s *Sources) versionOf(module *model.Module) catalog.Version {
	if s.facts == nil {
		return catalog.Version{}
	}
	return s.facts(module).Boot
}

func (s *Sources) usesBoot(module *model.Module) bool {
	return s.facts != nil && s.facts(module).UsesBoot()
}

// BootFolder names the application that a Boot file belongs to.
func BootFolder(f *scan.File) string {
	if inConfigFolder(f) {
		return path.Dir(path.Dir(f.Path))
	}
	return path.Dir(f.Path)
}

func inConfigFolder(f *scan.File) bool {
	return path.Base(path.Dir(f.Path)) == "config" && filepath.Dir(f.Abs) != f.Module.Dir
}

func (s *Sources) findNearest(f *scan.File) *classPath {
	if len(s.inModule[f.Module]) == 0 {
		return nil
	}
	if own := s.classPaths[BootFolder(f)]; own != nil {
		return own
	}
	visible := list.Filter(s.inModule[f.Module], func(c *classPath) bool { return f.Sees(c.anchor) })
	c, _ := model.Nearest(visible, f.File, func(c *classPath) *source.File { return c.anchor.File })
	return c
}

// mainOf returns the class path of the application that a module builds, or nil.
func (s *Sources) mainOf(module *model.Module) *classPath {
	main := list.Filter(s.inModule[module], func(c *classPath) bool { return !c.anchor.Test })
	if len(main) == 0 {
		return nil
	}
	return main[max(0, slices.IndexFunc(main, func(c *classPath) bool { return strings.HasSuffix(filepath.ToSlash(c.root), "main/resources") }))]
}
