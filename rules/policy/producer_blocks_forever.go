package policy

import (
	"fmt"
	"slices"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/effective"
)

var producerBlocksForever = &lint.Rule{
	ID:         "producer-blocks-forever",
	Summary:    "a send to a full broker waits without end",
	Severity:   lint.Info,
	About:      effective.FlowControl,
	Production: true,
	Why: "When memory or the store is full, flow control holds a producer's `send` until there is room, with no time limit and no " +
		"exception.\n\n" +
		"The rule reports only when the store or the memory has an explicit limit, and a known producer has no `sendTimeout`. It is " +
		"silent when `sendFailIfNoSpace` or `sendFailIfNoSpaceAfterTimeout` is set on `systemUsage` or on a policy entry, and when " +
		"flow control is off for all queues.",
	Fix:   "Sets `sendFailIfNoSpaceAfterTimeout` to 30 s (suggested).",
	Basis: "BaseDestination.waitForSpace, Queue.send",
	Run: func(p *lint.Pass) {
		for _, b := range p.Model.Brokers {
			usage := b.SystemUsage()
			controlled := slices.ContainsFunc(b.Policies.ForQueues(), func(e *model.Policy) bool { return e.ProducerFlowControl().IsTrue() })
			if !controlled || !b.StoreUsage().Limit().IsSet() && !b.MemoryUsage().Limit().IsSet() || b.Release.Before(5, 3, 0) || b.ChoosesSendFailure() || !hasPatientProducer(p.Model, b) {
				continue
			}
			p.Report(lint.Finding{
				At: usage.At, Message: fmt.Sprintf("no send timeout is set, so producers hang for as long as %s is full", b.Phrase()),
				Fix: &lint.Fix{
					Title: "fail a send after 30 s", Effect: "send throws ResourceAllocationException after 30 s without room; producers must handle it",
					Class: lint.Suggested, Change: usage.SendFailIfNoSpaceAfterTimeout().Write("30000"),
				},
			})
		}
	},
}

func hasPatientProducer(m *model.Model, b *model.Broker) bool {
	return slices.ContainsFunc(m.FactoriesOn(b), func(f *model.Factory) bool {
		timeout := f.SendTimeout()
		// Boot gives every application a template.
		return timeout.Known() && timeout.IntOr(0) <= 0 && (len(m.ProducersOf(f)) > 0 || f.OfBoot() && usesTemplate(m, f))
	})
}

func usesTemplate(m *model.Model, f *model.Factory) bool {
	_, found := m.Facts(f.Module).Code.Mentions("JmsTemplate", "JmsMessagingTemplate")
	return found
}
