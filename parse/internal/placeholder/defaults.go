package placeholder

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/internal/lazy"
	"github.com/mqlint/mqlint/internal/source"
)

var (
	// A properties file may escape the colon, and ${env:A:-b} names its source first.
	springHead = lazy.MustCompile(`^\$\{(?:(?:env|sys)\\?:)?((?:[\w.\[\]-]|\$\{[^{}]*\})+)\\?:`)
	shellHead  = lazy.MustCompile(`^\$\{([A-Z][A-Z0-9_]*)[-=]`)
)

// DefaultsAround returns the keys of the placeholders in whose default a span
// is written, the innermost first. With shell set, ${A-b} has a default too.
func DefaultsAround(at source.Span, shell bool) []string {
	type brace struct {
		// key is empty for all but a placeholder with a default.
		key string
		// from is where the default starts.
		from int
	}
	var open []brace
	var keys []string
	text := at.File.Text[:min(len(at.File.Text), at.End+MaxBytes)]
	for i := max(0, at.Start-MaxBytes); i < len(text) && (i < at.Start || len(open) > 0); i++ {
		switch {
		case strings.HasPrefix(text[i:], "${"):
			key, length := head(text[i:], shell)
			open = append(open, brace{key, i + length})
			i++
		case len(open) == 0:
		case text[i] == '{':
			open = append(open, brace{})
		case text[i] == '}':
			if closed := open[len(open)-1]; closed.key != "" && closed.from <= at.Start && at.End <= i {
				keys = append(keys, closed.key)
			}
			open = open[:len(open)-1]
		case text[i] == '\n' && !continues(text[:i]):
			open = open[:0]
		}
	}
	return keys
}

// head returns the key of the placeholder that starts a text, and the offset of
// its default. The key is empty when there is no default.
func head(text string, shell bool) (key string, length int) {
	const longestHead = 512
	text = text[:min(len(text), longestHead)]
	match := springHead.FindStringSubmatch(text)
	if bare := shellHead.FindStringSubmatch(text); shell && bare != nil {
		match = bare
	}
	if match == nil || match[1] == "env" || match[1] == "sys" {
		return "", 0
	}
	return match[1], len(match[0])
}

// continues reports whether a placeholder that is open at the end of a text goes
// on in the next line. One that a comment leaves open does not.
func continues(before string) bool {
	line := strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:])
	comment := slices.ContainsFunc([]string{"#", "//", "/*", "*", "<!--"}, func(mark string) bool { return strings.HasPrefix(line, mark) })
	return line != "" && !comment
}
