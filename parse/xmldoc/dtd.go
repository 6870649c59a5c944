package xmldoc

import (
	"strings"

	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/source"
)

// dtd is what the DOCTYPE declares.
type dtd struct {
	hasDoctype bool
	// incomplete is set when declarations may lie in a file that is not loaded.
	incomplete           bool
	entities, parameters map[string]*entity
	attributeLists       map[string]*attributeList // by element name
	entityDepth          int
	expanded             int
}

func newDTD() dtd {
	return dtd{
		entities:       map[string]*entity{},
		parameters:     map[string]*entity{},
		attributeLists: map[string]*attributeList{},
	}
}

var publicID = lazy.MustCompile(`^[-a-zA-Z0-9 \r\n'()+,./:=?;!*#@$_%]*$`)

func (p *parser) doctype() *source.SyntaxError {
	p.accept("<!DOCTYPE")
	p.hasDoctype = true
	if _, err := p.spacedName("<!DOCTYPE"); err != nil {
		return err
	}
	if p.skipSpace() && p.atExternalID() {
		if err := p.externalID(false); err != nil {
			return err
		}
		p.incomplete = true
		p.skipSpace()
	}
	if p.accept("[") {
		if err := p.declarations(); err != nil {
			return err
		}
		if !p.accept("]") {
			return p.expected(`a declaration or "]" in the DOCTYPE`)
		}
	}
	return p.endDeclaration("DOCTYPE")
}

// declarations reads up to the first thing that is not a declaration.
func (p *parser) declarations() (err *source.SyntaxError) {
	for err == nil {
		p.skipSpace()
		switch {
		case p.at("<!--"):
			err = p.comment()
		case p.at("<?"):
			err = p.instruction()
		case p.at("%"):
			err = p.parameterReference()
		case p.accept("<!ENTITY"):
			err = p.entityDeclaration()
		case p.accept("<!ATTLIST"):
			err = p.attributeListDeclaration()
		case p.accept("<!ELEMENT"):
			err = p.elementDeclaration()
		case p.accept("<!NOTATION"):
			err = p.notationDeclaration()
		default:
			return nil
		}
	}
	return err
}

func (p *parser) parameterReference() *source.SyntaxError {
	start := p.pos
	p.accept("%")
	name := p.name()
	if name == "" || !p.accept(";") {
		return p.expected(`a name and ";" after "%"`)
	}
	e := p.parameters[name]
	if e == nil {
		return nil // only a validating parser objects
	}
	if e.external {
		p.incomplete = true
		return nil
	}
	return p.expand(e, start, func() *source.SyntaxError {
		if err := p.declarations(); err != nil || p.atEnd() {
			return err
		}
		return p.expected("a declaration")
	})
}

func (p *parser) entityDeclaration() *source.SyntaxError {
	if !p.skipSpace() {
		return p.expected("white space after <!ENTITY")
	}
	parameter := p.accept("%")
	if parameter && !p.skipSpace() {
		return p.expected(`white space after "%"`)
	}
	e := &entity{name: p.name()}
	if e.name == "" || !p.skipSpace() {
		return p.expected("the name of an entity and white space")
	}
	var err *source.SyntaxError
	if e.external = p.atExternalID(); e.external {
		err = p.externalID(false)
	} else {
		e.text, err = p.entityText()
	}
	if err == nil && e.external && !parameter && p.skipSpace() && p.accept("NDATA") {
		e.unparsed = true
		_, err = p.spacedName("NDATA")
	}
	if err != nil {
		return err
	}
	table := p.entities
	if parameter {
		table = p.parameters
	}
	if table[e.name] == nil { // the first declaration wins
		table[e.name] = e
	}
	return p.endDeclaration("ENTITY")
}

// entityText resolves character references now, and leaves entity references
// for when the entity is used.
func (p *parser) entityText() (string, *source.SyntaxError) {
	if !p.atQuote() {
		return "", p.expected("SYSTEM, PUBLIC or the text of the entity in quotes")
	}
	opening := p.here()
	quote := p.take(1)
	var text strings.Builder
	for !p.accept(quote) {
		switch lineEnd := p.lineEndLen(); {
		case p.atEnd():
			return "", errorAt(opening, "the quote before the text of the entity is never closed")
		case p.at("%"):
			return "", errorAt(p.here(), `"%%" in the text of an entity must be written "&#37;"`)
		case p.at("&"):
			resolved, err := p.referenceInEntityText()
			if err != nil {
				return "", err
			}
			text.WriteString(resolved)
		case lineEnd > 0:
			p.pos += lineEnd
			text.WriteByte('\n')
		default:
			text.WriteString(p.take(1))
		}
	}
	return text.String(), nil
}

func (p *parser) referenceInEntityText() (string, *source.SyntaxError) {
	start := p.pos
	switch name := p.referenceName(); {
	case name == "":
		return "", errorAt(p.here(), `"&" in the text of an entity must be written "&amp;"`)
	case name[0] == '#':
		return p.character(name, start)
	}
	return p.text[start:p.pos], nil
}

func (p *parser) notationDeclaration() *source.SyntaxError {
	if _, err := p.spacedName("<!NOTATION"); err != nil {
		return err
	}
	if !p.skipSpace() || !p.atExternalID() {
		return p.expected("SYSTEM or PUBLIC")
	}
	if err := p.externalID(true); err != nil {
		return err
	}
	return p.endDeclaration("NOTATION")
}

func (p *parser) atExternalID() bool { return p.at("SYSTEM") || p.at("PUBLIC") }

func (p *parser) externalID(publicSuffices bool) *source.SyntaxError {
	keyword := p.take(len("SYSTEM"))
	if !p.skipSpace() {
		return p.expected("white space after " + keyword)
	}
	if keyword == "PUBLIC" {
		start := p.pos
		id, err := p.quoted("the public identifier")
		if err != nil {
			return err
		}
		if !publicID.MatchString(id) {
			return errorAt(p.since(start), "the public identifier holds a character that is not allowed there")
		}
		spaced := p.skipSpace()
		if publicSuffices && !p.atQuote() {
			return nil
		}
		if !spaced {
			return p.expected("white space and the system identifier")
		}
	}
	_, err := p.quoted("the system identifier")
	return err
}

func (p *parser) spacedName(after string) (string, *source.SyntaxError) {
	if p.skipSpace() {
		if name := p.name(); name != "" {
			return name, nil
		}
	}
	return "", p.expected("white space and a name after " + after)
}

func (p *parser) endDeclaration(keyword string) *source.SyntaxError {
	p.skipSpace()
	if !p.accept(">") {
		return p.expected(`">" to end <!` + keyword)
	}
	return nil
}

// elementDeclaration only checks the syntax, as nothing is validated.
func (p *parser) elementDeclaration() *source.SyntaxError {
	if _, err := p.spacedName("<!ELEMENT"); err != nil {
		return err
	}
	var err *source.SyntaxError
	switch spaced := p.skipSpace(); {
	case spaced && (p.accept("EMPTY") || p.accept("ANY")):
	case spaced && p.accept("("):
		if p.skipSpace(); p.accept("#PCDATA") {
			err = p.mixedContent()
		} else {
			err = p.contentGroup(1)
		}
	default:
		err = p.expected(`EMPTY, ANY or "("`)
	}
	if err != nil {
		return err
	}
	return p.endDeclaration("ELEMENT")
}

func (p *parser) mixedContent() *source.SyntaxError {
	if p.skipSpace(); p.accept(")*") || p.accept(")") {
		return nil
	}
	if !p.accept("|") {
		return p.expected(`"|" or ")"`)
	}
	return p.alternatives(p.doc.nameLen, ")*")
}

// alternatives reads "a | b | c" and then closing.
func (p *parser) alternatives(itemLen func(string) int, closing string) *source.SyntaxError {
	for more := true; more; more = p.accept("|") {
		p.skipSpace()
		if p.take(itemLen(p.rest())) == "" {
			return p.expected("a name")
		}
		p.skipSpace()
	}
	if !p.accept(closing) {
		return p.expected(`"|" or "` + closing + `"`)
	}
	return nil
}

// contentGroup reads a choice or a sequence after its "(".
func (p *parser) contentGroup(depth int) *source.SyntaxError {
	if depth > maxNesting {
		return source.PastLimit(p.here(), "a content model is nested deeper than the limit of %d", maxNesting)
	}
	separator := ""
	for {
		p.skipSpace()
		switch {
		case p.accept("("):
			if err := p.contentGroup(depth + 1); err != nil {
				return err
			}
		case p.name() == "":
			return p.expected(`a name or "("`)
		default:
			p.skipRepetition()
		}
		p.skipSpace()
		switch {
		case p.accept(")"):
			p.skipRepetition()
			return nil
		case separator == "" && (p.at("|") || p.at(",")):
			separator = p.take(1)
		case separator == "" || !p.accept(separator):
			return p.expected(`")" to end the group`)
		}
	}
}

func (p *parser) skipRepetition() {
	if p.at("?") || p.at("*") || p.at("+") {
		p.pos++
	}
}
