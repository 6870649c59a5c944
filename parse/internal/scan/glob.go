package scan

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// glob is a pattern with what any match must start and end with, which turns
// nearly every name away at once.
type glob struct{ pattern, prefix, suffix string }

func newGlob(pattern string) glob {
	const special = `*?[]{}\`
	g := glob{pattern, pattern, pattern}
	if first := strings.IndexAny(pattern, special); first >= 0 {
		// "a/**" also matches "a", and "**/a" matches it too.
		g.prefix = strings.TrimSuffix(pattern[:first], "/")
		g.suffix = strings.Trim(pattern[strings.LastIndexAny(pattern, special)+1:], "/")
		if strings.HasSuffix(pattern, "/") {
			g.suffix = ""
		}
	}
	return g
}

func (g glob) matches(name string) bool {
	return strings.HasSuffix(name, g.suffix) && strings.HasPrefix(name, g.prefix) && doublestar.MatchUnvalidated(g.pattern, name)
}
