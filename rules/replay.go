package rules

import (
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// replays reports whether a broker sends a queue's messages back over the
// bridge that they came by, or may do so for all that is known.
func replays(b *model.Broker, queue model.Destination) bool {
	return b.Policies.Open || !b.Policies.For(queue).ReplayFilter().Get("replayWhenNoConsumers").IsFalse()
}

// enableReplay returns the change that turns replay on for the given entries.
func enableReplay(policies ...*model.Policy) source.Change {
	var change source.Change
	for _, policy := range policies {
		filter := model.Setting{Name: "networkBridgeFilterFactory", Objects: []model.Draft{
			{Class: model.ClassReplayFilter, Settings: []model.Setting{set("replayWhenNoConsumers", "true")}},
		}}
		settings := []model.Setting{filter}
		if existing := policy.Child(filter.Name); existing != nil {
			change, settings = change.And(existing.Set(filter.Objects[0].Settings...)), nil
		}
		// Before 5.9 the audit takes a message that comes back for a duplicate (Queue).
		if policy.Release.Firm().Before(5, 9, 0) {
			settings = append(settings, set("enableAudit", "false"))
		}
		change = change.And(policy.Set(settings...))
	}
	return change
}

// returnLink returns a link that takes a queue's messages back the way that l brings them.
func returnLink(network *model.Network, l *model.Link, queue model.Destination) *model.Link {
	for _, back := range network.From(l.To) {
		if back.To == l.From && back.Connector.FiltersKnown && back.Connector.Carries(queue) {
			return back
		}
	}
	return nil
}

// replayExists is false for the versions before ConditionalNetworkBridgeFilterFactory.
func replayExists(b *model.Broker) bool { return !b.Release.Before(5, 6, 0) }
