package rules

import (
	"fmt"
	"slices"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

const classDestinationEntry = "org.apache.activemq.filter.DestinationMapEntry"

var policyQueueAndTopic = &lint.Rule{
	ID:       "policy-queue-and-topic",
	Summary:  "an entry names both a queue and a topic, or neither",
	Severity: lint.Warning,
	Doc: func() lint.Doc {
		return lint.Doc{
			Why: "A policy or authorization entry holds one destination. `queue` and `topic` both set it, and of two attributes the " +
				"topic wins whatever their order. An entry of `policyEntries` with no destination stops the broker from starting, which " +
				"is an error.",
			Fix:       "Moves the lost destination of a policy entry to a copy of the entry (suggested).",
			Basis:     "DestinationMapEntry, DestinationMap.setEntries",
			Confirmed: "5.19.1 and 6.3.3",
			Bad:       entriesExample(`<policyEntry queue=">" topic=">" memoryLimit="64 mb"/>`),
			Good:      entriesExample(queueLimitEntry, topicLimitEntry),
		}
	},
	Run: func(p *lint.Pass) {
		policiesOf := map[*model.Object]model.Policies{}
		for _, b := range p.Model.Brokers {
			for _, entry := range b.Policies.Entries {
				policiesOf[entry.Object] = b.Policies
				if lacksDestination(entry.Object) {
					p.Report(lint.Finding{
						At: entry.At, Severity: lint.Error,
						Message: "this entry names no queue or topic, so the broker will not start; an entry for everything else belongs in defaultEntry",
					})
				}
			}
		}
		for _, bean := range p.Model.Beans {
			lost, hasQueue := bean.Property("queue")
			kept, hasTopic := bean.Property("topic")
			if !hasQueue || !hasTopic || !bean.Is(classDestinationEntry) || lost.At.MayExclude(kept.At) {
				continue
			}
			if settingOrder(bean.Object, lost.Name) > settingOrder(bean.Object, kept.Name) {
				lost, kept = kept, lost
			}
			finding := lint.Finding{
				At:      lost.At,
				Message: fmt.Sprintf("an entry holds one destination and %s replaces %s, so this entry applies to no %[2]s", kept.Name, lost.Name),
			}
			if policies, isPolicy := policiesOf[bean.Object]; isPolicy {
				finding.Fix = &lint.Fix{
					Title: "give the " + lost.Name + " an entry of its own", Effect: "the entry's settings start to apply to those " + lost.Name + "s",
					Class: lint.Suggested, Change: splitEntry(policies, bean.Object, lost, kept),
				}
			}
			p.Report(finding)
		}
	},
}

// destinationSetters are the settings that give an entry its destination.
var destinationSetters = []string{"queue", "topic", "destination", "tempQueue", "tempTopic"}

func lacksDestination(entry *model.Object) bool {
	class := catalog.LookupClass(entry.Class)
	if entry.Open || !entry.Is(classDestinationEntry) || entry.Element.HasBranches() {
		return false
	}
	return !slices.ContainsFunc(entry.Properties, func(p model.Property) bool {
		// A name that does not exist may be the misspelt destination, and has its own rule.
		known, exists := class.Property(p.Name)
		return !exists || slices.Contains(destinationSetters, known.Name)
	})
}

func splitEntry(policies model.Policies, entry *model.Object, lost, kept model.Property) source.Change {
	pattern := model.Destination{Name: lost.Value.String(), Topic: lost.Name == "topic"}
	if slices.ContainsFunc(policies.Entries, func(e *model.Policy) bool { return e.Object != entry && slices.Contains(e.Patterns, pattern) }) {
		return source.Refuse("another entry is for " + pattern.String() + " already")
	}
	others := slices.DeleteFunc(slices.Clone(entry.Properties), func(p model.Property) bool { return p.At == lost.At || p.At == kept.At })
	settings, ok := copySettings(append([]model.Property{lost}, others...))
	if !ok {
		return source.Refuse("the entry has a setting that cannot be copied as it is written")
	}
	return entry.Remove(lost.Name).And(policies.Add(settings))
}
