package scan

import "slices"

// Searched reports whether a path lies in a folder whose files were all looked
// at, and was not only brought in by name.
func (t *Tree) Searched(abs string) bool {
	return slices.ContainsFunc(t.scope.roots, func(root string) bool { return Within(root, abs) })
}
