// Package spelling decides how sure the correction of a name is.
package spelling

import (
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/words"
)

// Class is the class of a fix that writes one of the names for another.
func Class(written, meant string, names []string) lint.Class {
	if words.Misspelt(written, meant, names) {
		return lint.Safe
	}
	return lint.Suggested
}
