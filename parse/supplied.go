package parse

import (
	"path"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/internal/unread"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

// What a deployment supplies to its module is read there, and not again as a part of its own file.

// spanIndex finds the items whose places touch a span.
type spanIndex[Item comparable] struct {
	byLine map[fileLine][]placed[Item]
}

type fileLine struct {
	path string
	line int
}

type placed[Item any] struct {
	item Item
	at   source.Span
}

func linesOf(at source.Span) (lines []fileLine) {
	if !at.Valid() {
		return nil
	}
	for n, last := at.Line(), at.File.Position(at.End).Line; n <= last; n++ {
		lines = append(lines, fileLine{at.File.Path, n})
	}
	return lines
}

func (index *spanIndex[Item]) add(item Item, places ...source.Span) {
	if index.byLine == nil {
		index.byLine = map[fileLine][]placed[Item]{}
	}
	for _, at := range places {
		for _, line := range linesOf(at) {
			index.byLine[line] = append(index.byLine[line], placed[Item]{item, at})
		}
	}
}

// at returns each item once.
func (index *spanIndex[Item]) at(at source.Span) (items []Item) {
	if len(index.byLine) == 0 {
		return nil
	}
	for _, line := range linesOf(at) {
		for _, p := range index.byLine[line] {
			if p.at.Start <= at.End && at.Start <= p.at.End && !slices.Contains(items, p.item) {
				items = append(items, p.item)
			}
		}
	}
	return items
}

func placesOf(entries []settings.Entry) (places []source.Span) {
	for _, e := range entries {
		places = slices.Concat(append(places, e.KeyAt), e.Value.Origins(), e.Value.Sites())
	}
	return places
}

// inForce returns what a deployment sets, without the documents for profiles that it does not name.
func (d *deployment) inForce() []settings.Entry {
	entries := slices.Concat(d.Arguments, d.SystemProperties, d.Variables)
	for _, propertySource := range d.Files {
		if propertySource.HoldsUnder(d.described.Profiles) {
			entries = append(entries, propertySource.Entries...)
		}
	}
	return entries
}

// noteSupplied files what a deployment sets under whether Boot binds it.
func (r *resolver) noteSupplied(d *deployment) {
	r.supplied.add(r.isBoot(d.described.Module) || len(d.Files) > 0, append(placesOf(d.inForce()), placesOf(d.Shadowed)...)...)
}

func (r *resolver) isSupplied(at source.Span) bool { return len(r.supplied.at(at)) > 0 }

// isMounted is true of a document that Boot loads only where a deployment mounts it.
func (r *resolver) isMounted(s *settings.PropertySource) bool {
	return s.Boot && len(s.Entries) > 0 && r.isSupplied(s.Entries[0].KeyAt) && !inSources(s.File)
}

// signsIn returns those of a file that are not read as a part of a deployment either.
func (r *resolver) signsIn(f *scan.File) []unread.Sign {
	c := r.contentOf(f)
	if c.code != nil {
		return c.code.signs()
	}
	if len(c.signs) == 0 || f.Kind == scan.Code || f.Kind == scan.XML {
		return c.signs
	}
	isBound := func(key string, at source.Span) bool {
		return !namesOtherFramework(key) && slices.Contains(r.supplied.at(at), true)
	}
	return list.Filter(c.signs, func(sign unread.Sign) bool {
		if entries, embeds := c.container.embedded[sign.At]; embeds {
			return slices.ContainsFunc(entries, func(e settings.Entry) bool {
				return namesOtherFramework(e.Key) || isMessagingName(e.Key) && !isBound(e.Key, e.KeyAt) && !unread.IsURLOrLogin(e.Key)
			})
		}
		if e, found := entryAt(c.propertySources, sign.At); found && e.KeyAt == sign.At && strings.HasPrefix(e.Value.TrimSpace().String(), "{") {
			return !isBound(e.Value.String(), e.Value.Span()) // SPRING_APPLICATION_JSON
		}
		return !isMessagingName(strings.TrimSuffix(sign.At.Text(), "=")) || !isBound(sign.At.Text(), sign.At)
	})
}

// namesOtherFramework is true of the messaging keys that no reader binds.
func namesOtherFramework(text string) bool {
	text = strings.ToLower(text)
	return words.Any(text, "artemis.pool", "artemis_pool") || words.Any(text, "camel.component", "quarkus.", "micronaut.") && words.Any(text, "activemq", "artemis", "jms")
}

// embeddedName returns the name under which a ConfigMap holds an application file, or "".
func embeddedName(e settings.Entry) string {
	name := strings.Trim(e.KeyAt.Text(), `"'`)
	if kind := scan.KindOf(name); kind != scan.YAML && kind != scan.Properties || !strings.HasSuffix(e.Key, "."+name) || name != path.Base(name) {
		return ""
	}
	return name
}
