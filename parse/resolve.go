package parse

import (
	"maps"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/internal/spring"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// resolver holds what all profiles share.
type resolver struct {
	*Workspace
	library *spring.Library
	sheets  []*settings.Sheet
	shelf   *settings.Shelf
	opaque  map[*model.Module][]*scan.File
	// fileless holds a file of each Boot application that has only given keys.
	fileless []*scan.File
	// givenAsked holds where the keys are written that were given to an application asked for.
	givenAsked map[*source.File]bool
	// failures are the limits that no one profile ran into.
	failures []*source.SyntaxError
	modules
	unread unreadState
}

// resolve builds the project. earlier spares it parsing files that did not change.
func resolve(o Options, tree *scan.Tree, earlier map[*source.File]*content) *Workspace {
	r := &resolver{
		Workspace: &Workspace{options: o, tree: tree, contents: map[*source.File]*content{}},
		opaque:    map[*model.Module][]*scan.File{}, givenAsked: map[*source.File]bool{},
	}
	r.given, r.governed = r.newGiven(), map[*model.Module]*source.File{}
	contents := make([]*content, len(tree.Files))
	scan.Parallel(len(contents), func(i int) {
		if contents[i] = earlier[tree.Files[i].File]; contents[i] == nil {
			contents[i] = readContent(tree.Files[i])
		}
	})
	for i, c := range contents {
		r.contents[tree.Files[i].File] = c
	}
	early := &settings.Environment{Profiles: settings.NewProfiles(noProfiles), Shelf: settings.NewShelf(nil), Given: r.given}
	r.library = spring.NewLibrary(tree, early, func(f *scan.File) *spring.Document { return r.contentOf(f).beans })
	for _, f := range tree.Files {
		r.sheets = append(r.sheets, r.contentOf(f).sheets...)
		if r.contentOf(f).opaque {
			r.opaque[f.Module] = append(r.opaque[f.Module], f)
		}
	}
	r.describeModules()
	r.shelf = settings.NewShelf(r.sheets)
	r.fileless = r.findBootModules()
	r.Project = r.assemble(r.worlds())
	r.admitGiven(r.Project)
	return r.Workspace
}

func (w *Workspace) contentOf(f *scan.File) *content {
	if w.contents[f.File] == nil {
		w.contents[f.File] = readContent(f)
	}
	return w.contents[f.File]
}

func noProfiles(*model.Module) []string { return nil }

// maxProfiles bounds those of one module, as each costs a resolution of the project.
const maxProfiles = 1000

// limitProfiles leaves all profiles of a module untried when they are too many.
func (r *resolver) limitProfiles(met map[*model.Module]*settings.Met) {
	for _, f := range r.tree.Files {
		if m := met[f.Module]; m != nil && len(m.Names) > maxProfiles && f.Asked {
			delete(met, f.Module)
			r.failures = append(r.failures, source.PastLimit(f.Span(0, 0),
				"this file's module has more profiles than the limit of %d; choose with --profile", maxProfiles))
		}
	}
}

// commonProfiles names the chosen profiles, if they are the same for every file.
func (r *resolver) commonProfiles() string {
	var common []string
	for i, f := range r.tree.Files {
		if chosen := r.chosenProfiles(f.Module); i == 0 {
			common = chosen
		} else if !slices.Equal(common, chosen) {
			return ""
		}
	}
	return strings.Join(common, ",")
}

// worlds resolves the project once for each profile that changes it. A module
// whose profiles were chosen has those throughout. One that cannot start without
// a profile has its first wherever the profile being tried is not its own.
func (r *resolver) worlds() []*world {
	plain := r.build(r.commonProfiles(), r.chosenProfiles)
	r.met = plain.environment.Met()
	met := maps.Clone(r.met)
	maps.DeleteFunc(met, func(module *model.Module, _ *settings.Met) bool { return len(r.chosenProfiles(module)) > 0 })
	r.limitProfiles(met)
	under := func(profile string) *world {
		return r.build(profile, func(module *model.Module) []string {
			switch m := met[module]; {
			case m == nil:
				return r.chosenProfiles(module)
			case slices.Contains(m.Names, profile):
				return []string{profile}
			case m.Needed:
				return m.Names[:1]
			}
			return nil
		})
	}
	var worlds []*world
	pending := map[string]bool{}
	needy := 0
	for _, m := range met {
		for _, name := range m.Names {
			pending[name] = true
		}
		if m.Needed {
			needy++
		}
	}
	switch {
	case needy == 0:
		worlds = append(worlds, plain)
	case needy < len(met):
		worlds = append(worlds, under(""))
	}
	for _, profile := range slices.Sorted(maps.Keys(pending)) {
		worlds = append(worlds, under(profile))
	}
	return worlds
}
