package xmldoc

import (
	"strings"
	"unicode/utf8"

	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/source"
)

type parser struct {
	scanner
	dtd
	escapers   escapers
	standalone bool
	depth      int
	bindings   map[string][]string // the URIs of each prefix, innermost last
}

// Parse reads f. On an error the Document holds what was read until then. A
// bare ampersand is not an error: see Document.BareAmpersands.
func Parse(f *source.File) (*Document, *source.SyntaxError) { return parse(&Document{File: f}) }

func parse(doc *Document) (*Document, *source.SyntaxError) {
	f := doc.File
	p := &parser{
		scanner:  scanner{doc: doc, text: f.Text},
		dtd:      newDTD(),
		escapers: newEscapers(doc),
		bindings: map[string][]string{"xml": {xmlNamespace}},
	}
	err := p.document()
	if illegal := doc.illegalCharacter(); illegal != nil && (err == nil || illegal.At.Start <= err.At.Start) {
		err = illegal
	}
	// What is wrong after a character that was not decoded may only follow from it.
	if wrong := f.Undecodable; wrong != nil && (err == nil || wrong.Limit || wrong.At.Start <= err.At.Start) {
		err = wrong
	}
	return doc, err
}

func (d *Document) illegalCharacter() *source.SyntaxError {
	for i, r := range d.File.Text {
		if (r < ' ' || r > '~') && !d.canHold(r) && (!d.masked || r != source.Gap && r != source.Hole) {
			return errorAt(d.File.Span(i, i+utf8.RuneLen(r)), "the character %U is not allowed in XML", r)
		}
	}
	return nil
}

func (p *parser) document() *source.SyntaxError {
	if p.doc.masked {
		p.skipOutside()
	}
	if err := p.declaration(); err != nil {
		return err
	}
	for p.skipOutside(); !p.atEnd(); p.skipOutside() {
		if err := p.topLevelItem(); err != nil {
			return err
		}
	}
	if p.doc.Root == nil {
		return errorAt(p.here(), "the file has no root element")
	}
	return nil
}

// skipOutside passes over what may stand around the root. An expression there
// can only print a comment or a declaration.
func (p *parser) skipOutside() {
	for p.skipSpace(); p.doc.masked && p.accept(hole); {
		p.skipSpace()
	}
}

func (p *parser) topLevelItem() *source.SyntaxError {
	root := p.doc.Root
	switch {
	case p.at("<!--"):
		return p.comment()
	case p.at("<?"):
		return p.instruction()
	case p.at("<!DOCTYPE") && root == nil && !p.hasDoctype:
		return p.doctype()
	case p.at("<!DOCTYPE"):
		return errorAt(p.here(), "a DOCTYPE may come only once, before the root element")
	case p.at("</"):
		return errorAt(p.here(), "this end tag has no start tag")
	case p.at("<") && root == nil:
		return p.element(nil)
	case root == nil:
		return errorAt(p.here(), "text is not allowed before the XML declaration or the root element")
	case p.at("<"):
		return errorAt(p.here(), "a file has one root element, and <%s> already ended on line %d",
			root.qualifiedName(), p.doc.File.Position(root.At.End).Line)
	}
	return errorAt(p.here(), "text is not allowed after the end of the root element <%s>", root.qualifiedName())
}

var declarationFields = []struct {
	name, allowed string
	// usual is a value that needs no pattern.
	usual string
	valid *lazy.Regexp
}{
	{"version", "1.0 or 1.1", "1.0", lazy.MustCompile(`^1\.[01]$`)},
	{"encoding", "a name such as UTF-8", "UTF-8", lazy.MustCompile(`^[A-Za-z][\w.-]*$`)},
	{"standalone", "yes or no", "no", lazy.MustCompile(`^(yes|no)$`)},
}

func (p *parser) declaration() *source.SyntaxError {
	if !p.at("<?xml") || p.doc.nameLen(p.rest()[len("<?"):]) != len("xml") {
		return nil
	}
	p.accept("<?xml")
	values := map[string]string{}
	spaced := p.skipSpace()
	for _, field := range declarationFields {
		if !spaced || !p.accept(field.name) {
			if field.name == "version" {
				return p.expected("the version in the XML declaration")
			}
			continue
		}
		if err := p.equals(field.name); err != nil {
			return err
		}
		start := p.pos
		value, err := p.quoted("the " + field.name)
		if err != nil {
			return err
		}
		if value != field.usual && !field.valid.MatchString(value) {
			return errorAt(p.since(start), "%s in the XML declaration must be %s", field.name, field.allowed)
		}
		values[field.name] = value
		spaced = p.skipSpace()
	}
	if !p.accept("?>") {
		return p.expected(`"?>" to end the XML declaration`)
	}
	p.doc.version11, p.standalone = values["version"] == "1.1", values["standalone"] == "yes"
	return nil
}

func (p *parser) equals(name string) *source.SyntaxError {
	p.skipSpace()
	if !p.accept("=") {
		return p.expected(`"=" after ` + name)
	}
	p.skipSpace()
	return nil
}

func (p *parser) comment() *source.SyntaxError {
	start := p.pos
	p.accept("<!--")
	opening := p.since(start)
	body, _, found := strings.Cut(p.rest(), "--")
	if !found {
		return errorAt(opening, `this comment is never closed by "-->"`)
	}
	inside := p.span(p.pos, p.pos+len(body))
	p.pos += len(body)
	if !p.accept("-->") {
		dashes := p.span(p.pos, p.pos+len("--"))
		if strings.HasSuffix(body, "<!") {
			return errorAt(dashes, "a comment cannot start inside the comment opened on line %d", lineOf(opening))
		}
		return errorAt(dashes, `"--" is not allowed inside the comment opened on line %d`, lineOf(opening))
	}
	if !p.inEntity() {
		p.doc.Comments = append(p.doc.Comments, inside)
	}
	return nil
}

func (p *parser) instruction() *source.SyntaxError {
	start := p.pos
	p.accept("<?")
	target := p.name()
	opening := p.since(start)
	switch {
	case target == "":
		return p.expected(`a name after "<?"`)
	case strings.EqualFold(target, "xml"):
		return errorAt(opening, `the XML declaration must be "<?xml" at the very start of the file, with not even white space before it`)
	case !p.at("?>") && !p.skipSpace():
		return p.expected(`white space or "?>" after <?` + target)
	}
	body, _, found := strings.Cut(p.rest(), "?>")
	if !found {
		return errorAt(opening, `<?%s is never closed by "?>"`, target)
	}
	p.pos += len(body) + len("?>")
	return nil
}
