package parse

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/internal/unread"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// group is modules that may bear on each other's settings. Each group is resolved by
// itself, under its own profiles, and is kept until one of its files is edited.
type group struct {
	modules map[*model.Module]bool
	files   []*scan.File
	// deployments are in the order of their modules.
	deployments []*deployment
	// resolutions starts with the deployments. Then comes the one without a profile, unless the group cannot start so.
	resolutions []*resolution
	// met holds the profiles that bear on what was read.
	met map[*model.Module]*settings.Met
}

// findGroups joins the modules that load each other's files, that depend on each other,
// or that a deployment above them may change.
func (r *resolver) findGroups() []*group {
	files, leaders := slices.Concat(r.tree.Files, r.fileless), map[*model.Module]*model.Module{}
	for _, f := range files {
		leaders[f.Module] = f.Module
	}
	leader := func(m *model.Module) *model.Module {
		for ; leaders[m] != m && leaders[m] != nil; m = leaders[m] {
			leaders[m] = leaders[leaders[m]]
		}
		return m
	}
	join := func(a, b *model.Module) {
		if leaders[a] != nil && leaders[b] != nil {
			leaders[leader(a)] = leader(b)
		}
	}
	for link := range r.tree.Links {
		join(link.From, link.To)
	}
	for i := 0; i < len(files) && len(leaders) > 1; i++ {
		f := files[i]
		if r.files[f.Module] == f {
			for _, s := range r.siblingsOf(f.Module) {
				join(f.Module, s.Module)
			}
		}
		if f.Kind != scan.Code && slices.ContainsFunc(r.signsIn(f), func(s unread.Sign) bool { return s.Reach.Has(unread.Deployed) }) {
			for module := range leaders {
				if scan.Within(f.Module.Dir, module.Dir) {
					join(f.Module, module)
				}
			}
		}
	}
	var groups []*group
	byLeader := map[*model.Module]*group{}
	for i, f := range files {
		g := byLeader[leader(f.Module)]
		if g == nil {
			g = &group{modules: map[*model.Module]bool{}}
			byLeader[leader(f.Module)], groups = g, append(groups, g)
		}
		if !g.modules[f.Module] {
			g.deployments = append(g.deployments, r.deploymentsOf(f.Module)...)
		}
		if g.modules[f.Module] = true; i < len(files)-len(r.fileless) {
			g.files = append(g.files, f)
		}
	}
	return groups
}

// resolveGroups takes from the earlier groups each one whose files are the same.
func (r *resolver) resolveGroups(earlier []*group) {
	byFirstFile := map[*scan.File]*group{}
	for _, g := range earlier {
		if len(g.files) > 0 {
			byFirstFile[g.files[0]] = g
		}
	}
	for _, g := range r.findGroups() {
		if len(g.files) > 0 && byFirstFile[g.files[0]].hasFilesOf(g) {
			g = byFirstFile[g.files[0]]
		} else {
			r.resolveProfiles(g)
			r.addGuessed(g.resolutions)
		}
		r.groups = append(r.groups, g)
		maps.Copy(r.met, g.met)
	}
}

func (g *group) hasFilesOf(other *group) bool {
	return g != nil && slices.Equal(g.files, other.files) && slices.Equal(g.inputs(), other.inputs())
}

// maxProfiles bounds those of one module, as each costs a resolution of its group.
const maxProfiles = 1000

// resolveProfiles resolves a group once for each profile that changes it. A module
// whose profiles were chosen has those throughout. One that cannot start without
// a profile has its first wherever the profile being tried is not its own.
func (r *resolver) resolveProfiles(g *group) {
	plain := r.build(model.Variant{}, r.chosenProfiles, g, g.files, nil)
	g.met = plain.environment.Met()
	conditions := takeConditions(g.met)
	met, needy := map[*model.Module]*settings.Met{}, 0
	var profiles []string
	var failures []*source.SyntaxError
	for _, f := range g.files {
		switch m := g.met[f.Module]; {
		case m == nil || len(m.Names) == 0 || met[f.Module] != nil || len(r.chosenProfiles(f.Module)) > 0:
		case len(m.Names) <= maxProfiles:
			if met[f.Module], profiles = m, append(profiles, m.Names...); m.Needed {
				needy++
			}
		case f.Asked && failures == nil:
			failures = append(failures, source.PastLimit(f.Span(0, 0),
				"this file's module has more profiles than the limit of %d; choose with --profile", maxProfiles))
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
	profiles = slices.Compact(slices.Sorted(slices.Values(profiles)))
	if needy > 0 && needy < len(met) {
		plain = r.build(model.Variant{}, activeUnder(""), g, g.files, nil)
	} else if needy > 0 {
		plain, profiles = r.build(model.Variant{Profile: profiles[0]}, activeUnder(profiles[0]), g, g.files, nil), profiles[1:]
	}
	g.resolutions, plain.environment.Failures = []*resolution{plain}, append(failures, plain.environment.Failures...)
	positions := sync.OnceValue(func() map[string][]int { return r.positionsByProfile(g.files) })
	for _, profile := range profiles {
		// Without the files of the other profiles, or the cost would be that of all files times all profiles.
		active, wanted := activeUnder(profile), slices.Clone(positions()[""])
		for module := range g.modules {
			for _, name := range active(module) {
				wanted = append(wanted, positions()[module.Dir+"\x00"+name]...)
			}
		}
		files := list.Map(slices.Compact(slices.Sorted(slices.Values(wanted))), func(i int) *scan.File { return g.files[i] })
		g.resolutions = append(g.resolutions, r.build(model.Variant{Profile: profile}, active, g, files, nil))
	}
	otherwise := activeUnder(plain.Profile)
	if _, most := g.running(model.Variant{}); most > 0 {
		plain.Undeployed = plain.Profile == ""
		deployed := r.resolveDeployed(g, "", otherwise)
		for _, w := range deployed {
			plain.Candidates, conditions = append(plain.Candidates, w.shadowed...), append(conditions, takeConditions(w.environment.Met())...)
		}
		g.resolutions = append(deployed, g.resolutions...)
	}
	for _, d := range g.deployments {
		conditions = append(conditions, d.described.When)
	}
	for _, condition := range slices.Compact(slices.Sorted(slices.Values(conditions))) {
		if condition != "" {
			g.resolutions = append(g.resolutions, r.resolveDeployed(g, condition, otherwise)...)
		}
	}
}

const conditionPrefix = settings.ConditionPrefix

// takeConditions leaves only Spring's profiles in met, and returns the rest without their prefix.
func takeConditions(met map[*model.Module]*settings.Met) (conditions []string) {
	for _, m := range met {
		m.Names = slices.DeleteFunc(m.Names, func(name string) bool {
			condition, is := strings.CutPrefix(name, conditionPrefix)
			if is {
				conditions = append(conditions, condition)
			}
			return is
		})
	}
	return slices.Compact(slices.Sorted(slices.Values(conditions)))
}

// positionsByProfile files each file under its module and the one profile for which it matters, or under "".
func (r *resolver) positionsByProfile(files []*scan.File) map[string][]int {
	positions, opened := map[string][]int{}, map[string]bool{}
	for i, f := range files {
		c, key := r.contentOf(f), ""
		// An application is seen from its first file, whichever profile that is for.
		if folder := settings.BootFolder(f); len(c.propertySources) > 0 && c.propertySources[0].Boot {
			if only := settings.OnlyProfileOf(f); only != "" && opened[folder] && len(c.signs)+len(c.systemProperties)+len(c.container.variables) == 0 {
				key = f.Module.Dir + "\x00" + only
			}
			opened[folder] = true
		}
		positions[key] = append(positions[key], i)
	}
	return positions
}
