package model

import (
	"slices"
	"strings"
	"sync"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/source"
)

// DefaultDeadLetterQueue is where SharedDeadLetterStrategy sends dead letters.
const DefaultDeadLetterQueue = "ActiveMQ.DLQ"

// Policies is a broker's destinationPolicy.
type Policies struct {
	Entries []*Policy
	// Default is the defaultEntry, or nil.
	Default *Policy
	// Open is set when an entry or its destination is unknown.
	Open bool

	policyMap *Object
	index     *PatternIndex[*Policy]
	letters   func() letterPlaces
	// unwritten returns the entry with defaults for a kind of destination.
	unwritten func(kind string) *Policy
}

// Policy is a policyEntry.
type Policy struct {
	*Object
	Scope
}

func newPolicies(broker *Object) Policies {
	policies := Policies{policyMap: broker.childOrDefault("destinationPolicy", classPolicyMap), index: &PatternIndex[*Policy]{}}
	if o := policies.policyMap.Child("defaultEntry"); o != nil {
		policies.Default = &Policy{Object: o}
	}
	for _, o := range policies.policyMap.Children("policyEntries") {
		entry := &Policy{Object: o, Scope: policyScope(o)}
		policies.Open = policies.Open || !entry.ScopeKnown
		policies.Entries = append(policies.Entries, entry)
		policies.index.Add(entry, entry.Patterns...)
	}
	policies.letters = sync.OnceValue(func() letterPlaces { return letterPlacesOf(policies.All()) })
	policies.unwritten = lazy.Each(func(kind string) *Policy {
		return &Policy{Object: &Object{
			Class: classPolicyEntry, Open: policies.Open, Release: policies.policyMap.Release,
			Editor: newEntryEditor{policyMap: policies.policyMap, kind: kind},
		}}
	})
	return policies
}

// Contenders returns the entries that ActiveMQ may apply to a destination. It never
// merges them: if there are several, it picks one by chance at each start.
func (p Policies) Contenders(d Destination) []*Policy { return contenders(p.index.Matching(d), d) }

// Matching returns all entries that are written for a destination, the default one last.
func (p Policies) Matching(d Destination) []*Policy {
	if p.Default == nil {
		return p.index.Matching(d)
	}
	return append(p.index.Matching(d), p.Default)
}

// For returns the first of the Contenders, or else the default entry. Without
// either it returns one with defaults, which editing adds as an entry for ">".
func (p Policies) For(d Destination) *Policy {
	if entries := p.Contenders(d); len(entries) > 0 {
		return entries[0]
	}
	if p.Default != nil {
		return p.Default
	}
	return p.unwritten(d.Kind())
}

// ForQueues returns every entry that applies to some queue, ending with the one
// for queues that no narrower entry names.
func (p Policies) ForQueues() []*Policy {
	rest := p.For(Queue(">").Example())
	var entries []*Policy
	for _, entry := range p.Entries {
		if entry != rest && slices.ContainsFunc(entry.Patterns, func(d Destination) bool { return !d.Topic }) {
			entries = append(entries, entry)
		}
	}
	return append(entries, rest)
}

// All returns the entries, and the default one last.
func (p Policies) All() []*Policy {
	if p.Default == nil {
		return p.Entries
	}
	return append(slices.Clone(p.Entries), p.Default)
}

// Add returns the change that writes one more entry.
func (p Policies) Add(settings []Assignment) source.Change {
	return p.policyMap.Append("policyEntries", Draft{Class: classPolicyEntry, Settings: settings})
}

// Hidden returns the wider entry that would apply to all of a pattern if its own
// entry were not there, or nil.
func (p Policies) Hidden(own *Policy, pattern Destination) *Policy {
	wider := slices.DeleteFunc(p.index.Matching(pattern), func(e *Policy) bool {
		return e == own || !slices.ContainsFunc(e.Patterns, func(d Destination) bool { return d != pattern && covers(d, pattern) })
	})
	if len(wider) > 0 {
		return contenders(wider, pattern)[0]
	}
	return p.Default
}

// Naming returns the entries that have this very pattern.
func (p Policies) Naming(pattern Destination) []*Policy {
	return slices.DeleteFunc(p.index.Matching(pattern), func(e *Policy) bool { return !slices.Contains(e.Patterns, pattern) })
}

// covers is Matches between patterns, where "*" does not reach as far as ">".
func covers(wide, narrow Destination) bool {
	if !wide.Matches(narrow) {
		return false
	}
	return !strings.HasSuffix(narrow.Name, ">") ||
		strings.HasSuffix(wide.Name, ">") && strings.Count(wide.Name, ".") <= strings.Count(narrow.Name, ".")
}

// OnlyQueues reports whether the entry is known to apply to no topic.
func (p *Policy) OnlyQueues() bool {
	return len(p.Patterns) > 0 && !slices.ContainsFunc(p.Patterns, func(d Destination) bool { return d.Topic })
}

// QueueCursor reports whether queues keep their whole backlog in memory by the entry's
// choice, and whether it makes one.
func (p *Policy) QueueCursor() (inMemory, chosen bool) {
	cursor := p.Child("pendingQueuePolicy")
	return cursor.Is("org.apache.activemq.broker.region.policy.VMPendingQueueMessageStoragePolicy"), cursor != nil
}

// SpoolsForSubscribers reports whether what waits for a topic's plain subscriber may move to the temporary store.
func (p *Policy) SpoolsForSubscribers() bool {
	return !p.Child("pendingSubscriberPolicy").Is(policyPackage + "VMPendingSubscriberMessageStoragePolicy")
}

// destinationSetters are the settings that give an entry its destination.
var destinationSetters = []string{"queue", "topic", "destination", "tempQueue", "tempTopic"}

// LacksDestination reports whether the entry is certain to name none, which PolicyMap refuses.
func (p *Policy) LacksDestination() bool {
	class := catalog.LookupClass(p.Class)
	return !p.Open && p.Is(classDestinationEntry) && !p.Element.HasBranches() && !slices.ContainsFunc(p.Properties, func(setting Property) bool {
		// A name that does not exist may be the misspelt destination.
		known, exists := class.Property(setting.Name)
		return !exists || slices.Contains(destinationSetters, known.Name)
	})
}

// ReplayFilter is an entry's networkBridgeFilterFactory.
type ReplayFilter Object

// IsForeign reports whether the filter is of a class that knows no replay.
func (r *ReplayFilter) IsForeign() bool { return !r.Bean().Is(ClassReplayFilter) }

// ReplayFilter returns the entry's filter, or one with defaults.
func (p *Policy) ReplayFilter() *ReplayFilter {
	return (*ReplayFilter)(p.childOrDefault("networkBridgeFilterFactory", ClassReplayFilter))
}

// EnableReplay returns the change that lets messages go back over a bridge.
func (p *Policy) EnableReplay() source.Change {
	var change source.Change
	replay := p.ReplayFilter().ReplayWhenNoConsumers().To("true")
	settings := []Assignment{{Name: "networkBridgeFilterFactory", Objects: []Draft{{Class: ClassReplayFilter, Settings: []Assignment{replay}}}}}
	if existing := p.Child(settings[0].Name); existing != nil {
		change, settings = existing.Set(replay), nil
	}
	// Before 5.9 the cursor's audit takes a message that comes back for a duplicate.
	if p.Release.Firm().Before(5, 9, 0) {
		settings = append(settings, p.EnableAudit().To("false"))
	}
	return change.And(p.Set(settings...))
}

type newEntryEditor struct {
	readOnly
	policyMap *Object
	kind      string
}

func (e newEntryEditor) Add(settings []Assignment) source.Change {
	if e.policyMap.Open {
		return source.Refuse("the destination policy is defined in a file that was not seen")
	}
	return e.policyMap.Append("policyEntries", Draft{
		Class:    classPolicyEntry,
		Settings: append([]Assignment{{Name: e.kind, Value: ">"}}, settings...),
	})
}

// OnlyTopics reports whether all of the entry's patterns are topics.
func (p *Policy) OnlyTopics() bool {
	return len(p.Patterns) > 0 && !slices.ContainsFunc(p.Patterns, func(d Destination) bool { return !d.Topic })
}

// HandlesSlowConsumers reports whether the entry may drop a slow consumer, or its backlog.
func (p *Policy) HandlesSlowConsumers() bool {
	return p.Child("pendingMessageLimitStrategy") != nil || p.Child("slowConsumerStrategy") != nil
}
