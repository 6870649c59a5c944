package network

import (
	"fmt"
	"slices"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
	"github.com/mqlint/mqlint/runtime/observe"
)

var networkNoReplay = &lint.Rule{
	ID:       "network-no-replay",
	Summary:  "forwarded messages strand when their consumer moves to another broker",
	Severity: lint.Warning,
	Why: "A message never goes back to a broker that it has been on. Suppose that a consumer on broker B has drawn messages from " +
		"broker A, and then reconnects to A. The messages that it had not consumed stay on B, even with a bridge each way and any " +
		"TTL. `replayWhenNoConsumers` on B lets them go back.\n\n" +
		"The rule looks at queues on bridges that go both ways. It is silent for a broker that sets `replayWhenNoConsumers` on any " +
		"policy entry for queues.",
	Fix: "Sets `replayWhenNoConsumers` in every queue policy entry of the affected brokers, adding an entry for `>` if need be; " +
		"before 5.9 it also turns `enableAudit` off. The fix is verified by the `strand` scenario where a known consumer can fail " +
		"over between the brokers, and otherwise suggested.",
	Basis: "NetworkBridgeFilter, ConditionalNetworkBridgeFilterFactory",
	Run: func(p *lint.Pass) {
		reported := map[*model.Broker]bool{}
		for _, group := range p.Model.Network.Groups() {
			checkKnownPairs(p, group, reported)
		}
		for _, c := range p.Model.Connectors() {
			queue, carried := carriedQueue(c.Broker, c.Carries)
			if !c.Duplex.IsTrue() || !carried || !c.FiltersKnown || reported[c.Broker] || knowsOfReplay(c.Broker) ||
				c.URL == nil || len(p.Model.Network.FindAll(c.URL)) > 0 {
				continue
			}
			reported[c.Broker] = true
			p.Report(lint.Finding{
				At: c.At,
				Message: fmt.Sprintf("queue messages that this bridge brings to %s never go back, so they strand there when their consumer moves to the other broker",
					c.Broker.Label),
				Fix: replayFix(p.Model, []*model.Broker{c.Broker}, []observe.Case{{Scenario: observe.Strand, To: c.Broker.ID, Destination: queue.Name, Backlog: true}}),
			})
		}
	},
}

// checkKnownPairs gives one finding for a whole network.
func checkKnownPairs(p *lint.Pass, group []*model.Broker, reported map[*model.Broker]bool) {
	var f lint.Finding
	var brokers []*model.Broker
	var cases []observe.Case
	knowing := map[*model.Broker]bool{}
	for _, b := range group {
		knowing[b] = knowsOfReplay(b)
	}
	for _, from := range group {
		for _, l := range p.Model.Network.From(from) {
			if !l.Connector.FiltersKnown || reported[l.To] || knowing[l.To] {
				continue
			}
			queue, carried := carriedQueue(l.Connector.Broker, func(d model.Destination) bool {
				return l.Connector.Carries(d) && returnLink(p.Model.Network, l, d) != nil
			})
			if !carried {
				continue
			}
			if reported[l.To] = true; len(brokers) == 0 {
				f.At = l.Connector.At
				f.Message = fmt.Sprintf("queue messages forwarded from %[1]s to %[2]s never go back, so they strand on %[2]s when their consumer moves to %[1]s",
					l.From.Label, l.To.Label)
			}
			brokers = append(brokers, l.To)
			f.Related = append(f.Related, lint.Related{At: l.To.At, Message: l.To.Label + " does not replay"})
			cases = append(cases, observe.Case{Scenario: observe.Strand, From: l.From.ID, To: l.To.ID, Destination: queue.Name, Backlog: true})
		}
	}
	if len(brokers) > 0 {
		f.Fix = replayFix(p.Model, brokers, cases)
		p.Report(f)
	}
}

func carriedQueue(b *model.Broker, carries func(model.Destination) bool) (model.Destination, bool) {
	for _, d := range model.Samples([]*model.Broker{b}) {
		if !d.Topic && carries(d) {
			return d, true
		}
	}
	return model.Destination{}, false
}

// knowsOfReplay reports whether the author has decided on replay, or cannot.
func knowsOfReplay(b *model.Broker) bool {
	return !replayExists(b) || b.Policies.Open || slices.ContainsFunc(b.Policies.ForQueues(), func(policy *model.Policy) bool {
		filter := policy.ReplayFilter()
		return !filter.ReplayWhenNoConsumers().IsDefault() || filter.IsForeign()
	})
}

func replayFix(m *model.Model, brokers []*model.Broker, cases []observe.Case) *lint.Fix {
	var changes []source.Change
	var names []string
	for _, b := range brokers {
		changes, names = append(changes, enableReplay(b.Policies.ForQueues()...)), append(names, b.Label)
	}
	fix := &lint.Fix{
		Title:  "set replayWhenNoConsumers on " + words.Some(names, 3),
		Effect: "messages follow their consumer back, and may then arrive out of order",
		Class:  lint.Suggested, Change: source.Change{}.And(changes...), Proof: &lint.Proof{Cases: cases, Sound: allArrived},
	}
	// Up to 5.8 the audit has to go too, so the edit depends on the version.
	if !brokers[0].Release.Firm().Known() {
		fix.Since = catalog.Version{Major: 5, Minor: 9}
	}
	if consumersMove(m, brokers[0]) {
		fix.Class = lint.Verified
	}
	return fix
}

// consumersMove reports whether a known consumer of a queue can fail over between
// two brokers of b's network.
func consumersMove(m *model.Model, b *model.Broker) bool {
	moves := func(c *model.Consumer) bool {
		reached := slices.DeleteFunc(m.BrokersOf(c.Factory), func(other *model.Broker) bool { return !m.Network.Bridged(b, other) })
		return !c.Destination.Topic && slices.ContainsFunc(reached, func(other *model.Broker) bool {
			return other != reached[0] && !m.Network.Standby(other, reached[0])
		})
	}
	return slices.ContainsFunc(m.Network.Group(b), func(member *model.Broker) bool { return slices.ContainsFunc(m.ConsumersOn(member), moves) })
}
