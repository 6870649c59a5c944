package source

import "slices"

// Frozen returns text in the places of t that cannot be edited, and that reads as
// value, which must be as long.
func (t Text) Frozen(value string) Text {
	frozen := Text{value: value, pieces: slices.Clone(t.pieces)}
	for i := range frozen.pieces {
		frozen.pieces[i].escape = nil
	}
	return frozen
}
