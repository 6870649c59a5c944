package java

import (
	"strings"

	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/source"
)

// text resolves a value that is written in a file.
func (c *collector) text(u *Unit, v value) source.Text {
	const mostSteps = 500
	c.steps = mostSteps
	text := c.resolve(u, v)
	if c.steps < 0 {
		return unknownText(v.at)
	}
	return text
}

func unknownText(at source.Span) source.Text {
	var b source.Builder
	if at.Valid() {
		b.Unknown(operand(at))
	} else {
		b.Unknown(source.Plain("?"))
	}
	return b.Text()
}

var formatSpecifier = lazy.MustCompile(`%[^a-zA-Z%]*[a-zA-Z%]`)

func (c *collector) resolve(u *Unit, v value) source.Text {
	var b source.Builder
	if c.steps--; c.steps < 0 {
		return unknownText(v.at)
	}
	switch v.kind {
	case stringValue, scalarValue:
		return v.text
	case joinedValue:
		for _, part := range v.parts {
			if text := c.resolve(u, part); c.steps < 0 {
				return unknownText(v.at)
			} else if c.definition(u, part).kind == scalarValue {
				b.Expansion(operand(part.at), text) // so that text can follow the number
			} else {
				b.Append(text)
			}
		}
		if c.definition(u, v.parts[0]).kind == scalarValue && c.definition(u, v.parts[1]).kind != stringValue {
			return unknownText(v.at) // a sum of numbers
		}
	case namedValue:
		return expansion(v.at, c.resolve(u, v.parts[0]))
	case springValue:
		return c.View(u.File).Expand(c.resolve(u, v.parts[0]))
	case formatValue:
		format, done := c.resolve(u, v.parts[0]), 0
		for _, match := range formatSpecifier.FindAllStringIndex(format.Masked(), -1) {
			b.Append(format.Slice(done, match[0]))
			b.Unknown(format.Slice(match[0], match[1]))
			done = match[1]
		}
		b.Append(format.From(done))
	case foreignValue:
		owner, constant := c.constant(u, v.name)
		if owner == nil {
			return unknownText(v.at)
		}
		return c.resolve(owner, constant.through(v.at))
	default:
		return unknownText(v.at)
	}
	return b.Text()
}

func expansion(site source.Span, text source.Text) source.Text {
	if strings.Trim(text.Masked(), string(source.Hole)) == "" && !text.Known() && !strings.HasPrefix(text.String(), "${") {
		return unknownText(site)
	}
	var b source.Builder
	b.Expansion(operand(site), text)
	return b.Text()
}

// definition returns what a name stands for.
func (c *collector) definition(u *Unit, v value) value {
	if v.kind == foreignValue {
		_, v = c.constant(u, v.name)
	}
	for v.kind == namedValue {
		v = v.parts[0]
	}
	return v
}

// constant finds Class.NAME, or a NAME that is imported, when one file of the module has it.
func (c *collector) constant(u *Unit, name string) (*Unit, value) {
	class, last := splitName(name)
	var classes []string
	if class != "" {
		classes = u.read().meanings(class)
	} else {
		for _, full := range u.read().meanings(name) {
			owner, _ := splitName(full)
			classes = append(classes, owner)
		}
	}
	var owner *Unit
	for _, full := range classes {
		pkg, simple := splitName(full)
		for _, other := range c.byClass[simple] {
			if !u.File.Sees(other.File) || other.read().pkg != pkg {
				continue
			}
			if _, has := other.read().constants[last]; has {
				if owner != nil && owner != other {
					return nil, value{}
				}
				owner = other
			}
		}
	}
	if owner == nil {
		return nil, value{}
	}
	return owner, owner.read().constants[last]
}

// url resolves a URL. Where its unknown parts may hold parentheses, none of it is known.
func (c *collector) url(u *Unit, v value) source.Text {
	text := c.text(u, v)
	if masked := text.Masked(); !text.Known() && strings.Count(masked, "(") != strings.Count(masked, ")") {
		return unknownText(v.at)
	}
	return text
}
