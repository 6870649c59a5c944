package rules

import (
	"slices"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
)

const asyncFactory = `<amq:connectionFactory id="amq" brokerURL="tcp://mq:61616" useAsyncSend="true"/>`

var asyncSendLoss = &lint.Rule{
	ID:         "async-send-loss",
	Summary:    "a persistent send returns before the broker has the message",
	Severity:   lint.Warning,
	Harm:       lint.Loses,
	Production: true,
	Doc: func() lint.Doc {
		return lint.Doc{
			Why: "With `useAsyncSend` the client does not wait for the broker's answer. A message that the broker refuses, or that is " +
				"under way when it stops, is lost although `send` returned.\n\n" +
				"The rule needs a known JmsTemplate that sends persistent messages outside a transaction. `alwaysSyncSend`, a " +
				"`sendTimeout`, a JmsTransactionManager or an `AsyncCallback` in the code silences it.",
			Basis:     "ActiveMQSession.send",
			Confirmed: "6.3.3",
			Bad:       wiringExample(asyncFactory, wiringCache("amq"), wiringTemplate("cache")),
			Good:      wiringExample(asyncFactory, wiringCache("amq"), wiringTemplate("cache", "sessionTransacted=true")),
		}
	},
	Run: func(p *lint.Pass) {
		for _, t := range springTemplates(p.Model) {
			f := t.Factory
			async, timeout := f.Get("useAsyncSend"), f.Get("sendTimeout")
			bootTimeout := p.Model.Keys.HasBootKey(f.Module, "spring.activemq.send-timeout")
			if !async.IsTrue() || !f.Get("alwaysSyncSend").IsFalse() || !timeout.Known() || timeout.IntOr(0) > 0 || bootTimeout {
				continue
			}
			_, inCode := p.Model.Facts(t.Module).Code.Mentions("AsyncCallback", "JmsTransactionManager")
			managed := slices.ContainsFunc(p.Model.Beans, func(b model.Bean) bool {
				return b.Module == t.Module && b.SimpleClass() == "JmsTransactionManager"
			})
			persistent := !t.NonPersistent.Valid() && t.Child("qosSettings") == nil &&
				t.Get("explicitQosEnabled").Known() && t.Get("deliveryMode").Known() && t.Get("deliveryPersistent").Known()
			if persistent && t.Get("sessionTransacted").IsFalse() && !inCode && !managed && !isXAFactory(f) {
				p.Report(lint.Finding{
					At:      async.Key.Or(f.At),
					Message: "sends do not wait for the broker, so a persistent message that it refuses or never gets is lost without an exception",
					Related: []lint.Related{{At: t.At, Message: "sends persistent messages outside a transaction"}},
				})
			}
		}
	},
}
