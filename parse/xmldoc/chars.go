package xmldoc

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

const (
	whiteSpace    = " \t\r\n"
	nextLine      = '\u0085'
	lineSeparator = '\u2028'
)

// canReference reports whether a character reference may stand for r.
func (d *Document) canReference(r rune) bool {
	if r < ' ' {
		return r == '\t' || r == '\n' || r == '\r' || d.version11 && r > 0
	}
	return utf8.ValidRune(r) && r != 0xfffe && r != 0xffff
}

// canHold reports whether r may be written as itself.
func (d *Document) canHold(r rune) bool {
	switch {
	case r < ' ':
		return r == '\t' || r == '\n' || r == '\r'
	case 0x7f <= r && r <= 0x9f:
		return !d.version11 || r == nextLine
	}
	return r != 0xfffe && r != 0xffff
}

// nameLen returns the length of the name that text starts with, or 0.
func (d *Document) nameLen(text string) int {
	if first, _ := utf8.DecodeRuneInString(text); !d.startsName(first) {
		return 0
	}
	return d.tokenLen(text)
}

// tokenLen is nameLen for a token, which may start with any name character.
func (d *Document) tokenLen(text string) int {
	for i, r := range text {
		if !d.startsName(r) && !d.continuesName(r) {
			return i
		}
	}
	return len(text)
}

// nameStartRanges holds the characters beyond ASCII that start a name in XML 1.1.
var nameStartRanges = [][2]rune{
	{0xc0, 0xd6}, {0xd8, 0xf6}, {0xf8, 0x2ff}, {0x370, 0x37d}, {0x37f, 0x1fff}, {0x200c, 0x200d},
	{0x2070, 0x218f}, {0x2c00, 0x2fef}, {0x3001, 0xd7ff}, {0xf900, 0xfdcf}, {0xfdf0, 0xfffd}, {0x10000, 0xeffff},
}

func (d *Document) startsName(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || r == '_' || r == ':'
	}
	listed := slices.ContainsFunc(nameStartRanges, func(span [2]rune) bool { return span[0] <= r && r <= span[1] })
	// For XML 1.0 Xerces keeps to the fourth edition, which allows only
	// letters, and no full-width forms.
	return listed && (d.version11 || r < 0xf900 && unicode.IsLetter(r))
}

func (d *Document) continuesName(r rune) bool {
	switch {
	case r < utf8.RuneSelf:
		return '0' <= r && r <= '9' || r == '-' || r == '.'
	case r == 0xb7 || 0x300 <= r && r <= 0x36f:
		return true
	case d.version11:
		return r == 0x203f || r == 0x2040
	}
	return r < 0xf900 && (unicode.IsMark(r) || unicode.IsDigit(r))
}
