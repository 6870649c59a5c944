package words

import (
	"cmp"
	"strings"
)

// YAMLTrap names what an editor or an input method may have left in the line
// that a YAML parser refuses, or in the one before, where the fault often begins.
// It is a clause to follow the parser's own words, or empty.
func YAMLTrap(line, before string) string {
	return cmp.Or(trapIn(line, "the line"), trapIn(before, "the line before"))
}

func trapIn(line, where string) string {
	line, _, _ = strings.Cut(line, " #")
	key, _, _ := strings.Cut(line, ": ")
	switch {
	case strings.HasPrefix(strings.TrimSpace(line), "#"):
	case strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
		return "; a tab indents " + where + ", and YAML takes only spaces"
	case strings.Contains(key, "\u00a0"):
		return "; a no-break space (U+00A0) stands for a space in " + where
	case strings.Contains(key, "\u3000"):
		return "; a full-width space (U+3000) stands for a space in " + where
	case strings.Contains(key, "\uff1a"):
		return "; a full-width colon (U+FF1A) stands for a colon in " + where
	}
	return ""
}
