package realtest

import (
	"path/filepath"
	"testing"
)

// TestOldFilesOnClassic starts files that are full of what has been removed,
// with every changed default pinned. Each folder is named for its version.
func TestOldFilesOnClassic(t *testing.T) {
	classicJVM.require(t)
	t.Setenv("MQLINT_CORPUS", "testdata/upgrades")
	eachProject(t, func(t *testing.T, p *project, total *tally) {
		migrated, err := p.mqlint("migrate", ".", "--from", filepath.Base(t.Name()), "--to", "6.3", "--pin-defaults", "--write")
		must(t, err)
		for _, in := range p.inputs {
			s := newSite(t)
			total.judge(s, s.classic(p.dir, in.file, p.values), in, migrated.about(in.file))
		}
	})
}
