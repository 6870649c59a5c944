package spring

import (
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/xmldoc"
)

// maxDepth bounds chains of references, parents and aliases.
const maxDepth = 256

// nesting says how deep the definition being resolved lies.
type nesting struct {
	depth int
	// chain counts the beans of ActiveMQ and JMS in a row that end there.
	chain int
}

// enter reports whether a definition may be resolved. The application's own
// beans may lead on and on, and leaving those unseen loses nothing.
func (c *Context) enter(e *xmldoc.Element, class string) bool {
	c.depth++
	if !isActiveMQ(e) && !concernsActiveMQ(class) {
		c.chain = 0
		return c.depth <= maxDepth
	}
	if c.chain++; c.chain > maxDepth {
		c.tooLong(e, "references")
	}
	return c.chain <= maxDepth
}

// tooLong gives up on the rest of e's document.
func (c *Context) tooLong(e *xmldoc.Element, links string) {
	if d := c.documentOf(e); !c.refused[d] {
		c.refused[d] = true
		c.environment.Failures = append(c.environment.Failures,
			source.PastLimit(e.NameAt, "a chain of %s is longer than the limit of %d", links, maxDepth))
	}
}

// loops reports whether a chain comes back on itself within maxDepth steps.
// That is no fault: a bean may have the name of its parent in another context.
func loops[T comparable](link T, next func(T) T) bool {
	seen := map[T]bool{}
	for ; len(seen) <= maxDepth; link = next(link) {
		if seen[link] {
			return true
		}
		seen[link] = true
	}
	return false
}
