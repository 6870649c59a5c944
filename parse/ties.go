package parse

import (
	"path/filepath"
	"slices"

	"github.com/mqlint/mqlint/parse/model"
)

// ties knows by what the modules of a project can bear on each other's findings.
// Modules without any can be resolved by themselves.
type ties struct {
	whole *resolution
	index fileIndex
	// tied are the modules with a broker, a client of one, a client id or a sibling.
	tied map[*model.Module]bool
	// withBeans are those with Spring XML, which may name each other's beans.
	withBeans map[*model.Module]bool
	// users are the modules of the consumers and producers, by their destinations.
	users model.PatternIndex[*model.Module]
	used  map[*model.Module][]model.Destination
}

func (r *resolver) findTies(whole *resolution, index fileIndex) *ties {
	t := &ties{whole: whole, index: index, withBeans: map[*model.Module]bool{}}
	t.tied, t.used = t.read(whole)
	for module, destinations := range t.used {
		t.users.Add(module, destinations...)
	}
	for module := range index.positions {
		for _, s := range r.siblingsOf(module) {
			t.tied[module], t.tied[s.Module] = true, true
		}
	}
	for _, d := range r.library.Documents {
		t.withBeans[d.File.Module] = true
	}
	return t
}

func (t *ties) read(w *resolution) (tied map[*model.Module]bool, used map[*model.Module][]model.Destination) {
	tied, used = map[*model.Module]bool{}, map[*model.Module][]model.Destination{}
	for _, b := range w.Brokers {
		tied[b.Module] = true
	}
	for _, f := range w.Factories {
		_, hasID := f.Property("clientID")
		tied[f.Module] = tied[f.Module] || hasID || f.URL != nil && len(t.whole.Network.FindAll(f.URL)) > 0
	}
	for _, c := range w.Clients() {
		if c.Destination.Name == "" {
			used[c.Module] = append(used[c.Module], model.Queue(">"), model.Topic(">"))
		}
		used[c.Module] = append(used[c.Module], c.Destination.Parts()...)
	}
	return tied, used
}

// around returns the modules with those whose folders hold them, as their deployment
// files reach down. It is nil when that is all modules.
func (t *ties) around(modules []*model.Module) map[*model.Module]bool {
	found := map[*model.Module]bool{}
	for _, module := range modules {
		found[module] = true
		for dir := module.Dir; dir != filepath.Dir(dir); {
			if dir = filepath.Dir(dir); t.index.byDir[dir] != nil {
				found[t.index.byDir[dir]] = true
			}
		}
	}
	if len(found) >= len(t.index.positions) {
		return nil
	}
	return found
}

// standApart reports whether the modules of a resolution have no tie to any other, in
// it or in the whole project.
func (t *ties) standApart(w *resolution) bool {
	tied, used := t.read(w)
	withBeans := 0
	for module := range w.modules {
		shared := slices.ContainsFunc(slices.Concat(used[module], t.used[module]), func(d model.Destination) bool {
			return slices.ContainsFunc(t.users.Overlapping(d), func(user *model.Module) bool { return !w.modules[user] })
		})
		if shared || tied[module] || t.tied[module] {
			return false
		}
		if t.withBeans[module] {
			withBeans++
		}
	}
	meetsArtemis := len(w.Artemis) > 0 || len(t.whole.Artemis) > 0
	return !meetsArtemis && (withBeans == 0 || withBeans == len(t.withBeans))
}
