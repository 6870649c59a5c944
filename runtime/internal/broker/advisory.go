package broker

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/internal/wire"
)

const (
	advisoryPrefix     = "ActiveMQ.Advisory."
	consumerAdvisories = advisoryPrefix + "Consumer."
)

func isAdvisory(d model.Destination) bool {
	return d.Topic && strings.HasPrefix(d.Name, advisoryPrefix)
}

func consumerTopic(d model.Destination) model.Destination {
	if d.Topic {
		return model.Topic(consumerAdvisories + "Topic." + d.Name)
	}
	return model.Topic(consumerAdvisories + "Queue." + d.Name)
}

func temporaryTopic(d model.Destination) model.Destination {
	if d.Topic {
		return model.Topic(advisoryPrefix + "TempTopic")
	}
	return model.Topic(advisoryPrefix + "TempQueue")
}

// addAdvisee tells a new subscriber of advisories what it has missed.
func (b *Broker) addAdvisee(s *subscription) {
	b.advisees = append(b.advisees, s)
	for _, info := range b.temporary {
		b.advise([]*subscription{s}, temporaryTopic(info.Destination), info)
	}
	for _, other := range b.subscriptions {
		if other.send != nil {
			b.advise([]*subscription{s}, consumerTopic(other.info.Destination), &other.info)
		}
	}
}

// adviseConsumer tells bridges that a consumer has come or gone.
func (b *Broker) adviseConsumer(consumer *wire.ConsumerInfo, advice wire.Command) {
	b.advise(b.advisees, consumerTopic(consumer.Destination), advice)
}

// advise sends at once and keeps nothing, so advisories need no acknowledgement.
func (b *Broker) advise(to []*subscription, topic model.Destination, advice wire.Command) {
	if !b.config.advisories || !b.running || len(to) == 0 {
		return
	}
	b.sequence++
	producer := wire.ProducerID{Session: wire.SessionID{Connection: wire.ConnectionID(b.id)}}
	m := &wire.Message{
		Message: wire.MessageID{Producer: producer, Sequence: b.sequence}, Producer: producer,
		Destination: topic, Type: "Advisory", Advice: advice, BrokerSequence: b.sequence,
	}
	for _, s := range to {
		if s.wants(topic) {
			s.send(&wire.MessageDispatch{Consumer: s.info.Consumer, Destination: topic, Message: m})
		}
	}
}

func (b *Broker) hasTemporary(d model.Destination) bool {
	return slices.ContainsFunc(b.temporary, func(info *wire.DestinationInfo) bool { return info.Destination == d })
}

func (b *Broker) addTemporary(info *wire.DestinationInfo) {
	if !b.hasTemporary(info.Destination) {
		b.temporary = append(b.temporary, info)
		b.advise(b.advisees, temporaryTopic(info.Destination), info)
	}
}

func (b *Broker) removeTemporary(d model.Destination) {
	b.temporary = slices.DeleteFunc(b.temporary, func(info *wire.DestinationInfo) bool { return info.Destination == d })
	b.removeQueue(d)
	delete(b.topics, d)
	b.advise(b.advisees, temporaryTopic(d), &wire.DestinationInfo{Destination: d, Remove: true})
}

func (b *Broker) removeQueue(d model.Destination) {
	q := b.queues[d]
	if q == nil {
		return
	}
	for _, e := range q.takeWaiting() {
		b.release(e)
	}
	delete(b.queues, d)
	b.queueOrder = slices.DeleteFunc(slices.Clone(b.queueOrder), func(other *queue) bool { return other == q })
}
