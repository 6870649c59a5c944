package history

import (
	"slices"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// Ages tells how old the ActiveMQ may be that reads a file. The zero Ages is ready for use.
type Ages struct {
	byModel map[*model.Model]map[*source.File]Age
}

// Age is what is known of the version that reads a file.
type Age struct {
	// Oldest is the version itself if it is Stated, and otherwise the first that
	// has every name in the file.
	Oldest catalog.Version
	Stated bool
	// NeededBy are the places of the settings and options that came with Oldest.
	NeededBy []source.Span
}

// need is the first version that has a name, and where the name is written if it is a setting's.
type need struct {
	version catalog.Version
	at      source.Span
}

// firstUnderBoot is the version that Spring Boot 1.0 managed.
var firstUnderBoot = catalog.Version{Major: 5, Minor: 7}

// Of returns the age of each file that holds a bean, a factory or a URL.
func (a *Ages) Of(m *model.Model) map[*source.File]Age {
	if ages, known := a.byModel[m]; known {
		return ages
	}
	if a.byModel == nil {
		a.byModel = map[*model.Model]map[*source.File]Age{}
	}
	ages := agesByFile{}
	for _, b := range m.Beans {
		ages.addObject(b.Object)
	}
	for _, f := range m.Factories {
		ages.addObject(f.Object)
	}
	for _, u := range m.URLs {
		ages.addURL(u)
	}
	for _, application := range m.Keys.Applications {
		if f := application.Factory; f != nil {
			ages.add(f.At.File, f.Release, need{version: firstUnderBoot})
		}
	}
	a.byModel[m] = ages
	return ages
}

// MayBeBefore reports whether a file may be read by a version older than since.
func (a *Ages) MayBeBefore(m *model.Model, f *source.File, since catalog.Version) bool {
	return since.Known() && Older(a.Of(m)[f].Oldest, since)
}

// Older orders versions, the unknown one first.
func Older(a, b catalog.Version) bool {
	return b.Known() && (!a.Known() || a.Before(b.Major, b.Minor, b.Patch))
}

type agesByFile map[*source.File]Age

// add takes a schema location for a lower bound, as it only ever lags behind the jars.
func (ages agesByFile) add(f *source.File, release model.Release, needed ...need) {
	age := ages[f]
	if release.Firm().Known() {
		age = Age{Oldest: release.Version, Stated: true}
	}
	for _, n := range append(needed, need{version: release.Version}) {
		if !age.Stated && Older(age.Oldest, n.version) {
			age = Age{Oldest: n.version}
		}
		if !age.Stated && n.version == age.Oldest && n.at.Valid() {
			age.NeededBy = append(age.NeededBy, n.at)
		}
	}
	ages[f] = age
}

func (ages agesByFile) addObject(o *model.Object) {
	class := catalog.LookupClass(o.Class)
	if class == nil {
		return
	}
	needed := []need{{version: class.Versions.First()}}
	for i := 0; i < len(o.Properties) && !o.Release.Firm().Known(); i++ {
		known, _ := class.Property(o.Properties[i].Name)
		needed = append(needed, need{known.Versions.First(), o.Properties[i].At})
	}
	ages.add(o.At.File, o.Release, needed...)
}

// addURL passes over a listener's options, as a broker ignores those that it lacks.
func (ages agesByFile) addURL(root *model.URL) {
	var needed []need
	for _, u := range root.All() {
		schemes, _ := catalog.TransportScheme(u.Scheme)
		needed = append(needed, need{version: schemes.First()})
		for _, o := range u.Options {
			if known, exists := u.Definition(o.Name); exists && u.Role != model.ListenerURL {
				needed = append(needed, need{known.Versions.First(), o.Whole.Span()})
			}
		}
	}
	files := []*source.File{root.Span().File}
	if owner := root.Owner; owner != nil && owner.At.Valid() {
		files = append(files, owner.At.File)
	}
	for _, f := range slices.Compact(files) {
		ages.add(f, root.Release(), needed...)
	}
}
