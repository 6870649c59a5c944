package model

import (
	"strings"

	"github.com/mqlint/mqlint/parse/source"
)

// IsElement reports whether the setting is written as an element of its own name.
func (p Property) IsElement() bool {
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
