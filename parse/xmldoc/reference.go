package xmldoc

import (
	"strconv"
	"strings"

	"github.com/mqlint/mqlint/parse/source"
)

const (
	maxEntityDepth = 32
	maxExpansion   = 1 << 20 // bytes, over the whole document
)

var predefinedEntities = map[string]string{"amp": "&", "lt": "<", "gt": ">", "quot": `"`, "apos": "'"}

type entity struct {
	name, text         string
	external, unparsed bool
	open               bool // being expanded
}

func (p *parser) attributeReference(a *Attr, v *value, escape source.Escaper) *source.SyntaxError {
	start := p.pos
	e, err := p.reference(v, escape)
	if e == nil {
		return err
	}
	if e.external {
		return errorAt(p.since(start), "the external entity &%s; cannot be used in an attribute value", e.name)
	}
	var inner value
	err = p.expand(e, start, func() *source.SyntaxError { return p.attributeText(a, &inner, noQuote, nil) })
	p.expansion(v, inner.Text(), start, escape)
	return err
}

func (p *parser) contentReference(parent *Element, v *value) *source.SyntaxError {
	start, escape := p.pos, p.escapers.text
	e, err := p.reference(v, escape)
	switch {
	case e == nil:
		return err
	case e.unparsed:
		return errorAt(p.since(start), "the entity &%s; is not XML and cannot be used in text", e.name)
	case e.external:
		p.unknown(v, start)
		return nil
	}
	var inner value
	children := len(parent.Children)
	err = p.expand(e, start, func() *source.SyntaxError {
		if err := p.content(parent, &inner); err != nil || p.atEnd() {
			return err
		}
		return errorAt(p.site, "the entity &%s; closes an element that it did not open", e.name)
	})
	if len(parent.Children) > children {
		escape = nil // writing over the reference would delete the elements
	}
	p.expansion(v, inner.Text(), start, escape)
	return err
}

// reference reads what starts at a "&". It returns a declared entity for the
// caller to expand, and appends anything else to v itself.
func (p *parser) reference(v *value, escape source.Escaper) (*entity, *source.SyntaxError) {
	start := p.pos
	name := p.referenceName()
	switch {
	case strings.HasPrefix(name, "#"):
		char, err := p.character(name, start)
		p.escaped(&v.Builder, char, start, escape)
		return nil, err
	case predefinedEntities[name] != "":
		p.escaped(&v.Builder, predefinedEntities[name], start, escape)
	case p.entities[name] != nil:
		return p.entities[name], nil
	case name != "" && p.incomplete && !p.standalone:
		p.unknown(v, start)
	case p.inEntity():
		return nil, errorAt(p.site, `the text of this entity holds a "&" that starts no known reference`)
	default:
		p.pos = start + len("&")
		v.bare = append(v.bare, len(p.doc.BareAmpersands))
		p.doc.BareAmpersands = append(p.doc.BareAmpersands, BareAmpersand{At: p.since(start)})
		p.literal(&v.Builder, start, escape)
	}
	return nil, nil
}

// referenceName reads "&name;" or "&#digits;" and returns what is between the
// marks. It reads nothing when the input has neither form.
func (p *parser) referenceName() string {
	after := p.rest()[len("&"):]
	n := p.doc.nameLen(after)
	if digits, ok := strings.CutPrefix(after, "#"); ok {
		n = len("#") + p.doc.tokenLen(digits)
	}
	if n == 0 || !strings.HasPrefix(after[n:], ";") {
		return ""
	}
	p.pos += n + len("&;")
	return after[:n]
}

func (p *parser) character(name string, start int) (string, *source.SyntaxError) {
	digits, base := name[len("#"):], 10
	if hex, ok := strings.CutPrefix(digits, "x"); ok {
		digits, base = hex, 16
	}
	code, err := strconv.ParseUint(digits, base, 31)
	if err != nil || !p.doc.canReference(rune(code)) {
		return "", errorAt(p.since(start), "&%s; does not stand for a character that XML allows", name)
	}
	return string(rune(code)), nil
}

func (p *parser) unknown(v *value, start int) {
	var written source.Builder
	p.literal(&written, start, nil)
	v.Unknown(written.Text())
}

// expansion appends an entity's text as one piece, as the reference can only
// be replaced whole.
func (p *parser) expansion(v *value, text source.Text, start int, escape source.Escaper) {
	switch {
	case text.Len() == 0:
	case text.Known():
		p.escaped(&v.Builder, text.String(), start, escape)
	default:
		v.Append(text)
	}
}

// expand lets read scan the text of e, whose reference began at start.
func (p *parser) expand(e *entity, start int, read func() *source.SyntaxError) *source.SyntaxError {
	site := p.since(start)
	switch {
	case e.open:
		return errorAt(site, "the entity %s refers to itself", e.name)
	case p.entityDepth == maxEntityDepth:
		return source.PastLimit(site, "entities are nested deeper than the limit of %d", maxEntityDepth)
	}
	if err := p.spend(len(e.text), site); err != nil {
		return err
	}
	outer := p.scanner
	p.scanner = scanner{doc: p.doc, text: e.text, site: site}
	e.open = true
	p.entityDepth++
	err := read()
	p.entityDepth--
	e.open = false
	p.scanner = outer
	return err
}

// spend counts text that the DTD adds to the document.
func (p *parser) spend(size int, at source.Span) *source.SyntaxError {
	p.expanded += size
	if p.expanded > maxExpansion {
		return source.PastLimit(at, "entities and attribute defaults expand to more than the limit of %d bytes", maxExpansion)
	}
	return nil
}
