package parse

import (
	"path"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/unread"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

// unreadState is what all profiles share of the search for unread places.
type unreadState struct {
	// namesActiveMQ holds the modules with a file that names it.
	namesActiveMQ                  map[*model.Module]bool
	mentions, unparsed, configured func(*model.Module, string) bool
	inEnvironments, anywhere       func(word string) bool
}

func (r *resolver) newUnreadState() unreadState {
	return unreadState{
		mentions: memo(r.mayMention), unparsed: memo(r.unreadMentions), configured: memo(r.configurationMentions),
		inEnvironments: lazy.Each(func(word string) bool { return mentionedIn(r.tree.Files, word, scan.Environment, scan.YAML) }),
		anywhere:       lazy.Each(r.mentionedAnywhere),
	}
}

// findSigns notes the set-up in a file that its reader left aside.
func (c *content) findSigns(f *scan.File) {
	switch {
	case f.Test && !f.Named:
	case f.Err != nil:
		c.signs = unopenedSigns(f)
	case f.Kind != scan.Code:
		c.signs = slices.DeleteFunc(unread.InText(f), func(sign unread.Sign) bool {
			return slices.ContainsFunc(c.inner, func(x innerXML) bool { return x.Holds(sign.At) })
		})
		for _, propertySource := range c.propertySources {
			c.signs = append(c.signs, unread.InPropertySource(propertySource)...)
		}
		c.signs = slices.Concat(c.signs, c.includeSigns(), c.malformedSigns(f))
		c.routes = unread.CamelRoutes(f)
	}
}

// allowForUnread names the places that were not followed, and keeps rules from
// claiming a default that one of them may have changed.
func (r *resolver) allowForUnread(w *resolution) {
	catchUp(r, w.files, (*sourceCode).signs)
	r.allowForPolicies(w)
	for _, p := range r.places(w) {
		p.doubt(w)
		w.Unread, w.places = append(w.Unread, p.describe()), append(w.places, p)
	}
}

// place is the signs of one file that agree in what they are.
type place struct {
	resolver   *resolver
	resolution *resolution
	file       *scan.File
	signs      []unread.Sign
	reach      unread.Reach
	// objects are those that the place itself defines.
	objects []*model.Object
}

func (r *resolver) places(w *resolution) []*place {
	type key struct {
		file *source.File
		what string
	}
	var places []*place
	byKey := map[key]*place{}
	add := func(sign unread.Sign) *place {
		f := r.tree.ByPath(sign.At.File.Path)
		forActiveMQ := !sign.AnyProvider || r.usesActiveMQ(f.Module) || sign.Reach.Has(unread.Deployed) && deploysBoot(w, f.Module)
		if f.Test && !f.Named || !forActiveMQ {
			return &place{}
		}
		k := key{f.File, sign.What}
		if byKey[k] == nil {
			byKey[k] = &place{resolver: r, resolution: w, file: f}
			places = append(places, byKey[k])
		}
		byKey[k].signs, byKey[k].reach = append(byKey[k].signs, sign), byKey[k].reach|sign.Reach
		return byKey[k]
	}
	for _, sign := range slices.Concat(r.bootImportSigns(w), r.xmlImportSigns(w), r.routeSigns(w), r.siblingSigns(w), w.unseenSigns(), w.missed, w.artemisIncludeSigns()) {
		add(sign)
	}
	for _, f := range w.files {
		for _, sign := range r.signsIn(f) {
			if (sign.What != unread.StrayKeys || !r.sources.Imports(f)) && !w.code.Followed(sign.At) && !w.followed[sign.At] {
				add(sign)
			}
		}
	}
	for _, gap := range w.code.Gaps {
		if f := r.tree.ByPath(gap.At.File.Path); f == nil || f.Kind != scan.Code || gap.Consumer && unread.NamesOtherProvider(gap.At.File.Text) {
			continue
		}
		sign := unread.Sign{At: gap.At, What: partOfCode(r.tree.ByPath(gap.At.File.Path)), Unchecked: gap.Unchecked, AnyProvider: gap.Consumer}
		if gap.TakesURL {
			sign.Reach = unread.LooseURLs
		}
		if gap.AddsOptions {
			sign.Settings = []string{"brokerURL"}
		}
		p := add(sign)
		p.objects = append(p.objects, gap.Object)
	}
	return places
}

// usesActiveMQ reports whether a module, its build or a sibling names Classic or Artemis.
func (r *resolver) usesActiveMQ(module *model.Module) bool {
	if r.unread.namesActiveMQ == nil {
		r.unread.namesActiveMQ = map[*model.Module]bool{}
		for _, f := range r.tree.Files {
			if !f.Test && f.Kind != scan.Build && !r.unread.namesActiveMQ[f.Module] {
				r.unread.namesActiveMQ[f.Module] = unread.NamesActiveMQ(f.Text)
			}
		}
	}
	names := func(m *model.Module) bool {
		return r.unread.namesActiveMQ[m] || slices.ContainsFunc(r.factsOf(m).Dependencies, func(d model.Dependency) bool {
			return !d.Test && unread.NamesActiveMQ(d.Artifact)
		})
	}
	return names(module) || slices.ContainsFunc(r.siblingsOf(module), func(s sibling) bool { return names(s.Module) })
}

// deploysBoot reports whether Boot builds a factory in some module below a folder of deployment files.
func deploysBoot(w *resolution, module *model.Module) bool {
	return slices.ContainsFunc(w.Factories, func(f *model.Factory) bool { return f.OfBoot() && scan.Within(module.Dir, f.Module.Dir) })
}

func (p *place) describe() model.Unread {
	slices.SortStableFunc(p.signs, func(a, b unread.Sign) int { return a.At.Start - b.At.Start })
	u := model.Unread{At: p.signs[0].At, What: p.signs[0].What, Changes: p, Reported: p.file.Asked, TakesURL: p.reach.Has(unread.LooseURLs)}
	for _, sign := range p.signs {
		const mostParts = 20
		if sign.Unchecked != "" && !slices.Contains(u.Unchecked, sign.Unchecked) {
			u.Unchecked = append(u.Unchecked, sign.Unchecked)
		}
		if sign.At != u.At && len(u.More) < mostParts {
			u.More = append(u.More, sign.At)
		}
	}
	return u
}

// reportInfluence has a place reported, though its file was not asked for, if
// it may change something in one that was.
func (r *resolver) reportInfluence(w *model.Model, concerns func(*source.File) bool) {
	concerned := func(o *model.Object) bool { return o.At.Valid() && concerns(o.At.File) }
	factories := slices.DeleteFunc(slices.Clone(w.Factories), func(f *model.Factory) bool { return !concerned(f.Object) })
	consumers := slices.DeleteFunc(slices.Clone(w.Consumers), func(c *model.Consumer) bool { return !concerned(c.Object) })
	brokers := slices.DeleteFunc(slices.Clone(w.Brokers), func(b *model.Broker) bool { return !concerned(b.Object) })
	for i := range w.Unread {
		u := &w.Unread[i]
		if u.Reported || r.Excludes(u.At.File) {
			continue
		}
		if f := slices.IndexFunc(factories, u.Changes.Factory); f >= 0 {
			u.Affects = factories[f].At
		} else if c := slices.IndexFunc(consumers, u.Changes.Consumer); c >= 0 {
			u.Affects = consumers[c].At
		} else if b := slices.IndexFunc(brokers, u.Changes.Broker); b >= 0 {
			u.Affects = brokers[b].At
		}
		u.Reported = u.Affects.Valid()
	}
}

// unopenedSigns goes by the name of a file, as its text is not there.
func unopenedSigns(f *scan.File) []unread.Sign {
	sign := unread.Sign{At: f.Span(0, 0), What: "this file", Unchecked: "any messaging that it sets up"}
	name := strings.ToLower(path.Base(f.Path))
	switch {
	case f.Kind == scan.Code:
		sign.Reach, sign.AnySetting, sign.AnyProvider = unread.SharedFactory, true, !f.Named && !hintsAtMessaging(name)
	case strings.HasPrefix(name, "application") && (f.Kind == scan.Properties || f.Kind == scan.YAML):
		sign.Reach, sign.AnySetting, sign.AnyProvider = unread.BootFactory|unread.BootListeners, true, !f.Named
	case !f.Named && !hintsAtMessaging(name):
		return nil
	}
	return []unread.Sign{sign}
}

func hintsAtMessaging(name string) bool {
	return words.Any(name, "mq", "artemis", "jms", "broker", "messaging", "queue")
}

// malformedSigns is for a file that does not parse, and that no rule about syntax speaks of.
func (c *content) malformedSigns(f *scan.File) []unread.Sign {
	if !c.malformed || len(c.problems) > 0 || len(c.signs) > 0 {
		return nil
	}
	for _, word := range []string{"spring.artemis.", "spring.jms.", "quarkus.artemis.", `"org.apache.activemq.`, `"org.springframework.jms.`, "\n  artemis:", "\n  jms:"} {
		if i := strings.Index(f.Text, word); i >= 0 && (word[0] != '\n' || words.Any(f.Text, "spring:")) {
			return []unread.Sign{{
				At: f.Span(i+1, i+len(word)), What: "a file that does not parse", Unchecked: "its messaging settings", AnyProvider: !unread.NamesActiveMQ(word),
			}}
		}
	}
	return nil
}
