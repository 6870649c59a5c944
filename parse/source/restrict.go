package source

import "slices"

// Restricted returns the same text, into which only what allowed accepts can be
// written. It is for a value that something else reads after the file's own syntax.
func (t Text) Restricted(allowed func(plain string) bool) Text {
	t.pieces = slices.Clone(t.pieces)
	for i, p := range t.pieces {
		if p.escape != nil {
			t.pieces[i].escape = func(plain string) (string, bool) {
				written, ok := p.escape(plain)
				return written, ok && allowed(plain)
			}
		}
	}
	return t
}
