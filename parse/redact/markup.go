package redact

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/catalog"
)

// markup is what a scanner knows of the XML around it.
type markup struct {
	// element is set inside a start tag.
	element string
	// named is the last name or key attribute, which says what a value is for.
	named string
}

// holders are elements and attributes whose own name says nothing of their value.
var holders = []string{"value", "prop", "entry", "config-property", "config-property-value", "property", "Set"}

// harmlessAttributes would be vague as the names of other settings.
var harmlessAttributes = []string{"admin", "index", "key", "xsi:schemaLocation"}

func qualifiedNameAt(text string) (whole, local string) {
	if text == "" || !isLetter(text[0]) {
		return "", ""
	}
	whole = run(text, func(c byte) bool { return inName(c) || c == ':' })
	return whole, whole[strings.LastIndexByte(whole, ':')+1:]
}

// startsKnownTag finds XML inside a string of another syntax.
func startsKnownTag(text string) bool {
	rest, ok := strings.CutPrefix(text, "<")
	if !ok {
		return false
	}
	_, name := qualifiedNameAt(strings.TrimPrefix(rest, "/"))
	return name == "bean" || name == "beans" || slices.Contains(holders, name) || catalog.ElementVersions(name).Has(catalog.Version{})
}

// readMarkup reads a comment, or the start or end of a tag.
func (s *scanner) readMarkup(m *markup) bool {
	switch {
	case s.skip("<!--"):
		s.skipDirective()
		s.hideUpTo("-->", false)
	case m.element != "" && s.skip("/>", "?>"):
		*m = markup{}
	case s.skip(">"):
		s.content(m)
	case s.skip("</"):
		whole, _ := qualifiedNameAt(s.rest())
		s.pos, m.element = s.pos+len(whole), ""
		if !strings.HasSuffix(whole, "value") && !strings.HasSuffix(whole, "name") {
			m.named = ""
		}
	case s.text[s.pos] == '<':
		whole, local := qualifiedNameAt(strings.TrimPrefix(s.rest()[1:], "?"))
		if whole == "" {
			return false
		}
		s.skip("<?", "<")
		s.pos, m.element = s.pos+len(whole), local
		if !strings.HasSuffix(local, "value") && local != "list" {
			m.named = ""
		}
	default:
		return false
	}
	return true
}

// hideUpTo hides all before a mark that nothing can stand for.
func (s *scanner) hideUpTo(mark string, password bool) {
	text, _, found := strings.Cut(s.rest(), mark)
	if !found || s.pos+len(text) >= s.brokenFrom {
		s.hideLines(s.end, password)
		return
	}
	s.hideLines(s.pos+len(text), password)
	s.skip("-->", "]]>")
}

// hideLines gives each line a stretch of its own, without its indentation.
func (s *scanner) hideLines(end int, password bool) {
	for s.pos < end {
		s.pos += len(run(s.text[s.pos:end], isSpace))
		s.hideTo(s.pos+len(strings.TrimRight(s.text[s.pos:min(end, s.endOfLine())], " \t")), password)
	}
}

// content reads the text after a start tag.
func (s *scanner) content(m *markup) {
	name := m.element
	if m.element = ""; name == "" {
		return
	}
	if slices.Contains(holders, name) {
		name = m.named
	}
	s.pos += len(run(s.rest(), isSpace))
	closer := "<"
	if s.skip("<![CDATA[") {
		closer = "]]>"
	}
	text, _, _ := strings.Cut(s.rest(), closer)
	switch {
	case NamesPassword(name) && s.pos >= s.brokenFrom:
		s.hideLines(s.end, true)
	case s.enclosed(name, text == "" || harmless(name), s.pos+len(text)):
		s.skip("]]>")
	}
	if strings.HasSuffix(name, "-name") && !NamesPassword(m.named) {
		m.named = text
	}
}

// readAttribute reads name="value", and nothing if that is not what comes next.
func (s *scanner) readAttribute(m *markup) bool {
	whole, name := qualifiedNameAt(s.rest())
	after, ok := strings.CutPrefix(strings.TrimLeft(s.rest()[len(whole):], " \t"), "=")
	after = strings.TrimLeft(after, " \t")
	quote := quoteAt(after)
	if whole == "" || !ok || quote == "" && !familiar(name) {
		return false
	}
	s.pos = s.end - len(after) + len(quote)
	value, tail, closed := strings.Cut(s.rest(), quote)
	// A quote that no space or end of the tag follows is a template's, or a fault.
	closed = quote != "" && closed && (tail == "" || isSpace(tail[0]) || prefixOf(tail, "/>", ">", "?>", `\n`) != "")
	switch name {
	case "name", "key":
		m.named = value
	case "value":
		name = cmp.Or(m.named, nameIn(tail))
	}
	shown := harmless(name) || slices.Contains(harmlessAttributes, whole) || strings.HasPrefix(whole, "xmlns:")
	switch {
	case closed:
		if s.enclosed(name, shown, s.pos+len(value)) {
			s.skip(quote)
		}
	case shown:
		s.harmlessValue(name, s.endOfWord())
	default:
		s.hide(true)
	}
	return true
}

// nameIn returns the name attribute in the rest of a tag.
func nameIn(tag string) string {
	tag, _, _ = strings.Cut(tag, ">")
	_, name, _ := strings.Cut(tag, " name=")
	return nameAt(name[len(quoteAt(name)):])
}

// enclosed reads a value whose end is known, and reports whether what follows can be trusted.
func (s *scanner) enclosed(name string, shown bool, end int) bool {
	outer, hidden := s.end, len(s.hidden)
	s.end = end
	switch {
	case shown:
		s.harmlessValue(name, end)
	case s.skipHarmlessValue(name) && s.pos == end:
	case NamesPassword(name):
		s.hideLines(end, true)
	default:
		s.unnamed()
	}
	s.pos, s.end = end, outer
	// On a line that did not parse, what seemed to end a password may be a part of it.
	if end >= s.brokenFrom && (len(s.hidden) > hidden || NamesPassword(name) || strings.HasSuffix(s.text[:end], "=") || strings.HasSuffix(s.text[:end], ":")) {
		s.hideTo(outer, true)
		return false
	}
	return true
}

// unnamed reads a value of which nothing is known, and shows the broker URLs and
// familiar settings in it.
func (s *scanner) unnamed() {
	for s.pos < s.end {
		start := s.pos
		switch {
		case isSpace(s.text[s.pos]) || strings.IndexByte(`,)?&`, s.text[s.pos]) >= 0:
			s.pos++
		case s.skip("amp;"):
		case s.startsAddress(s.pos), s.startsSetting(s.pos, true):
			s.plain(max(s.endOfWord(), s.pos+1))
		case s.text[s.pos] == ':' && isPort(s.rest()[1:]) && !strings.Contains(s.rest(), "@"):
			s.pos += 1 + len(run(s.rest()[1:], isDigit))
		default:
			if s.hide(false); s.pos == start {
				s.pos++
			}
		}
	}
}
