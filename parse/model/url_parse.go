package model

import (
	"fmt"
	"strings"

	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/source"
)

const (
	// maxURLDepth bounds lists inside lists. Real URLs nest two deep.
	maxURLDepth  = 16
	maxURLLength = 64 << 10
	// maxURLOptions bounds one query.
	maxURLOptions = 1000
)

var schemePattern = lazy.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*:`)

// ParseURL reads a URL. It never fails: a faulty URL is read as far as it makes
// sense, so that rules can say what is wrong with it.
func ParseURL(text source.Text, role Role) *URL {
	var limit string
	if text.Len() > maxURLLength {
		limit = fmt.Sprintf("the URL is longer than the limit of %d KiB", maxURLLength>>10)
	} else {
		u := parseConcealed(text, role)
		if limit = u.limitOfShape(0); limit == "" {
			return u
		}
	}
	var unknown source.Builder
	unknown.Unknown(text)
	return &URL{Text: unknown.Text(), Role: role, open: true, queryStart: text.Len(), end: text.Len(), limit: limit}
}

// PastLimit names the limit that the URL passes, if any. All of it is then unknown.
func (u *URL) PastLimit() string { return u.limit }

func (u *URL) limitOfShape(depth int) string {
	switch {
	case depth > maxURLDepth:
		return fmt.Sprintf("URLs are nested deeper than the limit of %d", maxURLDepth)
	case len(u.Options) > maxURLOptions:
		return fmt.Sprintf("the URL has more options than the limit of %d", maxURLOptions)
	}
	for _, member := range u.Members {
		if limit := member.limitOfShape(depth + 1); limit != "" {
			return limit
		}
	}
	return ""
}

func parseURL(text source.Text, role Role, parent *URL, depth int) *URL {
	u := &URL{Text: text, Role: role, Parent: parent}
	masked := text.Masked()
	if parent == nil {
		masked = withoutFragment(masked)
	}
	masked = strings.TrimRight(masked, " \t\r\n")
	u.queryStart, u.end = len(masked), len(masked)
	start := len(masked) - len(strings.TrimLeft(masked, " \t\r\n"))
	scheme := schemePattern.FindString(masked[start:])
	if scheme == "" || depth > maxURLDepth {
		u.open = !text.Known() || depth > maxURLDepth
		return u
	}
	u.Scheme = strings.TrimSuffix(scheme, ":")
	start += len(scheme)
	if u.slashes = strings.HasPrefix(masked[start:], "//"); u.slashes {
		start += 2
	}
	u.listStart = start
	rest := strings.TrimLeft(masked[start:], " \t\r\n")
	// Nothing counts the parentheses in the path or query of a single address.
	address, _, _ := strings.Cut(rest, "?")
	counted := u.IsList() || u.Scheme == "vm" || strings.ContainsAny(address, "()") && !strings.Contains(address, "/") || strings.HasPrefix(rest, "(")
	u.unbalanced = counted && strings.Count(masked, "(") != strings.Count(masked, ")")
	switch {
	case u.unbalanced:
	case strings.HasPrefix(rest, "("):
		u.parseParenthesised(masked, len(masked)-len(rest), depth)
	case u.Scheme == "vm" && strings.HasPrefix(rest, "broker:"):
		u.open = true // without parentheses the query is the broker's, not the transport's
	case u.IsList():
		u.parseMembers(masked, start, len(masked), depth)
		u.open = len(u.Members) > 0 && u.Members[len(u.Members)-1].open
	default:
		u.parseAddress(masked, start)
	}
	u.markGarbled()
	return u
}

// withoutFragment cuts off what java.net.URI keeps from ActiveMQ. "#{x}" and
// "#X#" cannot be a fragment, and are for something else to fill in.
func withoutFragment(masked string) string {
	if before, fragment, _ := strings.Cut(masked, "#"); !strings.ContainsAny(fragment, "#{"+string(source.Hole)) {
		return before
	}
	return masked
}

func (u *URL) parseParenthesised(masked string, open, depth int) {
	u.parens = true
	closing := open
	for nesting := 0; ; closing++ {
		if closing == len(masked) {
			u.unbalanced = true
			return
		}
		if masked[closing] == '(' {
			nesting++
		} else if masked[closing] == ')' {
			if nesting--; nesting == 0 {
				break
			}
		}
	}
	// vm:(broker:(…)) and custom schemes hold something other than members.
	if u.IsList() {
		u.parseMembers(masked, open+1, closing, depth)
	}
	after := closing + 1
	if strings.HasPrefix(masked[after:], "/") {
		after++
	}
	u.queryStart = after
	u.parseQuery(masked)
}

func (u *URL) parseMembers(masked string, start, end, depth int) {
	nesting := 0
	for i := start; i <= end; i++ {
		switch {
		case i == end || masked[i] == ',' && nesting == 0:
			if member := u.Text.Slice(start, i).TrimSpace(); member.Len() > 0 {
				u.Members = append(u.Members, parseURL(member, u.Role, u, depth+1))
			}
			start = i + 1
		case masked[i] == '(':
			nesting++
		case masked[i] == ')':
			nesting--
		}
	}
}

func (u *URL) parseAddress(masked string, start int) {
	if mark := strings.IndexByte(masked[start:], '?'); mark >= 0 {
		u.queryStart = start + mark
	}
	authority := masked[start:u.queryStart]
	if path := strings.IndexByte(authority, '/'); path >= 0 {
		authority = authority[:path]
	}
	if user := strings.LastIndexByte(authority, '@'); user >= 0 {
		start, authority = start+user+1, authority[user+1:]
	}
	u.Host = u.Text.Slice(start, start+len(authority))
	if colon := strings.LastIndexByte(authority, ':'); colon > strings.LastIndexByte(authority, ']') {
		u.Host, u.Port = u.Host.Slice(0, colon), u.Host.From(colon+1)
	}
	// "tcp://a:61616${options}": an unknown part after a whole port is no port.
	port := u.Port.Masked()
	if digits := strings.TrimRight(port, string(source.Hole)); digits != "" && digits != port {
		u.Port, u.open = u.Port.Slice(0, len(digits)), true
	}
	u.parseQuery(masked)
}

func (u *URL) parseQuery(masked string) {
	query := masked[u.queryStart:]
	firstMark, lastMark := strings.IndexByte(query, '?'), strings.LastIndexByte(query, '?')
	for at := 0; at < len(query); {
		start := at
		if query[at] == '?' || query[at] == '&' {
			start++
		}
		end := len(query)
		if next := strings.IndexAny(query[start:], "?&"); next >= 0 {
			end = start + next
		}
		// Between two separators there is an option without a name.
		if end > start || start > lastMark && lastMark >= 0 && strings.Trim(query[start:], "&") != "" {
			o := u.readOption(u.queryStart+at, u.queryStart+start, masked[u.queryStart+start:u.queryStart+end])
			switch {
			case firstMark < 0 || start <= firstMark:
				o.Lost = NoMark
			case start <= lastMark:
				o.Lost = BeforeLastMark
			}
			if o.Key.Known() {
				u.Options = append(u.Options, o)
			} else {
				u.open = true
			}
		}
		at = end
	}
	u.reviveEarlierQuery(strings.Count(query, "?"))
	u.markRepeats()
}

func (u *URL) readOption(separator, start int, masked string) Option {
	o := Option{Whole: u.Text.Slice(start, start+len(masked)), Separator: u.Text.Slice(separator, start), start: start}
	key, _, hasValue := strings.Cut(masked, "=")
	o.Key, o.Bare = o.Whole.Slice(0, len(key)), !hasValue
	o.twice = u.decodesTwice()
	o.Name = o.decode(strings.TrimSpace(o.Key.String()))
	o.Value = Written(o.Key.Span(), o.Whole.From(min(len(key)+1, len(masked))).TrimSpace())
	o.Value.inURL = true
	return o
}

// reviveEarlierQuery covers tcp://a?x=1?jms.y=2, which works: the factory cuts
// off the last query with its "jms." options, and the first is then the last.
func (u *URL) reviveEarlierQuery(marks int) {
	if marks != 2 || u.Role != ClientURL || u.Parent != nil || u.parens {
		return
	}
	for _, o := range u.Options {
		if strings.HasPrefix(o.Name, "jms.") != (o.Lost == NotLost) {
			return
		}
	}
	if len(u.FactoryOptions()) > 0 {
		for i := range u.Options {
			u.Options[i].Lost = NotLost
		}
	}
}

func (u *URL) markRepeats() {
	later := map[string]bool{}
	for i := len(u.Options) - 1; i >= 0; i-- {
		if o := &u.Options[i]; o.Lost == NotLost {
			if later[o.Name] {
				o.Lost = Repeated
			}
			later[o.Name] = true
		}
	}
}
