package broker

import (
	"slices"
	"time"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/internal/wire"
)

// entry is a message that a queue or a topic's subscriber holds.
type entry struct {
	*wire.Message
	usage *usage
	// queue is nil for a topic's message.
	queue *queue
	// charged is what it counts against the memory limits.
	charged int64
	// stored is what it counts against the store's limit.
	stored int64
	// seen is set once its consumer has said that it got it.
	seen bool
	// rolledBack is set between a rollback and the consumer's own word of it.
	rolledBack bool
}

// usage is a destination's policy and the memory that its messages take.
type usage struct {
	policy policy
	bytes  int64
}

func (b *Broker) topicUsage(d model.Destination) *usage {
	if b.topics[d] == nil {
		b.topics[d] = &usage{policy: b.config.policyFor(d)}
	}
	return b.topics[d]
}

func (b *Broker) hold(m *wire.Message, u *usage, q *queue) *entry {
	e := &entry{Message: m, usage: u, queue: q}
	if u != nil && u.policy.inMemory {
		e.charged = m.Size()
		u.bytes, b.memory = u.bytes+e.charged, b.memory+e.charged
		b.peak = max(b.peak, b.memory)
	}
	if m.Persistent && b.config.persistent && q != nil && !q.destination.Temporary {
		e.stored = m.Size()
		b.stored += e.stored
	}
	return e
}

// release ends an entry's life, and lets producers go on that waited for room.
func (b *Broker) release(e *entry) {
	if e.queue != nil {
		e.queue.size--
	}
	if e.charged == 0 && e.stored == 0 {
		return
	}
	e.usage.bytes, b.memory, b.stored = e.usage.bytes-e.charged, b.memory-e.charged, b.stored-e.stored
	if len(b.blocked) > 0 && !b.unblocking {
		b.unblocking = true
		b.after(0, b.unblock)
	}
}

// blockedWarningInterval is the default of blockedProducerWarningInterval.
const blockedWarningInterval = 30 * time.Second

// blockedSend is a message that producer flow control holds back.
type blockedSend struct {
	message *wire.Message
	done    func(*wire.Error)
}

// lacksStore follows Queue.checkUsage, which waits whether or not flow control is on.
func (b *Broker) lacksStore(m *wire.Message) bool {
	return m.Persistent && b.config.storeLimit > 0 && b.stored >= b.config.storeLimit
}

func (b *Broker) isFull(m *wire.Message) bool {
	return b.lacksStore(m) || slices.ContainsFunc(m.Destination.Parts(), func(d model.Destination) bool {
		var u *usage
		if d.Topic {
			u = b.topicUsage(d)
		} else {
			u = &b.queue(d).usage
		}
		return u.policy.flowControl &&
			(u.policy.memoryLimit > 0 && u.bytes >= u.policy.memoryLimit || b.config.memoryLimit > 0 && b.memory >= b.config.memoryLimit)
	})
}

// admit calls done when there is room for a message, or when it is refused. It
// reports whether that is yet to come. A producer's messages keep their order.
func (b *Broker) admit(m *wire.Message, done func(*wire.Error)) (waits bool) {
	behind := slices.ContainsFunc(b.blocked, func(s *blockedSend) bool { return s.message.Producer == m.Producer })
	if !behind && !b.isFull(m) {
		done(nil)
		return false
	}
	full := wire.Errorf(wire.ResourceAllocation, "the memory limit of %s is reached", m.Destination)
	if b.lacksStore(m) {
		full = wire.Errorf(wire.ResourceAllocation, "the store's limit is reached")
	}
	if b.config.failWhenFull {
		done(full)
		return false
	}
	// At the limit producers stop and go with every message.
	if now := b.Environment.Clock.Now(); !behind && now >= b.quietUntil[m.Destination] {
		b.quietUntil[m.Destination] = now + blockedWarningInterval
		b.logf("blocks a producer: %s", full)
	}
	send := &blockedSend{m, done}
	b.blocked = append(b.blocked, send)
	if b.config.failAfter > 0 {
		b.after(b.config.failAfter, func() {
			if i := slices.Index(b.blocked, send); i >= 0 {
				b.blocked = slices.Delete(b.blocked, i, i+1)
				done(full)
			}
		})
	}
	return true
}

// afterSends keeps a commit from overtaking the blocked sends of its transaction.
func (b *Broker) afterSends(t *wire.TransactionInfo, run func()) {
	for _, send := range slices.Backward(b.blocked) {
		if done := send.done; t.Step == wire.Commit && send.message.Transaction == t.Transaction {
			send.done = func(err *wire.Error) {
				done(err)
				run()
			}
			return
		}
	}
	run()
}

func (b *Broker) unblock() {
	b.unblocking = false
	behind := map[wire.ProducerID]bool{}
	for i := 0; i < len(b.blocked); {
		send := b.blocked[i]
		if behind[send.message.Producer] || b.isFull(send.message) {
			behind[send.message.Producer] = true
			i++
			continue
		}
		b.blocked = slices.Delete(b.blocked, i, i+1)
		send.done(nil)
	}
}
