package rules

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// unnamedWord is a word of an address that no match spells out.
const unnamedWord = "\x00"

// artemisMatches resolves address or security settings as HierarchicalObjectRepository does.
type artemisMatches struct {
	model.ArtemisWildcards
	// entries are in force, the most specific first.
	entries []artemisMatch
}

type artemisMatch struct {
	*model.Object
	match   string
	pattern *regexp.Regexp
}

// addressMatches returns false unless all address settings are known.
func addressMatches(b *model.ArtemisBroker) (artemisMatches, bool) {
	return newArtemisMatches(b.Wildcards, b.AddressSettings.Members, b.AddressSettings.Open)
}

// securityMatches lets the last of two equal matches win.
func securityMatches(b *model.ArtemisBroker) (artemisMatches, bool) {
	members := slices.Clone(b.SecuritySettings.Members)
	slices.Reverse(members)
	return newArtemisMatches(b.Wildcards, members, b.SecuritySettings.Open)
}

func newArtemisMatches(w model.ArtemisWildcards, members []*model.Object, open bool) (artemisMatches, bool) {
	m, seen := artemisMatches{ArtemisWildcards: w}, map[string]bool{}
	if open || w.Delimiter == "" {
		return m, false
	}
	for _, o := range members {
		match := o.Get("match")
		if !match.IsSet() || o.Open {
			return m, false
		}
		if !seen[match.String()] {
			seen[match.String()] = true
			m.entries = append(m.entries, artemisMatch{o, match.String(), m.compile(match.String())})
		}
	}
	slices.SortStableFunc(m.entries, func(a, b artemisMatch) int { return slices.Compare(m.breadth(a.match), m.breadth(b.match)) })
	return m, true
}

// compile follows Match, in which the single-word sign also stands for part of a word.
func (m artemisMatches) compile(match string) *regexp.Regexp {
	if match == m.AnyWords {
		return regexp.MustCompile("")
	}
	var pattern strings.Builder
	delimiter := regexp.QuoteMeta(strings.ToValidUTF8(m.Delimiter, "."))
	for _, r := range strings.ReplaceAll(match, m.Delimiter+m.AnyWords, m.AnyWords) {
		switch sign := string(r); sign {
		case m.SingleWord:
			pattern.WriteString("[^" + delimiter + "]+")
		case m.AnyWords:
			pattern.WriteString("(?:" + delimiter + ".+)?")
		default:
			pattern.WriteString(regexp.QuoteMeta(sign))
		}
	}
	return regexp.MustCompile("^" + pattern.String() + "$")
}

// breadth orders matches like MatchComparator.
func (m artemisMatches) breadth(match string) []int {
	if strings.Contains(match, m.AnyWords) {
		return []int{2, -len(match)}
	}
	if !strings.Contains(match, m.SingleWord) {
		return []int{0}
	}
	key := []int{1}
	for word := range strings.SplitSeq(match, m.Delimiter) {
		key = append(key, strings.Count(word, m.SingleWord))
	}
	return key
}

// sample returns an address that a match covers, and as few others as can be.
func (m artemisMatches) sample(match string) string {
	return strings.NewReplacer(m.AnyWords, unnamedWord, m.SingleWord, unnamedWord).Replace(match)
}

// covering returns the entries that apply to an address, the most specific first.
func (m artemisMatches) covering(address string) artemisLayers {
	return slices.DeleteFunc(slices.Clone(m.entries), func(e artemisMatch) bool { return !e.pattern.MatchString(address) })
}

// artemisLayers are the address settings that merge for one address.
type artemisLayers []artemisMatch

func (l artemisLayers) get(name string) model.Value {
	for _, e := range l {
		if v := e.Get(name); !v.IsDefault() {
			return v
		}
	}
	return model.Value{}
}

// wherever calls report for each written value of a setting that has a fault
// on all the matches that use it. One that only serves narrower matches is sound.
func (m artemisMatches) wherever(name string, faulty func(artemisLayers) bool, report func(model.Value, artemisLayers)) {
	sound, first := map[source.Span]bool{}, map[source.Span]artemisLayers{}
	for _, e := range slices.Backward(m.entries) {
		layers := m.covering(m.sample(e.match))
		if v := layers.get(name); v.IsSet() {
			if sound[v.Key] = sound[v.Key] || !faulty(layers); first[v.Key] == nil {
				first[v.Key] = layers
			}
		}
	}
	for _, e := range m.entries {
		if v := e.Get(name); first[v.Key] != nil && !sound[v.Key] {
			report(v, first[v.Key])
		}
	}
}

// writes reports whether any entry has a setting.
func (m artemisMatches) writes(name string) bool {
	return !artemisLayers(m.entries).get(name).IsDefault()
}

// catchAll returns the entry for all addresses, or nil.
func (m artemisMatches) catchAll() *model.Object {
	if i := slices.IndexFunc(m.entries, func(e artemisMatch) bool { return e.match == m.AnyWords }); i >= 0 {
		return m.entries[i].Object
	}
	return nil
}

// placeForAll is where a finding about a setting that no address has points.
func (m artemisMatches) placeForAll(b *model.ArtemisBroker) source.Span {
	return cmp.Or(m.catchAll(), b.Object).At
}

// reportQueueless reports a dead-letter or expiry address that nothing is bound to.
func (m artemisMatches) reportQueueless(b *model.ArtemisBroker, name, autoCreate string, used func(artemisLayers) bool, report func(model.Value)) {
	m.wherever(name, func(l artemisLayers) bool {
		address := l.get(name).String()
		bound := slices.ContainsFunc(b.Bound.Members, func(o *model.Object) bool {
			declared := o.Get("address")
			return !declared.IsSet() || m.compile(declared.String()).MatchString(address)
		})
		creates := l.get(autoCreate)
		return address != "" && !strings.Contains(address, "::") && !b.Bound.Open && !bound && creates.IsFalse() && used(l)
	}, func(v model.Value, _ artemisLayers) { report(v) })
}
