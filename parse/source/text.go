package source

import (
	"slices"
	"sort"
	"strings"
)

// Hole stands for every unknown byte in the result of Text.Masked.
const Hole = '\x1a'

// Escaper writes plain text in the syntax of one place in a file. It returns
// false when that place cannot hold the text.
type Escaper func(plain string) (written string, ok bool)

// Verbatim is the Escaper of a place that has no escapes.
func Verbatim(plain string) (string, bool) { return plain, true }

// Text is a string after entities, escapes and placeholders were resolved,
// with the place that each part came from. It is immutable.
type Text struct {
	value  string
	pieces []piece
}

type pieceKind uint8

const (
	literal pieceKind = iota // the same bytes as in the file
	escaped                  // written differently, so it cannot be split
	unknown                  // known only at run time
)

// An empty piece is an anchor: a place to insert at, such as the end of a
// placeholder or the inside of an empty attribute.
type piece struct {
	start, end int
	from       Span
	kind       pieceKind
	escape     Escaper
	layer      *layer
}

// layer is one placeholder expansion. Text written directly has a nil layer.
type layer struct {
	parent *layer
	site   Span
}

func (l *layer) depth() int {
	n := 0
	for ; l != nil; l = l.parent {
		n++
	}
	return n
}

func commonLayer(a, b *layer) *layer {
	for a != b {
		if a.depth() > b.depth() {
			a = a.parent
		} else {
			b = b.parent
		}
	}
	return a
}

// Plain returns text that is written nowhere and cannot be edited.
func Plain(value string) Text {
	if n := len(value); n < len(plainPieces) {
		return Text{value: value, pieces: plainPieces[n : n+1 : n+1]}
	}
	return Text{value: value, pieces: []piece{{end: len(value), kind: escaped}}}
}

// plainPieces are shared by the short texts of each length, of which defaults make very many.
var plainPieces = func() (pieces [16]piece) {
	for n := range pieces {
		pieces[n] = piece{end: n, kind: escaped}
	}
	return pieces
}()

// Literal returns the text of a span that holds no escapes.
func Literal(at Span, escape Escaper) Text {
	var b Builder
	b.Literal(at, escape)
	return b.Text()
}

// String returns the resolved text. Unknown parts read as they were written.
func (t Text) String() string { return t.value }

// Len returns the length of the resolved text in bytes.
func (t Text) Len() int { return len(t.value) }

// Known reports whether no part of the text is unknown.
func (t Text) Known() bool {
	for _, p := range t.pieces {
		if p.kind == unknown && p.end > p.start {
			return false
		}
	}
	return true
}

// Masked returns the text with every unknown byte replaced by Hole, so that
// punctuation inside an expression is not taken for syntax.
func (t Text) Masked() string {
	if t.Known() {
		return t.value
	}
	masked := []byte(t.value)
	for _, p := range t.pieces {
		if p.kind == unknown {
			for i := p.start; i < p.end; i++ {
				masked[i] = Hole
			}
		}
	}
	return string(masked)
}

// Slice returns the bytes from start up to end with their origins.
func (t Text) Slice(start, end int) Text {
	out := Text{value: t.value[start:end]}
	first := sort.Search(len(t.pieces), func(i int) bool { return t.pieces[i].end >= start })
	touched := t.pieces[first:]
	touched = touched[:sort.Search(len(touched), func(i int) bool { return touched[i].start > end })]
	out.pieces = slices.Grow(out.pieces, len(touched))
	for _, p := range touched {
		from, to := max(p.start, start), min(p.end, end)
		switch {
		case p.kind == literal:
			p.from.Start, p.from.End = p.from.Start+from-p.start, p.from.Start+to-p.start
		case from == to && from == p.start:
			p.from.End, p.kind = p.from.Start, literal
		case from == to && from == p.end:
			p.from.Start, p.kind = p.from.End, literal
		case from != p.start || to != p.end:
			p.escape = nil // part of an entity cannot be edited
		}
		p.start, p.end = from-start, to-start
		out.pieces = append(out.pieces, p)
	}
	return out
}

// From returns the text from start to its end.
func (t Text) From(start int) Text { return t.Slice(start, t.Len()) }

// TrimSpace returns the text without white space at either end.
func (t Text) TrimSpace() Text {
	right := strings.TrimRight(t.value, " \t\r\n")
	start := len(right) - len(strings.TrimLeft(right, " \t\r\n"))
	if len(t.pieces) == 1 && t.pieces[0].kind == literal && start == 0 && len(right) == len(t.value) {
		return t
	}
	return t.Slice(start, len(right))
}

// Split cuts the text at every sep outside its unknown parts.
func (t Text) Split(sep string) []Text {
	var parts []Text
	start := 0
	for part := range strings.SplitSeq(t.Masked(), sep) {
		parts = append(parts, t.Slice(start, start+len(part)))
		start += len(part) + len(sep)
	}
	return parts
}

// List returns the items between separators, trimmed and without the empty ones.
func (t Text) List(sep string) []Text {
	var items []Text
	for _, item := range t.Split(sep) {
		if item = item.TrimSpace(); item.Len() > 0 {
			items = append(items, item)
		}
	}
	return items
}

// home returns the innermost expansion that holds all of the text.
func (t Text) home() *layer {
	var home *layer
	found := false
	for _, p := range t.pieces {
		switch {
		case p.end == p.start && t.value != "":
		case !found:
			home, found = p.layer, true
		default:
			home = commonLayer(home, p.layer)
		}
	}
	return home
}

// Span returns the one place where all of the text is written: the value in a
// properties file when it came whole through a placeholder. A value given on
// the command line has the span of the placeholder that it fills.
func (t Text) Span() Span {
	for home := t.home(); ; home = home.parent {
		if at := t.spanIn(home); at.Valid() || home == nil {
			return at
		}
	}
}

func (t Text) spanIn(home *layer) Span {
	var all Span
	for _, p := range t.pieces {
		if p.end == p.start && t.value != "" {
			continue
		}
		at := p.from
		for l := p.layer; l != home && l != nil; l = l.parent {
			at = l.site
		}
		switch {
		case !all.Valid():
			all = at
		case at.File == all.File:
			all.Start, all.End = min(all.Start, at.Start), max(all.End, at.End)
		}
	}
	return all
}

// Sites returns the placeholders through which the whole text came,
// outermost first.
func (t Text) Sites() []Span {
	var sites []Span
	for l := t.home(); l != nil; l = l.parent {
		if l.site.Valid() {
			sites = append([]Span{l.site}, sites...)
		}
	}
	return sites
}

// Definitions returns where the value of a placeholder is written, if the text came through one at a place.
func (t Text) Definitions(at Span) []Span {
	var found []Span
	for _, p := range t.pieces {
		value := p.from
		for l := p.layer; l != nil; value, l = l.site, l.parent {
			if !l.site.Valid() || !l.site.Contains(at) {
				continue
			}
			// The pieces of one value lie side by side.
			if last := len(found) - 1; last >= 0 && found[last].File == value.File && found[last].Start <= value.Start && value.Start <= found[last].End {
				found[last].End = max(found[last].End, value.End)
			} else if value.Valid() {
				found = append(found, value)
			}
			break
		}
	}
	return found
}

// Touches reports whether a place is part of the text, or of a placeholder that a part came through.
func (t Text) Touches(at Span) bool {
	return len(t.Definitions(at)) > 0 || slices.ContainsFunc(t.pieces, func(p piece) bool { return p.from.Valid() && p.from.Contains(at) })
}

// Origins returns every place that contributes to the text.
func (t Text) Origins() []Span {
	var origins []Span
	for _, p := range t.pieces {
		if p.end > p.start && p.from.Valid() {
			origins = append(origins, p.from)
		}
	}
	return origins
}
