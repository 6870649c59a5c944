package envvar

import (
	"strings"

	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/source"
)

const (
	blanks = " \t\r\n"
	quotes = `"'`
	// operators are the characters of a URL that a shell acts on outside quotes.
	operators = "&()"
)

var harmless = lazy.MustCompile(`^[\w.:/=?,+&()-]*$`)

// writable returns the value so that it takes no quote, space or "$", and of
// the operators only the given ones.
func writable(value source.Text, safe string) source.Text {
	return value.Restricted(func(plain string) bool {
		return harmless.MatchString(plain) && !strings.ContainsFunc(plain, func(r rune) bool {
			return strings.ContainsRune(operators, r) && !strings.ContainsRune(safe, r)
		})
	})
}

// provenSafe returns the operators that a value outside quotes can take. One
// that holds an operator already is not parsed by a shell, or it would not work.
// cmd.exe minds "&" and mostly not parentheses, so there each proves only itself.
func provenSafe(value source.Text, s syntax) string {
	switch written := value.Masked(); {
	case s == batch:
		return strings.Map(func(r rune) rune {
			if strings.ContainsRune(written, r) {
				return r
			}
			return -1
		}, operators)
	case strings.ContainsAny(written, operators):
		return operators
	}
	return ""
}

// word reads the value that starts at an offset of a line. It fails for one that
// is escaped, or put together from pieces in different quotes.
func word(line source.Text, start int, s syntax) (source.Text, bool) {
	written := line.Masked()
	rest := written[start:]
	for _, quote := range []string{`"`, `'`, `\"`} {
		if inside, ok := strings.CutPrefix(rest, quote); ok {
			length := strings.Index(inside, quote)
			if length < 0 || !endsWord(inside[length+len(quote):]) || strings.ContainsAny(inside[:length], `\^`) {
				return source.Text{}, false
			}
			value := line.Slice(start+len(quote), start+len(quote)+length)
			// An odd quote before it means that this one ends a quotation.
			if s == batch || len(quote) == 1 && strings.Count(written[:start], quote)%2 == 1 {
				return writable(value, provenSafe(value, s)), true
			}
			return writable(value, operators), true
		}
	}
	length := strings.IndexAny(rest+" ", blanks+quotes+`\^;|<>`)
	after := rest[length:]
	if closed := strings.TrimPrefix(after, `\`); closed != "" && strings.Contains(quotes, closed[:1]) {
		after = closed[1:]
	}
	bare := strings.TrimRight(rest[:length], "&")
	if !endsWord(after) || strings.Count(bare, "(") != strings.Count(bare, ")") {
		return source.Text{}, false
	}
	value := line.Slice(start, start+len(bare))
	return writable(value, provenSafe(value, s)), true
}

// endsWord is given what follows a value, which may be the quotes around more than it.
func endsWord(after string) bool {
	after = strings.TrimLeft(after, quotes)
	return after == "" || strings.ContainsAny(after[:1], blanks+";|>]") || strings.HasPrefix(after, `, `) || strings.HasPrefix(after, `,"`)
}
