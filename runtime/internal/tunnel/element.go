package tunnel

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	// maxStructures is how deep structures nest, and maxDepth how deep elements do:
	// arrays, maps and the causes of an exception add levels of their own.
	maxStructures = 16
	maxDepth      = 64
	// maxElements also keeps every array within what OpenWire can count.
	maxElements = 1<<16 - 1
	blanks      = " \t\r\n"
)

var (
	errTruncated = errors.New("the body ends in the middle of a command")
	errTooDeep   = errors.New("the command is nested too deeply")
)

// element is a Java object or field, as XStream writes it.
type element struct {
	name, text                  string
	class, reference, standsFor string
	parent                      *element
	children                    []*element
}

// parser reads the part of XML that XStream writes. That is not well-formed, so
// encoding/xml refuses it: a Java string may hold any character, as in &#x0;.
type parser struct {
	rest     string
	elements int
}

func parse(document string) (*element, error) {
	if !utf8.ValidString(document) {
		return nil, errors.New("the body is not XML in UTF-8")
	}
	p := &parser{rest: strings.TrimPrefix(document, "\uFEFF")}
	if p.skip("<?xml") {
		_, p.rest, _ = strings.Cut(p.rest, "?>")
	}
	root, err := p.element(nil, 0)
	if err == nil && strings.TrimLeft(p.rest, blanks) != "" {
		err = errors.New("the body goes on after its command")
	}
	if err != nil {
		return nil, fmt.Errorf("at byte %d, %w", len(document)-len(p.rest), err)
	}
	return root, nil
}

// skip passes blanks, and then the token if it is next.
func (p *parser) skip(token string) (found bool) {
	p.rest, found = strings.CutPrefix(strings.TrimLeft(p.rest, blanks), token)
	return found
}

func (p *parser) unexpected() error {
	if p.rest == "" || p.rest == "/" {
		return errTruncated
	}
	return errors.New("the body is not XML as XStream writes it")
}

func (p *parser) name() string {
	end := strings.IndexAny(p.rest, blanks+`<>/="'!?&`)
	if end < 0 {
		end = len(p.rest)
	}
	name := p.rest[:end]
	p.rest = p.rest[end:]
	return name
}

// textUntil stops before the mark.
func (p *parser) textUntil(mark byte) (string, error) {
	end := strings.IndexByte(p.rest, mark)
	if end < 0 {
		return "", errTruncated
	}
	text := p.rest[:end]
	p.rest = p.rest[end:]
	return unescape(text)
}

func (p *parser) element(parent *element, depth int) (*element, error) {
	if p.elements++; p.elements > maxElements {
		return nil, fmt.Errorf("the command has more than %d elements", maxElements)
	}
	if depth > maxDepth {
		return nil, errTooDeep
	}
	if !p.skip("<") {
		return nil, p.unexpected()
	}
	e := &element{name: p.name(), parent: parent}
	if e.name == "" {
		return nil, p.unexpected()
	}
	for !p.skip(">") {
		if p.skip("/>") {
			return e, nil
		}
		if err := p.attribute(e); err != nil {
			return nil, err
		}
	}
	return e, p.content(e, depth)
}

func (p *parser) attribute(e *element) error {
	name := p.name()
	if name == "" || !p.skip("=") {
		return p.unexpected()
	}
	quote := byte('"')
	if p.skip("'") {
		quote = '\''
	} else if !p.skip(`"`) {
		return p.unexpected()
	}
	value, err := p.textUntil(quote)
	if err != nil {
		return err
	}
	p.rest = p.rest[1:]
	switch name {
	case "class":
		e.class = value
	case "reference":
		e.reference = value
	case standsFor:
		e.standsFor = value
	}
	return nil
}

func (p *parser) content(e *element, depth int) (err error) {
	for {
		if e.text, err = p.textUntil('<'); err != nil {
			return err
		}
		if p.skip("</") {
			if p.name() != e.name || !p.skip(">") {
				return p.unexpected()
			}
			return nil
		}
		child, err := p.element(e, depth+1)
		if err != nil {
			return err
		}
		e.children = append(e.children, child)
	}
}

var entities = map[string]rune{"lt": '<', "gt": '>', "amp": '&', "quot": '"', "apos": '\''}

func unescape(text string) (string, error) {
	if !strings.Contains(text, "&") {
		return text, nil
	}
	var plain []byte
	for {
		before, after, found := strings.Cut(text, "&")
		if plain = append(plain, before...); !found {
			return string(plain), nil
		}
		name, after, closed := strings.Cut(after, ";")
		r, known := entities[name]
		if digits, numbered := strings.CutPrefix(name, "#"); numbered {
			base := 10
			if hex, is := strings.CutPrefix(digits, "x"); is {
				base, digits = 16, hex
			}
			n, err := strconv.ParseUint(digits, base, 21)
			r, known = rune(n), err == nil && n <= utf8.MaxRune
		}
		switch text = after; {
		case !closed || !known:
			return "", errors.New("an & starts no character reference")
		case utf16.IsSurrogate(r):
			// Half a pair stays as wire.JavaText leaves it.
			plain = append(plain, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
		default:
			plain = utf8.AppendRune(plain, r)
		}
	}
}

// appendEscaped appends text so that a Java peer reads the same string.
func appendEscaped(b []byte, text string) []byte {
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if size == 1 && len(text) >= 3 && text[0] == 0xED && text[1]&0xE0 == 0xA0 && text[2]&0xC0 == 0x80 {
			r, size = 0xD000|rune(text[1]&0x3F)<<6|rune(text[2]&0x3F), 3
		}
		if r < ' ' || r == '<' || r == '>' || r == '&' || utf16.IsSurrogate(r) || r == 0xFFFE || r == 0xFFFF {
			b = fmt.Appendf(b, "&#x%x;", r)
		} else {
			b = utf8.AppendRune(b, r)
		}
		text = text[size:]
	}
	return b
}
