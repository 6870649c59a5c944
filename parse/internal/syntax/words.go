package syntax

import (
	"iter"

	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

// nextToken returns Java's first token at or after an offset.
func nextToken(text string, at int32) (kind tokenKind, start, end int32) {
	for int(at) < len(text) && text[at] <= ' ' {
		at++
	}
	if int(at) == len(text) {
		return endToken, at, at
	}
	kind, length := measure(text[at:], false)
	if kind == badToken && text[at] == '/' {
		kind = commentToken
	}
	return kind, at, at + int32(length)
}

// Index returns the offset of a word outside comments, or -1.
func Index(text, word string) int {
	found := words.Index(text, word)
	if found < 0 {
		return found
	}
	for kind, start, end := nextToken(text, 0); kind != endToken && found >= int(start); kind, start, end = nextToken(text, end) {
		if kind == commentToken && found < int(end) {
			if found = words.Index(text[end:], word); found >= 0 {
				found += int(end)
			}
		}
	}
	return found
}

// Word is a name or a string, with the tokens around it.
type Word struct {
	At source.Span
	// Before is the token ahead of it, and Introducer the one ahead of its whole dotted name.
	Before, Introducer string
	// After holds the two tokens that follow.
	After [2]string
}

// IsString reports whether the word is in quotes.
func (w *Word) IsString() bool { return !isWordByte(w.At.Text()[0]) }

// Words yields the names and strings outside comments and imports. It needs no more than Java's
// tokens, so it serves for the languages that look like Java. Each Word is overwritten by the next.
func Words(f *source.File) iter.Seq[*Word] {
	return func(yield func(*Word) bool) {
		tokens := make([]token, 0, 128)
		text := func(t *token) string { return f.Text[t.start:t.end] }
		var w Word
		for i, at := 0, int32(0); ; i++ {
			if i+len(w.After) >= len(tokens) {
				tokens, i = fill(append(tokens[:0], tokens[i:]...), f.Text, at), 0
				at = tokens[len(tokens)-1].end
			}
			t := &tokens[i]
			own := text(t)
			if w.Before != "." && own != "." {
				w.Introducer = w.Before
			}
			switch t.kind {
			case endToken:
				return
			case wordToken, stringToken, characterToken, badToken:
				w.At, w.After[0], w.After[1] = f.Span(int(t.start), int(t.end)), text(&tokens[i+1]), text(&tokens[i+2])
				if imported := w.Introducer == "import" || w.Introducer == "package" || w.Introducer == "using"; !imported && !yield(&w) {
					return
				}
			}
			if w.Before != "import" || own != "static" {
				w.Before = own
			}
		}
	}
}

// fill appends the tokens from an offset on, without comments, until there is no more room.
func fill(tokens []token, text string, at int32) []token {
	for len(tokens) < cap(tokens) {
		kind, start, end := nextToken(text, at)
		if at = end; kind != commentToken {
			tokens = tokens[:len(tokens)+1]
			last := &tokens[len(tokens)-1]
			last.kind, last.start, last.end = kind, start, end
		}
	}
	return tokens
}
