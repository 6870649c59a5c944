package yamldoc

import (
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/mqlint/mqlint/parse/source"
)

// scalarReader finds where each byte of a value is written. The library gives
// only the value and where it starts.
type scalarReader struct {
	source.Builder
	file *source.File
	pos  int
	want string
}

func (f *flattener) scalar(n *yaml.Node) source.Text {
	text, done := f.scalars[n]
	if !done {
		text = f.locate(n)
		f.scalars[n] = text
	}
	return text
}

func (f *flattener) locate(n *yaml.Node) source.Text {
	file, style := f.places.file, n.Style&^yaml.TaggedStyle
	if n.Value == "" && style == 0 {
		return f.missingValue(n)
	}
	start := f.places.content(n)
	r := scalarReader{file: file, pos: start, want: f.masked.restore(n.Value)}
	var ok bool
	switch style {
	case yaml.DoubleQuotedStyle:
		ok = r.quoted(`"`, doubleQuotedEscaper(file))
	case yaml.SingleQuotedStyle:
		ok = r.quoted("'", singleQuotedEscaper(file))
	case yaml.LiteralStyle, yaml.FoldedStyle:
		ok = r.block(blockEscaper(file))
	default:
		ok = r.plain(plainEscaper(file, f.inFlow[n]))
	}
	if text := r.Text(); ok && text.String() == r.want {
		return text
	}
	return readOnly(r.want, file.Span(start, max(r.pos, f.places.character(start).End)))
}

func (f *flattener) missingValue(n *yaml.Node) source.Text {
	file, start := f.places.file, f.places.start(n)
	at := file.Span(start, start)
	before, after := file.Text[:start], file.Text[start:]
	afterIndicator := strings.HasSuffix(before, ":") || strings.HasSuffix(before, "-")
	if f.inFlow[n] || !afterIndicator || after != "" && !strings.ContainsAny(after[:1], whiteSpace) || n.Column == 1 {
		return readOnly("", at)
	}
	return source.Literal(at, afterSpace(atValueStart(plainEscaper(file, false))))
}

func readOnly(value string, at source.Span) source.Text {
	var b source.Builder
	b.Escaped(value, at, nil)
	return b.Text()
}

func (r *scalarReader) rest() string { return r.file.Text[r.pos:] }

// wanted returns the part of the value that is still to be found.
func (r *scalarReader) wanted() string { return r.want[min(r.Len(), len(r.want)):] }

func (r *scalarReader) literal(size int, escape source.Escaper) {
	if size > 0 {
		r.Literal(r.file.Span(r.pos, r.pos+size), escape)
		r.pos += size
	}
}

func (r *scalarReader) escaped(value string, size int, escape source.Escaper) {
	r.Escaped(value, r.file.Span(r.pos, r.pos+size), escape)
	r.pos += size
}

// runLen returns the length of the text that means what it says: up to one of
// stops, or to the white space around a line break.
func (r *scalarReader) runLen(stops string) int {
	run := r.rest()
	run = run[:min(len(run), len(r.wanted()))]
	if i := strings.IndexAny(run, stops+"\r\n"); i >= 0 {
		run = run[:i]
	}
	if after := strings.TrimLeft(r.rest()[len(run):], blanks); strings.HasPrefix(after, "\n") || strings.HasPrefix(after, "\r") {
		run = strings.TrimRight(run, blanks)
	}
	for run != "" && len(run) < len(r.rest()) && !utf8.RuneStart(r.rest()[len(run)]) {
		run = run[:len(run)-1]
	}
	return len(run)
}

// fold reads the white space around line breaks in a plain or quoted scalar.
func (r *scalarReader) fold(escape source.Escaper) bool {
	space := leadingSpace(r.rest())
	switch breaks := countBreaks(space); breaks {
	case 0:
		return false
	case 1:
		r.escaped(" ", len(space), escape)
	default:
		r.escaped(strings.Repeat("\n", breaks-1), len(space), escape)
	}
	return true
}

func (r *scalarReader) plain(escape source.Escaper) bool {
	// The first character is a piece of its own: "&" or "?" may be added
	// anywhere but there.
	_, size := utf8.DecodeRuneInString(r.rest())
	r.Literal(r.file.Span(r.pos, r.pos), atValueStart(beforeWord(escape)))
	r.literal(size, atValueStart(escape))
	for r.wanted() != "" {
		if size := r.runLen(""); size > 0 {
			r.literal(size, escape)
		} else if !r.fold(escape) {
			return false
		}
	}
	return true
}

// hexEscapeLen holds the escapes that are longer than two characters.
var hexEscapeLen = map[string]int{`\x`: 4, `\u`: 6, `\U`: 10}

func (r *scalarReader) quoted(quote string, escape source.Escaper) bool {
	if !strings.HasPrefix(r.rest(), quote) {
		return false
	}
	r.pos += len(quote)
	if r.want == "" {
		r.Literal(r.file.Span(r.pos, r.pos), escape)
	}
	if r.spansLines(quote) {
		escape = besideFolds(escape)
	}
	stops := quote
	if quote == `"` {
		stops += `\`
	}
	for r.wanted() != "" {
		switch size := r.runLen(stops); {
		case size > 0:
			r.literal(size, escape)
		case quote == "'" && strings.HasPrefix(r.rest(), "''"):
			r.escaped("'", len("''"), escape)
		case quote == `"` && strings.HasPrefix(r.rest(), `\`):
			if !r.backslash(escape) {
				return false
			}
		case !r.fold(escape):
			return false
		}
	}
	return true
}

// spansLines reports whether a line break comes before the closing quote.
func (r *scalarReader) spansLines(quote string) bool {
	for rest := r.rest(); rest != ""; rest = rest[1:] {
		switch {
		case rest[0] == '\n' || rest[0] == '\r':
			return true
		case quote == "'" && strings.HasPrefix(rest, "''"),
			quote == `"` && (strings.HasPrefix(rest, `\"`) || strings.HasPrefix(rest, `\\`)):
			rest = rest[1:]
		case rest[0] == quote[0]:
			return false
		}
	}
	return false
}

func (r *scalarReader) backslash(escape source.Escaper) bool {
	rest := r.rest()
	if len(rest) < 2 || rest[1] >= utf8.RuneSelf {
		return false
	}
	if rest[1] == '\n' || rest[1] == '\r' {
		space := leadingSpace(rest[1:])
		if emptyLines := countBreaks(space) - 1; emptyLines > 0 {
			r.escaped(strings.Repeat("\n", emptyLines), 1+len(space), escape)
		} else {
			r.pos += 1 + len(space)
		}
		return true
	}
	size := max(2, hexEscapeLen[rest[:2]])
	if size > len(rest) {
		return false
	}
	// The library has already worked out which character the escape stands for.
	_, charLen := utf8.DecodeRuneInString(r.wanted())
	r.escaped(r.wanted()[:charLen], size, escape)
	return true
}

// block reads a literal or folded scalar. The two differ from the file only in
// white space, so it is enough to line up the words.
func (r *scalarReader) block(escape source.Escaper) bool {
	if r.want == "" || !strings.HasPrefix(r.rest(), "|") && !strings.HasPrefix(r.rest(), ">") {
		return false
	}
	header := skipTo(r.rest(), "\r\n")
	r.pos = len(r.file.Text) - len(header) + firstBreakLen(header)
	for r.wanted() != "" {
		space, written := leadingSpace(r.wanted()), leadingSpace(r.rest())
		switch {
		case space == r.wanted():
			// What follows the last line belongs to the next key.
			r.escaped(space, len(written)-len(skipTo(written, "\r\n"))+firstBreakLen(skipTo(written, "\r\n")), nil)
			return true
		case r.Len() == 0 && space == "":
			r.pos += len(written)
		case r.Len() == 0:
			r.blockBreak(space, written, nil)
		default:
			r.blockBreak(space, written, escape)
		}
		line := r.rest()[:len(r.rest())-len(skipTo(r.rest(), "\r\n"))]
		line = strings.TrimRight(line, blanks)
		if line == "" || !strings.HasPrefix(r.wanted(), line) {
			return false
		}
		r.literal(len(line), escape)
	}
	return true
}

// blockBreak reads the white space between two lines of a block, of which the
// indentation beyond the block's own is part of the value.
func (r *scalarReader) blockBreak(space, written string, escape source.Escaper) {
	extra := ""
	if i := strings.LastIndexByte(space, '\n'); i >= 0 && strings.HasSuffix(written, space[i+1:]) {
		extra = space[i+1:]
	}
	r.escaped(space[:len(space)-len(extra)], len(written)-len(extra), escape)
	r.literal(len(extra), escape)
}

func leadingSpace(text string) string {
	return text[:len(text)-len(strings.TrimLeft(text, whiteSpace))]
}

func countBreaks(space string) int {
	return strings.Count(space, "\n") + strings.Count(space, "\r") - strings.Count(space, "\r\n")
}

// firstBreakLen returns the length of the line break that text starts with.
func firstBreakLen(text string) int {
	if strings.HasPrefix(text, "\r\n") {
		return 2
	}
	return min(1, len(text))
}
