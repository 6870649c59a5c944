package java

import (
	"iter"

	"github.com/mqlint/mqlint/parse/source"
)

// Word is a name or a string, with the tokens around it.
type Word struct {
	At source.Span
	// Before is the token ahead of it, and Introducer the one ahead of its whole dotted name.
	Before, Introducer string
	// After holds the two tokens that follow.
	After [2]string
}

// IsString reports whether the word is in quotes.
func (w Word) IsString() bool { return !isWordByte(w.At.Text()[0]) }

// Words yields the names and strings outside comments and imports. It needs no
// more than Java's tokens, so it serves for the languages that look like Java.
func Words(f *source.File) iter.Seq[Word] {
	return func(yield func(Word) bool) {
		next := func(after token) token {
			for t, ok := nextToken(f.Text, after.end); ok; t, ok = nextToken(f.Text, t.end) {
				if t.kind != commentToken {
					return t
				}
			}
			return token{start: len(f.Text), end: len(f.Text)}
		}
		text := func(t token) string { return f.Text[t.start:t.end] }
		var before, introducer string
		t := next(token{})
		second := next(t)
		for third := next(second); t.start < len(f.Text); t, second, third = second, third, next(third) {
			if before != "." && text(t) != "." {
				introducer = before
			}
			imported := introducer == "import" || introducer == "package" || introducer == "using"
			if t.kind != symbolToken && t.kind != numberToken && !imported &&
				!yield(Word{At: f.Span(t.start, t.end), Before: before, Introducer: introducer, After: [2]string{text(second), text(third)}}) {
				return
			}
			if before != "import" || text(t) != "static" {
				before = text(t)
			}
		}
	}
}
