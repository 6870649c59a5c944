package parse

import (
	"github.com/mqlint/mqlint/parse/internal/scan"
)

// readPassedOver reads the files in scope that say nothing of ActiveMQ, but may
// set a variable or name a profile. Few runs need them, so the first
// reading leaves them out.
func readPassedOver(o scan.Options) []*scan.File {
	o.Wanted = func(kind scan.Kind, raw []byte) bool {
		mayMatter := kind == scan.Environment || kind == scan.Wrapper || kind == scan.Code && containsAny(raw, "Profile")
		return mayMatter && !wanted(kind, raw)
	}
	tree, err := scan.Read(o)
	if err != nil {
		return nil // a path has gone since the first reading, and sets nothing now
	}
	return tree.Files
}
