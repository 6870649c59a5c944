package props

import (
	"sort"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/mqlint/mqlint/parse/source"
)

const unicodeEscapeLen = len(`\u0000`)

var controlEscapes = map[rune]rune{'t': '\t', 'n': '\n', 'r': '\r', 'f': '\f'}

// unescape resolves the text of the line from start up to end.
func (l *logicalLine) unescape(start, end int, escape source.Escaper) (source.Text, *source.SyntaxError) {
	var b source.Builder
	if start == end {
		b.Literal(l.span(start, end), escape)
	}
	for start < end {
		if l.text[start] != '\\' {
			p := l.partAt(start)
			run, _, _ := strings.Cut(l.text[start:min(end, p.offset+p.at.End-p.at.Start)], `\`)
			b.Literal(l.span(start, start+len(run)), escape)
			start += len(run)
			continue
		}
		r, size, ok := decodeEscape(l.text[start:end])
		at := l.span(start, start+size)
		if !ok {
			return source.Text{}, &source.SyntaxError{
				At:    at,
				Cause: `\u must be followed by four hexadecimal digits; a literal backslash is written \\`,
			}
		}
		b.Escaped(string(r), at, escape)
		start += size
	}
	return b.Text(), nil
}

func decodeEscape(text string) (r rune, size int, ok bool) {
	r, size = utf8.DecodeRuneInString(text[1:])
	if control, ok := controlEscapes[r]; ok {
		r = control
	}
	if r != 'u' {
		return r, 1 + size, true
	}
	first, ok := codeUnit(text)
	if !ok {
		return 0, len(`\u`), false
	}
	if second, ok := codeUnit(text[unicodeEscapeLen:]); ok {
		if pair := utf16.DecodeRune(first, second); pair != utf8.RuneError {
			return pair, 2 * unicodeEscapeLen, true
		}
	}
	return first, unicodeEscapeLen, true
}

func codeUnit(text string) (rune, bool) {
	if len(text) < unicodeEscapeLen || !strings.HasPrefix(text, `\u`) {
		return 0, false
	}
	unit, err := strconv.ParseUint(text[len(`\u`):unicodeEscapeLen], 16, 16)
	return rune(unit), err == nil
}

func (l *logicalLine) partAt(offset int) part {
	return l.parts[sort.Search(len(l.parts), func(i int) bool { return l.parts[i].offset > offset })-1]
}

// span returns where a range of the logical line is written.
func (l *logicalLine) span(start, end int) source.Span {
	first, last := l.partAt(start), l.partAt(max(start, end-1))
	return l.at.File.Span(first.at.Start+start-first.offset, last.at.Start+end-last.offset)
}
