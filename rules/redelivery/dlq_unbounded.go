package redelivery

import (
	"fmt"
	"slices"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/model"
)

var dlqUnbounded = &lint.Rule{
	ID:         "dlq-unbounded",
	Summary:    "dead letters pile up in a queue that nothing reads",
	Severity:   lint.Info,
	Production: true,
	Why: "A persistent message that expires is not removed: it moves to the dead-letter queue, where it never expires. The store " +
		"fills, and producers then block.\n\n" +
		"The rule reports a known producer that gives its messages a time to live. It also reports a dead-letter strategy that keeps " +
		"messages for ever, if the store has an explicit limit and sends wait without end when it is full.\n\n" +
		"The rule is silent when the strategy has `processExpired=false` or an `expiration`, when dead letters are discarded, and " +
		"when a known consumer reads the dead-letter queue.",
	Basis: "AbstractDeadLetterStrategy.isSendToDeadLetterQueue, RegionBroker.sendToDeadLetterQueue",
	Run: func(p *lint.Pass) {
		isRead := lazy.Each(func(queue model.Destination) bool {
			return slices.ContainsFunc(p.Model.Consumers, func(c *model.Consumer) bool { return model.MatchesAny(c.Destination.Parts(), queue) })
		})
		for _, b := range p.Model.Brokers {
			checkLettersOnSmallStore(p, b, isRead)
		}
		for _, producer := range p.Model.Producers {
			ttl := producer.WrittenTimeToLive()
			if ttl.IntOr(0) <= 0 || !producer.ExplicitQosEnabled().IsTrue() || producer.NonPersistent.Valid() || producer.Destination.Topic {
				continue
			}
			queue := producer.Destination
			if queue.Name == "" {
				queue = model.Queue(">").Example()
			}
			for _, b := range p.Model.BrokersOf(producer.Factory) {
				if dlq, kept := keepsExpired(b, queue); kept && !isRead(dlq) {
					p.ReportAt(ttl.Text, lint.Finding{Message: fmt.Sprintf("messages that expire move to %s on %s and stay, so its store fills", dlq.Name, b.Label)})
					break
				}
			}
		}
	},
}

func keepsExpired(b *model.Broker, queue model.Destination) (model.Destination, bool) {
	entry := b.Policies.For(queue)
	dlq, known := entry.DeadLetterDestination(queue)
	strategy := entry.DeadLetters()
	discarded, _ := b.DiscardsDeadLetters()
	return dlq, known && !dlq.Topic && !b.Policies.Open && !discarded &&
		strategy.ProcessExpired().IsTrue() && strategy.Expiration().IntOr(1) <= 0
}

func checkLettersOnSmallStore(p *lint.Pass, b *model.Broker, isRead func(model.Destination) bool) {
	queue, limit := model.Queue(">").Example(), b.StoreUsage().Limit()
	entry := b.Policies.For(queue)
	dlq, kept := keepsExpired(b, queue)
	if kept && entry.DeadLetters().At.Valid() && entry.DeadLetters().At != entry.At && limit.IsSet() && !b.ChoosesSendFailure() && !isRead(dlq) {
		p.Report(lint.Finding{
			At: entry.DeadLetters().At, Related: []lint.Related{{At: limit.Span(), Message: "the store's limit"}},
			Message: "failed and expired messages are kept for ever, so unless someone empties the queue, they fill the store and sends then hang",
		})
	}
}
