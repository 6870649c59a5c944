package report

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/mqlint/mqlint/internal/lazy"
)

const mask = "****"

// secretName takes in misspelt names, as those are what findings point at.
const secretName = `[\w.:-]*(?i:pas+w(?:or|ro|o|r)?d|pas+phrase|\bpass\b|pwd|secret|credentials?)[\w.-]*`

// secretPatterns find a password in their last group that matched.
var secretPatterns = []*lazy.Regexp{
	lazy.MustCompile(`(?:name|key)\s*=\s*["']` + secretName + `["'][^>]*?(?:value\s*=\s*(?:"([^"]*)"|'([^']*)')|>\s*(?:<value>)?([^<]*))`),
	lazy.MustCompile(`value\s*=\s*(?:"([^"]*)"|'([^']*)')\s+name\s*=\s*["']` + secretName),
	lazy.MustCompile(`^\s*(?:- )?` + secretName + `\s*[=:]\s*([^\s"'].*)`),
	lazy.MustCompile(secretName + `["']?\s*(?:\\?=|: |\()\s*(?:"([^"]*)"|'([^']*)'|([^\s&"'<]*[^\s&"'<),]))`),
	lazy.MustCompile(`//[^\s/@:]+:([^\s/@]+)@`),
}

// stretch is a range of bytes in a line.
type stretch struct{ start, end int }

// secretsIn returns the passwords in a text, with those already known, in order.
func secretsIn(text string, known ...stretch) []stretch {
	found := known
	if lower := strings.ToLower(text); strings.Contains(lower, "pas") || strings.Contains(lower, "pwd") ||
		strings.Contains(lower, "secret") || strings.Contains(lower, "credential") || strings.Contains(text, "@") {
		for _, pattern := range secretPatterns {
			for _, match := range pattern.FindAllStringSubmatchIndex(text, -1) {
				for group := 2; group < len(match); group += 2 {
					if match[group+1] > match[group] {
						found = append(found, stretch{match[group], match[group+1]})
					}
				}
			}
		}
	}
	slices.SortFunc(found, func(a, b stretch) int { return cmp.Compare(a.start, b.start) })
	return found
}

// masked returns text[from:to] with the secrets hidden. The mask says nothing
// of a password's length.
func masked(text string, from, to int, secrets []stretch) string {
	var b strings.Builder
	for _, s := range secrets {
		if s.end <= from || s.start >= to {
			continue
		}
		if s.start >= from {
			b.WriteString(text[from:s.start] + mask)
		}
		from = min(s.end, to)
	}
	return b.String() + text[from:to]
}

// Masked returns a message without the passwords in it.
func Masked(text string) string { return masked(text, 0, len(text), secretsIn(text)) }

// Printable replaces what a terminal would act on: control characters and
// those that reorder text.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r < ' ':
			return '␀' + r
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), r == '\u2028', r == '\u2029':
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Safe returns a message as it may be shown on a terminal.
func Safe(text string) string { return Printable(Masked(text)) }
