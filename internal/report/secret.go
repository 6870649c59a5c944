package report

import (
	"strings"
	"unicode"

	"github.com/mqlint/mqlint/parse/redact"
)

// Masked returns a message without the logins and the values, other than those
// known to be harmless, of the URLs and settings that it quotes.
func Masked(text string) string { return redact.Message(text) }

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
