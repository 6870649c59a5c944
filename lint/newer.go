package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/model"
)

// Lack is the ground of a finding which says that a version does not have a name.
type Lack struct {
	// On is that version. A hint will do, as the jars are never older.
	On catalog.Version
	// KnownIn are the releases that have the name, if any do.
	KnownIn catalog.Versions
}

// allowForNewer weakens a finding on a name that a version newer than the catalogue may have gained.
// A near miss, which is one with a fix, is at most a warning, and any other name an info.
func allowForNewer(f Finding, m *model.Model) Finding {
	lack := f.Lack
	if !lack.On.Known() {
		lack = artemisLack(f, m)
	}
	if !lack.On.MayHaveGained(lack.KnownIn) {
		return f
	}
	product := "ActiveMQ"
	if lack.On.IsArtemis() {
		product = "Artemis"
	}
	f.Message = fmt.Sprintf("%s %s is newer than what mqlint knows; going by %s, %s", product, lack.On, lack.On.Sample(), f.Message)
	if f.Fix == nil {
		f.Severity = Info
		return f
	}
	// The name may be right as it stands, so a person has to choose.
	fix := *f.Fix
	fix.Class, fix.Proof = Suggested, nil
	f.Severity, f.Fix = min(f.Severity, Warning), &fix
	return f
}

// artemisLack finds the ground of a near miss among the faults of the loader, which
// has itself allowed for a name that resembles none.
func artemisLack(f Finding, m *model.Model) Lack {
	for _, b := range m.Artemis {
		if slices.ContainsFunc(b.Faults, func(fault model.ArtemisFault) bool {
			return fault.Message == f.Message && fault.At.Span() == f.At && isNearMiss(fault)
		}) && b.Release.NewerThanCatalog() {
			return Lack{On: b.Release.Version}
		}
	}
	return Lack{}
}

// isNearMiss is false for an element that was renamed, although that has a correction too.
func isNearMiss(fault model.ArtemisFault) bool {
	written := func(path catalog.ArtemisPath) bool { return strings.TrimPrefix(path.Name(), "@") == fault.At.String() }
	return fault.Meant != "" &&
		(fault.Kind == model.BadPropertyKey || fault.Kind == model.BadMarkup && !slices.ContainsFunc(catalog.ArtemisPaths(), written))
}
