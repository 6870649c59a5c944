package model

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/source"
)

// IsEmpty reports whether the entry sets nothing but its destination.
func (p *Policy) IsEmpty() bool { return len(p.Properties) < 2 }

// Lacks returns the settings of a wider entry that a pattern of this one goes without,
// and the change that copies them.
func (p *Policy) Lacks(wide *Policy, pattern Destination) (names []string, copying source.Change) {
	var dropped []Property
	for _, setting := range wide.Properties {
		if isDropped(wide, p, setting, pattern) && !slices.Contains(names, setting.Name) {
			dropped, names = append(dropped, setting), append(names, setting.Name)
		}
	}
	// A <bean> does not take the units that an ActiveMQ element does.
	if settings, ok := copySettings(dropped); ok && wide.At.Text() == p.At.Text() {
		return names, p.Set(settings...)
	}
	return names, source.Refuse("a setting cannot be copied as it is written")
}

// The settings that PolicyEntry.configure applies to one kind of destination only.
var (
	topicOnlySettings = []string{
		"pendingMessageLimitStrategy", "messageEvictionStrategy", "pendingSubscriberPolicy", "pendingDurableSubscriberPolicy",
		"subscriptionRecoveryPolicy", "topicPrefetch", "durableTopicPrefetch", "alwaysRetroactive", "useTopicSubscriptionInflightStats",
	}
	queueOnlySettings = []string{
		"pendingQueuePolicy", "queuePrefetch", "queueBrowserPrefetch", "messageGroupMapFactory", "messageGroupMapFactoryType",
		"useConsumerPriority", "strictOrderDispatch", "optimizedDispatch", "timeBeforeDispatchStarts", "consumersBeforeDispatchStarts",
		"allConsumersExclusiveByDefault", "persistJMSRedelivered", "networkBridgeFilterFactory",
	}
	gcTimeoutSpellings = []string{"inactiveTimeoutBeforeGC", "inactiveTimoutBeforeGC"}
)

func isDropped(wide, narrow *Policy, setting Property, pattern Destination) bool {
	known, exists := catalog.LookupClass(wide.Class).Property(setting.Name)
	writes := func(name string) bool {
		_, written := narrow.Property(name)
		return written
	}
	otherKind := topicOnlySettings
	if pattern.Topic {
		otherKind = queueOnlySettings
	}
	switch name := known.Name; {
	case !exists, writes(name), slices.Contains(destinationSetters, name), slices.Contains(otherKind, name):
		return false
	case strings.HasPrefix(name, "sendFailIfNoSpace"):
		return false // set on the SystemUsage that all destinations share
	case slices.Contains(gcTimeoutSpellings, name) && slices.ContainsFunc(gcTimeoutSpellings, writes):
		return false
	case strings.HasSuffix(name, "BeforeGC") || name == "gcWithNetworkConsumers":
		if writes("gcInactiveDestinations") && !narrow.GCInactiveDestinations().IsTrue() {
			return false
		}
	}
	if len(setting.Objects) > 0 {
		return true
	}
	standard := wide.Default(setting.Name)
	if known.Kind == catalog.Bool {
		return setting.Value.IsSet() && setting.Value.IsTrue() != standard.IsTrue()
	}
	return setting.Value.IsSet() && strings.TrimSpace(setting.Value.String()) != standard.String()
}

// DoubledEntry is a policy or authorization entry with both queue and topic, of which
// the later one replaces the other.
type DoubledEntry struct {
	Entry      *Object
	Lost, Kept Property
}

// DoubledEntries returns them all.
func (m *Model) DoubledEntries() []DoubledEntry {
	var found []DoubledEntry
	for _, bean := range m.Beans {
		lost, hasQueue := bean.Property("queue")
		kept, hasTopic := bean.Property("topic")
		if !hasQueue || !hasTopic || !bean.Is(classDestinationEntry) || lost.At.MayExclude(kept.At) {
			continue
		}
		if bean.setting(lost.Name).After(bean.setting(kept.Name)) {
			lost, kept = kept, lost
		}
		found = append(found, DoubledEntry{bean.Object, lost, kept})
	}
	return found
}

// Split returns the change that moves the lost destination to a copy of its entry.
func (p Policies) Split(doubled DoubledEntry) source.Change {
	entry, lost, kept := doubled.Entry, doubled.Lost, doubled.Kept
	pattern := Destination{Name: lost.Value.String(), Topic: lost.Name == "topic"}
	if slices.ContainsFunc(p.Entries, func(e *Policy) bool { return e.Object != entry && slices.Contains(e.Patterns, pattern) }) {
		return source.Refuse("another entry is for " + pattern.String() + " already")
	}
	others := slices.DeleteFunc(slices.Clone(entry.Properties), func(other Property) bool { return other.At == lost.At || other.At == kept.At })
	settings, ok := copySettings(append([]Property{lost}, others...))
	if !ok {
		return source.Refuse("the entry has a setting that cannot be copied as it is written")
	}
	return entry.Remove(lost.Name).And(p.Add(settings))
}

// copySettings returns written settings in a form that can be written again, or
// false when a copy would lose something, such as a placeholder.
func copySettings(properties []Property) ([]Assignment, bool) {
	var settings []Assignment
	for _, p := range properties {
		if len(p.Items) > 0 || p.At.HasPlaceholder() || p.At.HasBranches() ||
			len(p.Objects) == 0 && !p.Value.IsSet() {
			return nil, false
		}
		setting := Assignment{Name: p.Name}
		if len(p.Objects) == 0 {
			setting.Value = p.Value.String()
		}
		for _, o := range p.Objects {
			if o.Name != "" && len(p.Objects) == 1 && !p.At.Contains(o.At) {
				setting.Ref = o.Name
				break
			}
			if o.Open || len(o.Args) > 0 || !p.At.Contains(o.At) || catalog.LookupClass(o.Class).Element() == "" {
				return nil, false
			}
			inner, ok := copySettings(o.Properties)
			if !ok {
				return nil, false
			}
			setting.Objects = append(setting.Objects, Draft{Class: o.Class, Settings: inner})
		}
		settings = append(settings, setting)
	}
	return settings, true
}
