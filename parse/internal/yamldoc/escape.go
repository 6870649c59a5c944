package yamldoc

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mqlint/mqlint/parse/source"
)

// An Escaper does not learn where in the scalar its text will land, so those
// below refuse what would be wrong at any place in it.

func plainEscaper(f *source.File, inFlow bool) source.Escaper {
	return func(plain string) (string, bool) {
		padded := " " + plain + " "
		switch {
		case !writable(f, plain) || hasBlankEdge(plain):
		case strings.Contains(padded, ": ") || strings.Contains(padded, " #"):
		case inFlow && strings.ContainsAny(plain, ",[]{}?"):
		default:
			return plain, true
		}
		return "", false
	}
}

// atValueStart also refuses text that would open something else than a plain scalar.
func atValueStart(escape source.Escaper) source.Escaper {
	return func(plain string) (string, bool) {
		word, _, _ := strings.Cut(plain, " ")
		if word == "-" || word == "?" || word == "---" || strings.IndexAny(plain, ",[]{}#&*!|>'\"%@`:") == 0 {
			return "", false
		}
		return escape(plain)
	}
}

// beforeWord is for a place that more of the value is sure to follow, where
// text may end as "failover:" does.
func beforeWord(escape source.Escaper) source.Escaper {
	return func(plain string) (string, bool) {
		_, ok := escape(plain + "x")
		return plain, ok
	}
}

// afterSpace writes a value straight after the ":" or "-" that lacks one.
func afterSpace(escape source.Escaper) source.Escaper {
	return func(plain string) (string, bool) {
		written, ok := escape(plain)
		return " " + written, ok
	}
}

func singleQuotedEscaper(f *source.File) source.Escaper {
	return func(plain string) (string, bool) {
		return strings.ReplaceAll(plain, "'", "''"), writable(f, plain)
	}
}

func doubleQuotedEscaper(f *source.File) source.Escaper {
	return func(plain string) (string, bool) {
		var written strings.Builder
		for _, r := range plain {
			if r != '"' && r != '\\' && writable(f, string(r)) {
				written.WriteRune(r)
				continue
			}
			// Every escape that Go writes for a character means the same in YAML.
			quoted := strconv.QuoteToASCII(string(r))
			written.WriteString(quoted[1 : len(quoted)-1])
		}
		return written.String(), utf8.ValidString(plain)
	}
}

func blockEscaper(f *source.File) source.Escaper {
	return func(plain string) (string, bool) {
		return plain, writable(f, plain) && !strings.HasPrefix(plain, " ")
	}
}

// besideFolds refuses the spaces that a line break next to them would swallow.
func besideFolds(escape source.Escaper) source.Escaper {
	return func(plain string) (string, bool) {
		written, ok := escape(plain)
		return written, ok && !hasBlankEdge(plain)
	}
}

// writable reports whether text can stand on one line without escapes.
func writable(f *source.File, text string) bool {
	return f.CanEncode(text) && !strings.ContainsFunc(text, func(r rune) bool { return !source.Printable(r) })
}

func hasBlankEdge(text string) bool { return strings.Trim(text, blanks) != text }
