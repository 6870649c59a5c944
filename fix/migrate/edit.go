package migrate

import (
	"cmp"
	"slices"

	"github.com/mqlint/mqlint/fix"
	"github.com/mqlint/mqlint/parse/source"
)

// Splice makes edits in memory, and returns the files in the order of their
// paths. An edit that is asked for several times is made once.
func Splice(edits []source.Edit) ([]fix.Edited, error) {
	var distinct []source.Edit
	seen := map[source.Edit]bool{}
	for _, e := range edits {
		if !seen[e] {
			seen[e], distinct = true, append(distinct, e)
		}
	}
	slices.SortStableFunc(distinct, func(a, b source.Edit) int { return cmp.Compare(a.At.File.Path, b.At.File.Path) })
	spliced, err := source.SpliceAll(distinct)
	if err != nil {
		return nil, err
	}
	var edited []fix.Edited
	for _, f := range spliced {
		edited = append(edited, fix.Edited{File: f.File, New: f.Raw})
	}
	return edited, nil
}
