package model

import (
	"slices"

	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/source"
)

// Unread is a place that sets up messaging in a way that mqlint does not follow.
type Unread struct {
	At source.Span
	// What names it in a phrase, such as "Kotlin code".
	What string
	// Unchecked names what it sets up, such as "the connection factory".
	Unchecked []string
	// More are the other parts of the place, in the same file.
	More []source.Span
	// Reported is set when the user is to hear of it: it lies in a file that was
	// asked for, or Affects is set.
	Reported bool
	// Affects is an object that it may change in a file that was asked for, when
	// the place itself lies in another.
	Affects source.Span
	// TakesURL is set when it makes a client whose URL may be any that the project holds.
	TakesURL bool
	// Changes tells the objects that it may change.
	Changes Influence
}

// Influence tells which objects an unread place may change.
type Influence interface {
	Factory(*Factory) bool
	Consumer(*Consumer) bool
	// Broker is for Classic, and ArtemisBroker for Artemis.
	Broker(*Broker) bool
	ArtemisBroker(*ArtemisBroker) bool
}

// UnreadFor returns the places that may change what an object does. The object
// is that of a factory, a consumer or a broker of this model. What may change a
// factory may change its consumers.
func (m *Model) UnreadFor(o *Object) []Unread {
	if len(m.Unread) == 0 {
		return nil
	}
	changes := m.influenceOn(o)
	return list.Filter(m.Unread, func(u Unread) bool { return changes(u.Changes) })
}

func (m *Model) influenceOn(o *Object) func(Influence) bool {
	if i := slices.IndexFunc(m.Factories, func(f *Factory) bool { return f.Object == o }); i >= 0 {
		return func(on Influence) bool { return on.Factory(m.Factories[i]) }
	}
	if i := slices.IndexFunc(m.Consumers, func(c *Consumer) bool { return c.Object == o }); i >= 0 {
		c := m.Consumers[i]
		return func(on Influence) bool { return on.Consumer(c) || c.Factory != nil && on.Factory(c.Factory) }
	}
	if i := slices.IndexFunc(m.Brokers, func(b *Broker) bool { return b.Object == o }); i >= 0 {
		return func(on Influence) bool { return on.Broker(m.Brokers[i]) }
	}
	if i := slices.IndexFunc(m.Artemis, func(b *ArtemisBroker) bool { return b.Object == o }); i >= 0 {
		return func(on Influence) bool { return on.ArtemisBroker(m.Artemis[i]) }
	}
	return func(Influence) bool { return false }
}

// Doubt makes a setting of the factory unknown, unless it is written, because
// the place at a span may set it. Of a URL or a policy, what is written stays.
func (f *Factory) Doubt(setting string, at source.Span) {
	switch setting {
	case "redeliveryPolicy", "redeliveryPolicyMap":
		f.openPolicy()
	case "prefetchPolicy":
		if !f.Prefetch.Open {
			unseen := *f.Prefetch
			unseen.Open = true
			f.Prefetch = &unseen
		}
	case "brokerURL":
		if f.DoubtAll(); f.URL != nil {
			f.URL.open = true
		}
	default:
		if _, written := f.Property(setting); !written {
			f.Properties = append(f.Properties, Property{Name: setting, Value: Value{State: Unknown, Key: at}})
		}
	}
}

// DoubtAll makes unknown whatever is not written of the factory and its policies.
func (f *Factory) DoubtAll() {
	f.Open = true
	f.openPolicy()
	f.Doubt("prefetchPolicy", source.Span{})
}
