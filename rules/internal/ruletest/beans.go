package ruletest

import (
	"fmt"
	"strings"
)

func BrokerHaving(attributes string, inside ...string) string {
	return strings.Replace(Broker("a", inside...), "brokerName=", attributes+" brokerName=", 1)
}

func KahaStore(attributes string) string {
	return "<persistenceAdapter><kahaDB " + attributes + "/></persistenceAdapter>"
}

// Broker listens on port 61616 of the host named like it.
func Broker(name string, inside ...string) string {
	return `<broker xmlns="http://activemq.apache.org/schema/core" brokerName="` + name + `">` + strings.Join(inside, "") +
		`<transportConnectors><transportConnector uri="tcp://0.0.0.0:61616"/></transportConnectors></broker>`
}

func Bridges(connectors ...string) string {
	return "<networkConnectors>" + strings.Join(connectors, "") + "</networkConnectors>"
}

func To(host, attributes string, inside ...string) string {
	return `<networkConnector uri="static:(tcp://` + host + `:61616)" ` + attributes + ">" + strings.Join(inside, "") + "</networkConnector>"
}

func Entry(queue, property, element string) string {
	return fmt.Sprintf(`<destinationPolicy><policyMap><policyEntries><policyEntry queue=%q><%[2]s><%[3]s/></%[2]s></policyEntry>
		</policyEntries></policyMap></destinationPolicy>`, queue, property, element)
}

func Factory(url string) string {
	return `<amq:connectionFactory id="connectionFactory" brokerURL="` + url + `"/>`
}

func BrokerWith(name, attributes string, inside ...string) string {
	return strings.Replace(Broker(name, inside...), "brokerName", attributes+" brokerName", 1)
}

func SendingTemplate(attributes string) string {
	return `<bean class="org.springframework.jms.core.JmsTemplate" p:connectionFactory-ref="connectionFactory" ` + attributes + "/>"
}

func Listener(container string) string {
	return `<jms:listener-container ` + container + `><jms:listener destination="orders" ref="handler"/></jms:listener-container>`
}
