package model

import (
	"path"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/source"
)

// Network is how the brokers of a model find each other.
type Network struct {
	// Links are the ways that messages can go between known brokers.
	Links []*Link

	hosts     hostMap
	brokers   []*Broker
	listeners directory[*Broker]
	from      map[*Broker][]*Link
	standby   map[*Broker][]*Broker
	groups    map[*Broker][]*Broker
}

// Link is one direction of a bridge: messages go from From to To.
type Link struct {
	From, To  *Broker
	Connector *Connector
}

// NewNetwork links the brokers. hosts, if not nil, maps a host or host:port in
// a file to a broker's name or file, and wins over everything else.
func NewNetwork(brokers []*Broker, hosts func(*source.File) map[string]string) *Network {
	n := &Network{
		hosts: hosts, brokers: brokers, listeners: newDirectory[*Broker](),
		from: map[*Broker][]*Link{}, standby: map[*Broker][]*Broker{}, groups: map[*Broker][]*Broker{},
	}
	for _, b := range brokers {
		if b.At.Valid() {
			n.list(b)
		}
	}
	for _, b := range brokers {
		for _, c := range b.Connectors {
			n.link(c)
		}
	}
	n.findSharedStores()
	n.labelApart()
	return n
}

// list enters the addresses that lead to a broker.
func (n *Network) list(b *Broker) {
	d, places := n.listeners, placesOf(b.At.File)
	name, named := strings.ToLower(b.BrokerName.String()), b.BrokerName.IsSet() && b.BrokerName.String() != "localhost"
	if named {
		d.byName[name] = append(d.byName[name], b)
	}
	for _, l := range b.Listeners {
		if l.URL == nil || l.URL.Port.Len() == 0 {
			continue
		}
		port := l.URL.Port.String()
		d.add(b, places, byListenerHost, l.URL.Host.String(), port)
		d.add(b, places, byFolder, path.Base(path.Dir(b.At.File.Path)), port)
		if named {
			d.add(b, places, byBrokerName, name, port)
		}
		if IsThisMachine(l.URL.Host.String()) {
			d.add(b, places, onThisMachine, "", port)
		}
	}
}

func (n *Network) link(c *Connector) {
	if c.URL == nil {
		return
	}
	for _, endpoint := range c.URL.Endpoints() {
		far := n.Find(endpoint)
		if far == nil || far == c.Broker {
			continue
		}
		n.add(&Link{From: c.Broker, To: far, Connector: c})
		if c.Duplex.IsTrue() {
			n.add(&Link{From: far, To: c.Broker, Connector: c})
		}
	}
	// A connector that reaches one of several treats them as one broker.
	for _, list := range c.URL.All() {
		if list.Scheme == "masterslave" {
			join(n.standby, n.FindAll(list)...)
		}
	}
}

func (n *Network) add(l *Link) {
	n.Links = append(n.Links, l)
	n.from[l.From] = append(n.from[l.From], l)
	if !n.Bridged(l.From, l.To) {
		join(n.groups, l.From, l.To)
	}
}

// join puts the brokers, and all that each is already with, into one set.
func join[B comparable](sets map[B][]B, brokers ...B) {
	var all []B
	member := map[B]bool{}
	for _, b := range brokers {
		if member[b] {
			continue
		}
		set := sets[b]
		if set == nil {
			set = []B{b}
		}
		for _, other := range set {
			member[other] = true
		}
		all = append(all, set...)
	}
	for _, b := range all {
		sets[b] = all
	}
}

// From returns the links that leave a broker.
func (n *Network) From(b *Broker) []*Link { return n.from[b] }

// Groups returns the sets of brokers that bridges join, in file order.
func (n *Network) Groups() [][]*Broker {
	var groups [][]*Broker
	position := map[*Broker]int{}
	for _, b := range n.brokers {
		set := n.groups[b]
		if set == nil {
			continue
		}
		if _, ok := position[set[0]]; !ok {
			position[set[0]] = len(groups)
			groups = append(groups, nil)
		}
		groups[position[set[0]]] = append(groups[position[set[0]]], b)
	}
	return groups
}

// Group returns the brokers that bridges join with b, b included.
func (n *Network) Group(b *Broker) []*Broker {
	if group := n.groups[b]; group != nil {
		return group
	}
	return []*Broker{b}
}

// Bridged reports whether bridges join two brokers, directly or not.
func (n *Network) Bridged(a, b *Broker) bool { return together(n.groups, a, b) }

func together[B comparable](sets map[B][]B, a, b B) bool {
	return sets[a] != nil && sets[b] != nil && sets[a][0] == sets[b][0]
}

// Standby reports whether two brokers share a store, so that only one of them
// runs at a time.
func (n *Network) Standby(a, b *Broker) bool { return a != b && slices.Contains(n.standby[a], b) }

// TakingTurns returns the brokers that share b's store, b included, or none if it has its own.
func (n *Network) TakingTurns(b *Broker) []*Broker { return n.standby[b] }

// FindAll returns the known brokers that a URL names.
func (n *Network) FindAll(u *URL) []*Broker {
	var found []*Broker
	for _, endpoint := range u.Endpoints() {
		if b := n.Find(endpoint); b != nil && !slices.Contains(found, b) {
			found = append(found, b)
		}
	}
	return found
}

// Find returns the broker that listens on an address, or nil when none or
// several may.
func (n *Network) Find(endpoint *URL) *Broker {
	if !endpoint.IsOpenWire() || !endpoint.Host.Known() || !endpoint.Span().Valid() {
		return nil
	}
	return n.find(Endpoint{Host: endpoint.Host, Port: endpoint.Port}, fileOf(endpoint))
}

// FindAMQP is Find for an address that Qpid JMS or an Artemis broker dials.
func (n *Network) FindAMQP(e Endpoint, from *source.File) *Broker {
	if from == nil || !e.Host.Known() {
		return nil
	}
	return n.find(e, from)
}

func (n *Network) find(e Endpoint, from *source.File) *Broker {
	if target, _, mapped := n.hosts.lookup(from, e.Host.String(), e.Port.String()); mapped {
		return nearest(n.mapped(target), from)
	}
	if !e.Port.Known() {
		return nil
	}
	return n.listeners.find(e.Host.String(), e.Port.String(), from)
}

// fileOf returns the file that uses an address, wherever its parts are written.
func fileOf(endpoint *URL) *source.File {
	if owner := endpoint.Root().Owner; owner != nil && owner.At.Valid() {
		return owner.At.File
	}
	return endpoint.Span().File
}

func (n *Network) mapped(target string) []*Broker {
	return slices.DeleteFunc(slices.Clone(n.brokers), func(b *Broker) bool {
		return !isMappedTo(target, b.BrokerName.String(), b.At.File)
	})
}

// nearest returns the one broker whose file is closest to from, or nil.
func nearest(candidates []*Broker, from *source.File) *Broker {
	if best, unique := Nearest(candidates, from, func(b *Broker) *source.File { return b.At.File }); unique {
		return best
	}
	return nil
}

// Nearest returns the one candidate whose file is closest to from: the same
// file, then the same folder, then the longest shared path.
func Nearest[T any](candidates []T, from *source.File, fileOf func(T) *source.File) (best T, unique bool) {
	bestCloseness := -1
	for _, candidate := range candidates {
		switch closeness := closeness(fileOf(candidate), from); {
		case closeness > bestCloseness:
			best, bestCloseness, unique = candidate, closeness, true
		case closeness == bestCloseness:
			unique = false
		}
	}
	return best, unique
}

func closeness(a, b *source.File) int {
	shared := 0
	for i := 0; i < len(a.Abs) && i < len(b.Abs) && a.Abs[i] == b.Abs[i]; i++ {
		if a.Abs[i] == '/' || a.Abs[i] == '\\' {
			shared += 3
		}
	}
	switch {
	case a == b:
		return shared + 2
	case a.Path[:strings.LastIndexByte(a.Path, '/')+1] == b.Path[:strings.LastIndexByte(b.Path, '/')+1]:
		return shared + 1
	}
	return shared
}

// Refusing returns the broker that an address means although it has no listener
// on that port, or nil. A port of this machine may be mapped to any other, and
// so may a host and port that the user has mapped together.
func (n *Network) Refusing(endpoint *URL) *Broker {
	if !endpoint.IsOpenWire() || endpoint.Scheme == "vm" || !endpoint.Host.Known() || !endpoint.Port.Known() ||
		endpoint.Port.Len() == 0 || !endpoint.Span().Valid() {
		return nil
	}
	target, portMapped, mapped := n.hosts.lookup(fileOf(endpoint), endpoint.Host.String(), endpoint.Port.String())
	if portMapped {
		return nil
	}
	meant := n.listeners.byName[strings.ToLower(endpoint.Host.String())]
	if mapped {
		meant = n.mapped(target)
	} else if n.Find(endpoint) != nil {
		return nil
	}
	if len(meant) == 0 || slices.ContainsFunc(meant, func(b *Broker) bool { return b.mayListenOn(endpoint.Port.String()) }) {
		return nil
	}
	return meant[0]
}

func (b *Broker) mayListenOn(port string) bool {
	return b.Open || slices.ContainsFunc(b.Listeners, func(l *Listener) bool {
		return l.URL == nil || !l.URL.Port.Known() || l.URL.Port.Len() == 0 || l.URL.Port.String() == port
	})
}
