package xmldoc

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/source"
)

// attributeList holds the ATTLIST declarations of one element. Java applies
// them even when it does not validate.
type attributeList struct {
	// tokenized has each declared name, and is true unless its type is CDATA.
	tokenized map[string]bool
	defaults  []*Attr
}

var tokenTypes = []string{"ID", "IDREF", "IDREFS", "ENTITY", "ENTITIES", "NMTOKEN", "NMTOKENS"}

func (p *parser) attributeListDeclaration() *source.SyntaxError {
	element, err := p.spacedName("<!ATTLIST")
	if err != nil {
		return err
	}
	if p.attributeLists[element] == nil {
		p.attributeLists[element] = &attributeList{tokenized: map[string]bool{}}
	}
	for p.skipSpace() && !p.at(">") {
		if err := p.attributeDeclaration(p.attributeLists[element]); err != nil {
			return err
		}
	}
	return p.endDeclaration("ATTLIST")
}

func (p *parser) attributeDeclaration(list *attributeList) *source.SyntaxError {
	start := p.pos
	prefix, name, err := p.qualifiedName("an attribute name")
	if err != nil {
		return err
	}
	a := &Attr{Prefix: prefix, Name: name, NameAt: p.since(start)}
	tokenized, err := p.attributeType()
	if err != nil {
		return err
	}
	if !p.skipSpace() {
		return p.expected("white space and the default of " + name)
	}
	hasDefault := !p.accept("#REQUIRED") && !p.accept("#IMPLIED")
	if hasDefault {
		if p.accept("#FIXED") && !p.skipSpace() {
			return p.expected("white space after #FIXED")
		}
		if err := p.attributeValue(a); err != nil {
			return err
		}
		a.At, a.Value = p.since(start), readOnly(a.Value)
	}
	if _, declared := list.tokenized[a.qualifiedName()]; !declared {
		list.tokenized[a.qualifiedName()] = tokenized
		if hasDefault {
			list.defaults = append(list.defaults, a)
		}
	}
	return nil
}

func (p *parser) attributeType() (tokenized bool, err *source.SyntaxError) {
	if p.skipSpace() {
		switch keyword := p.name(); {
		case keyword == "CDATA":
			return false, nil
		case slices.Contains(tokenTypes, keyword):
			return true, nil
		case keyword == "" && p.accept("("):
			return true, p.alternatives(p.doc.tokenLen, ")")
		case keyword == "NOTATION" && p.skipSpace() && p.accept("("):
			return true, p.alternatives(p.doc.nameLen, ")")
		}
	}
	return false, p.expected("an attribute type such as CDATA")
}

// withDeclaredAttributes returns the attributes of e as the DTD completes them.
func (p *parser) withDeclaredAttributes(e *Element) ([]*Attr, *source.SyntaxError) {
	if len(p.attributeLists) == 0 {
		return e.written, nil
	}
	list := p.attributeLists[e.qualifiedName()]
	if list == nil {
		return e.written, nil
	}
	given := map[string]bool{}
	for _, a := range e.written {
		given[a.qualifiedName()] = true
	}
	attrs := slices.Clone(e.written)
	for _, declared := range list.defaults {
		if given[declared.qualifiedName()] {
			continue
		}
		if err := p.spend(len(declared.Name)+len(` =""`)+declared.Value.Len(), e.NameAt); err != nil {
			return attrs, err
		}
		a := *declared
		attrs = append(attrs, &a)
	}
	for _, a := range attrs {
		if list.tokenized[a.qualifiedName()] {
			a.Value = collapseSpaces(a.Value)
		}
	}
	return attrs, nil
}

// readOnly keeps an edit meant for one element out of a default that all share.
func readOnly(text source.Text) source.Text {
	var b source.Builder
	b.Escaped(text.String(), text.Span(), nil)
	if text.Known() {
		return b.Text()
	}
	var unknown source.Builder
	unknown.Unknown(b.Text())
	return unknown.Text()
}

func collapseSpaces(text source.Text) source.Text {
	var b source.Builder
	offset := 0
	for token := range strings.SplitSeq(text.String(), " ") {
		if token != "" {
			start := offset
			if b.Len() > 0 {
				start-- // keep one space
			}
			b.Append(text.Slice(start, offset+len(token)))
		}
		offset += len(token) + len(" ")
	}
	if b.Len() == 0 {
		return text.Slice(0, 0)
	}
	return b.Text()
}
