package model

import (
	"slices"
	"sync"

	"github.com/mqlint/mqlint/parse/lazy"
)

// users is what connects to each broker. It is apart from index, as it needs the whole Network.
type users struct {
	once      sync.Once
	brokersOf func(*Factory) []*Broker
	factories map[*Broker][]*Factory
	consumers map[*Broker][]*Consumer
	producers map[*Broker][]*Producer
}

func (m *Model) usersOfBrokers() *users {
	u := &m.users
	u.once.Do(func() {
		u.brokersOf = lazy.Each(m.findBrokers)
		u.factories = byBroker(m.Factories, u.brokersOf)
		u.consumers = byBroker(m.Consumers, func(c *Consumer) []*Broker { return u.brokersOf(c.Factory) })
		u.producers = byBroker(m.Producers, func(p *Producer) []*Broker { return u.brokersOf(p.Factory) })
	})
	return u
}

func byBroker[User any](all []User, brokersOf func(User) []*Broker) map[*Broker][]User {
	found := map[*Broker][]User{}
	for _, user := range all {
		for _, b := range brokersOf(user) {
			found[b] = append(found[b], user)
		}
	}
	return found
}

// FactoriesOn returns those that connect to a broker.
func (m *Model) FactoriesOn(b *Broker) []*Factory { return m.usersOfBrokers().factories[b] }

// ConsumersOn returns the known consumers whose factory connects to a broker.
func (m *Model) ConsumersOn(b *Broker) []*Consumer { return m.usersOfBrokers().consumers[b] }

// ProducersOn returns the known producers whose factory connects to a broker.
func (m *Model) ProducersOn(b *Broker) []*Producer { return m.usersOfBrokers().producers[b] }

// BrokersOf returns the known brokers that a factory connects to.
func (m *Model) BrokersOf(f *Factory) []*Broker { return slices.Clone(m.usersOfBrokers().brokersOf(f)) }

func (m *Model) findBrokers(f *Factory) []*Broker {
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
