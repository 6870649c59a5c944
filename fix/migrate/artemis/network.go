package artemis

import (
	"cmp"
	"crypto/rand"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/mqlint/mqlint/fix/migrate"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// The multicast group that Artemis's own examples use.
const groupAddress, groupPort = "231.7.7.7", "9876"

// selective reports whether a connector carries only some destinations.
func selective(connector *model.Connector) bool {
	return len(connector.Dynamic)+len(connector.Excluded) > 0 || connector.Get("staticBridge").IsTrue() || !connector.FiltersKnown
}

// group returns the broker and those that bridges join it to.
func (c *conversion) group() []*model.Broker {
	return slices.DeleteFunc(slices.Clone(c.model.Brokers), func(b *model.Broker) bool {
		return b != c.broker && !c.model.Network.Bridged(b, c.broker)
	})
}

// isCluster reports whether a network can be a cluster, which carries every
// address. Any other becomes federation.
func isCluster(group []*model.Broker) bool {
	return !slices.ContainsFunc(group, func(b *model.Broker) bool { return slices.ContainsFunc(b.Connectors, selective) })
}

func (c *conversion) linked(from, to *model.Broker) bool {
	return slices.ContainsFunc(c.model.Network.From(from), func(l *model.Link) bool { return l.To == to })
}

// peers writes the connectors of broker.xml, each address once.
type peers struct {
	*conversion
	byAddress map[string]string
	taken     migrate.NameSet
}

func (p *peers) connector(name string, u *model.URL, host string) string {
	e := &endpoint{host: host, port: cmp.Or(u.Port.String(), "61616")}
	address := e.String()
	if known, ok := p.byAddress[address]; ok {
		return known
	}
	if u.IsTLS() {
		p.addTLS(e, u.Span(), false)
	}
	name = p.taken.Claim(name)
	p.byAddress[address] = name
	p.core.section("connectors").from("address of "+name, u.Span()).add("connector").attr("name", name).SetText(e.String())
	return name
}

// at returns the connector to an address that a networkConnector names.
func (p *peers) at(u *model.URL) string {
	name := safeName(u.Address())
	if far := p.model.Network.Find(u); far != nil {
		name = p.names[far]
	}
	return p.connector(name, u, u.Host.String())
}

// to returns the connector to a known broker, at the address by which others know it.
func (p *peers) to(b *model.Broker) (string, bool) {
	if u := p.dialled[b]; u != nil {
		return p.at(u), true
	}
	for _, l := range b.Listeners {
		if u := l.URL; u != nil && carriesBridges(u) && u.Host.Known() && u.Port.Known() {
			host := u.Host.String()
			if u.ListensEverywhere() {
				host = "localhost"
				p.remark(u.Span(), "address of "+p.names[b], manual("its peers need the host name of this broker; put it in place of localhost in the connector "+p.names[b]))
			}
			return p.connector(p.names[b], u, host), true
		}
	}
	return "", false
}

// dialledAddresses returns the first address by which a bridge leads to each broker.
func dialledAddresses(m *model.Model) map[*model.Broker]*model.URL {
	dialled := map[*model.Broker]*model.URL{}
	for _, connector := range m.Connectors() {
		for _, u := range reachable(connector) {
			if b := m.Network.Find(u); b != nil && dialled[b] == nil {
				dialled[b] = u
			}
		}
	}
	return dialled
}

// reachable returns the addresses of a connector that Artemis can dial.
func reachable(connector *model.Connector) []*model.URL {
	if connector.URL == nil {
		return nil
	}
	return slices.DeleteFunc(connector.URL.Endpoints(), func(u *model.URL) bool {
		return !carriesBridges(u) || !u.Host.Known() || !u.Port.Known()
	})
}

func discovers(connector *model.Connector) bool {
	return connector.URL != nil && connector.URL.Scheme == "multicast"
}

// hops returns how far a connector lets messages and demand travel.
func hops(connector *model.Connector, brokers int) int64 {
	limit := func(ttl model.Setting) int64 {
		if n := ttl.Number(); n >= 0 {
			return n
		}
		return int64(max(brokers-1, 1))
	}
	return min(limit(connector.MessageTTL), limit(connector.ConsumerTTL))
}

func (c *conversion) convertNetwork() {
	group := c.group()
	p := &peers{conversion: c, byAddress: map[string]string{}, taken: migrate.NameSet{}}
	cluster := isCluster(group)
	for _, connector := range c.broker.Connectors {
		c.accountFor(connector, cluster)
	}
	c.settings(c.broker.Object, approximated("a cluster connection"), "networkConnectorURIs")
	if cluster {
		p.writeCluster(group)
	} else {
		p.writeFederation(group)
	}
	p.writeBridges()
	for _, l := range c.broker.Listeners {
		if !c.clustered || !slices.ContainsFunc(c.broker.Connectors, discovers) {
			c.settings(l.Object, manual("Artemis announces itself only to its cluster and to Core clients; give OpenWire clients a failover: list"), "discoveryUri")
		}
		c.settings(l.Object, approximated("a broadcast-group, which OpenWire clients cannot discover"), "discoveryUri")
	}
}

func (c *conversion) accountFor(connector *model.Connector, cluster bool) {
	v := approximated("federation, in which the receiver pulls; declare the included queues on both brokers, as a consumer of one that the sender lacks interrupts the link; a topic goes one hop")
	if cluster {
		v = approximated("a cluster connection, which carries every address and shares the load among consumers")
	}
	// Both take each hop by itself, and Classic's limits on them are per connector.
	v = v.showing(func(p migrate.Probe) bool {
		return p.Question == migrate.Crosses && len(c.model.Network.Paths(c.group(), p.Broker, p.Destination)[p.To]) > 1
	})
	where := v
	switch addresses := reachable(connector); {
	case discovers(connector) && cluster:
		where = manual("a discovery-group on " + groupAddress + ":" + groupPort + ", which finds only Artemis brokers; from 2.57, start them with -Dartemis.discovery.enabled=true")
	case connector.URL != nil && !connector.URL.Text.Known():
		where = runTimeValue
	case len(addresses) == 0 || len(addresses) < len(connector.URL.Endpoints()):
		where = manual("Artemis cannot reach its peers this way; list them as tcp:// connectors")
	case slices.ContainsFunc(addresses, func(u *model.URL) bool { return c.model.Network.Find(u) == nil }):
		c.remark(connector.URL.Span(), "peers", manual("Artemis cannot network with Classic, and not all of these brokers are among the files; migrate them together"))
	}
	c.settings(connector.Object, where, "uri")
	c.object(connector.Object, v, "name", "duplex", "networkTTL", "messageTTL", "consumerTTL", "userName", "password", "staticBridge")
	for _, list := range []string{"dynamicallyIncludedDestinations", "excludedDestinations"} {
		c.subtree(connector.Object, list, v)
	}
	if connector.Get("bridgeTempDestinations").IsOff() || written(connector.Object, "destinationFilter") {
		c.settings(connector.Object, noEquivalent, "bridgeTempDestinations", "destinationFilter")
	}
	if connector.URL != nil {
		for _, u := range connector.URL.All() {
			for _, option := range u.Options {
				c.remark(option.Whole.Span(), option.Name, approximated("Artemis reconnects without end, at its own pace"))
			}
		}
	}
	c.subtree(connector.Object, "staticallyIncludedDestinations", approximated("a core bridge, which forwards whether or not there is a consumer"))
	c.rest(connector.Object, notNeeded("it tunes Classic's bridges; Artemis tracks each queue's consumers itself"))
}

func (p *peers) writeCluster(group []*model.Broker) {
	var connectors []*model.Connector
	var neighbours []string
	for _, connector := range p.broker.Connectors {
		connectors = append(connectors, connector)
		for _, u := range reachable(connector) {
			if p.model.Network.Find(u) != p.broker {
				neighbours = append(neighbours, p.at(u))
			}
		}
	}
	for _, link := range p.model.Network.From(p.broker) {
		if name, ok := p.to(link.To); ok && link.Connector.Broker != p.broker {
			connectors, neighbours = append(connectors, link.Connector), append(neighbours, name)
		}
	}
	discovery := slices.ContainsFunc(connectors, discovers)
	if len(neighbours) == 0 && !discovery && len(group) == 1 {
		return
	}
	self, ok := p.to(p.broker)
	if !ok {
		p.remark(p.broker.At, "cluster", manual("a member of a cluster needs a TCP listener that its peers can reach, so no cluster connection is written"))
		return
	}
	p.clustered = true
	places, reach := []source.Span{}, int64(1)
	for _, connector := range connectors {
		places, reach = append(places, connector.At), max(reach, hops(connector, len(group)))
	}
	// In a full mesh a second hop would only bring messages twice.
	mesh := !slices.ContainsFunc(group, func(a *model.Broker) bool {
		return slices.ContainsFunc(group, func(b *model.Broker) bool { return a != b && !p.linked(a, b) && !p.model.Network.Standby(a, b) })
	})
	if mesh {
		reach = 1
	}
	p.writeClusterLogin(group)
	cluster := p.core.add("cluster-connections").from("networkConnector", places...).add("cluster-connection").attr("name", p.id("network")).
		set("connector-ref", self).set("message-load-balancing", "ON_DEMAND").set("max-hops", number(reach))
	if discovery {
		p.core.add("broadcast-groups").from("discovery", places...).add("broadcast-group").attr("name", p.id("broadcast")).
			set("group-address", groupAddress).set("group-port", groupPort).set("connector-ref", self)
		group := p.id("discovery")
		p.core.add("discovery-groups").add("discovery-group").attr("name", group).set("group-address", groupAddress).set("group-port", groupPort)
		cluster.add("discovery-group-ref").attr("discovery-group-name", group)
		if len(neighbours) > 0 {
			p.remark(p.broker.At, "cluster", manual("a cluster connection finds its peers by discovery or by a list, not both; the listed ones must take part in discovery"))
		}
		return
	}
	// A broker that only receives lists nobody, or messages would flow back.
	if len(neighbours) == 0 {
		return
	}
	list := cluster.add("static-connectors").attr("allow-direct-connections-only", boolean(!mesh))
	slices.Sort(neighbours)
	for _, name := range slices.Compact(neighbours) {
		list.set("connector-ref", name)
	}
}

// writeClusterLogin gives all the members the same login, as Artemis demands. It has every right,
// so it is a secret of its own, and never a bridge's password.
func (p *peers) writeClusterLogin(group []*model.Broker) {
	if slices.ContainsFunc(group, secured) {
		p.remark(p.broker.At, "cluster login", approximated("the members log in to each other with a new secret that has every right, "+
			"so the rights of the bridge's user no longer limit what crosses").showing(asking(migrate.Crosses)))
	}
	p.secret = true
	p.core.comment("The same on every member of the cluster.").set("cluster-user", clusterUser).set("cluster-password", p.ClusterSecret)
}

const clusterUser = "cluster-member"

var writtenSecret = lazy.MustCompile(`<cluster-user>` + clusterUser + `</cluster-user>\s*<cluster-password>([A-Z2-7]{26})</`)

// ClusterSecret returns the one that an earlier conversion has left in a folder, or else a new one.
func ClusterSecret(out string) string {
	for _, pattern := range []string{"broker.xml", "*/broker.xml", "*/*/broker.xml"} {
		paths, _ := fs.Glob(os.DirFS(out), pattern) // Without a folder there is none.
		for _, path := range paths {
			content, _ := source.ReadFile(filepath.Join(out, path), source.MaxFileSize)
			if found := writtenSecret.FindStringSubmatch(string(content)); found != nil {
				return found[1]
			}
		}
	}
	return rand.Text()
}
