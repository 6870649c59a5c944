package catalog

import (
	"slices"
	"strings"
	"sync"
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
	literals map[string]Property // read by their exact name
	setters  map[string]Property // found by introspection; by optionKey
	open     []Property          // prefixes that take any name
	refuses  bool
}

type sideScheme struct {
	side   Side
	scheme string
}

var builtOptions sync.Map // sideScheme → *OptionSet

// Options returns the options of a scheme, or nil when they are not
// catalogued. The "jms." options and the "nested." prefix of failover and
// discovery are left out: see FactoryOptions and NestedPrefixVersions.
func Options(side Side, scheme string) *OptionSet {
	key := sideScheme{side, scheme}
	if o, ok := builtOptions.Load(key); ok {
		return o.(*OptionSet)
	}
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
	o, _ := builtOptions.LoadOrStore(key, b.set)
	return o.(*OptionSet)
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
	literal, isLiteral := o.literals[name]
	setter, isSetter := o.setters[optionKey(name)]
	switch {
	case isLiteral && isSetter:
		return literal.merge(setter), true
	case isLiteral:
		return literal, true
	case isSetter:
		return setter, true
	}
	for _, p := range o.open {
		if len(name) > len(p.Name) && strings.HasPrefix(name, p.Name) {
			p.Name = name
			return p, true
		}
	}
	return Property{}, false
}

// Names returns the full names, sorted, without the open prefixes.
func (o *OptionSet) Names() []string {
	if o == nil {
		return nil
	}
	var names []string
	for name := range o.literals {
		names = append(names, name)
	}
	for _, p := range o.setters {
		names = append(names, p.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// RefusesUnknown reports whether ActiveMQ throws on an option outside the set.
// Otherwise it ignores the option without a word.
func (o *OptionSet) RefusesUnknown() bool { return o != nil && o.refuses }

func optionKey(name string) string {
	leaf := strings.LastIndexByte(name, '.') + 1
	if key := setterKey(name[leaf:]); key != name[leaf:] {
		return name[:leaf] + key
	}
	return name
}
