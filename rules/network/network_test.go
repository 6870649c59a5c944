package network_test

import (
	"strings"
	"testing"

	. "github.com/mqlint/mqlint/rules/internal/ruletest"
)

func TestConnectorSettings(t *testing.T) {
	uri := func(text string) []string { return In(Broker("c", Bridges(`<networkConnector uri="`+text+`"/>`))) }
	withoutJMX := func(connectors ...string) []string {
		return In(BrokerWith("a", `useJmx="false"`, Bridges(connectors...)))
	}
	ExpectFiles(t, "network-bad-uri,network-duplicate-name,network-failover-retries,network-option-ignored,network-prefetch-zero", []FileCase{
		{"failover", uri("failover:(A,B)"), "error network-bad-uri ‹failover:(A,B)› is a transport"},
		{"master alone", uri("masterslave:(A)"), "error network-bad-uri ‹masterslave:(A)› two or more"},
		{"unknown members", uri("masterslave:(${peers})"), ""},
		{"spelling", uri("Static:(A)"), "error network-bad-uri ‹Static› did you mean static"},
		{"multicast", uri("multicast://default"), ""},
		{"a vendor's agent", uri("fabric:default"), ""},
		{"LDAP", In(Broker("a", Bridges(`<ldapNetworkConnector uri="ldap://x:389"/>`))), ""},
		{"retrying", uri("static:(failover:(A,B))"), "info network-failover-retries ‹failover:(A,B)› from ActiveMQ 5.6 on"},
		{"masterslave", uri("masterslave:(A,B)"), ""},
		{"the agent's option", uri("static:(A)?maxReconnectDelay=5000"), ""},
		{"attributes", uri("static:(A)?duplex=true&amp;networkTTL=2"), "warning network-option-ignored ‹duplex› duplex and networkTTL belong"},
		{"unknown prefetch", In(Broker("a", Bridges(To("b", `prefetchSize="${n}"`)))), ""},
		{"unnamed without JMX", withoutJMX(To("b", ""), To("c", "")), ""},
		{"same peer", withoutJMX(To("b", ""), To("b", "")), "error network-duplicate-name ‹networkConnector› never comes up"},
		{"written twice", withoutJMX(To("b", `name="x"`), To("c", `name="x"`)), "error network-duplicate-name ‹x› will not start"},
		{"unknown names", In(Broker("a", Bridges(To("b", `name="${x}"`), To("c", `name="${y}"`)))), ""},
	})
}

func TestWhatBridgesCarry(t *testing.T) {
	const silent = `advisorySupport="false"`
	const staticTopic = `<staticallyIncludedDestinations><topic physicalName="VirtualTopic.>"/></staticallyIncludedDestinations>`
	const local = `<destinationInterceptors><virtualDestinationInterceptor><virtualDestinations><virtualTopic name="VirtualTopic.>" local="true"/>
		</virtualDestinations></virtualDestinationInterceptor></destinationInterceptors>`
	queuesOnly := strings.Replace(topicsOnly, "<topic", "<queue", 1)
	selective := strings.Replace(Listener(""), "ref=", `selector="x = 1" ref=`, 1)
	oneWay := Broker("a", Bridges(To("b", "")))
	ExpectFiles(t, "network-no-advisories,network-duplex-twice,network-virtual-topic-twice,network-conduit-selector", []FileCase{
		{"far side silent", In(oneWay, BrokerWith("b", silent)), "error network-no-advisories ‹false› consumers on b"},
		{"near side silent", In(BrokerWith("a", silent, Bridges(To("b", ""))), Broker("b")), ""},
		{"duplex to the unseen", In(BrokerWith("a", silent, Bridges(To("b", duplex)))), "warning network-no-advisories ‹false› consumers on a"},
		{"static destinations", In(Broker("a", Bridges(To("b", "", staticOrders))), BrokerWith("b", silent)), ""},
		{"disjoint duplex", In(Broker("a", Bridges(To("b", duplex, topicsOnly))), Broker("b", Bridges(To("a", duplex, queuesOnly)))), ""},
		{"virtual topic", In(Broker("a", Bridges(To("b", "", staticTopic)))), "warning network-virtual-topic-twice ‹networkConnector› Consumer.*.VirtualTopic.>"},
		{"only the topic", In(Broker("a", Bridges(To("b", "", staticTopic, topicsOnly)))), ""},
		{"local", In(Broker("a", local, Bridges(To("b", "", staticTopic))), Broker("b", local)), ""},
		{"selector", In(oneWay, Broker("b"), Factory("B")+selective), "warning network-conduit-selector ‹networkConnector› strand there"},
		{"selector before the bridge", In(oneWay, Broker("b"), Factory("A")+selective), ""},
		{"another takes the rest", In(oneWay, Broker("b"), Factory("B")+selective+Listener("")), ""},
	})
}

const (
	duplex       = `duplex="true"`
	staticOrders = `<staticallyIncludedDestinations><queue physicalName="orders"/></staticallyIncludedDestinations>`
	topicsOnly   = `<dynamicallyIncludedDestinations><topic physicalName=">"/></dynamicallyIncludedDestinations>`
)

func TestHopLimits(t *testing.T) {
	chain := func(first, second string) []string {
		return In(Broker("a", Bridges(To("b", first))), Broker("b", Bridges(To("c", second))), Broker("c"))
	}
	const short, two = "warning network-ttl-short ‹networkConnector› ", `networkTTL="2"`
	ExpectFiles(t, "network-ttl-*", []FileCase{
		{"defaults", chain("", ""), short + "a consumer on c never sees messages sent to a: a → b → c needs TTL 2"},
		{"first hop only", chain(two, ""), short + "needs TTL 2"},
		{"second hop only", chain(`networkTTL="1"`, two), "warning network-ttl-short ‹1› needs TTL 2"},
		{"limits swapped", chain(`messageTTL="2"`, `consumerTTL="2"`), short + "needs TTL 2"},
		{"least limits", chain(`consumerTTL="2"`, `messageTTL="2"`), ""},
		{"both hops", chain(two, two), ""},
		{"unlimited", chain(`networkTTL="-1"`, `networkTTL="-1"`), ""},
		{"unknown", chain(`networkTTL="${ttl}"`, `networkTTL="${ttl}"`), ""},
		{"hub", In(Broker("a", Bridges(To("b", duplex))), Broker("b"), Broker("c", Bridges(To("b", duplex)))), short + "and 1 more pair"},
		{"shortcut", In(Broker("a", Bridges(To("b", ""), To("c", ""))), Broker("b", Bridges(To("c", ""))), Broker("c")), ""},
		{"far side unseen", In(Broker("a", Bridges(To("b", "")))), "info network-ttl-default ‹networkConnector› the TTL is 1"},
		{"written", In(Broker("a", Bridges(To("b", `networkTTL="1"`)))), "info network-ttl-default ‹1› the TTL is 1"},
		{"raised", In(Broker("a", Bridges(To("b", two)))), ""},
		{"overwritten", In(Broker("a", Bridges(To("b", two+` messageTTL="5"`)))), "warning network-ttl-overrides ‹2› messageTTL=5 has no effect"},
		{"equal", In(Broker("a", Bridges(To("b", two+` messageTTL="2"`)))), ""},
	})
}

func TestStrandedMessages(t *testing.T) {
	replay := Entry(">", "networkBridgeFilterFactory", `conditionalNetworkBridgeFilterFactory replayWhenNoConsumers="true"`)
	const strands, stale = "warning network-no-replay ‹networkConnector› ", "info network-stale-demand ‹networkConnector› "
	durable := Factory("B") + Listener(`destination-type="durableTopic"`)
	ExpectFiles(t, "network-no-replay,network-stale-demand", []FileCase{
		{"duplex", In(Broker("a", Bridges(To("b", duplex))), Broker("b")), strands + "strand on b"},
		{"one each way", In(Broker("a", Bridges(To("b", ""))), Broker("b", replay, Bridges(To("a", "")))), strands + "strand on a"},
		{"far side unseen", In(Broker("a", Bridges(To("b", duplex)))), strands + "brings to a"},
		{"replay on both", In(Broker("a", replay, Bridges(To("b", duplex))), Broker("b", replay)), ""},
		{"one way", In(Broker("a", Bridges(To("b", ""))), Broker("b")), ""},
		{"topics only", In(Broker("a", Bridges(To("b", duplex, topicsOnly))), Broker("b")), ""},
		{"static include", In(Broker("a", Bridges(To("b", "", staticOrders))), Broker("b")), stale + "orders is statically included"},
		{"replay without a way back", In(Broker("a", Bridges(To("b", "", staticOrders))), Broker("b", replay)), stale + "go to b"},
		{"replay and a way back", In(Broker("a", replay, Bridges(To("b", duplex, staticOrders))), Broker("b", replay)), ""},
		{"durable beyond the bridge", In(Broker("a", Bridges(To("b", ""))), Broker("b"), durable), stale + "durable subscriber of orders"},
		{"durable before the bridge", In(Broker("b", Bridges(To("a", ""))), Broker("a"), durable), ""},
	})
}
