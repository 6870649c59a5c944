package redelivery

import (
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/rules/internal/example"
)

// policyExample is a factory whose redelivery policy has the given attributes.
func policyExample(attributes string) []lint.Example {
	return example.Beans(`
		<amq:connectionFactory id="connectionFactory" brokerURL="tcp://mq:61616">
		  <amq:redeliveryPolicy>
		    <amq:redeliveryPolicy ` + attributes + `/>
		  </amq:redeliveryPolicy>
		</amq:connectionFactory>`)
}
