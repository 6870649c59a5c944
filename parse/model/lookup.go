package model

import "slices"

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

// ConsumersOf returns the known consumers that use a factory.
func (m *Model) ConsumersOf(f *Factory) []*Consumer {
	m.indexOnce.Do(func() {
		m.consumersOf = map[*Factory][]*Consumer{}
		for _, c := range m.Consumers {
			m.consumersOf[c.Factory] = append(m.consumersOf[c.Factory], c)
		}
	})
	return m.consumersOf[f]
}

// Clients returns the known consumers and producers.
func (m *Model) Clients() []Client {
	var clients []Client
	for _, c := range m.Consumers {
		clients = append(clients, c.Client)
	}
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
