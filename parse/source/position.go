package source

import (
	"cmp"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
)

// Position is a place as people count it: from 1, with columns in code points.
type Position struct{ Line, Column int }

// countStride bounds the bytes counted for one column, however long its line.
const countStride = 256

type lineIndex struct {
	starts []int  // offset of each line
	text   string // with LF for each lone CR

	counting sync.Once
	counts   []int // code points before every multiple of countStride
}

func (f *File) lines() *lineIndex {
	f.indexOnce.Do(func() {
		text := withLF(f.Text)
		starts := make([]int, 1, strings.Count(text, "\n")+1)
		for line := range strings.Lines(text) {
			if line[len(line)-1] == '\n' {
				starts = append(starts, starts[len(starts)-1]+len(line))
			}
		}
		f.index.starts, f.index.text = starts, text
	})
	return &f.index
}

func withLF(text string) string {
	var changed []byte
	for i := strings.IndexByte(text, '\r'); i >= 0 && i < len(text); i++ {
		if text[i] == '\r' && !strings.HasPrefix(text[i+1:], "\n") {
			if changed == nil {
				changed = []byte(text)
			}
			changed[i] = '\n'
		}
	}
	return cmp.Or(string(changed), text)
}

// TextLF returns Text with LF for each CR that ends a line by itself, for
// searches that know no other line end. Offsets stay the same.
func (f *File) TextLF() string { return f.lines().text }

// Position returns the line and column of an offset, which is clamped to the
// text. LF, CRLF and a lone CR end a line. It is safe for concurrent use.
func (f *File) Position(offset int) Position {
	offset = max(0, min(offset, len(f.Text)))
	line := f.lineAt(offset)
	return Position{Line: line, Column: f.runesBefore(offset) - f.runesBefore(f.lines().starts[line-1]) + 1}
}

func (f *File) lineAt(offset int) int { return sort.SearchInts(f.lines().starts, max(0, offset)+1) }

// Line returns line n without its line end. A line that the file does not
// have is an empty span at the nearer end.
func (f *File) Line(n int) Span {
	starts := f.lines().starts
	switch {
	case n < 1:
		return f.Span(0, 0)
	case n > len(starts):
		return f.Span(len(f.Text), len(f.Text))
	case n == len(starts):
		return f.Span(starts[n-1], len(f.Text))
	}
	start := starts[n-1]
	return f.Span(start, start+len(strings.TrimRight(f.Text[start:starts[n]], "\r\n")))
}

// LineEnd returns what ends the line at offset or, on the last line, the one
// before it. It is "\n" when the file has no line end.
func (f *File) LineEnd(offset int) string {
	starts := f.lines().starts
	if len(starts) == 1 {
		return "\n"
	}
	line := min(f.Position(offset).Line, len(starts)-1)
	return f.Text[f.Line(line).End:starts[line]]
}

func (f *File) runesBefore(offset int) int {
	index := f.lines()
	index.counting.Do(func() {
		index.counts = make([]int, len(f.Text)/countStride+1)
		for i := 1; i < len(index.counts); i++ {
			index.counts[i] = index.counts[i-1] + countRuneStarts(f.Text[(i-1)*countStride:i*countStride])
		}
	})
	stride := offset / countStride
	return index.counts[stride] + countRuneStarts(f.Text[stride*countStride:offset])
}

// countRuneStarts, unlike utf8.RuneCountInString, adds up over cuts that fall
// inside a character.
func countRuneStarts(text string) int {
	n := 0
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			n++
		}
	}
	return n
}
