package model

import (
	"sync"

	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/source"
)

// index spares a rule that goes through one kind of thing a search through another for each.
type index struct {
	once      sync.Once
	consumers map[*Factory][]*Consumer
	producers map[*Factory][]*Producer
	factories map[*URL]*Factory
	expiring  []*Producer
	// These three hold what each module defines.
	factoriesIn         map[*Module][]*Factory
	applications        map[*Module][]*BootApplication
	transactionManagers map[*Module][]Bean
	// clientsIn holds the consumers and producers of each file.
	clientsIn map[*source.File][]*Client
	// xbeanURLs make their broker from a Spring file.
	xbeanURLs []*URL
	// oldJetty are the beans whose class Jetty 12 lacks.
	oldJetty []Bean
}

func (m *Model) indexed() *index {
	in := &m.index
	in.once.Do(func() {
		in.consumers = list.Group(m.Consumers, func(c *Consumer) *Factory { return c.Factory })
		in.producers = list.Group(m.Producers, func(p *Producer) *Factory { return p.Factory })
		in.expiring = list.Filter(m.Producers, func(p *Producer) bool { return p.Factory != nil && p.TimeToLive() > 0 })
		in.factoriesIn = list.Group(m.Factories, func(f *Factory) *Module { return f.Module })
		in.applications = list.Group(m.Keys.Applications, func(a *BootApplication) *Module { return a.Module })
		in.transactionManagers = list.Group(m.beansOf("JmsTransactionManager"), func(b Bean) *Module { return b.Module })
		in.clientsIn = list.Group(m.Clients(), func(c *Client) *source.File { return c.At.File })
		in.factories = map[*URL]*Factory{}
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

// FactoriesIn returns those of a module.
func (m *Model) FactoriesIn(module *Module) []*Factory { return m.indexed().factoriesIn[module] }

// ApplicationsIn returns the Boot applications of a module.
func (m *Model) ApplicationsIn(module *Module) []*BootApplication {
	return m.indexed().applications[module]
}

// Clients returns the known consumers and producers.
func (m *Model) Clients() []*Client {
	clients := make([]*Client, 0, len(m.Consumers)+len(m.Producers))
	for _, c := range m.Consumers {
		clients = append(clients, &c.Client)
	}
	for _, p := range m.Producers {
		clients = append(clients, &p.Client)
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
