package placeholder

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/source"
)

var (
	// A properties file may escape the colon, and ${env:A:-b} names its source first.
	springHead = lazy.MustCompile(`^\$\{(?:(?:env|sys)\\?:)?((?:[\w.\[\]-]|\$\{[^{}]*\})+)\\?:`)
	shellHead  = lazy.MustCompile(`^\$\{([A-Z][A-Z0-9_]*)[-=]`)
)

// DefaultsAround returns the keys of the placeholders in whose default a span
// is written, the innermost first. With shell set, ${A-b} has a default too.
func DefaultsAround(at source.Span, shell bool) []string {
	// A default that starts further back would be no URL or setting.
	const reach = 16 << 10
	const plainBrace = -1
	var open []int // where each open placeholder starts
	var keys []string
	text := at.File.Text[:min(len(at.File.Text), at.End+MaxBytes)]
	for i := max(0, at.Start-reach); i < len(text); i++ {
		if len(open) == 0 {
			next := strings.Index(text[min(i, at.Start):at.Start], "${")
			if next < 0 {
				break
			}
			i += next
		}
		switch {
		case strings.HasPrefix(text[i:], "${"):
			open = append(open, i)
			i++
		case text[i] == '{':
			open = append(open, plainBrace)
		case text[i] == '}':
			if start := open[len(open)-1]; start != plainBrace && start < at.Start && at.End <= i {
				if key, length := head(text[start:], shell); key != "" && start+length <= at.Start {
					keys = append(keys, key)
				}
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
