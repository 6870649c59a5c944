package rules_test

import "testing"

const factoryClass = "org.apache.activemq.ActiveMQConnectionFactory"

func listener(container string) string {
	return `<jms:listener-container ` + container + `><jms:listener destination="orders" ref="handler"/></jms:listener-container>`
}

func withPolicy(attributes string) []string {
	return in(`<amq:redeliveryPolicy id="policy" ` + attributes + `/><amq:connectionFactory brokerURL="A" redeliveryPolicy="#policy"/>`)
}

func TestDefaultRedelivery(t *testing.T) {
	const rule = " redelivery-default-limit ‹amq:connectionFactory› "
	plain, transacted := factory("A"), listener(`acknowledge="transacted"`)
	expectFiles(t, "redelivery-*", []fileCase{
		{"transacted", in(plain + transacted), "warning" + rule + "7 deliveries within 6 s, then ActiveMQ.DLQ"},
		{"client acknowledge", in(plain, listener(`acknowledge="client"`)), "warning" + rule + "within 6 s"},
		{"transaction manager", in(plain + listener(`transaction-manager="tx"`)), "warning" + rule + "with no delay"},
		{"topic", in(plain + listener(`acknowledge="transacted" destination-type="topic"`)), "warning" + rule + "then is dropped"},
		{
			"own queue", in(plain+transacted, broker("a", entry(">", "deadLetterStrategy", `individualDeadLetterStrategy queuePrefix="DLQ."`))),
			"warning" + rule + "then DLQ.orders",
		},
		{"auto acknowledge", in(plain + listener("")), "info" + rule + "rolled back"},
		{"limit in the URL", in(factory("A?jms.redeliveryPolicy.maximumRedeliveries=6") + transacted), ""},
		{"unknown URL", in(factory("${url}") + transacted), ""},
		{"unseen policy", in(`<amq:connectionFactory id="connectionFactory" brokerURL="A" redeliveryPolicy="#elsewhere"/>` + transacted), ""},
		{"path through the map", in(`<bean id="connectionFactory" class="` + factoryClass + `" p:redeliveryPolicyMap.defaultEntry.maximumRedeliveries="3"/>` + transacted), ""},
		{"properties", in(`<bean id="connectionFactory" class="` + factoryClass + `" p:properties-ref="settings"/>` + transacted), ""},
		{"broker plugin", in(plain+transacted, brokerWith("a", `schedulerSupport="true"`, "<plugins><redeliveryPlugin/></plugins>")), ""},
	})
}

func TestPolicyWiring(t *testing.T) {
	const (
		policy     = `<amq:redeliveryPolicy id="policy" maximumRedeliveries="3"/>`
		url        = `<property name="brokerURL" value="A?jms.redeliveryPolicy.redeliveryDelay=5000"/>`
		wire       = `<property name="redeliveryPolicy" ref="policy"/>`
		policyMap  = `<property name="redeliveryPolicyMap"><amq:redeliveryPolicyMap/></property>`
		overridden = "warning redelivery-policy-overridden "
	)
	bean := func(inside string) string { return `<bean class="` + factoryClass + `">` + inside + "</bean>" }
	expectFiles(t, "redelivery-*", []fileCase{
		{"unwired", in(policy + factory("A")), "warning redelivery-policy-unwired ‹amq:redeliveryPolicy› still gets 7 deliveries"},
		{"wired from another file", in(policy, bean(wire)), ""},
		{"autowired", in(policy + `<bean autowire="byType" class="` + factoryClass + `"/>`), ""},
		{"no factory in sight", in(policy), ""},
		{"URL, then bean", in(policy + bean(url+wire)), overridden + "‹5000› redeliveryDelay=5000 has no effect"},
		{"bean, then URL", in(policy + bean(wire+url)), overridden + "‹3› the policy in the URL is applied later"},
		{"policy, then map", in(policy + bean(wire+policyMap)), overridden + "‹3› redeliveryPolicyMap is applied later"},
		{"map, then policy", in(policy + bean(policyMap+wire)), ""},
		{"URL without a policy", in(policy + bean(wire+`<property name="brokerURL" value="A?jms.useAsyncSend=true"/>`)), ""},
	})
}

func TestRedeliveryDelays(t *testing.T) {
	const on = `useExponentialBackOff="true" `
	expectFiles(t, "backoff-*,redelivery-*", []fileCase{
		{"cap at the first delay", withPolicy(on + `maximumRedeliveryDelay="1000"`), "warning backoff-capped-flat ‹1000› 1 s, 1 s, 1 s"},
		{
			"cap below it", withPolicy(on + `initialRedeliveryDelay="3000" maximumRedeliveryDelay="1500"`),
			"warning backoff-capped-flat ‹1500› 3 s, 1.5 s, 1.5 s",
		},
		{"cap above it", withPolicy(on + `maximumRedeliveryDelay="1001"`), ""},
		{"no cap", withPolicy(on + `maximumRedeliveryDelay="-1"`), ""},
		{"unknown first delay", withPolicy(on + `initialRedeliveryDelay="${first}" maximumRedeliveryDelay="1000"`), ""},
		{"cap without back-off", withPolicy(`maximumRedeliveryDelay="500"`), ""},
		{"multiplier alone", withPolicy(`backOffMultiplier="2" initialRedeliveryDelay="3000"`), "warning backoff-inert ‹2› 3 s, 1 s, 1 s"},
		{"flag in a child bean", in(`<bean id="base" class="org.apache.activemq.RedeliveryPolicy" p:backOffMultiplier="2"/>
			<bean parent="base" p:useExponentialBackOff="true"/>`), ""},
		{"multiplier of one", withPolicy(`backOffMultiplier="1"`), ""},
		{"unknown flag", withPolicy(`backOffMultiplier="2" useExponentialBackOff="${on}"`), ""},
		{"first delay alone", withPolicy(`initialRedeliveryDelay="3000"`), "warning redelivery-first-delay-only ‹3000› 3 s, 1 s, 1 s"},
		{"both delays", withPolicy(`initialRedeliveryDelay="3000" redeliveryDelay="1000"`), ""},
		{"one retry", withPolicy(`initialRedeliveryDelay="3000" maximumRedeliveries="1"`), ""},
	})
	expectURLs(t, "5.8", []urlCase{{"A?jms.redeliveryPolicy.initialRedeliveryDelay=3000", ""}})
}

func TestDeadLetters(t *testing.T) {
	const queues = `<destinations><queue physicalName="orders"/><queue physicalName="bills"/></destinations>`
	sender := func(qos string) string {
		return factory("A") + `<bean class="org.springframework.jms.core.JmsTemplate" p:connectionFactory-ref="connectionFactory"
			p:defaultDestinationName="orders" p:deliveryMode="1" p:explicitQosEnabled="` + qos + `"/>`
	}
	keeps := func(queue string) string {
		return broker("a", entry(queue, "deadLetterStrategy", `sharedDeadLetterStrategy processNonPersistent="true"`))
	}
	expectFiles(t, "dlq-*", []fileCase{
		{"non-persistent", in(sender("true"), broker("a")), "warning dlq-drops-non-persistent ‹1› broker a drops"},
		{"flag on another queue", in(sender("true"), keeps("bills")), "warning dlq-drops-non-persistent ‹1› broker a drops"},
		{"flag", in(sender("true"), keeps(">")), ""},
		{"mode not in force", in(sender("false"), broker("a")), ""},
		{"broker unseen", in(sender("true")), ""},
		{"shared", in(broker("a", queues)), "info dlq-shared ‹broker› orders and bills are mixed"},
		{"one of two apart", in(broker("a", queues, entry("orders", "deadLetterStrategy", "individualDeadLetterStrategy"))), ""},
	})
}
