package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/mqlint/mqlint/internal/config"
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/lint/expect"
	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/parse/boundary"
	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/rules"
)

// governor is one settings file, or the lack of one, with the flags laid over it.
type governor struct {
	*config.Readings
	config       *config.Config
	selection    *config.Selection
	expectations []*expect.Expectation
	// set holds the values of --set. Each governor has a copy, so that a finding
	// in one is governed as the application that took it is.
	set *source.File
	err error
}

// governors gives each file its settings, and loads them as files are met.
type governors struct {
	flags *projectFlags
	dir   string
	// fallback is the settings file for what has none above it, or "".
	fallback string

	mutex  sync.Mutex
	finder config.Finder
	byPath map[string]*governor
	bySet  map[*source.File]*governor
}

func newGovernors(f *projectFlags) (*governors, error) {
	dir, err := filepath.Abs(f.site.dir)
	if err != nil {
		return nil, fmt.Errorf("finding the working folder: %w", err)
	}
	g := &governors{flags: f, dir: dir, byPath: map[string]*governor{}, bySet: map[*source.File]*governor{}}
	if r := f.site.revision; r != nil {
		g.finder = config.Finder{Revision: r, Root: r.Root}
	}
	if f.Config != "" {
		g.fallback, _ = filepath.Abs(f.Config) // It fails only as the call above would have.
	} else {
		g.fallback = cmp.Or(g.finder.Nearest(g.absolute(f.Root)), g.finder.Nearest(dir))
	}
	if slices.ContainsFunc(f.Set, func(assignment string) bool { return strings.Index(assignment, "=") < 1 }) {
		// What was given may be a password.
		return nil, errors.New("--set: expected KEY=VALUE")
	}
	return g, nil
}

func (g *governors) absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(g.dir, path)
}

// shown returns an absolute path as output names it.
func (g *governors) shown(abs string) string {
	if relative, err := filepath.Rel(g.dir, abs); err == nil {
		return filepath.ToSlash(relative)
	}
	return abs
}

func (g *governors) settingsOf(f *source.File) *parse.Settings { return g.of(f).For(f.Abs) }

func (g *governors) of(f *source.File) *governor {
	if f.Abs != "" {
		return g.in(boundary.Dir(f.Abs))
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if owner := g.bySet[f]; owner != nil {
		return owner
	}
	return g.loaded(g.fallback)
}

func (g *governors) in(dir string) *governor {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.flags.Config != "" {
		return g.loaded(g.fallback)
	}
	return g.loaded(cmp.Or(g.finder.Nearest(dir), g.fallback))
}

func (g *governors) passOver(undotted []string) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.finder.PassOver(undotted)
}

// loadFor has faulty settings refused even where the paths hold nothing to check.
func (g *governors) loadFor(paths []string) {
	for _, path := range paths {
		if path != "-" {
			g.in(g.absolute(path))
		}
	}
}

// holdsAll reports whether the paths lie in the folder of a governor's file.
func (g *governors) holdsAll(one *governor, paths []string) bool {
	return !slices.ContainsFunc(paths, func(path string) bool { return !boundary.Within(one.config.Dir(), g.absolute(path)) })
}

func (g *governors) loaded(path string) *governor {
	if g.byPath[path] == nil {
		loaded := &governor{config: &config.Config{}}
		loaded.Readings, _ = loaded.config.Readings() // these stay if the file is faulty
		loaded.err = g.load(loaded, path)
		g.byPath[path], g.bySet[loaded.set] = loaded, loaded
	}
	return g.byPath[path]
}

func (g *governors) load(into *governor, path string) (err error) {
	if path != "" {
		load := g.finder.Load
		if g.flags.Config != "" {
			load = config.Load
		}
		c, err := load(path, g.shown(path))
		if err != nil {
			return err
		}
		into.config = c
	}
	if into.Readings, err = into.config.Readings(); err != nil && (g.flags.Target == "" || !errors.As(err, new(config.TargetError))) {
		return err
	}
	if into.expectations, err = into.config.Expectations(); err != nil {
		return err
	}
	for _, e := range into.expectations {
		e.Governs = func(f *source.File) bool { return boundary.Within(into.config.Dir(), f.Abs) || g.of(f) == into }
	}
	var set []parse.Value
	into.set, set = setValues(g.flags.Set)
	into.Values = append(set, into.Values...)
	into.selection, err = into.config.Selection(rules.All(), g.flags.Select, g.flags.Ignore)
	return err
}

// setValues writes the assignments as the lines of a file, and returns the last one first.
func setValues(assignments []string) (*source.File, []parse.Value) {
	text := strings.Join(assignments, "\n") + "\n"
	f := &source.File{Path: parse.SetName, Raw: []byte(text), Text: text}
	var values []parse.Value
	start := 0
	for _, assignment := range assignments {
		key, value, _ := strings.Cut(assignment, "=")
		end := start + len(assignment)
		values = append(values, parse.Value{Key: key, Text: value, KeyAt: f.Span(start, start+len(key)), At: f.Span(end-len(value), end)})
		start = end + 1
	}
	slices.Reverse(values)
	return f, values
}

// all returns those loaded so far, by path.
func (g *governors) all() []*governor {
	return list.Map(slices.Sorted(maps.Keys(g.byPath)), func(path string) *governor { return g.byPath[path] })
}

func (g *governors) failure() error {
	for _, one := range g.all() {
		if one.err != nil {
			return one.err
		}
	}
	return nil
}

func (g *governors) excludes(abs string) bool {
	c := g.in(boundary.Dir(abs)).config
	return c.Matches(c.Exclude, abs)
}

// lintOptions runs the rules that any file needs. A finding is governed where
// it is reported, whatever other places it names.
func (g *governors) lintOptions() lint.Options {
	all := g.all()
	applies := func(rule *lint.Rule, f *source.File) (bool, lint.Severity) {
		if selection := g.of(f).selection; selection != nil {
			return selection.For(rule, f.Abs)
		}
		return true, 0 // faulty settings that only an edit brought into sight hide nothing
	}
	return lint.Options{
		Known: rules.All(),
		Rules: slices.DeleteFunc(slices.Clone(rules.All()), func(rule *lint.Rule) bool {
			return !slices.ContainsFunc(all, func(one *governor) bool { return slices.Contains(one.selection.Running, rule) })
		}),
		Adjust: func(f *lint.Finding) bool {
			kept, severity := applies(f.Rule, f.At.File)
			f.Severity = cmp.Or(severity, f.Severity)
			return kept
		},
		Thorough: func(rule *lint.Rule, f *source.File) bool {
			runs, _ := applies(rule, f)
			return runs && len(g.settingsOf(f).Profiles) == 0
		},
	}
}

// commonTarget returns the version that the settings give to all of the files, if there is one.
func (g *governors) commonTarget(files []*source.File) (target catalog.Version) {
	for i, f := range files {
		if i > 0 && g.settingsOf(f).Target != target {
			return catalog.Version{}
		}
		target = g.settingsOf(f).Target
	}
	return target
}
