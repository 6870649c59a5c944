package xmldoc

import (
	"strings"

	"github.com/mqlint/mqlint/parse/source"
)

const (
	maxNesting   = 256
	maxAttribute = 1 << 20 // bytes
	noQuote      = 0
)

// value collects an attribute value or the text of an element.
type value struct {
	source.Builder
	bare []int // indexes into Document.BareAmpersands
}

func (p *parser) finish(v *value) source.Text {
	text := v.Text()
	for _, i := range v.bare {
		p.doc.BareAmpersands[i].Value = text
	}
	return text
}

func (p *parser) element(parent *Element) *source.SyntaxError {
	if p.depth == maxNesting {
		return source.PastLimit(p.here(), "elements are nested deeper than the limit of %d", maxNesting)
	}
	start := p.pos
	p.accept("<")
	prefix, name, err := p.qualifiedName(`an element name after "<" (a literal "<" is written "&lt;")`)
	if err != nil {
		return err
	}
	e := &Element{Prefix: prefix, Name: name, Parent: parent, doc: p.doc, fromEntity: p.inEntity()}
	e.NameAt = p.since(start + len("<"))
	if parent == nil {
		p.doc.Root = e
	} else {
		parent.Children = append(parent.Children, e)
	}

	// Even a broken start tag is bound, so that callers can tell what kind of
	// file it is.
	selfClosing, tagErr := p.attributes(e)
	e.StartTag, e.At = p.since(start), p.since(start)
	bindErr := p.bind(e)
	defer p.unbind(e)
	if tagErr != nil {
		return tagErr
	}
	if bindErr != nil || selfClosing {
		return bindErr
	}

	p.depth++
	err = p.body(e)
	p.depth--
	e.At = p.since(start)
	return err
}

func (p *parser) qualifiedName(what string) (prefix, name string, err *source.SyntaxError) {
	start := p.pos
	whole := p.name()
	if whole == "" {
		return "", "", p.expected(what)
	}
	prefix, name, ok := p.doc.splitName(whole)
	if !ok {
		return "", "", errorAt(p.since(start), "%s is not a valid name: a colon may only join a prefix and a name", whole)
	}
	return prefix, name, nil
}

func (d *Document) splitName(whole string) (prefix, name string, ok bool) {
	prefix, name, found := strings.Cut(whole, ":")
	// In XML 1.0 Xerces takes a leading colon for part of the name.
	if !found || prefix == "" && !d.version11 && !strings.Contains(name, ":") {
		return "", whole, true
	}
	return prefix, name, prefix != "" && name != "" && d.nameLen(name) > 0 && !strings.Contains(name, ":")
}

// attributes reads the rest of a start tag.
func (p *parser) attributes(e *Element) (selfClosing bool, err *source.SyntaxError) {
	for {
		spaced := p.skipSpace()
		switch {
		case p.accept(">"):
			return false, nil
		case p.accept("/>"):
			return true, nil
		case p.doc.nameLen(p.rest()) == 0:
			return false, p.expected(`an attribute, ">" or "/>" in <` + e.qualifiedName() + ">")
		case !spaced:
			last := e.written[len(e.written)-1]
			return false, errorAt(p.here(), "white space is missing after the attribute %s, or its value holds a quote", last.qualifiedName())
		}
		a, err := p.attribute()
		if err != nil {
			return false, err
		}
		e.written = append(e.written, a)
	}
}

func (p *parser) attribute() (*Attr, *source.SyntaxError) {
	start := p.pos
	prefix, name, err := p.qualifiedName("an attribute name")
	if err != nil {
		return nil, err
	}
	a := &Attr{Prefix: prefix, Name: name, NameAt: p.since(start)}
	if err := p.equals(p.text[start:p.pos]); err != nil {
		return nil, err
	}
	err = p.attributeValue(a)
	a.At = p.since(start)
	return a, err
}

func (p *parser) attributeValue(a *Attr) *source.SyntaxError {
	if !p.atQuote() {
		return p.expected("the value of " + a.qualifiedName() + " in quotes")
	}
	opening := p.here()
	quote := p.take(1)
	a.Quote = quote[0]
	if strings.IndexByte(p.rest(), a.Quote) > maxAttribute {
		return source.PastLimit(opening, "the attribute %q is longer than the limit of %d MiB", a.qualifiedName(), maxAttribute>>20)
	}
	var v value
	start, escape := p.pos, p.escapers.attribute(a.Quote)
	err := p.attributeText(a, &v, a.Quote, escape)
	p.anchor(&v.Builder, start, escape)
	a.Value = p.finish(&v)
	if err == nil && !p.accept(quote) {
		return errorAt(opening, "the quote that opens the value of %s is never closed", a.qualifiedName())
	}
	return err
}

// attributeText reads up to quote. With noQuote it reads all of an entity, in
// which a quote is an ordinary character.
func (p *parser) attributeText(a *Attr, v *value, quote byte, escape source.Escaper) *source.SyntaxError {
	run := p.pos
	for !p.atEnd() && (quote == noQuote || p.text[p.pos] != quote) {
		start, lineEnd := p.pos, p.lineEndLen()
		switch c := p.text[p.pos]; {
		case c == '<':
			return errorAt(p.here(), `the value of %s holds a "<": write it as "&lt;", or add the closing quote`, a.qualifiedName())
		case c == '&':
			p.literal(&v.Builder, run, escape)
			if err := p.attributeReference(a, v, escape); err != nil {
				return err
			}
			run = p.pos
		case lineEnd > 0 || c == '\t' || c == '\n' || c == '\r':
			p.literal(&v.Builder, run, escape)
			p.pos += max(lineEnd, 1)
			p.escaped(&v.Builder, " ", start, escape)
			run = p.pos
		default:
			p.pos++
		}
	}
	p.literal(&v.Builder, run, escape)
	return nil
}

// body reads the content and the end tag of e.
func (p *parser) body(e *Element) *source.SyntaxError {
	var text value
	start := p.pos
	err := p.content(e, &text)
	p.anchor(&text.Builder, start, p.escapers.text)
	e.Text = p.finish(&text)
	if err != nil {
		return err
	}

	start = p.pos
	if !p.accept("</") {
		return errorAt(e.NameAt, "<%s> opened on line %d is never closed", e.qualifiedName(), lineOf(e.NameAt))
	}
	switch name := p.name(); name {
	case e.qualifiedName():
	case "":
		return p.expected(e.qualifiedName() + ` after "</"`)
	default:
		return errorAt(p.since(start), "<%s> opened on line %d is closed by </%s>", e.qualifiedName(), lineOf(e.NameAt), name)
	}
	p.skipSpace()
	if !p.accept(">") {
		return p.expected(`">" to end </` + e.qualifiedName())
	}
	e.EndTag = p.since(start)
	return nil
}

// content reads up to an end tag or the end of the input.
func (p *parser) content(e *Element, text *value) (err *source.SyntaxError) {
	for err == nil && !p.atEnd() && !p.at("</") {
		switch {
		case p.at("&"):
			err = p.contentReference(e, text)
		case !p.at("<"):
			err = p.characterData(text)
		case p.at("<!--"):
			err = p.comment()
		case p.at("<![CDATA["):
			err = p.cdata(text)
		case p.at("<?"):
			err = p.instruction()
		default:
			err = p.element(e)
		}
	}
	return err
}

func (p *parser) characterData(text *value) *source.SyntaxError {
	run := p.rest()
	if end := strings.IndexAny(run, "<&"); end >= 0 {
		run = run[:end]
	}
	if i := strings.Index(run, "]]>"); i >= 0 {
		return errorAt(p.span(p.pos+i, p.pos+i+len("]]>")), `"]]>" is only allowed at the end of a CDATA section`)
	}
	p.lines(text, p.pos+len(run), p.escapers.text)
	return nil
}

func (p *parser) cdata(text *value) *source.SyntaxError {
	start := p.pos
	p.accept("<![CDATA[")
	data, _, found := strings.Cut(p.rest(), "]]>")
	if !found {
		return errorAt(p.since(start), `this CDATA section is never closed by "]]>"`)
	}
	p.lines(text, p.pos+len(data), p.escapers.cdata)
	p.accept("]]>")
	return nil
}

// lines appends the text up to end, with each line end as a line feed.
func (p *parser) lines(text *value, end int, escape source.Escaper) {
	run := p.pos
	for p.pos < end {
		n := p.lineEndLen()
		if n == 0 {
			p.pos++
			continue
		}
		p.literal(&text.Builder, run, escape)
		p.pos += n
		p.escaped(&text.Builder, "\n", p.pos-n, escape)
		run = p.pos
	}
	p.literal(&text.Builder, run, escape)
}
