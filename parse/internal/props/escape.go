package props

import (
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/mqlint/mqlint/parse/source"
)

// style is how a file spells what may be written in two ways.
type style struct {
	file *source.File
	// separators holds those of ":" and "=" that are escaped in values.
	separators  string
	rawNonASCII bool
}

var escapeFor = map[rune]string{'\\': `\\`, '\t': `\t`, '\n': `\n`, '\r': `\r`, '\f': `\f`}

func styleOf(f *source.File) style {
	s := style{file: f, rawNonASCII: strings.ContainsFunc(f.Text, func(r rune) bool { return r >= utf8.RuneSelf })}
	if !strings.Contains(f.Text, `\`) {
		return s
	}
	// Keys do not count: there the escape is a need and not a habit.
	r := reader{file: f}
	for line, ok := r.next(); ok && s.separators == ""; line, ok = r.next() {
		_, valueStart := line.split()
		if escaped, _ := separatorsIn(line.text[valueStart:]); escaped != "" {
			s.separators = ":="
		}
	}
	return s
}

// separatorsIn returns which of ":" and "=" a written value has with a
// backslash, and which without.
func separatorsIn(written string) (escaped, bare string) {
	for i := 0; i < len(written); i++ {
		found := &bare
		if written[i] == '\\' {
			found = &escaped
			i++
		}
		if c := written[i]; (c == ':' || c == '=') && strings.IndexByte(*found, c) < 0 {
			*found += string(c)
		}
	}
	return escaped, bare
}

// valueEscaper returns the Escaper for a value that is written after separator.
func (s style) valueEscaper(separator, written string) source.Escaper {
	return func(plain string) (string, bool) {
		special := s.separators
		if escaped, bare := separatorsIn(written); escaped != "" {
			special = escaped
			for _, c := range ":=" {
				if !strings.ContainsRune(escaped+bare, c) {
					special += string(c)
				}
			}
		} else if bare != "" {
			special = ""
		}
		// The text may land at the start of the value, where Java would skip these.
		leading := " "
		if separator != "" && strings.Trim(separator, blanks) == "" {
			leading = " :="
		}
		text, ok := s.escape(plain, special, leading)
		if separator == "" && text != "" {
			text = "=" + text
		}
		return text, ok
	}
}

func (s style) escapeKey(plain string) (string, bool) { return s.escape(plain, " :=", "#!") }

// escape puts a backslash before the special characters, and before a first
// character that is among the leading ones.
func (s style) escape(plain, special, leading string) (string, bool) {
	var written strings.Builder
	for i, r := range plain {
		switch {
		case escapeFor[r] != "":
			written.WriteString(escapeFor[r])
		case strings.ContainsRune(special, r) || i == 0 && strings.ContainsRune(leading, r):
			written.WriteString(`\` + string(r))
		case source.Printable(r) && (r < utf8.RuneSelf || s.rawNonASCII && s.file.CanEncode(string(r))):
			written.WriteRune(r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&written, `\u%04X`, unit)
			}
		}
	}
	return written.String(), utf8.ValidString(plain)
}
