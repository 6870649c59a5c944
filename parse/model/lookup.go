package model

import (
	"slices"
	"sync"

	"github.com/mqlint/mqlint/parse/list"
)

// BrokersOf returns the known brokers that a factory connects to.
func (m *Model) BrokersOf(f *Factory) []*Broker {
	if f == nil || f.URL == nil {
		return nil
	}
	found := m.Network.FindAll(f.URL)
	for _, endpoint := range f.URL.Endpoints() {
		if b := f.EmbeddedBroker(endpoint); b != nil && !slices.Contains(found, b) {
			found = append(found, b)
		}
	}
	return found
}

// EmbeddedBroker returns the declared broker that a vm: URL joins once it has
// started, or nil. BrokerRegistry.lookup gives any broker for "localhost".
func (f *Factory) EmbeddedBroker(endpoint *URL) *Broker {
	if endpoint.Scheme != "vm" {
		return nil
	}
	name := endpoint.Host.String()
	for _, b := range f.Embedded {
		if b.BrokerName.String() == name {
			return b
		}
	}
	if len(f.Embedded) > 0 && (name == "localhost" || name == "") {
		return f.Embedded[0]
	}
	return nil
}

// index finds the users of a factory, and the factory of a URL.
type index struct {
	once      sync.Once
	consumers map[*Factory][]*Consumer
	producers map[*Factory][]*Producer
	factories map[*URL]*Factory
	expiring  []*Producer
	// xbeanURLs make their broker from a Spring file.
	xbeanURLs []*URL
	// oldJetty are the beans whose class Jetty 12 lacks.
	oldJetty []Bean
}

func (m *Model) indexed() *index {
	in := &m.index
	in.once.Do(func() {
		in.consumers, in.producers, in.factories = map[*Factory][]*Consumer{}, map[*Factory][]*Producer{}, map[*URL]*Factory{}
		for _, c := range m.Consumers {
			in.consumers[c.Factory] = append(in.consumers[c.Factory], c)
		}
		for _, p := range m.Producers {
			in.producers[p.Factory] = append(in.producers[p.Factory], p)
			if p.Factory != nil && p.TimeToLive() > 0 {
				in.expiring = append(in.expiring, p)
			}
		}
		for _, f := range m.Factories {
			in.factories[f.URL] = f
		}
		in.oldJetty = list.Filter(m.Beans, isBeforeJetty12)
		in.xbeanURLs = list.Filter(m.URLs, func(u *URL) bool { return u.OfFactory() && u.XBeanConfig().Valid() })
	})
	return in
}

// ConsumersOf returns the known consumers that use a factory.
func (m *Model) ConsumersOf(f *Factory) []*Consumer { return m.indexed().consumers[f] }

// ProducersOf returns the known producers that use a factory.
func (m *Model) ProducersOf(f *Factory) []*Producer { return m.indexed().producers[f] }

// FactoryOf returns the factory whose URL u is, or nil.
func (m *Model) FactoryOf(u *URL) *Factory { return m.indexed().factories[u] }

// Clients returns the known consumers and producers.
func (m *Model) Clients() []Client {
	clients := list.Map(m.Consumers, func(c *Consumer) Client { return c.Client })
	for _, p := range m.Producers {
		clients = append(clients, p.Client)
	}
	return clients
}

// Connectors returns the network connectors of all brokers.
func (m *Model) Connectors() []*Connector {
	var connectors []*Connector
	for _, b := range m.Brokers {
		connectors = append(connectors, b.Connectors...)
	}
	return connectors
}
