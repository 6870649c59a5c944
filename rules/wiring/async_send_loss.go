package wiring

import (
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
)

var asyncSendLoss = &lint.Rule{
	ID:         "async-send-loss",
	Summary:    "a persistent send returns before the broker has the message",
	Severity:   lint.Info,
	Harm:       lint.Loses,
	Production: true,
	Why: "With `useAsyncSend` the client does not wait for the broker's answer. A message that the broker refuses, or that is under " +
		"way when the broker stops, is lost although `send` returned.\n\n" +
		"The rule needs a known JmsTemplate that sends persistent messages outside a transaction. It is silent with " +
		"`alwaysSyncSend`, a `sendTimeout`, a JmsTransactionManager or an `AsyncCallback` in the code, and when the code only " +
		"receives.",
	Basis: "ActiveMQSession.send",
	Run: func(p *lint.Pass) {
		for _, t := range springTemplates(p.Model) {
			f := t.Factory
			async, timeout := f.UseAsyncSend(), f.SendTimeout()
			bootTimeout := p.Model.HasBootKey(f.Module, "spring.activemq.send-timeout")
			if !async.IsTrue() || !f.AlwaysSyncSend().IsFalse() || !timeout.Known() || timeout.IntOr(0) > 0 || bootTimeout {
				continue
			}
			_, inCode := p.Model.Facts(t.Module).Code.Mentions("AsyncCallback", "JmsTransactionManager")
			managed := p.Model.HasJMSTransactions(t.Module)
			persistent := !t.NonPersistent.Valid() && !t.HasQoSSettings() &&
				t.ExplicitQosEnabled().Known() && t.DeliveryMode().Known() && t.DeliveryPersistent().Known()
			if persistent && t.SessionTransacted().IsFalse() && !inCode && !managed && !onlyReceives(p.Model, t) && !f.IsXA() {
				p.Report(lint.Finding{
					At:      async.Key.Or(f.At),
					Message: "sends do not wait for the broker, so a persistent message that it refuses or never gets is lost without an exception",
					Related: []lint.Related{{At: t.At, Message: "sends persistent messages outside a transaction"}},
				})
			}
		}
	},
}

// onlyReceives is for a template of XML, whose uses in code are not followed.
func onlyReceives(m *model.Model, t *model.Producer) bool {
	return codeMayCall(m, t.Module, t.Element, ".receive") && !codeMayCall(m, t.Module, t.Element, "send", "Send", ".execute")
}
