package scenario

import (
	"slices"
	"time"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/internal/stage"
	"github.com/mqlint/mqlint/runtime/observe"
)

// A store that keeps expired messages fills whatever its size, so a small one
// and a short life show the same in less time.
const (
	smallStore = 8 << 20
	shortLife  = 200 * time.Millisecond
)

// expiryCases has a case for each queue that gets expiring messages on a known
// broker, unless something is known to empty its dead-letter queue.
func (l *Layout) expiryCases(f *model.Factory) []observe.Case {
	var cases []observe.Case
	for _, p := range l.model.ProducersOf(f) {
		if p.TimeToLive() == 0 || p.Destination.Topic {
			continue
		}
		queue := sampleOf(p.Destination)
		for _, b := range l.model.BrokersOf(f) {
			policy := b.Policies.For(queue)
			letters, _ := policy.DeadLetterDestination(queue)
			read := slices.ContainsFunc(l.model.Consumers, func(c *model.Consumer) bool { return model.MatchesAny(c.Destination.Parts(), letters) })
			if !read && policy.DeadLetters().Expiration().IntOr(0) <= 0 && !b.Persistent().IsFalse() {
				cases = append(cases, observe.Case{
					Scenario: observe.Expiry, Factory: f.ID, From: b.ID, Destination: p.Destination.Name, NonPersistent: p.NonPersistent.Valid(),
				})
			}
		}
	}
	return cases
}

func prepareExpiry(j *Job) {
	if j.from == nil {
		j.Plan, j.Result.Unsupported = nil, "the factory no longer names the broker"
		return
	}
	j.Result.Subject += describeDestination(j.want.Destination, false) + " on " + j.from.Name
	j.Plan.StoreLimit = smallStore
	j.assume("the store is given 8 MB and the messages a life of 200 ms, so that it fills sooner")
}

func (r *run) expiry() {
	const size, each = 64 << 10, 16
	result := &observe.StoreUse{}
	r.Result.Expiry = result
	if !r.start(r.from) {
		return
	}
	sender := r.attach(r.from)
	for sent := 0; sent < 2*smallStore; sent += size * each {
		messages := stage.Batch{Destination: r.want.Destination, Count: each, Size: size, NonPersistent: r.Result.Case.NonPersistent, TimeToLive: shortLife}
		if outcome, _ := r.send(sender, messages); outcome != observe.Connected {
			break
		}
		r.Wait(shortLife+lastCall, nil)
		late := r.consume(sender, r.want)
		r.Wait(r.Patience(), func() bool { return r.Holds(r.from)[r.want.Destination] == 0 })
		late.Close()
	}
	result.Outcome, _ = r.send(r.attach(r.from), stage.Batch{Destination: model.Queue(r.want.Destination.Name + ".other"), Count: 1})
}
