package policy

import (
	"fmt"
	"slices"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/rules/internal/brokercheck"
)

var featureNotEnabled = &lint.Rule{
	ID:       "feature-not-enabled",
	Summary:  "messages ask for a delay or a priority that the broker ignores",
	Severity: lint.Warning,
	Why: "The `AMQ_SCHEDULED_*` properties need `schedulerSupport=\"true\"` on the broker; without it the message is delivered at " +
		"once. A priority needs `prioritizedMessages=\"true\"` on the policy entry that applies; without it the broker dispatches in " +
		"order of arrival.\n\n" +
		"The rule needs the broker's file. For delays it needs the file of every broker that the application's module connects to.",
	Fix:   "Sets the flag (suggested).",
	Basis: "BrokerService.addInterceptors, PolicyEntry",
	Run: func(p *lint.Pass) {
		for _, producer := range p.Model.Producers {
			for _, b := range p.Model.BrokersOf(producer.Factory) {
				checkPriority(p, producer, b)
			}
		}
		for _, f := range p.Model.Factories {
			if f == p.Model.FactoriesIn(f.Module)[0] {
				checkScheduling(p, f.Module)
			}
		}
	},
}

func checkPriority(p *lint.Pass, producer *model.Producer, b *model.Broker) {
	const normal = 4
	priority, queue := producer.Priority(), producer.Destination
	if !producer.ExplicitQosEnabled().IsTrue() || priority.IntOr(normal) == normal || queue.Topic ||
		b.Policies.Open || b.Release.Before(5, 4, 0) || setInCode(p.Model, b, "setPrioritizedMessages") {
		return
	}
	entries := []*model.Policy{b.Policies.For(queue)}
	if queue.Name == "" {
		entries = b.Policies.ForQueues()
	}
	var change source.Change
	for _, entry := range entries {
		if !entry.PrioritizedMessages().IsDefault() {
			return
		}
		change = change.And(entry.PrioritizedMessages().Write("true"))
	}
	p.ReportAt(priority.Text, lint.Finding{
		Message: fmt.Sprintf("%s does not set prioritizedMessages for these messages, so it dispatches them in order of arrival", b.Phrase()),
		Related: []lint.Related{{At: entries[0].At.Or(b.At), Message: "prioritizedMessages is not set here"}},
		Fix: &lint.Fix{
			Title: "set prioritizedMessages=true on the broker", Effect: "higher priorities overtake lower ones, which can then wait for long",
			Class: lint.Suggested, Change: change,
		},
	})
}

func checkScheduling(p *lint.Pass, module *model.Module) {
	const flag = "schedulerSupport"
	// Which factory sends those messages is not known, so all must lack a scheduler.
	var brokers []*model.Broker
	for _, f := range p.Model.FactoriesIn(module) {
		known := p.Model.BrokersOf(f)
		if len(known) == 0 {
			return
		}
		for _, b := range known {
			// A redelivery plugin without the scheduler is a fault of its own.
			if plugin, _ := b.RedeliveryPlugin(); plugin != nil || !b.SchedulerSupport().IsFalse() || b.Release.Before(5, 4, 0) {
				return
			}
			if !slices.Contains(brokers, b) {
				brokers = append(brokers, b)
			}
		}
	}
	code := p.Model.Facts(module).Code
	at, schedules := code.Mentions("AMQ_SCHEDULED_DELAY", "AMQ_SCHEDULED_PERIOD", "AMQ_SCHEDULED_REPEAT", "AMQ_SCHEDULED_CRON")
	if !schedules {
		return
	}
	if _, inCode := code.Mentions("setSchedulerSupport", flag); inCode {
		return
	}
	var change source.Change
	var related []lint.Related
	for _, b := range brokers {
		change = change.And(b.SchedulerSupport().Write("true"))
		related = append(related, lint.Related{At: b.At, Message: flag + " is off here"})
	}
	p.Report(lint.Finding{
		At: at, Related: related,
		Message: fmt.Sprintf("%s is off on %s, so scheduled messages are delivered at once, and only once", flag, brokercheck.PeerLabels(brokers)),
		Fix: &lint.Fix{
			Title: "set " + flag + "=true on the broker", Effect: "messages wait for their time in a scheduler store, which takes disk space",
			Class: lint.Suggested, Change: change,
		},
	})
}
