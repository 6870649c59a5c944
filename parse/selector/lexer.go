package selector

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mqlint/mqlint/parse/lazy"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	invalidToken
	symbolToken // an operator, punctuation or a keyword
	identifierToken
	numberToken
	stringToken
)

type token struct {
	kind   tokenKind
	offset int
	// text is upper case for a keyword, unquoted for a string, and the cause for
	// an invalid token.
	text string
}

func (t token) is(symbols ...string) bool {
	return t.kind == symbolToken && slices.Contains(symbols, t.text)
}

var (
	keywords = []string{
		"AND", "BETWEEN", "ESCAPE", "FALSE", "IN", "IS", "LIKE", "NOT", "NULL", "OR", "TRUE", "XPATH", "XQUERY",
	}
	identifierPattern = lazy.MustCompile(`^[A-Za-z_$][\w$]*`)
	operatorPattern   = lazy.MustCompile(`^(?:<>|<=|>=|[-+*/%=<>(),])`)
	// Only a decimal literal takes the L suffix, and 0 counts as octal.
	numberPattern = lazy.MustCompile(
		`^(?:(?:\d+\.\d*|\.\d+)(?:[eE][-+]?\d+)?|\d+[eE][-+]?\d+|0[xX][[:xdigit:]]+|0[0-7]*|[1-9]\d*[lL]?)`)
)

type lexer struct {
	text       string
	offset     int
	onLastLine bool // saves searching for a line break at every "--"
}

func (l *lexer) next() token {
	l.skipBlanksAndComments()
	start, rest := l.offset, l.text[l.offset:]
	switch {
	case rest == "":
		return token{kind: endToken, offset: start}
	case rest[0] == '\'':
		return l.quotedString()
	case strings.HasPrefix(rest, "/*"):
		return token{invalidToken, start, "the comment has no closing */"}
	}
	if word := l.take(identifierPattern); word != "" {
		if upper := strings.ToUpper(word); slices.Contains(keywords, upper) {
			return token{symbolToken, start, upper}
		}
		return token{identifierToken, start, word}
	}
	if number := l.take(numberPattern); number != "" {
		return token{numberToken, start, number}
	}
	if operator := l.take(operatorPattern); operator != "" {
		return token{symbolToken, start, operator}
	}
	return token{invalidToken, start, explainCharacter(rest)}
}

func (l *lexer) take(pattern *lazy.Regexp) string {
	match := pattern.FindString(l.text[l.offset:])
	l.offset += len(match)
	return match
}

func (l *lexer) skipBlanksAndComments() {
	for {
		rest := strings.TrimLeft(l.text[l.offset:], " \t\n\r\f")
		l.offset = len(l.text) - len(rest)
		switch {
		case strings.HasPrefix(rest, "--") && !l.onLastLine:
			// Without a line break after it, "--" is two minus signs.
			length := strings.IndexAny(rest, "\r\n")
			if length < 0 {
				l.onLastLine = true
				return
			}
			l.offset += length
		case strings.HasPrefix(rest, "/*"):
			_, after, closed := strings.Cut(rest[len("/*"):], "*/")
			if !closed {
				return
			}
			l.offset = len(l.text) - len(after)
		default:
			return
		}
	}
}

func (l *lexer) quotedString() token {
	start := l.offset
	for i := start + 1; i < len(l.text); i++ {
		if strings.HasPrefix(l.text[i:], "''") {
			i++
		} else if l.text[i] == '\'' {
			l.offset = i + 1
			return token{stringToken, start, strings.ReplaceAll(l.text[start+1:i], "''", "'")}
		}
	}
	return token{invalidToken, start, "the string has no closing quote"}
}

func explainCharacter(rest string) string {
	switch {
	case rest[0] == '"':
		return "strings take single quotes, not double quotes"
	case strings.HasPrefix(rest, "!="):
		return "there is no != operator; write <>"
	case rest[0] == '!':
		return "there is no ! operator; write NOT"
	case strings.HasPrefix(rest, "&&"):
		return "there is no && operator; write AND"
	case strings.HasPrefix(rest, "||"):
		return "there is no || operator; write OR"
	}
	_, size := utf8.DecodeRuneInString(rest)
	return "the character " + strconv.Quote(rest[:size]) + " is allowed only inside a quoted string"
}
