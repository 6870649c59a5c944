// Package graph draws the brokers, bridges and clients of a model. Every string
// in a Graph is masked and printable, so a format only adds its own quoting.
package graph

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/internal/report"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// Graph is what there is to draw, in the order of the files.
type Graph struct {
	networks []*network
	clients  []client
	// outside are the ends of bridges and client URLs that no drawn network holds.
	outside []*node
}

// node is a broker, or an address that stands for one.
type node struct {
	name string
	// where is the broker's file and line, or why it has none.
	where  string
	unseen bool
	// facts are said of an Artemis broker: its product, its role and how many run.
	facts string
}

// Why a node has no file.
const (
	notAmongFiles  = "not among the files"
	unresolved     = "unresolved"
	foundAtRunTime = "found at run time"
	inSameJVM      = "in the same JVM"
)

// mention names a node away from its own entry.
func (n *node) mention() string {
	if n.unseen {
		return n.name + " (" + n.where + ")"
	}
	return n.name
}

type builder struct {
	Graph
	model   *model.Model
	project *model.Project
	// brokers is keyed by ID, as a label is unique only within a network.
	brokers   map[string]*node
	artemis   map[*model.ArtemisBroker]*node
	addresses map[string]*node
}

// New returns the networks and clients of a model that have a part in a file
// that the project concerns.
func New(m *model.Model, project *model.Project) *Graph {
	b := &builder{model: m, project: project, brokers: map[string]*node{}, artemis: map[*model.ArtemisBroker]*node{}, addresses: map[string]*node{}}
	for _, members := range joined(m) {
		if slices.ContainsFunc(members, func(broker *model.Broker) bool { return b.asked(broker.At) }) {
			b.addNetwork(members)
		}
	}
	for _, members := range m.ArtemisNetwork.Groups() {
		if slices.ContainsFunc(members, b.askedArtemis) {
			b.addArtemisNetwork(members)
		}
	}
	b.addClients()
	return &b.Graph
}

// Empty reports whether there is nothing to draw.
func (g *Graph) Empty() bool { return len(g.networks) == 0 && len(g.clients) == 0 }

// Outline is equal for two graphs that show the same, wherever their clients are
// written: a profile often repeats a URL in a file of its own.
func (g *Graph) Outline() string {
	bare := *g
	bare.clients = slices.Clone(g.clients)
	for i, c := range bare.clients {
		bare.clients[i] = client{name: c.name, factories: list.Map(c.factories, func(f factory) factory {
			f.where = ""
			return f
		})}
	}
	var text strings.Builder
	bare.Text(&text, report.Palette{})
	return text.String()
}

func (b *builder) asked(at source.Span) bool { return at.Valid() && b.project.Concerns(at.File) }

func (b *builder) addBroker(broker *model.Broker) *node {
	n := &node{name: report.Safe(broker.Label), where: place(broker.At)}
	b.brokers[broker.ID] = n
	return n
}

// end returns the node of an endpoint. broker is nil when none is known there.
func (b *builder) end(endpoint *model.URL, broker *model.Broker) *node {
	if broker != nil {
		return b.classicEnd(broker)
	}
	name, why := address(endpoint), notAmongFiles
	switch {
	case endpoint.IsUnknown() || !endpoint.Host.Known() || !endpoint.Port.Known():
		why = unresolved
	case slices.Contains([]string{"multicast", "zeroconf", "rendezvous"}, endpoint.Scheme):
		why = foundAtRunTime
	case endpoint.Scheme == "vm":
		why = inSameJVM
	}
	return b.unseen(name, why)
}

func (b *builder) classicEnd(broker *model.Broker) *node {
	if b.brokers[broker.ID] == nil {
		b.outside = append(b.outside, b.addBroker(broker))
	}
	return b.brokers[broker.ID]
}

// unseen returns the node of something that leads to no known broker.
func (b *builder) unseen(name, why string) *node {
	if b.addresses[name] == nil {
		b.addresses[name] = &node{name: name, where: why, unseen: true}
		b.outside = append(b.outside, b.addresses[name])
	}
	return b.addresses[name]
}

// address leaves out the options, which is where most passwords are.
func address(endpoint *model.URL) string {
	base, _, _ := strings.Cut(report.Safe(endpoint.String()), "?")
	return base
}

func place(at source.Span) string {
	if !at.Valid() {
		return ""
	}
	return fmt.Sprintf("%s:%d", report.Printable(at.File.Path), at.Line())
}

func names(nodes []*node) []string {
	return list.Map(nodes, func(n *node) string { return n.name })
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
