package clients

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/fix/migrate"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

var placeholderKey = lazy.MustCompile(`^\$\{([\w.-]+)(:?)`)

// followPlaceholders deals with the other definitions of the keys that a client's URL comes through.
func (v *converter) followPlaceholders(c *client) {
	u := c.factory.URL
	if u == nil || c.obstacle != "" {
		return
	}
	isKey := func(site source.Span) bool { return placeholderKey.MatchString(site.Text()) }
	if at := u.Span(); at.Valid() && v.XML(at.File) != nil && !c.factory.Element.Contains(at) && !slices.ContainsFunc(u.Text.Sites(), isKey) {
		c.block("its URL is another bean, which others may use")
	}
	for _, site := range u.Text.Sites() {
		match := placeholderKey.FindStringSubmatch(site.Text())
		if match == nil {
			continue
		}
		v.convertAlternatives(c, func(k model.Key) bool { return k.Name == match[1] })
		if match[2] == "" {
			continue
		}
		c.note(site, "${"+match[1]+"}", migrate.Manual, "wherever a deployment sets it, it needs a Core URL too")
		if fallback := site.Text()[len(match[0]):]; !site.Contains(u.Span()) && !plainAddress.MatchString(fallback) {
			c.block("the default of ${" + match[1] + "} at " + site.Place() + " is a Classic URL too")
		}
	}
}

// plainAddress is a default that both clients read alike.
var plainAddress = lazy.MustCompile(`^(?:tcp://[\w.:-]+)?\}$`)

// convertAlternatives converts the definitions of a URL that no profile puts in
// force, such as the file of another environment.
func (v *converter) convertAlternatives(c *client, defines func(model.Key) bool) {
	for _, f := range v.FilesOf(c.factory.Module) {
		for _, k := range v.Entries(f) {
			if at := k.Value.Span(); defines(k) && k.Value.Text.Len() > 0 && !filledByBuild(k) && len(v.feeds.from(at)) == 0 {
				c.alternatives = append(c.alternatives, at)
				before := c.obstacle
				if c.convertURL(model.ParseURL(k.Value.Text, model.ClientURL), nil); c.obstacle != before {
					c.obstacle = "as defined at " + at.Place() + ", " + c.obstacle
				}
			}
		}
	}
}

// filledByBuild reports whether Maven's filtering copies a key's value from its namesake.
func filledByBuild(k model.Key) bool {
	value := strings.TrimSpace(k.Value.String())
	return value == "${"+k.Name+"}" || value == "@"+k.Name+"@"
}

// feed is a place that holds some of a known factory's URL, or a placeholder in it.
type feed struct {
	at      source.Span
	factory *model.Factory
}

type feeds map[*source.File][]feed

func feedsIn(project *model.Project) feeds {
	all := feeds{}
	for _, m := range project.Models {
		for _, f := range m.Factories {
			if f.URL == nil || f.IsLoose() {
				continue
			}
			for _, at := range slices.Concat(f.URL.Text.Origins(), f.URL.Text.Sites(), []source.Span{f.URL.Span()}) {
				all[at.File] = append(all[at.File], feed{at, f})
			}
		}
	}
	return all
}

// from returns the factories that a place feeds.
func (all feeds) from(at source.Span) map[*model.Factory]bool {
	fed := map[*model.Factory]bool{}
	for _, f := range all[at.File] {
		if at.Contains(f.at) || f.at.Contains(at) {
			fed[f.factory] = true
		}
	}
	return fed
}
