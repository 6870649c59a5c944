// Package source holds decoded files and text that remembers where each of
// its bytes was written, so that findings and edits land on the right place.
package source

import (
	"slices"
	"strings"
)

// Span is a byte range of a file's decoded text. The zero Span is nowhere.
type Span struct {
	File       *File
	Start, End int
}

// Valid reports whether the span is in a file.
func (s Span) Valid() bool { return s.File != nil }

// Text returns the span as it is written, escapes included.
func (s Span) Text() string {
	if s.File == nil {
		return ""
	}
	return s.File.Text[s.Start:s.End]
}

// Contains reports whether inner lies within s.
func (s Span) Contains(inner Span) bool {
	return s.File == inner.File && s.Start <= inner.Start && inner.End <= s.End
}

// Or returns s, or fallback when s is nowhere.
func (s Span) Or(fallback Span) Span {
	if s.Valid() {
		return s
	}
	return fallback
}

// Edit replaces a span with New, which is already escaped for that place.
type Edit struct {
	At  Span
	New string
}

// SyntaxError says why a file could not be read, and where.
type SyntaxError struct {
	At    Span
	Cause string
	// Limit is set when the input may be valid but is too large or too deep.
	Limit bool
}

func (e *SyntaxError) Error() string { return e.Cause }

// SameWords reports whether two spans hold the same text but for white space.
func (s Span) SameWords(other Span) bool {
	return slices.Equal(strings.Fields(s.Text()), strings.Fields(other.Text()))
}
