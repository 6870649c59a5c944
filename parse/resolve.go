package parse

import (
	"maps"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/internal/inside"
	"github.com/mqlint/mqlint/internal/source"
	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/internal/spring"
	"github.com/mqlint/mqlint/parse/model"
)

// resolver holds what all profiles share.
type resolver struct {
	*Workspace
	library *spring.Library
	sheets  []*settings.Sheet
	shelf   *settings.Shelf
	opaque  map[*model.Module][]*scan.File
	// failures are the limits that no one profile ran into.
	failures []*source.SyntaxError
	modules
	unread unreadState
}

// resolve builds the project. earlier spares it parsing files that did not change.
func resolve(o Options, tree *scan.Tree, earlier map[*source.File]*content) *Workspace {
	r := &resolver{
		Workspace: &Workspace{options: o, tree: tree, contents: map[*source.File]*content{}},
		opaque:    map[*model.Module][]*scan.File{},
	}
	r.door = inside.NewDoor(insider{r.Workspace})
	contents := make([]*content, len(tree.Files))
	scan.Parallel(len(contents), func(i int) {
		if contents[i] = earlier[tree.Files[i].File]; contents[i] == nil {
			contents[i] = readContent(tree.Files[i])
		}
	})
	for i, c := range contents {
		r.contents[tree.Files[i].File] = c
	}
	early := &settings.Environment{Profiles: settings.NewProfiles(noProfiles), Shelf: settings.NewShelf(nil), Given: o.Values}
	r.library = spring.NewLibrary(tree, early, func(f *scan.File) *spring.Document { return r.contentOf(f).beans })
	for _, f := range tree.Files {
		r.sheets = append(r.sheets, r.contentOf(f).sheets...)
		if r.contentOf(f).opaque {
			r.opaque[f.Module] = append(r.opaque[f.Module], f)
		}
	}
	r.describeModules()
	r.shelf = settings.NewShelf(r.sheets)
	r.Project = r.assemble(r.worlds())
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
func (r *resolver) limitProfiles(plain *world) {
	met := plain.environment.Met()
	for _, f := range r.tree.Files {
		if m := met[f.Module]; m != nil && len(m.Names) > maxProfiles && f.Asked {
			delete(met, f.Module)
			r.failures = append(r.failures, source.PastLimit(f.Span(0, 0),
				"this file's module has more profiles than the limit of %d; choose with --profile", maxProfiles))
		}
	}
}

// worlds resolves the project once for each profile that changes it. A module
// that cannot start without a profile has its first one wherever the profile
// being tried is not its own.
func (r *resolver) worlds() []*world {
	if given := r.options.Profiles; len(given) > 0 {
		return []*world{r.build(strings.Join(given, ","), func(*model.Module) []string { return given })}
	}
	plain := r.build("", noProfiles)
	met := plain.environment.Met()
	r.limitProfiles(plain)
	under := func(profile string) *world {
		return r.build(profile, func(module *model.Module) []string {
			switch m := met[module]; {
			case m == nil:
				return nil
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
