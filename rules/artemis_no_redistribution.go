package rules

import (
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
)

var artemisNoRedistribution = &lint.Rule{
	ID:         "artemis-no-redistribution",
	Summary:    "messages stay on a cluster member that has no consumer",
	Severity:   lint.Warning,
	Production: true,
	Doc: func() lint.Doc {
		return lint.Doc{
			Why: "A cluster that balances `ON_DEMAND`, the default, picks a member for each message as it arrives. Moving it " +
				"later, when the consumers are elsewhere, needs a `redistribution-delay`, which is off by default.\n\nThe rule is " +
				"silent when any address sets the delay, even to -1, when `max-hops` is 0, and when the cluster may be no more than a " +
				"primary and its backup.",
			Fix:       "Sets the delay to 0 in the setting for all addresses, if there is one (suggested).",
			Basis:     "AddressSettings, PostOfficeImpl.onNotification",
			Confirmed: runOnArtemis,
			Bad:       artemisExample(artemisClusterXML("mq1"), allAddressesXML(xmlLeaf("max-delivery-attempts", "3"))),
			Good:      artemisExample(artemisClusterXML("mq1"), allAddressesXML(xmlLeaf("max-delivery-attempts", "3"), xmlLeaf("redistribution-delay", "0"))),
		}
	},
	Run: eachArtemis(func(p *lint.Pass, b *model.ArtemisBroker) {
		m, known := addressMatches(b)
		if !known || m.writes("redistribution-delay") {
			return
		}
		for _, cluster := range b.Clusters.Members {
			mayBePair := !b.Get("ha-policy").IsDefault() && len(staticPeers(cluster)) < 2
			if mayBePair || !followsDemand(cluster) {
				continue
			}
			f := lint.Finding{At: cluster.At, Message: "no address has a redistribution-delay, so messages stay on a member after its last consumer has left"}
			if all := m.catchAll(); all != nil {
				f.Fix = &lint.Fix{
					Title: "set redistribution-delay to 0", Effect: "messages move at once to a member with a consumer, which can change their order",
					Class: lint.Suggested, Change: all.Set(set("redistribution-delay", "0")),
				}
			}
			p.Report(f)
			return
		}
	}),
}

func followsDemand(cluster *model.Object) bool {
	balancing, hops := cluster.Get("message-load-balancing"), cluster.Get("max-hops")
	return cluster.Get("forward-when-no-consumers").IsFalse() && (hops.IsDefault() || hops.IntOr(0) > 0) &&
		(balancing.IsDefault() || balancing.String() == "ON_DEMAND" || balancing.String() == "OFF_WITH_REDISTRIBUTION")
}
