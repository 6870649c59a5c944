package report

import (
	"strings"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"

	"github.com/mqlint/mqlint/parse/model"
)

// The bytes of a long line that are shown around and of a span.
const (
	contextBytes = 100
	spanBytes    = 160
	// searchBytes bounds the search for passwords on a very long line.
	searchBytes = 4096
)

// width does not depend on the locale, so the output is the same everywhere.
var width = (&runewidth.Condition{StrictEmojiNeutral: true}).StringWidth

// snippet returns the line that a span starts on, and the carets under it.
func snippet(at model.Span, secrets []model.Span) (line, indent, carets string) {
	whole := at.File.Line(at.File.Position(at.Start).Line)
	whole.Start, whole.End = max(whole.Start, at.Start-searchBytes), min(whole.End, at.Start+searchBytes)
	text := whole.Text()
	var known []stretch
	for _, s := range secrets {
		if s.File == at.File && s.Start < whole.End && s.End > whole.Start {
			known = append(known, stretch{max(s.Start-whole.Start, 0), s.End - whole.Start})
		}
	}
	hidden := secretsIn(text, known...)
	boundary := func(offset int) int {
		offset = min(max(offset, 0), len(text))
		for offset < len(text) && !utf8.RuneStart(text[offset]) {
			offset++
		}
		return offset
	}
	start := boundary(at.Start - whole.Start)
	end := boundary(min(at.End-whole.Start, start+spanBytes))
	from, to := boundary(start-contextBytes), boundary(end+contextBytes)
	show := func(from, to int) string {
		return Printable(strings.ReplaceAll(masked(text, from, to, hidden), "\t", "    "))
	}
	before, marked, after := show(from, start), show(start, end), show(end, to)
	if from > 0 {
		before = "…" + before
	}
	if to < len(text) {
		after += "…"
	}
	return strings.TrimRight(before+marked+after, " "), strings.Repeat(" ", width(before)), strings.Repeat("^", max(width(marked), 1))
}
