package settings

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/placeholder"
	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// Shelf holds the sheets of all files.
type Shelf struct {
	byFile map[*scan.File][]*Sheet
	// Both are by folder. In boot the sheet that wins is first.
	boot, inOrder map[string][]*Sheet
	bootFolders   map[*model.Module][]*Sheet
	byKey         map[moduleKey][]*Sheet
}

type moduleKey struct {
	module *model.Module
	key    string
}

// NewShelf indexes sheets, which are in the order of their files.
func NewShelf(sheets []*Sheet) *Shelf {
	s := &Shelf{byFile: map[*scan.File][]*Sheet{}, byKey: map[moduleKey][]*Sheet{}}
	for _, sheet := range sheets {
		s.byFile[sheet.File] = append(s.byFile[sheet.File], sheet)
		if module := sheet.File.Module; !sheet.Boot && sheet.File.Kind == scan.Properties {
			for key := range sheet.byKey {
				s.byKey[moduleKey{module, key}] = append(s.byKey[moduleKey{module, key}], sheet)
			}
		}
	}
	return s.WithBootSheets(sheets)
}

// WithBootSheets returns a copy in which Boot loads by itself only sheets among these.
func (s *Shelf) WithBootSheets(sheets []*Sheet) *Shelf {
	narrow := &Shelf{byFile: s.byFile, byKey: s.byKey, boot: map[string][]*Sheet{}, inOrder: map[string][]*Sheet{}, bootFolders: map[*model.Module][]*Sheet{}}
	for _, sheet := range sheets {
		if module, folder := sheet.File.Module, BootFolder(sheet.File); sheet.Boot {
			if narrow.inOrder[folder] == nil {
				narrow.bootFolders[module] = append(narrow.bootFolders[module], sheet)
			}
			narrow.inOrder[folder] = append(narrow.inOrder[folder], sheet)
		}
	}
	for folder, inOrder := range narrow.inOrder {
		ranked := slices.Clone(inOrder)
		slices.Reverse(ranked)
		slices.SortStableFunc(ranked, func(a, b *Sheet) int { return cmp.Compare(bootRank(b), bootRank(a)) })
		narrow.boot[folder] = ranked
	}
	return narrow
}

// BootSheets returns those of an application, in the order of their files.
func (s *Shelf) BootSheets(folder string) []*Sheet { return s.inOrder[folder] }

// BootFolder names the application that a Boot file belongs to.
func BootFolder(f *scan.File) string { return strings.TrimSuffix(path.Dir(f.Path), "/config") }

// bootRank is Boot's order: a profile's file over the plain one, config/ over
// its parent, properties over YAML, and within a file the later document.
func bootRank(s *Sheet) int {
	rank := 0
	for _, wins := range []bool{
		strings.Contains(path.Base(s.File.Path), "-"),
		strings.HasPrefix(path.Base(s.File.Path), "application"),
		path.Base(path.Dir(s.File.Path)) == "config",
		s.File.Kind == scan.Properties,
	} {
		if rank *= 2; wins {
			rank++
		}
	}
	return rank
}

// Environment answers placeholders under one choice of profiles.
type Environment struct {
	*Profiles
	Shelf *Shelf
	// Given holds the values from the command line and .mqlint.yaml.
	Given *Given
	// Failures are the limits that resolving ran into.
	Failures []*source.SyntaxError

	budgets map[*scan.File]placeholder.Budget
	// inForce spares each of an application's files a search through all the others.
	inForce map[applicationKey][]Entry
}

// Declared is what an application says to load: one sheet, or several of which
// one is there at run time, such as those of ${env}.properties.
type Declared []*Sheet

// Declare returns the sheets of files as one source.
func (s *Shelf) Declare(files []*scan.File) Declared {
	var declared Declared
	for _, f := range files {
		declared = append(declared, s.byFile[f]...)
	}
	return declared
}

// View is the environment as one file sees it.
type View struct {
	*Environment
	File *scan.File
	// Declared holds the source that wins first.
	Declared []Declared
	// Closed is set when the declared sources are known to be all there are.
	Closed bool
	// Trims is set when the configurer trims the values that it loads.
	Trims bool
}

// Expand resolves the placeholders of a value written in the view's file.
func (v *View) Expand(text source.Text) source.Text {
	budget := v.budgets[v.File]
	expanded, failure := budget.Expand(text, v.lookup)
	if budget != (placeholder.Budget{}) {
		if v.budgets == nil {
			v.budgets = map[*scan.File]placeholder.Budget{}
		}
		v.budgets[v.File] = budget
	}
	if failure != nil {
		v.Failures = append(v.Failures, failure)
	}
	return expanded
}

// Value returns the definition of a key that wins, as it is written.
func (v *View) Value(key string) (source.Text, bool) {
	if values := v.lookup(key); len(values) > 0 {
		return values[0], true
	}
	return source.Text{}, false
}

func (v *View) lookup(key string) []source.Text {
	if value, ok := v.Given.placeholder(v.File, key); ok {
		return []source.Text{value}
	}
	var found []Entry
	for _, declared := range v.Declared {
		found = append(found, v.oneOf(declared, key)...)
	}
	found = append(found, v.BootEntries(key)...)
	filtered := len(found) > 0 && strings.Contains(found[0].Value.String(), "${"+key+"}")
	if filtered || len(found) == 0 && !v.Closed {
		found = append(found, v.undeclared(key)...)
	}
	if met := v.met[v.File.Module]; met != nil && (len(found) == 0 || filtered && len(found) == 1) && v.underProfile(key) {
		met.Needed = true
	}
	values := make([]source.Text, len(found))
	for i, e := range found {
		if values[i] = e.Value; v.Trims {
			values[i] = e.Value.TrimSpace()
		}
	}
	return values
}

// underProfile reports whether some file of the module defines a key.
func (v *View) underProfile(key string) bool {
	defines := func(s *Sheet) bool { _, ok := s.Get(key); return ok }
	return len(v.Shelf.byKey[moduleKey{v.File.Module, key}]) > 0 || slices.ContainsFunc(v.application(), defines)
}

// undeclared looks in the module's other properties files, which code or the
// build may load.
func (v *View) undeclared(key string) []Entry {
	var sheets []*Sheet
	for _, s := range v.Shelf.byKey[moduleKey{v.File.Module, key}] {
		if e, _ := s.Get(key); v.File.Sees(s.File) && !strings.Contains(e.Value.String(), "${"+key+"}") {
			sheets = append(sheets, s)
		}
	}
	// In a folder of samples each has its own file.
	folder := path.Dir(v.File.Path)
	if beside := slices.DeleteFunc(slices.Clone(sheets), func(s *Sheet) bool { return path.Dir(s.File.Path) != folder }); len(beside) > 0 {
		sheets = beside
	}
	return v.oneOf(sheets, key)
}

// oneOf returns a key's entries from those alternatives that the active
// profiles choose, the base last.
func (v *View) oneOf(alternatives []*Sheet, key string) []Entry {
	files := make([]*scan.File, len(alternatives))
	for i, s := range alternatives {
		files[i] = s.File
	}
	var chosen, base []Entry
	for i, name := range profileNames(files) {
		switch e, ok := alternatives[i].Get(key); {
		case !ok:
		case name == "":
			base = append(base, e)
		case v.Hold(v.File.Module, []string{name}):
			chosen = append(chosen, e)
		}
	}
	return append(chosen, base...)
}

// BootEntries returns a key's entries in the nearest Boot application's active
// files, the one that wins first. A given value stands for all of them.
func (v *View) BootEntries(key string) []Entry {
	if e, ok := v.Given.BootEntry(v.File, key); ok {
		return []Entry{e}
	}
	application := v.application()
	if len(application) == 0 {
		return nil
	}
	asked := applicationKey{application[0], moduleKey{v.File.Module, key}}
	found, known := v.inForce[asked]
	if known {
		return found
	}
	for _, s := range application {
		if e, ok := s.Get(key); ok && v.Hold(v.File.Module, s.Profiles) {
			found = append(found, e)
		}
	}
	if v.inForce == nil {
		v.inForce = map[applicationKey][]Entry{}
	}
	v.inForce[asked] = found
	return found
}

type applicationKey struct {
	first *Sheet
	moduleKey
}

func (v *View) application() []*Sheet {
	if own := v.Shelf.boot[BootFolder(v.File)]; own != nil {
		return own
	}
	visible := slices.DeleteFunc(slices.Clone(v.Shelf.bootFolders[v.File.Module]), func(s *Sheet) bool { return !v.File.Sees(s.File) })
	if nearest, ok := model.Nearest(visible, v.File.File, func(s *Sheet) *source.File { return s.File.File }); ok {
		return v.Shelf.boot[BootFolder(nearest.File)]
	}
	return nil
}

// ViewOf returns the view of a settings file, which sees its own keys first.
func (e *Environment) ViewOf(s *Sheet) *View {
	if s.Boot {
		return &View{Environment: e, File: s.File}
	}
	return &View{Environment: e, File: s.File, Declared: []Declared{{s}}}
}
