package conformance

import (
	"fmt"
	"strings"

	"github.com/mqlint/mqlint/runtime/observe"
)

// testCase is one configuration and one run of it. Brokers in run are named by
// their brokerName.
type testCase struct {
	name  string
	beans []string
	run   observe.Case
}

const document = `<beans xmlns="http://www.springframework.org/schema/beans"
  xmlns:amq="http://activemq.apache.org/schema/core" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://www.springframework.org/schema/beans http://www.springframework.org/schema/beans/spring-beans.xsd
    http://activemq.apache.org/schema/core http://activemq.apache.org/schema/core/activemq-core.xsd">
%s
</beans>
`

func (c testCase) text() string { return fmt.Sprintf(document, strings.Join(c.beans, "\n")) }

func on(scenario observe.Scenario, name string, beans ...string) testCase {
	return testCase{name: string(scenario) + "/" + name, beans: beans, run: observe.Case{Scenario: scenario}}
}

func (c testCase) between(from, to string) testCase {
	c.run.From, c.run.To = from, to
	return c
}

func (c testCase) queue(name string) testCase {
	c.run.Destination = name
	return c
}

func (c testCase) topic(durable bool) testCase {
	c.run.Destination, c.run.Topic, c.run.Durable = "news", true, durable
	return c
}

func (c testCase) nonPersistent() testCase {
	c.run.NonPersistent = true
	return c
}

func (c testCase) backlog() testCase {
	c.run.Backlog = true
	return c
}

func escaped(s string) string { return strings.ReplaceAll(s, "&", "&amp;") }

// properties turns "a=1 b=2" into <property> elements. "a->b" is a reference.
func properties(settings string) string {
	var b strings.Builder
	for _, setting := range strings.Fields(settings) {
		if name, ref, ok := strings.Cut(setting, "->"); ok {
			fmt.Fprintf(&b, `<property name=%q ref=%q/>`, name, ref)
		} else {
			name, value, _ := strings.Cut(setting, "=")
			fmt.Fprintf(&b, `<property name=%q value=%q/>`, name, escaped(value))
		}
	}
	return b.String()
}

func bean(id, class, settings string) string {
	return fmt.Sprintf(`<bean id=%q class=%q>%s</bean>`, id, class, properties(settings))
}

func factoryWith(settings string) string {
	return bean("factory", "org.apache.activemq.ActiveMQConnectionFactory", settings)
}

// factory takes a URL in which @a, @b and @c stand for those brokers.
func factory(url string) string {
	brokers := strings.NewReplacer("@a", "tcp://a:61616", "@b", "tcp://b:61616", "@c", "tcp://c:61616")
	return factoryWith("brokerURL=" + brokers.Replace(url))
}

func policyBean(settings string) string {
	return bean("policy", "org.apache.activemq.RedeliveryPolicy", settings)
}

// withPolicy is a factory on broker a with a redelivery policy.
func withPolicy(settings string) string {
	return policyBean(settings) + factoryWith("brokerURL=tcp://a:61616 redeliveryPolicy->policy")
}

// quickly is a factory whose message is given up after two deliveries.
func quickly() string { return withPolicy("maximumRedeliveries=1 initialRedeliveryDelay=50") }

func container(settings string) string {
	return bean("container", "org.springframework.jms.listener.DefaultMessageListenerContainer",
		"connectionFactory->factory destinationName=orders "+settings)
}

func transactionManager() string {
	return bean("transactions", "org.springframework.jms.connection.JmsTransactionManager", "connectionFactory->factory")
}

func broker(name, attributes string, children ...string) string {
	return fmt.Sprintf(`<broker xmlns="http://activemq.apache.org/schema/core" id="broker-%[1]s" brokerName=%[1]q %s>%s
  <transportConnectors><transportConnector uri="tcp://0.0.0.0:61616"/></transportConnectors></broker>`,
		name, attributes, strings.Join(children, "\n"))
}

func connectors(each ...string) string {
	return "<networkConnectors>" + strings.Join(each, "") + "</networkConnectors>"
}

// to is a connector. Names are unique in a file, as they are bean names.
func to(from, far, attributes string, children ...string) string {
	return fmt.Sprintf(`<networkConnector name="%[1]s-%[2]s" uri="static:(tcp://%[2]s:61616)" %s>%s</networkConnector>`,
		from, far, attributes, strings.Join(children, ""))
}

// filter is one of a connector's lists, such as filter("excluded", "queue", ">").
func filter(list, kind, name string) string {
	return fmt.Sprintf(`<%[1]sDestinations><%s physicalName=%q/></%[1]sDestinations>`, list, kind, name)
}

func entries(each ...string) string {
	return "<destinationPolicy><policyMap><policyEntries>" + strings.Join(each, "") + "</policyEntries></policyMap></destinationPolicy>"
}

func deadLetters(destination, strategy string) string {
	return fmt.Sprintf(`<policyEntry %s><deadLetterStrategy><%s/></deadLetterStrategy></policyEntry>`, destination, strategy)
}

func replay(attributes string) string {
	return entries(`<policyEntry queue=">"><networkBridgeFilterFactory>` +
		`<conditionalNetworkBridgeFilterFactory replayWhenNoConsumers="true" ` + attributes + `/></networkBridgeFilterFactory></policyEntry>`)
}

func plugin(attributes, policy string) string {
	if policy != "" {
		policy = `<defaultEntry><redeliveryPolicy ` + policy + `/></defaultEntry>`
	}
	return `<plugins><redeliveryPlugin ` + attributes + `><redeliveryPolicyMap><redeliveryPolicyMap>` + policy +
		`</redeliveryPolicyMap></redeliveryPolicyMap></redeliveryPlugin></plugins>`
}

// chain is a → b → c with the given attributes on each connector.
func chain(first, second string, lists ...string) string {
	return broker("a", "", connectors(to("a", "b", first, lists...))) + broker("b", "", connectors(to("b", "c", second, lists...))) + broker("c", "")
}

// pair is a → b.
func pair(attributes string, lists ...string) string {
	return broker("a", "", connectors(to("a", "b", attributes, lists...))) + broker("b", "")
}
