package model

import (
	"strings"

	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

// IsElement reports whether the setting is written as an element of its own name.
func (p Property) IsElement() bool {
	// One that a template's tag prints lies at that tag, and has its name elsewhere.
	if key := p.Value.Key; p.At.Valid() && key.Valid() && !p.At.Contains(key) && strings.HasPrefix(p.At.Text(), "{") {
		return strings.HasSuffix(key.File.Text[:key.Start], "<")
	}
	return p.At.Valid() && p.Value.Key.Start == p.At.Start+len("<") && strings.HasPrefix(p.At.Text(), "<")
}

// Rename returns the change that gives a setting another name.
func (p Property) Rename(to string) source.Change {
	if p.IsElement() {
		return renameElement(p.At, p.Value.Key, p.Name, to)
	}
	return respell(p.Value.Key, p.Name, to)
}

// ElementName returns the name of the bean's element, without its prefix.
func (b Bean) ElementName() string {
	name := b.At.Text()
	return name[strings.IndexByte(name, ':')+1:]
}

// Rename returns the change that gives an XBean element another name.
func (b Bean) Rename(to string) source.Change {
	return renameElement(b.Element, b.At, b.ElementName(), to)
}

func renameElement(element, name source.Span, from, to string) source.Change {
	change := respell(name, from, to)
	if text := element.Text(); !strings.HasSuffix(text, "/>") {
		endTag := element.Start + max(strings.LastIndex(text, "</"), 0)
		change = change.And(respell(element.File.Span(endTag, element.End), from, to))
	}
	return change
}

// respell needs no escaping, as the names of settings are plain words.
func respell(at source.Span, from, to string) source.Change {
	i := strings.LastIndex(at.Text(), from)
	if i < 0 {
		return source.Refuse("the name is not written in a form that can be edited in place")
	}
	return source.Literal(at.File.Span(at.Start+i, at.Start+i+len(from)), source.Verbatim).Replace(to)
}

// IsAttribute reports whether the setting is written as one.
func (p Property) IsAttribute() bool { return !strings.HasPrefix(p.At.Text(), "<") && !p.IsElement() }

// Before5 reports whether the bean's file has the namespace of ActiveMQ 4.
func (b Bean) Before5() bool { return words.Any(b.At.File.Text, "activemq.org/config") }

// Delete returns the change that drops a bean which nothing else in its file names.
func (b Bean) Delete() source.Change {
	if at := b.Element; at.Valid() && (b.Name == "" || strings.Count(at.File.Text, b.Name) == strings.Count(at.Text(), b.Name)) {
		return source.Do(source.Edit{At: withOwnLines(at)})
	}
	return source.Refuse("something else may refer to the bean")
}

// withOwnLines widens a span to whole lines, if nothing else is on them.
func withOwnLines(at source.Span) source.Span {
	text := at.File.Text
	before := strings.TrimRight(text[:at.Start], " \t")
	after, endsLine := strings.CutPrefix(strings.TrimLeft(text[at.End:], " \t\r"), "\n")
	if !endsLine || !strings.HasSuffix(before, "\n") {
		return at
	}
	return at.File.Span(len(before), len(text)-len(after))
}
