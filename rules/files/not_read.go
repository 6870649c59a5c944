package files

import (
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/words"
	"github.com/mqlint/mqlint/rules/internal/example"
)

var notRead = &lint.Rule{
	ID:       "not-read",
	Summary:  "messaging is set up in a way that mqlint does not follow",
	Severity: lint.Info,
	Doc: func() lint.Doc {
		return lint.Doc{
			Why: "mqlint does not follow every way to set up messaging: Kotlin, a Spring Boot customizer, a broker made in code, " +
				"a template's other branch and an operator's resource are some of them. This rule names each such place and says what " +
				"went unchecked. It does not say that anything there is wrong.\n\n" +
				"What the place could set is unknown to the other rules, so none of them claims a default for it. The summary counts " +
				"these places even when the rule is switched off.\n\n" +
				"Code that only uses JMS types or sends a message is not reported, and tests are reported only when they are named.",
			Bad: example.Files(example.File("JmsConfig.kt", `
				import org.apache.activemq.ActiveMQConnectionFactory

				fun connectionFactory() = ActiveMQConnectionFactory("failover:tcp://a:61616,tcp://b:61616")`)),
			Good: example.Files(example.File("application.properties", example.BootURLLine), example.File("Orders.kt", `
				import org.springframework.jms.core.JmsTemplate

				class Orders(val jms: JmsTemplate) {
				    fun place(order: String) = jms.convertAndSend("orders", order)
				}`)),
		}
	},
	Run: func(p *lint.Pass) {
		const mostNamed = 5
		for _, u := range p.Model.Unread {
			if !u.Reported {
				continue
			}
			finding := lint.Finding{
				At:      u.At,
				Message: u.What + " was not read, so " + words.Some(u.Unchecked, mostNamed) + " went unchecked",
				Related: []lint.Related{{At: u.Affects, Message: "it may change this"}},
			}
			for _, at := range u.More {
				finding.Related = append(finding.Related, lint.Related{At: at, Message: "not read either"})
			}
			p.Report(finding)
		}
	},
}
