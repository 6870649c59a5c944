package wiring

import (
	"strings"

	"github.com/mqlint/mqlint/lint"
)

func simpleContainerExample(prefetch string) []lint.Example {
	return wiringExample(`<amq:connectionFactory id="amq" brokerURL="tcp://mq:61616?jms.prefetchPolicy.queuePrefetch=`+prefetch+`"/>`,
		strings.Replace(wiringContainer("amq", "sessionTransacted=true"), "Default", "Simple", 1))
}

var prefetchZeroAsync = &lint.Rule{
	ID:       "prefetch-zero-async",
	Summary:  "a prefetch of 0 is refused for a message listener",
	Severity: lint.Error,
	Doc: func() lint.Doc {
		return lint.Doc{
			Why: "With a prefetch of 0 a consumer has to ask for each message, so `setMessageListener` throws. " +
				"SimpleMessageListenerContainer calls it. DefaultMessageListenerContainer polls, and works.",
			Fix:   "Sets the prefetch to 1 (suggested).",
			Basis: "ActiveMQMessageConsumer.setMessageListener",
			Bad:   simpleContainerExample("0"),
			Good:  simpleContainerExample("1"),
		}
	},
	Run: func(p *lint.Pass) {
		for _, c := range springContainers(p.Model) {
			if prefetch := c.Prefetch(); c.IsSimpleContainer() && prefetch.IntOr(1) == 0 {
				p.ReportAt(prefetch.Text, lint.Finding{
					Message: "a message listener cannot have a prefetch of 0, so the container fails to start",
					Related: []lint.Related{{At: c.At, Message: "this container registers one"}},
					Fix: &lint.Fix{
						Title: "set the prefetch to 1", Effect: "each consumer may hold one message ahead of time",
						Class: lint.Suggested, Change: prefetch.Text.TrimSpace().Replace("1"),
					},
				})
			}
		}
	},
}
