package syntax

import (
	"strings"

	"github.com/mqlint/mqlint/parse/source"
)

const (
	maxNesting = 256
	maxTokens  = 2_000_000
)

// lexer makes the tokens of a file, without comments and with every bracket paired. A
// bracket that the file leaves open is closed by an empty token.
type lexer struct {
	file      *source.File
	kotlin    bool
	offset    int
	tokens    []token
	open      []int
	pastLimit *source.SyntaxError
}

// lex appends to buffer, and ends with an endToken.
func lex(f *source.File, kotlin bool, buffer []token) ([]token, *source.SyntaxError) {
	l := lexer{file: f, kotlin: kotlin, tokens: buffer}
	if strings.HasPrefix(f.Text, "#!") {
		l.offset = measureLineComment(f.Text, true)
	}
	l.code(0)
	return append(l.tokens, token{start: int32(len(f.Text)), end: int32(len(f.Text))}), l.pastLimit
}

// code reads until fewer brackets are open than depth, or to the end.
func (l *lexer) code(depth int) {
	text, opensLine := l.file.Text, false
	for l.offset < len(text) && len(l.open) >= depth && l.pastLimit == nil {
		rest, index := text[l.offset:], len(l.tokens)
		if rest[0] <= ' ' {
			opensLine = opensLine || isLineEnd(rest[0])
			l.offset++
			continue
		}
		opensLine = opensLine && l.innermost() == '{'
		if l.kotlin && strings.HasPrefix(rest[run(rest, isDollar):], `"`) {
			l.kotlinString()
		} else if kind, length := measure(rest, l.kotlin); kind == commentToken {
			l.offset += length
			continue
		} else {
			l.take(kind, length)
		}
		l.tokens[index].opensLine, opensLine = opensLine, false
	}
	for len(l.open) >= max(depth, 1) {
		l.close(0)
	}
}

func (l *lexer) take(kind tokenKind, length int) {
	switch c := l.file.Text[l.offset]; {
	case kind == openToken:
		if l.open = append(l.open, len(l.tokens)); len(l.open) > maxNesting {
			l.pastLimit = source.PastLimit(l.file.Span(l.offset, l.offset+1), "brackets are nested deeper than the limit of %d", maxNesting)
		}
	case kind == closeToken:
		for c == '}' && l.innermost() != '{' {
			l.close(0)
		}
		if len(l.open) > 0 && l.innermost() == "([{"[strings.IndexByte(")]}", c)] {
			l.close(1)
			return
		}
		kind = badToken
	case c == ';':
		for l.innermost() != '{' && !l.inHeader() {
			l.close(0)
		}
	}
	l.add(kind, length)
}

func (l *lexer) add(kind tokenKind, length int) {
	if len(l.tokens) == maxTokens {
		l.pastLimit = source.PastLimit(l.file.Span(l.offset, l.offset+length), "the code has more tokens than the limit of %d", maxTokens)
	}
	// Field by field, as the processor stalls on reading a whole token that was just put together.
	l.tokens = append(l.tokens, token{})
	last := &l.tokens[len(l.tokens)-1]
	last.kind, last.start, last.end = kind, int32(l.offset), int32(l.offset+length)
	l.offset += length
}

func (l *lexer) close(length int) {
	last := len(l.open) - 1
	l.tokens[l.open[last]].pair, l.open = int32(len(l.tokens)), l.open[:last]
	l.add(closeToken, length)
}

// innermost returns the last bracket that is open. The file itself counts as braces.
func (l *lexer) innermost() byte {
	if len(l.open) == 0 {
		return '{'
	}
	return l.file.Text[l.tokens[l.open[len(l.open)-1]].start]
}

// inHeader reports whether the innermost brackets are parentheses that may hold a ";".
func (l *lexer) inHeader() bool {
	before := l.tokens[max(l.open[len(l.open)-1]-1, 0)]
	word := l.file.Text[before.start:before.end]
	return word == "for" || word == "try"
}

// kotlinString adds one token for a whole string, and after it those of its expressions.
func (l *lexer) kotlinString() {
	text, index := l.file.Text, len(l.tokens)
	q := quotingOf(text[l.offset:])
	l.add(stringToken, q.opening)
	closed := false
	for !closed && l.offset < len(text) && l.pastLimit == nil && (q.raw || !isLineEnd(text[l.offset])) {
		switch rest := text[l.offset:]; {
		case rest[0] == '$':
			l.interpolation(q)
		case rest[0] == '\\' && !q.raw && len(rest) > 1:
			l.offset += 2
		case rest[0] == '"' && q.raw:
			quotes := run(rest, func(c byte) bool { return c == '"' })
			l.offset, closed = l.offset+quotes, quotes >= len(tripleQuote)
		default:
			l.offset, closed = l.offset+1, rest[0] == '"'
		}
	}
	if !closed {
		l.tokens = l.tokens[:index+1]
		l.tokens[index].kind = badToken
	}
	l.tokens[index].end, l.tokens[index].pair = int32(l.offset), int32(len(l.tokens)-1)
}

func (l *lexer) interpolation(q quoting) {
	dollars := run(l.file.Text[l.offset:], isDollar)
	l.offset += dollars
	switch rest := l.file.Text[l.offset:]; {
	case dollars < q.dollars || rest == "" || isDigit(rest[0]):
	case rest[0] == '{':
		l.take(openToken, 1)
		l.code(len(l.open))
	case rest[0] == '`':
		if kind, length := measure(rest, true); kind == wordToken && !strings.Contains(rest[:length], `"`) {
			l.add(wordToken, length)
		}
	default:
		if length := measureInterpolatedName(rest); length > 0 {
			l.add(wordToken, length)
		}
	}
}
