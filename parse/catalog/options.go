package catalog

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/list"
)

// Side is the place where a URI is used.
type Side int

// The sides.
const (
	Client   Side = iota // a broker URL
	Listener             // the URI of a transportConnector
	Bridge               // the discovery URI of a networkConnector
)

// OptionSet holds the query options that one kind of URI takes in any release.
// Its methods accept a nil receiver.
type OptionSet struct {
	literals  []Property // read by their exact name
	receivers []receiver // in the order in which they are offered an option
	open      []Property // prefixes that take any name
	without   string     // a setter that is out of reach
	refuses   bool
	// named is find, for each name once.
	named func(name string) *Property
}

// receiver is an object whose setters are found by introspection. Its class is decoded
// only when an option has its prefix.
type receiver struct {
	optionPlace
	class string
}

// takes reports whether a property of the receiver can be an option.
func (r receiver) takes(p *Property) bool {
	return p.TakesText() && p.Versions.intersect(r.versions).Has(Version{})
}

func (r receiver) option(p Property) Property {
	if p.Kind == Size {
		p.Kind = Int // only XBean reads units
	}
	return r.place(p)
}

type sideScheme struct {
	side   Side
	scheme string
}

// Options returns the options of a scheme, or nil when they are not
// catalogued. The "jms." options and the "nested." prefix of failover and
// discovery are left out: see FactoryOptions and NestedPrefixVersions.
func Options(side Side, scheme string) *OptionSet { return builtOptions(sideScheme{side, scheme}) }

var builtOptions = lazy.Each(func(key sideScheme) *OptionSet { return buildOptions(key.side, key.scheme) })

func buildOptions(side Side, scheme string) *OptionSet {
	versions, _ := TransportScheme(scheme)
	if side == Bridge {
		versions, _ = DiscoveryScheme(scheme)
	}
	if !versions.Has(Version{}) {
		return nil
	}
	b := newOptionBuilder(versions)
	catalogued := side == Client && b.client(scheme) ||
		side == Listener && b.listener(scheme) ||
		side == Bridge && b.bridge(scheme)
	if !catalogued {
		return nil
	}
	return b.set
}

// FactoryOptions returns the "jms." options of a broker URL.
func FactoryOptions() *OptionSet { return factoryOptions() }

// Lookup finds an option by its full name, such as "wireFormat.maxFrameSize".
// Prefixes are case-sensitive; so is the letter after them, except where
// ActiveMQ looks for a setter. A prefix that takes any name gives Kind Text.
func (o *OptionSet) Lookup(name string) (Property, bool) {
	if o == nil {
		return Property{}, false
	}
	if p := o.named(name); p != nil {
		return *p, true
	}
	return Property{}, false
}

func (o *OptionSet) find(name string) *Property {
	var option *Property
	take := func(p Property) {
		if option != nil {
			p = option.merge(p) // the first receiver takes the value
		}
		option = &p
	}
	for _, p := range o.literals {
		if p.Name == name {
			take(p)
		}
	}
	leaf := strings.LastIndexByte(name, '.') + 1
	for _, r := range o.receivers {
		if r.prefix != name[:leaf] || sameSetter(name, o.without) {
			continue
		}
		if p, has := LookupClass(r.class).Property(name[leaf:]); has && r.takes(&p) {
			take(r.option(p))
		}
	}
	if option != nil {
		return option
	}
	for _, p := range o.open {
		if len(name) > len(p.Name) && strings.HasPrefix(name, p.Name) {
			p.Name = name
			return &p
		}
	}
	return nil
}

// Names returns the full names, sorted, without the open prefixes.
func (o *OptionSet) Names() []string {
	if o == nil {
		return nil
	}
	names := list.Map(o.literals, func(p Property) string { return p.Name })
	for _, r := range o.receivers {
		class := LookupClass(r.class)
		for i := range class.properties {
			if p := class.properties[i].property(); r.takes(p) && r.prefix+p.Name != o.without {
				names = append(names, r.prefix+p.Name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// RefusesUnknown reports whether ActiveMQ throws on an option outside the set.
// Otherwise it ignores the option without a word.
func (o *OptionSet) RefusesUnknown() bool { return o != nil && o.refuses }
