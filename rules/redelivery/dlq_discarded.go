package redelivery

import (
	"slices"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
	"github.com/mqlint/mqlint/runtime/effective"
)

var dlqDiscarded = &lint.Rule{
	ID:         "dlq-discarded",
	Summary:    "a known consumer's failed messages are dropped, not dead-lettered",
	Severity:   lint.Info,
	Harm:       lint.Loses,
	About:      effective.DeadLetters,
	Production: true,
	Why: "`<discarding/>` and the `discardingDLQBrokerPlugin` drop a message that has used up its redeliveries. They are often set " +
		"for all queues to get rid of expired messages, for which `processExpired=\"false\"` is enough.\n\n" +
		"The rule reports where either setting covers the queue of a known consumer with a limit on redeliveries, through a wildcard " +
		"or by applying to the whole broker.",
	Basis: "DiscardingDeadLetterStrategy, DiscardingDLQBroker.sendToDeadLetterQueue",
	Run: func(p *lint.Pass) {
		for _, b := range p.Model.Brokers {
			var causes []source.Span
			queues := map[source.Span][]*model.Consumer{}
			for _, c := range list.Filter(p.Model.ConsumersOn(b), (*model.Consumer).GetsRedeliveries) {
				if cause := discardsFor(b, c); cause.Valid() {
					if queues[cause] = append(queues[cause], c); len(queues[cause]) == 1 {
						causes = append(causes, cause)
					}
				}
			}
			for _, cause := range causes {
				names := slices.Compact(slices.Sorted(slices.Values(list.Map(queues[cause], func(c *model.Consumer) string { return c.Destination.Name }))))
				p.Report(lint.Finding{
					At: cause, Related: []lint.Related{{At: queues[cause][0].At, Message: "this consumer gives messages up"}},
					Message: "this also covers " + words.Some(names, 3) + ", so a message that keeps failing there is lost without a trace",
				})
			}
		}
	},
}

// discardsFor returns what drops the messages that a consumer gives up, unless that names its queue.
func discardsFor(b *model.Broker, c *model.Consumer) source.Span {
	queue := c.Destination
	if queue.Topic || queue.Name == "" || b.Policies.Open || hasRedeliveryPlugin(b) {
		return source.Span{}
	}
	if s, known := c.Factory.Redelivery.For(queue).Schedule(); !known || s.Limit == model.Endless {
		return source.Span{}
	}
	if entry := b.Policies.For(queue); entry.DeadLetters().Dropped() && !slices.Contains(entry.Patterns, queue) {
		return entry.DeadLetters().At
	}
	return b.DiscardsAllAt()
}
