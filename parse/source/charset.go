package source

import (
	_ "embed"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
)

// charset is an encoding with the name that messages give it.
type charset struct {
	name  string
	codec encoding.Encoding
}

// javaCharsets has a line for each of Charset.availableCharsets() in Java 17:
// its name and its aliases, in lower case.
//
//go:embed java_charsets.txt
var javaCharsets string

// registeredAs names the charsets that share no name with the registries' own.
var registeredAs = map[string]string{"x-windows-950": "Big5", "x-mswin-936": "GBK", "x-macroman": "macintosh", "x-maccyrillic": "x-mac-cyrillic"}

// charsetNamed returns false for a name that Java does not know, and no codec
// for a charset that only Java can read.
func charsetNamed(name string) (c charset, known bool) {
	names := javaNames(strings.ToLower(name))
	for _, alias := range names {
		// The web's index comes second, as it reads ISO-8859-1 as windows-1252.
		if c.codec, _ = ianaindex.IANA.Encoding(alias); c.codec != nil {
			break
		}
	}
	for i := 0; c.codec == nil && i < len(names); i++ {
		c.codec, _ = htmlindex.Get(names[i])
	}
	if c.codec == nil && names == nil {
		// Java's XML parser knows more of IANA's names than Java does.
		c.codec, _ = ianaindex.IANA.Encoding(name)
	}
	if c.codec == nil || c.codec == encoding.Replacement {
		return charset{name: name}, names != nil
	}
	if c.name, _ = ianaindex.MIME.Name(c.codec); c.name == "" {
		c.name = name
	}
	return c, true
}

func javaNames(name string) []string {
	for line := range strings.Lines(javaCharsets) {
		if !strings.Contains(line, name) {
			continue
		}
		if names := strings.Fields(line); slices.Contains(names, name) {
			if registered, ok := registeredAs[names[0]]; ok {
				return []string{registered}
			}
			return names
		}
	}
	return nil
}
