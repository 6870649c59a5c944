package source

import (
	"cmp"
	"slices"
	"strings"
)

// Builder assembles a Text from its parts, left to right.
type Builder struct {
	// only is the text while it has one part, which then needs no copy.
	only   string
	value  strings.Builder
	pieces []piece
}

// Literal appends a span that means what it says. An empty span gives an
// empty value a place.
func (b *Builder) Literal(at Span, escape Escaper) {
	b.add(at.Text(), piece{from: at, kind: literal, escape: escape})
}

// Escaped appends value, which is written as at: an entity, an escape or a
// folded line break.
func (b *Builder) Escaped(value string, at Span, escape Escaper) {
	b.add(value, piece{from: at, kind: escaped, escape: escape})
}

// Unknown appends an expression whose value is known only at run time.
func (b *Builder) Unknown(expression Text) {
	b.append(expression, func(p *piece) {
		if p.end > p.start {
			p.kind = unknown
		}
	})
}

// Append appends text with its origins.
func (b *Builder) Append(t Text) {
	if len(b.pieces) == 0 {
		b.only, b.pieces = t.value, slices.Clip(t.pieces) // copied only if more follows
		return
	}
	b.append(t, func(*piece) {})
}

// Expansion appends value in the place of placeholder.
func (b *Builder) Expansion(placeholder, value Text) {
	b.Append(placeholder.Slice(0, 0))
	root := &layer{parent: placeholder.home(), site: placeholder.Span()}
	moved := map[*layer]*layer{nil: root}
	var move func(*layer) *layer
	move = func(l *layer) *layer {
		if moved[l] == nil {
			moved[l] = &layer{parent: move(l.parent), site: l.site}
		}
		return moved[l]
	}
	b.append(value, func(p *piece) { p.layer = move(p.layer) })
	b.Append(placeholder.From(placeholder.Len()))
}

// Len returns the number of bytes appended so far.
func (b *Builder) Len() int { return len(b.only) + b.value.Len() }

// Text returns what was built.
func (b *Builder) Text() Text { return Text{value: cmp.Or(b.only, b.value.String()), pieces: b.pieces} }

func (b *Builder) add(value string, p piece) {
	p.start, p.end = b.Len(), b.Len()+len(value)
	switch {
	case p.start == 0:
		b.only = value
	case value != "":
		b.value.WriteString(b.only)
		b.value.WriteString(value)
		b.only = ""
	}
	b.pieces = append(b.pieces, p)
}

func (b *Builder) append(t Text, change func(*piece)) {
	b.pieces = slices.Grow(b.pieces, len(t.pieces))
	for _, p := range t.pieces {
		change(&p)
		b.add(t.value[p.start:p.end], p)
	}
}

// Frozen returns text in the places of t that cannot be edited, and that reads as
// value, which must be as long.
func (t Text) Frozen(value string) Text {
	frozen := Text{value: value, pieces: slices.Clone(t.pieces)}
	for i := range frozen.pieces {
		frozen.pieces[i].escape = nil
	}
	return frozen
}

// Restricted returns the same text, into which only what allowed accepts can be
// written. It is for a value that something else reads after the file's own syntax.
func (t Text) Restricted(allowed func(plain string) bool) Text {
	t.pieces = slices.Clone(t.pieces)
	for i, p := range t.pieces {
		if p.escape != nil {
			t.pieces[i].escape = func(plain string) (string, bool) {
				written, ok := p.escape(plain)
				return written, ok && allowed(plain)
			}
		}
	}
	return t
}
