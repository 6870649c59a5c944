package migrate

import (
	"cmp"
	"slices"

	"github.com/mqlint/mqlint/fix"
	"github.com/mqlint/mqlint/internal/source"
	"github.com/mqlint/mqlint/parse/model"
)

// Splice makes edits in memory, and returns the files in the order of their
// paths. An edit that is asked for several times is made once.
func Splice(edits []source.Edit) ([]fix.Edited, error) {
	var edited []fix.Edited
	byFile, seen := map[*model.File][]source.Edit{}, map[source.Edit]bool{}
	for _, e := range edits {
		if byFile[e.At.File] == nil {
			edited = append(edited, fix.Edited{File: e.At.File})
		}
		if !seen[e] {
			seen[e], byFile[e.At.File] = true, append(byFile[e.At.File], e)
		}
	}
	slices.SortFunc(edited, func(a, b fix.Edited) int { return cmp.Compare(a.File.Path, b.File.Path) })
	for i, e := range edited {
		raw, err := e.File.Splice(byFile[e.File])
		if err != nil {
			return nil, err
		}
		edited[i].New = raw
	}
	return edited, nil
}
