package clients

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// partner is a client whose URL is made with a key that another client rewrites.
type partner struct {
	*client
	key string
}

func (c *client) partnerThatStays() string {
	for _, p := range c.partners {
		switch {
		case p.obstacle == "":
		case p.factory.ID == c.factory.ID:
			return p.obstacle
		default:
			return "it shares " + p.key + " with the client at " + p.factory.At.Place() + ", which stays on OpenWire"
		}
	}
	return ""
}

// findReaders holds back each client that would rewrite a key while anything but a converted client may read it.
func (v *converter) findReaders() {
	searched := map[string][]parse.Mention{}
	for _, c := range v.clients {
		keys := v.rewrittenKeys(c)
		for i := 0; i < len(keys) && c.obstacle == ""; i++ {
			k, file := keys[i], keys[i].Value.Key.File
			if _, done := searched[k.Name]; !done {
				searched[k.Name] = v.Mentions(waysToRead(k.Name), hintsAt(k.Name)...)
			}
			for _, m := range searched[k.Name] {
				if !v.MayRead(m, file) && !v.MayRead(m, c.factory.At.File) {
					continue
				}
				holder, inKey := v.keyHolding(m.At)
				if inKey && !slices.ContainsFunc(keys, func(known model.Key) bool { return known.Value.Key == holder.Value.Key }) {
					keys = append(keys, holder) // it passes the value on to readers of its own
				}
				if !inKey || !filledByBuild(holder) {
					v.addReader(c, k.Name, m.At)
				}
			}
			if at, found := v.unreadClient(file); found {
				c.block("the client at " + at.Place() + " has a URL that was not followed, and may read " + k.Name + " too")
			}
		}
	}
}

// rewrittenKeys returns those that the client is made from, and whose name or value it changes.
func (v *converter) rewrittenKeys(c *client) (keys []model.Key) {
	var files []*source.File
	for _, e := range c.change.Edits() {
		if !slices.Contains(files, e.At.File) {
			files = append(files, e.At.File)
		}
	}
	changes := func(at source.Span) bool {
		return slices.ContainsFunc(c.change.Edits(), func(e source.Edit) bool { return at.Contains(e.At) })
	}
	for _, f := range files {
		keys = append(keys, list.Filter(v.Entries(f), func(k model.Key) bool {
			value := k.Value.Span()
			return changes(value) && (within(c.places, value) || slices.ContainsFunc(c.places, value.Contains)) ||
				k.IsUnder(bootPrefix) && slices.Contains(c.places, k.Value.Key)
		})...)
	}
	if u := c.factory.URL; u != nil && slices.ContainsFunc(u.Text.Origins(), changes) {
		// XML may define a key too, among a configurer's own properties.
		for _, site := range u.Text.Sites() {
			match := placeholderKey.FindStringSubmatch(site.Text())
			if match != nil && !site.Contains(u.Span()) && !slices.ContainsFunc(keys, func(k model.Key) bool { return k.Name == match[1] }) {
				keys = append(keys, model.Key{Name: match[1], Value: model.Value{Key: u.Span()}})
			}
		}
	}
	return keys
}

// waysToRead matches a placeholder for a key or its name in quotes, in any spelling that Spring Boot
// binds. It also matches a prefix of the key that is bound to a class, or that a name is added to.
func waysToRead(key string) *regexp.Regexp {
	parts := list.Map(strings.Split(key, "."), func(part string) string {
		letters := strings.Split(strings.NewReplacer("-", "", "_", "").Replace(part), "")
		return strings.Join(list.Map(letters, regexp.QuoteMeta), "[-_]?")
	})
	name := strings.Join(parts, "[._]")
	ways := []string{`(?:\$\{|\{\{)` + name + `[:}]`, `["']` + name + `["']`, `#\{\w+\.` + name + `\}`}
	for i := 1; i < len(parts); i++ {
		prefix := strings.Join(parts[:i], `\.`)
		ways = append(ways, `"`+prefix+`(?:\.(?:"|%s|\$)|"\s*\+\s*"\.)`, `@Config(?:urationProperties|Properties|Mapping)\([^)]*"`+prefix+`"`)
	}
	return regexp.MustCompile("(?i)" + strings.Join(ways, "|"))
}

// hintsAt returns words, one of which is in any file that reads a key.
func hintsAt(key string) []string {
	first := strings.TrimPrefix(key, "spring.")
	if end := strings.IndexFunc(first, func(r rune) bool { return !unicode.IsLower(r) }); end >= 0 {
		first = first[:end]
	}
	return []string{first, strings.ToUpper(first)}
}

func (v *converter) keyHolding(at source.Span) (model.Key, bool) {
	for _, k := range v.Entries(at.File) {
		if k.Value.Span().Contains(at) {
			return k, true
		}
	}
	return model.Key{}, false
}

// addReader ties a client to those that read one of its keys at a place, or holds it back if no known one does.
func (v *converter) addReader(c *client, key string, at source.Span) {
	if strings.HasSuffix(at.File.Text[:at.Start], " key=") || slices.ContainsFunc(v.Entries(at.File), func(k model.Key) bool { return at.Contains(k.Value.Key) || k.Value.Key.Contains(at) }) {
		return // it defines the key, in quotes
	}
	fed := v.feeds.from(at)
	readers := list.Filter(v.clients, func(other *client) bool { return fed[other.factory] })
	for _, other := range readers {
		c.partners = append(c.partners, partner{other, key})
	}
	if len(readers) == 0 {
		c.block(at.Place() + " reads " + key + " too, and may need it as a Classic URL")
	}
}

// unreadClient finds a client that takes its URL in a way that was not followed, and that can get at a file.
func (v *converter) unreadClient(properties *source.File) (source.Span, bool) {
	for _, m := range v.Project.Models {
		for _, u := range m.Unread {
			if u.TakesURL && v.MayRead(v.MentionAt(u.At), properties) {
				return u.At, true
			}
		}
	}
	return source.Span{}, false
}
