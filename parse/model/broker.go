package model

import (
	"path"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/source"
)

// Broker is a BrokerService.
type Broker struct {
	*Object
	BrokerName Value
	Listeners  []*Listener
	Connectors []*Connector
	Policies   Policies
	Logins     Logins
	Access     Access
	Virtual    Virtual
	// Destinations are those created at start-up.
	Destinations []Destination
	// Label names the broker for a person, and differs between brokers that a
	// bridge or a store joins.
	Label string
}

// Listener is a transportConnector.
type Listener struct {
	*Object
	// URL is nil on Amazon MQ, which supplies it.
	URL *URL
}

// NewBroker returns the typed view of a broker object.
func NewBroker(o *Object) *Broker {
	b := &Broker{Object: o, BrokerName: o.Get("brokerName"), Policies: newPolicies(o), Virtual: newVirtual(o)}
	b.Logins, b.Access = newLogins(b), newAccess(b)
	b.Label = b.BrokerName.String()
	if !b.BrokerName.IsSet() && o.At.Valid() {
		name := path.Base(o.At.File.Path)
		b.Label = strings.TrimSuffix(name, path.Ext(name))
	}
	b.Destinations, _ = destinationsOf(o.Children("destinations"))
	for _, listener := range slices.Concat(o.Children("transportConnectors"), o.objectsForURIs("transportConnectorURIs", "")) {
		b.Listeners = append(b.Listeners, &Listener{Object: listener, URL: listener.connectorURL(ListenerURL)})
	}
	for _, connector := range slices.Concat(o.Children("networkConnectors"), o.objectsForURIs("networkConnectorURIs", classNetworkConnector)) {
		b.Connectors = append(b.Connectors, newConnector(connector, b))
	}
	return b
}

// objectsForURIs turns a plain list of URIs into connectors with defaults.
func (o *Object) objectsForURIs(list, class string) []*Object {
	p, _ := o.Property(list)
	if len(p.Items) == 0 && p.Value.Text.Len() > 0 {
		p.Items = []source.Text{p.Value.Text}
	}
	var objects []*Object
	for _, uri := range p.Items {
		objects = append(objects, &Object{
			Class: class, At: uri.Span(), Release: o.Release, Module: o.Module,
			Properties: []Property{{Name: "uri", Value: Written(p.Value.Key, uri)}},
		})
	}
	return objects
}

// connectorURL trims the URI, as Spring's URIEditor does.
func (o *Object) connectorURL(role Role) *URL {
	p, written := o.Property("uri")
	if !written || len(p.Objects) > 0 {
		return nil
	}
	u := ParseURL(p.Value.Text.TrimSpace(), role)
	u.Owner = o
	return u
}

// Plugin returns the broker's plugin of a class, or nil.
func (b *Broker) Plugin(class string) *Object {
	for _, plugin := range b.Children("plugins") {
		if plugin.Is(class) {
			return plugin
		}
	}
	return nil
}

// RedeliveryPlugin returns the plugin and its policies, or nil.
func (b *Broker) RedeliveryPlugin() (*Object, RedeliveryPolicies) {
	plugin := b.Plugin(classRedeliveryPlugin)
	return plugin, newRedeliveryPolicies(plugin.Child("redeliveryPolicyMap"))
}

// Store returns the persistence adapter, or nil for the default one.
func (b *Broker) Store() *Object { return b.Child("persistenceAdapter") }

// Usage returns the broker's memoryUsage, storeUsage or tempUsage, or nil.
func (b *Broker) Usage(name string) *Object { return b.Child("systemUsage", name) }

// Connector is a networkConnector.
type Connector struct {
	*Object
	Broker *Broker
	// URL is nil when none is written.
	URL *URL
	// MessageTTL and ConsumerTTL are the limits in force; -1 is none. Setting
	// networkTTL sets both.
	MessageTTL, ConsumerTTL Value
	Duplex                  Value
	BridgeFilter
	// FiltersKnown is false when a destination in those lists is unknown.
	FiltersKnown bool
}

// BridgeFilter says which destinations cross a bridge.
type BridgeFilter struct {
	Static, Dynamic, Excluded []Destination
	// StaticOnly is staticBridge, and Temporaries bridgeTempDestinations.
	StaticOnly, Temporaries bool
}

func newConnector(o *Object, b *Broker) *Connector {
	c := &Connector{Object: o, Broker: b, URL: o.connectorURL(BridgeURL), Duplex: o.Get("duplex")}
	c.MessageTTL, c.ConsumerTTL = o.Get("networkTTL"), o.Get("networkTTL")
	for _, p := range o.Properties {
		if sameName(p.Name, "networkTTL") || sameName(p.Name, "messageTTL") {
			c.MessageTTL = p.Value
		}
		if sameName(p.Name, "networkTTL") || sameName(p.Name, "consumerTTL") {
			c.ConsumerTTL = p.Value
		}
	}
	var static, dynamic, excluded bool
	c.Static, static = destinationsOf(o.Children("staticallyIncludedDestinations"))
	c.Dynamic, dynamic = destinationsOf(o.Children("dynamicallyIncludedDestinations"))
	c.Excluded, excluded = destinationsOf(o.Children("excludedDestinations"))
	c.FiltersKnown = static && dynamic && excluded
	c.StaticOnly, c.Temporaries = o.Get("staticBridge").IsTrue(), !o.Get("bridgeTempDestinations").IsOff()
	return c
}

// Permits follows DemandForwardingBridgeSupport.isPermissableDestination.
func (c BridgeFilter) Permits(d Destination) bool {
	if d.Temporary {
		return c.Temporaries
	}
	return !MatchesAny(c.Excluded, d) && (len(c.Dynamic) == 0 || MatchesAny(c.Dynamic, d) || MatchesAny(c.Static, d))
}

// Carries reports whether messages for d can cross the connector's bridges.
func (c BridgeFilter) Carries(d Destination) bool {
	return c.Permits(d) && (!c.StaticOnly || MatchesAny(c.Static, d))
}
