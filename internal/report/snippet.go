package report

import (
	"strings"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/redact"
	"github.com/mqlint/mqlint/parse/source"
)

// The bytes of a long line that are shown around and of a span.
const (
	contextBytes = 100
	spanBytes    = 160
)

// width does not depend on the locale, so the output is the same everywhere.
var width = (&runewidth.Condition{StrictEmojiNeutral: true}).StringWidth

// hiddenIn returns what may not be printed of a line.
func hiddenIn(line source.Span, broken bool, secrets []source.Span) []redact.Stretch {
	hidden := redact.In(line, broken)
	for _, s := range secrets {
		if known := (redact.Stretch{Start: s.Start, End: s.End}); s.File == line.File && known.Overlaps(line.Start, line.End) {
			hidden = append(hidden, known)
		}
	}
	return hidden
}

// aboutSyntax reports whether a finding says that its line did not parse.
func aboutSyntax(f lint.Finding) bool {
	return strings.HasSuffix(f.Rule.ID, "-syntax") || f.Rule.ID == "template-unread"
}

// snippet returns the line that a finding starts on, and the carets under it.
func snippet(f lint.Finding, secrets []source.Span) (line, indent, carets string) {
	text, whole := f.At.File.Text, redact.LineAround(f.At)
	hidden := hiddenIn(whole, aboutSyntax(f), secrets)
	boundary := func(offset int) int {
		offset = min(max(offset, whole.Start), whole.End)
		for offset < whole.End && !utf8.RuneStart(text[offset]) {
			offset++
		}
		return offset
	}
	start := boundary(f.At.Start)
	end := boundary(min(f.At.End, start+spanBytes))
	from, to := boundary(start-contextBytes), boundary(end+contextBytes)
	// The carets of a finding inside hidden text go under its mask.
	for _, h := range hidden {
		if h.Start < start && start < h.End {
			start = max(h.Start, from)
		}
	}
	upTo := func(offset int) string {
		shown := Printable(strings.ReplaceAll(redact.Apply(text, from, offset, hidden), "\t", "    "))
		if from > whole.Start {
			return "…" + shown
		}
		return shown
	}
	if line = strings.TrimRight(upTo(to), " "); to < whole.End {
		line += "…"
	}
	before := width(upTo(start))
	return line, strings.Repeat(" ", before), strings.Repeat("^", max(width(upTo(end))-before, 1))
}
