package model

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/lazy"
)

// ActiveMQ decodes and rewrites a URL on its way to a transport, and that garbles
// some. Their options count as not all in sight, so that nothing rests on them.

var (
	encodedSeparator = lazy.MustCompile(`(?i)%26|%3F|[?&][^=&]*%3D`)
	// needsEncoding finds what URLEncoder changes. \x1a is an unknown part.
	needsEncoding = lazy.MustCompile(`[^\w.*\x1a-]`)
)

func (u *URL) markGarbled() {
	masked := u.Text.Masked()[:u.end]
	if u.Parent == nil && u.Role == ClientURL && u.slashes && strings.Contains(masked, "jms") && u.garbledByFactory(masked) {
		u.open, u.factoryQuery().open = true, true
	}
	// Decoded too early, these cut a value in two, and half a password is not to be shown as a name.
	if query := masked[u.queryStart:]; u.decodesTwice() && strings.Contains(query, "%") && encodedSeparator.MatchString(query) {
		u.open = true
	}
	// FailoverTransport.addExtraQueryOptions takes each member for a single address.
	if u.Scheme == "failover" && slices.ContainsFunc(u.Options, func(o Option) bool { return o.Lost == NotLost && strings.HasPrefix(o.Name, "nested.") }) {
		for _, member := range u.Members {
			text := member.Text.Masked()
			member.open = member.open || member.IsList() || strings.Contains(text, "%") || strings.ContainsAny(text[len(text)-1:], "?&") ||
				strings.Contains(text[member.queryStart:], ")")
		}
	}
}

// decodesTwice is true of a single address, whose query URISupport takes from
// URI.getQuery, which has decoded it already.
func (u *URL) decodesTwice() bool { return !u.parens }

// garbledByFactory is about a URL with "//", in which the factory takes all that
// follows the last "?" for the query, and writes it anew without its own options.
func (u *URL) garbledByFactory(masked string) bool {
	mark := strings.LastIndexByte(masked, '?')
	last, owner := masked[mark+1:], u.factoryQuery()
	if mark < 0 || !strings.Contains(last, "jms") {
		return false
	}
	marks := strings.Count(owner.Text.Masked()[owner.queryStart:owner.end], "?")
	switch {
	case !u.IsList():
		// It cuts off no query that holds a ")".
		return marks > 2 || marks == 2 && strings.Contains(masked, "%") || strings.Contains(last, ")")
	case strings.Contains(masked, "%") || marks > 1:
		return true
	case !u.parens:
		return owner.IsList() || strings.ContainsAny(last, ",)")
	case marks == 0:
		return strings.Contains(masked[u.queryStart:], "jms") || slices.ContainsFunc(u.Members, (*URL).IsList)
	}
	// What stays is encoded twice, and decoded once.
	return slices.ContainsFunc(u.Options, func(o Option) bool {
		return !strings.HasPrefix(o.Name, "jms.") && needsEncoding.MatchString(o.Key.Masked()+o.Value.Text.Masked()) || strings.Contains(o.Value.Text.Masked(), ")")
	})
}
