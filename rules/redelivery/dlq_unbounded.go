package redelivery

import (
	"fmt"
	"slices"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/rules/internal/example"
)

const expiringTemplate = `
	<amq:connectionFactory id="connectionFactory" brokerURL="tcp://mq:61616"/>
	<bean id="template" class="org.springframework.jms.core.JmsTemplate">
	  <property name="connectionFactory" ref="connectionFactory"/>
	  <property name="explicitQosEnabled" value="true"/>
	  <property name="timeToLive" value="60000"/>
	</bean>`

var dlqUnbounded = &lint.Rule{
	ID:         "dlq-unbounded",
	Summary:    "expired messages pile up in a dead-letter queue",
	Severity:   lint.Info,
	Strict:     true,
	Production: true,
	Doc: func() lint.Doc {
		return lint.Doc{
			Why: "A persistent message that expires is not removed: it moves to the dead-letter queue, where it never " +
				"expires. The store fills, and producers then block.\n\n" +
				"The rule is silent with `processExpired=false` or an `expiration` on the strategy, when dead letters are " +
				"discarded, and when a known consumer reads the queue.",
			Basis: "AbstractDeadLetterStrategy.isSendToDeadLetterQueue, RegionBroker.sendToDeadLetterQueue",
			Bad:   append(example.Beans(expiringTemplate), example.Broker("mq")),
			Good:  append(example.Beans(expiringTemplate), example.Broker("mq", example.QueuePolicy("deadLetterStrategy", `sharedDeadLetterStrategy processExpired="false"`))),
		}
	},
	Run: func(p *lint.Pass) {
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
				if dlq, kept := keepsExpired(p.Model, b, queue); kept {
					p.ReportAt(ttl.Text, lint.Finding{Message: fmt.Sprintf("messages that expire move to %s on %s and stay, so its store fills", dlq.Name, b.Label)})
					break
				}
			}
		}
	},
}

func keepsExpired(m *model.Model, b *model.Broker, queue model.Destination) (model.Destination, bool) {
	entry := b.Policies.For(queue)
	dlq, known := entry.DeadLetterDestination(queue)
	strategy := entry.DeadLetters()
	discarded, _ := b.DiscardsDeadLetters()
	consumed := slices.ContainsFunc(m.Consumers, func(c *model.Consumer) bool { return model.MatchesAny(c.Destination.Parts(), dlq) })
	return dlq, known && !dlq.Topic && !consumed && !b.Policies.Open && !discarded &&
		strategy.ProcessExpired().IsTrue() && strategy.Expiration().IntOr(1) <= 0
}
