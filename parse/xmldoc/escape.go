package xmldoc

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/mqlint/mqlint/parse/source"
)

type escapers struct{ doubleQuoted, singleQuoted, text, cdata source.Escaper }

var entityFor = map[rune]string{'&': "&amp;", '<': "&lt;", '>': "&gt;", '"': "&quot;", '\'': "&apos;"}

func newEscapers(d *Document) escapers {
	// White space other than a space survives in an attribute only as a reference.
	inCDATA := d.escaper("\r", "]]>%s<![CDATA[")
	return escapers{
		doubleQuoted: d.escaper("&<\"\t\n\r", "%s"),
		singleQuoted: d.escaper("&<'\t\n\r", "%s"),
		text:         d.escaper("&<>\r", "%s"),
		cdata: func(plain string) (string, bool) {
			parts := strings.Split(plain, "]]>")
			for i, part := range parts {
				var ok bool
				if parts[i], ok = inCDATA(part); !ok {
					return "", false
				}
			}
			return strings.Join(parts, "]]]]><![CDATA[>"), true
		},
	}
}

func (e escapers) attribute(quote byte) source.Escaper {
	if quote == '\'' {
		return e.singleQuoted
	}
	return e.doubleQuoted
}

// escaper writes the special characters, and those that the file cannot hold,
// as references inside format.
func (d *Document) escaper(special, format string) source.Escaper {
	return func(plain string) (string, bool) {
		if !strings.ContainsFunc(plain, func(r rune) bool { return r < ' ' || r > '~' }) && !strings.ContainsAny(plain, special) {
			return plain, true
		}
		var written strings.Builder
		for _, r := range plain {
			switch {
			case !d.canReference(r):
				return "", false
			case !strings.ContainsRune(special, r) && d.readsBack(r):
				written.WriteRune(r)
			case entityFor[r] != "":
				fmt.Fprintf(&written, format, entityFor[r])
			default:
				fmt.Fprintf(&written, format, fmt.Sprintf("&#%d;", r))
			}
		}
		return written.String(), utf8.ValidString(plain)
	}
}

func (d *Document) readsBack(r rune) bool {
	if r < utf8.RuneSelf {
		return d.canHold(r)
	}
	// In an undecodable file the encoding is a guess that Java does not share.
	return d.canHold(r) && r != nextLine && r != lineSeparator &&
		d.File.Undecodable == nil && d.File.CanEncode(string(r))
}
