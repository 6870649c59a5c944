package model

import (
	"math"
	"slices"
)

// Gap is a pair of brokers that bridges join but whose TTLs are too short for
// a message to get from From to a consumer on To.
type Gap struct {
	From, To *Broker
	// Path is a shortest way, and Destination one that its filters let through.
	Path        []*Link
	Destination Destination
}

// Samples returns destinations that between them meet every filter of the
// brokers' connectors: one queue and one topic that no list names, and one for
// each included pattern.
func Samples(brokers []*Broker) []Destination {
	samples := []Destination{Queue(">").Example(), Topic(">").Example()}
	for _, b := range brokers {
		for _, c := range b.Connectors {
			for _, pattern := range slices.Concat(c.Dynamic, c.Static) {
				if sample := pattern.Example(); !slices.Contains(samples, sample) {
					samples = append(samples, sample)
				}
			}
		}
	}
	return samples
}

// Gaps returns the pairs of a group that the TTLs keep apart. A TTL that is
// unknown counts as long enough.
func (n *Network) Gaps(group []*Broker) []Gap {
	var gaps []Gap
	found := map[[2]*Broker]bool{}
	for _, d := range Samples(group) {
		hops := n.hopsFor(group, d)
		for _, from := range group {
			arrival, reached := shortestPaths(hops, from), withinTTL(hops, from)
			for _, to := range group {
				pair := [2]*Broker{from, to}
				if arrival[to] == nil || reached[to] || found[pair] || n.Standby(from, to) {
					continue
				}
				found[pair] = true
				gaps = append(gaps, Gap{From: from, To: to, Path: pathTo(arrival, to), Destination: d})
			}
		}
	}
	return gaps
}

// Paths returns a shortest way from a broker to each one that bridges lead to
// for a destination, whatever the TTLs.
func (n *Network) Paths(group []*Broker, from *Broker, d Destination) map[*Broker][]*Link {
	arrival := shortestPaths(n.hopsFor(group, d), from)
	paths := map[*Broker][]*Link{}
	for to := range arrival {
		paths[to] = pathTo(arrival, to)
	}
	return paths
}

// hop is a link that carries a destination, with its TTLs as numbers.
type hop struct {
	*Link
	messageTTL, consumerTTL int
	// certain is false when a filter is unknown: such a hop may close a gap but
	// cannot show one.
	certain bool
}

const unlimited = math.MaxInt32

func (n *Network) hopsFor(group []*Broker, d Destination) map[*Broker][]hop {
	limit := func(ttl Value) int {
		if hops := ttl.IntOr(-1); hops >= 0 {
			return int(min(hops, unlimited))
		}
		return unlimited
	}
	hops := map[*Broker][]hop{}
	for _, b := range group {
		for _, l := range n.from[b] {
			c := l.Connector
			if c.FiltersKnown && !c.Carries(d) {
				continue
			}
			h := hop{Link: l, messageTTL: limit(c.MessageTTL), consumerTTL: limit(c.ConsumerTTL), certain: c.FiltersKnown}
			if MatchesAny(c.Static, d) {
				h.consumerTTL = unlimited // a static include needs no demand
			}
			hops[b] = append(hops[b], h)
		}
	}
	return hops
}

// shortestPaths returns the last link of a shortest path to each broker.
func shortestPaths(hops map[*Broker][]hop, from *Broker) map[*Broker]*Link {
	arrival := map[*Broker]*Link{}
	for queue := []*Broker{from}; len(queue) > 0; queue = queue[1:] {
		for _, h := range hops[queue[0]] {
			if h.certain && h.To != from && arrival[h.To] == nil {
				arrival[h.To] = h.Link
				queue = append(queue, h.To)
			}
		}
	}
	return arrival
}

func pathTo(arrival map[*Broker]*Link, to *Broker) []*Link {
	var links []*Link
	for l := arrival[to]; l != nil; l = arrival[l.From] {
		links = append(links, l)
	}
	slices.Reverse(links)
	return links
}

// withinTTL returns the brokers that a message can reach. Hop k of n needs a
// message TTL of k and a consumer TTL of n-k+1, so each hop bounds n.
func withinTTL(hops map[*Broker][]hop, from *Broker) map[*Broker]bool {
	reached := map[*Broker]bool{}
	best := map[*Broker]int{from: unlimited}
	frontier := map[*Broker]int{from: unlimited}
	for k := 1; len(frontier) > 0; k++ {
		next := map[*Broker]int{}
		for b, longest := range frontier {
			for _, h := range hops[b] {
				allowed := min(longest, h.consumerTTL+k-1)
				if h.messageTTL >= k && allowed >= k && allowed > best[h.To] {
					reached[h.To], best[h.To], next[h.To] = true, allowed, allowed
				}
			}
		}
		frontier = next
	}
	return reached
}
