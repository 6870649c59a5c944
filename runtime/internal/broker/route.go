package broker

import (
	"slices"
	"time"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/internal/clock"
	"github.com/mqlint/mqlint/runtime/internal/wire"
)

// maxForwards bounds composite destinations that forward to each other.
const maxForwards = 16

// receive takes in a message that a producer, a bridge or the broker itself sent.
func (b *Broker) receive(m *wire.Message) {
	const delayProperty = "AMQ_SCHEDULED_DELAY"
	if delay := m.Properties[delayProperty]; b.config.scheduler && delay.Int > 0 {
		m = m.Copy()
		m.SetProperty(delayProperty, wire.Number(0))
		b.schedule(m, clock.Millis(delay.Int))
		return
	}
	for _, d := range m.Destination.Parts() {
		b.route(m, d, 0)
	}
}

func (b *Broker) route(m *wire.Message, d model.Destination, forwards int) {
	kept := true
	for _, c := range b.config.Virtual.Composites {
		if !c.Source.Matches(d) || forwards >= maxForwards {
			continue
		}
		kept = kept && !c.ForwardOnly
		for _, t := range c.Targets {
			if b.config.selectors[t.Object].Matches(m.Lookup) {
				for _, target := range t.Destinations {
					b.route(m, target, forwards+1)
				}
			}
		}
	}
	if !kept {
		return
	}
	if !d.Topic {
		b.queue(d).add(b.stamped(m, d))
		return
	}
	for _, v := range b.config.Virtual.Topics {
		if v.Topics().Matches(d) {
			b.copyToQueues(m, d, v)
		}
	}
	published := b.stamped(m, d)
	for _, s := range b.subscriptions {
		if s.wants(d) && s.accepts(published) && !s.hasHad(published, b.topicUsage(d).policy) {
			s.pending = append(s.pending, b.hold(published.Copy(), b.topicUsage(d), nil))
			s.refill()
		}
	}
}

// copyToQueues serves the consumer queues of a virtual topic that exist by now.
func (b *Broker) copyToQueues(m *wire.Message, topic model.Destination, v model.VirtualTopic) {
	pattern := v.QueuesOf(topic)
	for _, q := range b.queueOrder {
		wanted := func(s *subscription) bool { return s.accepts(m) }
		if pattern.Matches(q.destination) && (!v.SelectorAware || slices.ContainsFunc(q.consumers, wanted)) {
			queued := b.stamped(m, q.destination)
			queued.OriginalDestination = topic
			q.add(queued)
		}
	}
}

func (b *Broker) stamped(m *wire.Message, d model.Destination) *wire.Message {
	b.sequence++
	m = m.Copy()
	m.Destination, m.Transaction, m.BrokerSequence, m.BrokerInTime = d, wire.TransactionID{}, b.sequence, b.Environment.NowMs()
	return m
}

type scheduledMessage struct {
	message *wire.Message
	due     time.Duration
}

func (b *Broker) schedule(m *wire.Message, delay time.Duration) {
	waiting := &scheduledMessage{message: m, due: b.Environment.Clock.Now() + delay}
	b.scheduled = append(b.scheduled, waiting)
	b.after(delay, func() {
		b.scheduled = slices.DeleteFunc(b.scheduled, func(other *scheduledMessage) bool { return other == waiting })
		b.receive(m)
	})
}
