package syntax

import "strings"

type tokenKind uint8

const (
	endToken tokenKind = iota // of the file, or of the brackets that the parser is in
	symbolToken
	wordToken
	numberToken
	stringToken
	characterToken
	openToken
	closeToken
	commentToken
	badToken // a string or comment without its end, or a bracket that closes nothing
)

type token struct {
	kind tokenKind
	// opensLine is set after a line end that Kotlin heeds: one that is not directly in ( or [.
	opensLine  bool
	start, end int32
	// pair is the index of the bracket that closes an opening one, or of the last token
	// within a Kotlin string. For "<" see angleEnd.
	pair int32
}

// measure returns the kind and the length of the token that s starts with. It does not
// know Kotlin's strings, which hold tokens of their own.
func measure(s string, kotlin bool) (tokenKind, int) {
	switch c := s[0]; {
	case isDigit(c) || c == '.' && len(s) > 1 && isDigit(s[1]):
		return numberToken, measureNumber(s, kotlin)
	case isWordByte(c) || c == '\\' && unicodeEscape(s) > 0:
		return measureWord(s)
	case c == '(' || c == '[' || c == '{':
		return openToken, 1
	case c == ')' || c == ']' || c == '}':
		return closeToken, 1
	case c == ';' || c == ',':
		return symbolToken, 1
	case strings.HasPrefix(s, "//"):
		return commentToken, measureLineComment(s, kotlin)
	case strings.HasPrefix(s, "/*"):
		return measureBlockComment(s, kotlin)
	case strings.HasPrefix(s, tripleQuote):
		return measureQuoted(s, tripleQuote, stringToken)
	case c == '"':
		return measureQuoted(s, `"`, stringToken)
	case c == '\'':
		return measureQuoted(s, `'`, characterToken)
	case c == '`' && kotlin:
		if n := 1 + strings.IndexAny(s[1:], "`\r\n"); n > 1 && s[n] == '`' {
			return wordToken, n + 1
		}
	}
	return symbolToken, measureSymbol(s, kotlin)
}

const tripleQuote = `"""`

// measureSymbol leaves each ">" by itself, as it may close a list of types.
func measureSymbol(s string, kotlin bool) int {
	if len(s) > 2 {
		switch s[:3] {
		case "...", "<<=", "===", "!==", "..<":
			return 3
		case "?::":
			return 1
		}
	}
	if len(s) > 1 {
		switch s[:2] {
		case "->", "::", "++", "--", "==", "!=", "<=", "+=", "-=", "*=", "/=", "%=", "|=", "&=", "^=", "&&", "||", "<<":
			return 2
		case "?.", "?:", "!!", "..":
			if kotlin {
				return 2
			}
		}
	}
	return 1
}

func measureNumber(s string, kotlin bool) int {
	exponent := byte('e')
	if len(s) > 1 && s[1]|0x20 == 'x' {
		exponent = 'p'
	}
	for n := 1; n < len(s); n++ {
		switch c := s[n]; {
		case isWordByte(c):
		case c == '.' && (!kotlin || n+1 < len(s) && isDigit(s[n+1])):
		case (c == '+' || c == '-') && s[n-1]|0x20 == exponent:
		default:
			return n
		}
	}
	return len(s)
}

// measureWord takes Java's unicode escapes of letters as part of a name. One that stands
// for punctuation is not read.
func measureWord(s string) (tokenKind, int) {
	n := run(s, isWordByte)
	for n < len(s) && s[n] == '\\' {
		length := unicodeEscape(s[n:])
		if length == 0 {
			break
		}
		if unit := codeUnit(s[n : n+length]); unit < 0x80 && !isWordByte(byte(unit)) {
			return badToken, n + length
		}
		n += length + run(s[n+length:], isWordByte)
	}
	return wordToken, n
}

func measureLineComment(s string, kotlin bool) int {
	for n := 2; n < len(s); n++ {
		switch {
		case isLineEnd(s[n]):
			return n
		case s[n] != '\\' || kotlin:
		case strings.HasPrefix(s[n:], `\\`):
			n++
		default:
			// The compiler of Java resolves these before it looks for comments.
			if length := unicodeEscape(s[n:]); length > 0 && strings.ContainsRune("\r\n", codeUnit(s[n:n+length])) {
				return n + length
			}
		}
	}
	return len(s)
}

func measureBlockComment(s string, nests bool) (tokenKind, int) {
	// unused is the first byte that is no part of an earlier mark.
	for n, unused, depth := 2, 2, 1; ; n++ {
		next := strings.IndexByte(s[n:], '/')
		switch n += next; {
		case next < 0:
			return badToken, len(s)
		case n > unused && s[n-1] == '*':
			if unused, depth = n+1, depth-1; depth == 0 {
				return commentToken, n + 1
			}
		case nests && strings.HasPrefix(s[n:], "/*"):
			unused, depth = n+2, depth+1
		}
	}
}

func measureQuoted(s, quote string, kind tokenKind) (tokenKind, int) {
	for i := len(quote); i < len(s); i++ {
		switch c := s[i]; {
		case c == '\\':
			i++
		case c == quote[0] && strings.HasPrefix(s[i:], quote):
			return kind, i + len(quote)
		case isLineEnd(c) && len(quote) == 1:
			return badToken, i
		}
	}
	return badToken, len(s)
}

func run(s string, belongs func(byte) bool) int {
	n := 0
	for n < len(s) && belongs(s[n]) {
		n++
	}
	return n
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

func isDollar(c byte) bool { return c == '$' }

func isWordByte(c byte) bool { return wordBytes[c] }

// wordBytes spares each byte of a name five comparisons, which the processor cannot foresee.
var wordBytes = func() (is [256]bool) {
	for c := range is {
		is[c] = 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(byte(c)) || c == '_' || c == '$' || c >= 0x80
	}
	return is
}()
