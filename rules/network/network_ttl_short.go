package network

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
	"github.com/mqlint/mqlint/runtime/effective"
	"github.com/mqlint/mqlint/runtime/observe"
)

var networkTTLShort = &lint.Rule{
	ID:       "network-ttl-short",
	Summary:  "the TTLs of a network keep some brokers from reaching each other",
	Severity: lint.Warning,
	About:    effective.Forwards,
	Why: "On a path of n bridges, the k-th bridge from the producer needs a `messageTTL` of k and a `consumerTTL` of n−k+1. " +
		"`networkTTL` sets both, and is 1 by default. If `consumerTTL` is too low, messages wait on the broker that they were sent " +
		"to. If only `messageTTL` is too low, they get stuck part of the way.\n\n" +
		"The rule is silent about a full mesh, a TTL of -1, and pairs of brokers that no chain of bridges joins.",
	Fix: "Sets the lowest TTL that works on every connector that needs it (verified by the `reach` scenario, unless the `broadcast` " +
		"scenario shows a duplicated topic message). An explicit TTL may be low on purpose, so raising it is only suggested. The fix " +
		"is also suggested on a hub with three or more spokes, unless a known producer and consumer need the path.",
	Basis: "DemandForwardingBridgeSupport.serviceRemoteConsumerAdvisory, NetworkBridgeFilter",
	Run: func(p *lint.Pass) {
		for _, group := range p.Model.Network.Groups() {
			if gaps := p.Model.Network.Gaps(group); len(gaps) > 0 {
				p.Report(shortTTLFinding(p.Model, gaps))
			}
		}
	},
}

func shortTTLFinding(m *model.Model, gaps []model.Gap) lint.Finding {
	worst := slices.MaxFunc(gaps, func(a, b model.Gap) int { return cmp.Compare(len(a.Path), len(b.Path)) })
	route := []string{worst.From.Label}
	for _, link := range worst.Path {
		route = append(route, link.To.Label)
	}
	if len(route) > 6 {
		route = slices.Concat(route[:2], []string{"…"}, route[len(route)-2:])
	}
	f := lint.Finding{Message: fmt.Sprintf("a consumer on %s never sees messages sent to %s: %s needs TTL %d",
		worst.To.Label, worst.From.Label, strings.Join(route, " → "), len(worst.Path))}
	if len(gaps) > 1 {
		f.Message += fmt.Sprintf(" (and %s)", words.Count(len(gaps)-1, "more pair"))
	}
	needs := model.TTLNeeds(gaps)
	var changes []source.Change
	for _, need := range needs {
		c := need.Connector
		at := c.At
		if ttl := c.NetworkTTL(); ttl.IsSet() {
			at = ttl.Span()
		}
		f.At = f.At.Or(at)
		f.Related = append(f.Related, lint.Related{At: at, Message: fmt.Sprintf("this connector of %s needs TTL %d", c.Broker.Label, max(need.Message, need.Consumer))})
		changes = append(changes, need.Raise())
	}
	proof := &lint.Proof{Sound: allArrived}
	pairs := make([]string, len(gaps))
	for i, gap := range gaps {
		pairs[i] = gap.From.Label + " → " + gap.To.Label
		proof.Cases = append(proof.Cases, observe.Case{
			Scenario: observe.Reach, From: gap.From.ID, To: gap.To.ID, Destination: gap.Destination.Name, Topic: gap.Destination.Topic,
		})
	}
	f.Fix = &lint.Fix{
		Title: "raise the TTL on " + words.Count(len(needs), "connector"), Effect: "opens " + words.Some(pairs, 4),
		Class: lint.Verified, Change: source.Change{}.And(changes...), Proof: proof,
	}
	if slices.ContainsFunc(needs, (*model.TTLNeed).Overrules) {
		f.Fix.Class = lint.Suggested
		f.Fix.Effect += ", which the written TTL may keep closed on purpose"
	} else if isHub(gaps) && !slices.ContainsFunc(gaps, func(gap model.Gap) bool { return needed(m, gap) }) {
		f.Fix.Class = lint.Suggested
	}
	return f
}

func allArrived(r observe.Result) bool {
	delivery := cmp.Or(r.Reach, r.Strand)
	return delivery.Received == delivery.Sent
}

// isHub reports whether all gaps are between three or more spokes of one broker.
func isHub(gaps []model.Gap) bool {
	spokes := map[*model.Broker]bool{}
	for _, gap := range gaps {
		if len(gap.Path) != 2 || gap.Path[0].To != gaps[0].Path[0].To {
			return false
		}
		spokes[gap.From], spokes[gap.To] = true, true
	}
	return len(spokes) >= 3
}

// needed reports whether a known producer and consumer sit at the ends of a gap.
func needed(m *model.Model, gap model.Gap) bool {
	return slices.ContainsFunc(m.ConsumersOn(gap.To), func(c *model.Consumer) bool {
		return slices.ContainsFunc(m.ProducersOn(gap.From), func(p *model.Producer) bool {
			return p.Destination.Name != "" && c.Destination.Matches(p.Destination)
		})
	})
}
