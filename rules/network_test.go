package rules_test

import "testing"

const (
	duplex       = `duplex="true"`
	staticOrders = `<staticallyIncludedDestinations><queue physicalName="orders"/></staticallyIncludedDestinations>`
	topicsOnly   = `<dynamicallyIncludedDestinations><topic physicalName=">"/></dynamicallyIncludedDestinations>`
)

func TestHopLimits(t *testing.T) {
	chain := func(first, second string) []string {
		return in(broker("a", bridges(to("b", first))), broker("b", bridges(to("c", second))), broker("c"))
	}
	const short, two = "warning network-ttl-short ‹networkConnector› ", `networkTTL="2"`
	expectFiles(t, "network-ttl-*", []fileCase{
		{"defaults", chain("", ""), short + "a consumer on c never sees messages sent to a: a → b → c needs TTL 2"},
		{"first hop only", chain(two, ""), short + "needs TTL 2"},
		{"second hop only", chain(`networkTTL="1"`, two), "warning network-ttl-short ‹1› needs TTL 2"},
		{"limits swapped", chain(`messageTTL="2"`, `consumerTTL="2"`), short + "needs TTL 2"},
		{"least limits", chain(`consumerTTL="2"`, `messageTTL="2"`), ""},
		{"both hops", chain(two, two), ""},
		{"unlimited", chain(`networkTTL="-1"`, `networkTTL="-1"`), ""},
		{"unknown", chain(`networkTTL="${ttl}"`, `networkTTL="${ttl}"`), ""},
		{"hub", in(broker("a", bridges(to("b", duplex))), broker("b"), broker("c", bridges(to("b", duplex)))), short + "and 1 more pair"},
		{"shortcut", in(broker("a", bridges(to("b", ""), to("c", ""))), broker("b", bridges(to("c", ""))), broker("c")), ""},
		{"far side unseen", in(broker("a", bridges(to("b", "")))), "info network-ttl-default ‹networkConnector› the TTL is 1"},
		{"written", in(broker("a", bridges(to("b", `networkTTL="1"`)))), "info network-ttl-default ‹1› the TTL is 1"},
		{"raised", in(broker("a", bridges(to("b", two)))), ""},
		{"overwritten", in(broker("a", bridges(to("b", two+` messageTTL="5"`)))), "warning network-ttl-overrides ‹2› messageTTL=5 has no effect"},
		{"equal", in(broker("a", bridges(to("b", two+` messageTTL="2"`)))), ""},
	})
}

func TestStrandedMessages(t *testing.T) {
	replay := entry(">", "networkBridgeFilterFactory", `conditionalNetworkBridgeFilterFactory replayWhenNoConsumers="true"`)
	const strands, stale = "warning network-no-replay ‹networkConnector› ", "info network-stale-demand ‹networkConnector› "
	durable := factory("B") + listener(`destination-type="durableTopic"`)
	expectFiles(t, "network-no-replay,network-stale-demand", []fileCase{
		{"duplex", in(broker("a", bridges(to("b", duplex))), broker("b")), strands + "strand on b"},
		{"one each way", in(broker("a", bridges(to("b", ""))), broker("b", replay, bridges(to("a", "")))), strands + "strand on a"},
		{"far side unseen", in(broker("a", bridges(to("b", duplex)))), strands + "brings to a"},
		{"replay on both", in(broker("a", replay, bridges(to("b", duplex))), broker("b", replay)), ""},
		{"one way", in(broker("a", bridges(to("b", ""))), broker("b")), ""},
		{"topics only", in(broker("a", bridges(to("b", duplex, topicsOnly))), broker("b")), ""},
		{"static include", in(broker("a", bridges(to("b", "", staticOrders))), broker("b")), stale + "orders is statically included"},
		{"replay without a way back", in(broker("a", bridges(to("b", "", staticOrders))), broker("b", replay)), stale + "go to b"},
		{"replay and a way back", in(broker("a", replay, bridges(to("b", duplex, staticOrders))), broker("b", replay)), ""},
		{"durable beyond the bridge", in(broker("a", bridges(to("b", ""))), broker("b"), durable), stale + "durable subscriber of orders"},
		{"durable before the bridge", in(broker("b", bridges(to("a", ""))), broker("a"), durable), ""},
	})
}
