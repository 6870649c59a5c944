package yamldoc

import (
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/mqlint/mqlint/parse/source"
)

const (
	blanks     = " \t"
	whiteSpace = " \t\r\n"
	// runeStride bounds the characters walked for one column of a long line.
	runeStride = 64
)

// places turns the library's lines and columns into offsets. It has its own
// index because the library also ends lines at U+0085, U+2028 and U+2029.
type places struct {
	file       *source.File
	lineStarts []int // in characters
	strides    []int // offset of every runeStride-th character
}

func newPlaces(f *source.File) *places {
	p := &places{file: f, lineStarts: []int{0}}
	count := 0
	for i, r := range f.Text {
		if count%runeStride == 0 {
			p.strides = append(p.strides, i)
		}
		count++
		if isLineBreak(r) && !strings.HasPrefix(f.Text[i:], "\r\n") {
			p.lineStarts = append(p.lineStarts, count)
		}
	}
	return p
}

func isLineBreak(r rune) bool {
	return r == '\n' || r == '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029'
}

func (p *places) offset(line, column int) int {
	text := p.file.Text
	if line < 1 || line > len(p.lineStarts) {
		return len(text)
	}
	index := p.lineStarts[line-1] + column - 1
	if index/runeStride >= len(p.strides) {
		return len(text)
	}
	offset := p.strides[index/runeStride]
	for range index % runeStride {
		_, size := utf8.DecodeRuneInString(text[offset:])
		offset += size
	}
	return offset
}

// start returns where n starts, with its anchor and tag.
func (p *places) start(n *yaml.Node) int { return p.offset(n.Line, n.Column) }

// content returns where n starts after its anchor and tag.
func (p *places) content(n *yaml.Node) int {
	rest := p.file.Text[p.start(n):]
	for strings.HasPrefix(rest, "&") || strings.HasPrefix(rest, "!") {
		rest = strings.TrimLeft(skipTo(rest, whiteSpace), whiteSpace)
		for strings.HasPrefix(rest, "#") {
			rest = strings.TrimLeft(skipTo(rest, "\r\n"), whiteSpace)
		}
	}
	return len(p.file.Text) - len(rest)
}

// character returns the span of the character at offset.
func (p *places) character(offset int) source.Span {
	_, size := utf8.DecodeRuneInString(p.file.Text[offset:])
	return p.file.Span(offset, offset+size)
}

// skipTo returns text from the first of chars on.
func skipTo(text, chars string) string {
	if i := strings.IndexAny(text, chars); i >= 0 {
		return text[i:]
	}
	return ""
}
