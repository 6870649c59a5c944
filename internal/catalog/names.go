package catalog

import (
	"maps"
	"slices"
	"sync"
)

// entry is an element or a scheme.
type entry struct {
	versions Versions
	class    string
}

var (
	elements         = lazyEntries("element")
	transportSchemes = lazyEntries("transport")
	discoverySchemes = lazyEntries("discovery")
)

func lazyEntries(section string) func() map[string]entry {
	return sync.OnceValue(func() map[string]entry {
		entries := map[string]entry{}
		for r := range rows(index(), section) {
			entries[r[0]] = entry{parseVersions(r[1]), expand(r[2])}
		}
		return entries
	})
}

// LookupElement returns the class behind an XBean element such as
// "networkConnector" in the newest release that has the element, or nil.
func LookupElement(name string) *Class {
	e, ok := elements()[name]
	if !ok {
		return nil
	}
	return LookupClass(e.class)
}

// ElementVersions returns the releases that have an XBean element.
func ElementVersions(name string) Versions { return elements()[name].versions }

// ElementNames returns the XBean elements of every release, sorted.
func ElementNames() []string { return slices.Sorted(maps.Keys(elements())) }

// TransportScheme returns the releases that have a transport such as "nio+ssl".
func TransportScheme(name string) (Versions, bool) {
	e, ok := transportSchemes()[name]
	return e.versions, ok
}

// TransportSchemes returns the transports of every release, sorted.
func TransportSchemes() []string { return slices.Sorted(maps.Keys(transportSchemes())) }

// DiscoveryScheme returns the releases that have a discovery agent such as "static".
func DiscoveryScheme(name string) (Versions, bool) {
	e, ok := discoverySchemes()[name]
	return e.versions, ok
}

// DiscoverySchemes returns the discovery agents of every release, sorted.
func DiscoverySchemes() []string { return slices.Sorted(maps.Keys(discoverySchemes())) }
