package parse

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/internal/spring"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// resolver holds what all profiles share.
type resolver struct {
	*Workspace
	library         *spring.Library
	propertySources []*settings.PropertySource
	sources         *settings.Sources
	// filesWithSources is how many files the tree had when property sources was made.
	filesWithSources int
	sourcesOf        map[*model.Module][]*settings.PropertySource
	around           func() *bootSurroundings
	opaque           map[*model.Module][]*scan.File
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
		opaque:    map[*model.Module][]*scan.File{}, givenAsked: map[*source.File]bool{}, sourcesOf: map[*model.Module][]*settings.PropertySource{},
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
	early := &settings.Environment{Profiles: settings.NewProfiles(noProfiles), Sources: settings.NewSources(nil), Given: r.given}
	r.library = spring.NewLibrary(tree, early, func(f *scan.File) *spring.Document { return r.contentOf(f).beans })
	for _, f := range tree.Files {
		r.propertySources = append(r.propertySources, r.contentOf(f).propertySources...)
		r.sourcesOf[f.Module] = append(r.sourcesOf[f.Module], r.contentOf(f).propertySources...)
		if r.contentOf(f).opaque {
			r.opaque[f.Module] = append(r.opaque[f.Module], f)
		}
	}
	r.filesWithSources, r.around = len(r.tree.Files), sync.OnceValue(r.bootSurroundings)
	r.describeModules()
	r.sources = settings.NewSources(r.propertySources)
	r.fileless = r.findBootModules()
	r.Project = r.assemble(r.resolutions())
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

// resolutions resolves the project once for each profile that changes it. A module
// whose profiles were chosen has those throughout. One that cannot start without
// a profile has its first wherever the profile being tried is not its own.
func (r *resolver) resolutions() []*resolution {
	plain := r.build(r.commonProfiles(), r.chosenProfiles, r.everything())
	r.met = plain.environment.Met()
	met := maps.Clone(r.met)
	maps.DeleteFunc(met, func(module *model.Module, _ *settings.Met) bool { return len(r.chosenProfiles(module)) > 0 })
	r.limitProfiles(met)
	owners, needy := map[string][]*model.Module{}, 0
	for module, m := range met {
		for _, name := range m.Names {
			owners[name] = append(owners[name], module)
		}
		if m.Needed {
			needy++
		}
	}
	activeUnder := func(profile string) func(*model.Module) []string {
		return func(module *model.Module) []string {
			m := met[module]
			if m == nil {
				return r.chosenProfiles(module)
			}
			if _, own := slices.BinarySearch(m.Names, profile); own {
				return []string{profile}
			} else if m.Needed {
				return m.Names[:1]
			}
			return nil
		}
	}
	profiles, first := slices.Sorted(maps.Keys(owners)), plain
	if needy > 0 && needy < len(met) {
		first = r.build("", activeUnder(""), r.everything())
	} else if needy > 0 {
		first, profiles = r.build(profiles[0], activeUnder(profiles[0]), r.everything()), profiles[1:]
	}
	resolutions := []*resolution{first}
	if len(profiles) == 0 {
		return resolutions
	}
	index := r.indexFiles()
	ties := r.findTies(first, index)
	for _, profile := range profiles {
		active := activeUnder(profile)
		w := r.build(profile, active, r.portionOf(index, ties.around(owners[profile]), active))
		if w.modules != nil && !ties.standApart(w) {
			w = r.build(profile, active, r.portionOf(index, nil, active))
		}
		resolutions = append(resolutions, w)
	}
	return resolutions
}
