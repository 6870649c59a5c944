package parse

import (
	"maps"
	"slices"

	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/model"
)

// portion is what one resolution reads. The first reads everything. Those for the
// other profiles leave out what would only repeat it, or the cost would be that of
// all files times all profiles.
type portion struct {
	// modules is nil for all of them.
	modules         map[*model.Module]bool
	files           []*scan.File
	propertySources []*settings.PropertySource
	sources         *settings.Sources
	// indexed is how many files the tree had. Those that it brings in later belong to every portion.
	indexed int
}

func (p portion) has(module *model.Module) bool { return p.modules == nil || p.modules[module] }

func (r *resolver) everything() portion {
	return portion{propertySources: r.propertySources, sources: r.sources}
}

func (r *resolver) filesIn(p portion) []*scan.File {
	if p.indexed == len(r.tree.Files) {
		return p.files
	} else if p.indexed == 0 {
		return r.tree.Files
	}
	return slices.Concat(p.files, r.tree.Files[p.indexed:])
}

// fileIndex holds the positions of each module's files, by the one profile under
// which a file matters, or by "".
type fileIndex struct {
	positions map[*model.Module]map[string][]int
	byDir     map[string]*model.Module
	count     int
}

func (r *resolver) indexFiles() fileIndex {
	index := fileIndex{positions: map[*model.Module]map[string][]int{}, byDir: map[string]*model.Module{}, count: len(r.tree.Files)}
	opened := map[string]bool{}
	for i, f := range r.tree.Files {
		c, profile := r.contentOf(f), ""
		// An application is seen from its first file, whichever profile that is for.
		if folder := settings.BootFolder(f); len(c.propertySources) > 0 && c.propertySources[0].Boot {
			if opened[folder] && len(c.signs)+len(c.systemProperties)+len(c.container.variables) == 0 {
				profile = settings.OnlyProfileOf(f)
			}
			opened[folder] = true
		}
		if index.positions[f.Module] == nil {
			index.positions[f.Module], index.byDir[f.Module.Dir] = map[string][]int{}, f.Module
		}
		index.positions[f.Module][profile] = append(index.positions[f.Module][profile], i)
	}
	return index
}

// portionOf leaves out the other modules, unless modules is nil, and Boot's files for
// profiles that are not active.
func (r *resolver) portionOf(index fileIndex, modules map[*model.Module]bool, active func(*model.Module) []string) portion {
	wanted := maps.Keys(modules)
	if modules == nil {
		wanted = maps.Keys(index.positions)
	}
	var positions []int
	for module := range wanted {
		for _, profile := range append([]string{""}, active(module)...) {
			positions = append(positions, index.positions[module][profile]...)
		}
	}
	slices.Sort(positions)
	p := portion{modules: modules, indexed: index.count}
	for _, i := range slices.Compact(positions) {
		f := r.tree.Files[i]
		if p.files = append(p.files, f); i < r.filesWithSources {
			p.propertySources = append(p.propertySources, r.contentOf(f).propertySources...)
		}
	}
	p.sources = r.sources.WithBootSources(p.propertySources)
	return p
}
