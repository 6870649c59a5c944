package rules

import (
	"fmt"
	"strings"

	"github.com/mqlint/mqlint/lint"
)

const (
	beansOpening = `<beans xmlns="http://www.springframework.org/schema/beans"
       xmlns:amq="http://activemq.apache.org/schema/core"
       xmlns:jms="http://www.springframework.org/schema/jms"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
       xsi:schemaLocation="http://www.springframework.org/schema/beans http://www.springframework.org/schema/beans/spring-beans.xsd
         http://www.springframework.org/schema/jms http://www.springframework.org/schema/jms/spring-jms.xsd
         http://activemq.apache.org/schema/core http://activemq.apache.org/schema/core/activemq-core.xsd">`
	coreNamespace = `xmlns="http://activemq.apache.org/schema/core"`
)

func files(examples ...lint.Example) []lint.Example { return examples }

// fileExample is a whole file. Tabs that indent the Go source are dropped.
func fileExample(name, text string) lint.Example {
	text = strings.ReplaceAll(strings.TrimSpace(text), "\t", "") + "\n"
	return lint.Example{Name: name, Shown: text, Text: text}
}

// urlExample is a client URL, where no escaping gets in the way.
func urlExample(url string) []lint.Example {
	return files(fileExample("jndi.properties",
		"java.naming.factory.initial=org.apache.activemq.jndi.ActiveMQInitialContextFactory\njava.naming.provider.url="+url))
}

// springFile is the inside of a Spring XML file.
func springFile(name, beans string) lint.Example {
	example := fileExample(name, beans)
	inside := strings.ReplaceAll(example.Shown, "<broker ", "<broker "+coreNamespace+" ")
	example.Text = beansOpening + "\n  " + strings.ReplaceAll(strings.TrimSpace(inside), "\n", "\n  ") + "\n</beans>\n"
	return example
}

func beansExample(beans string) []lint.Example {
	return files(springFile("applicationContext.xml", beans))
}

// policyExample is a factory whose redelivery policy has the given attributes.
func policyExample(attributes string) []lint.Example {
	return beansExample(`
		<amq:connectionFactory id="connectionFactory" brokerURL="tcp://mq:61616">
		  <amq:redeliveryPolicy>
		    <amq:redeliveryPolicy ` + attributes + `/>
		  </amq:redeliveryPolicy>
		</amq:connectionFactory>`)
}

// brokerFile is a broker that listens on port 61616 of the host named like it.
func brokerFile(name string, inside ...string) lint.Example {
	var lines strings.Builder
	for _, part := range inside {
		lines.WriteString("  " + strings.ReplaceAll(strings.TrimSpace(strings.ReplaceAll(part, "\t", "")), "\n", "\n  ") + "\n")
	}
	return springFile(name+".xml", fmt.Sprintf(`
		<broker brokerName=%q>
		%s  <transportConnectors>
		    <transportConnector uri="tcp://0.0.0.0:61616"/>
		  </transportConnectors>
		</broker>`, name, lines.String()))
}

func listenerExample(uri string) []lint.Example {
	return files(springFile("activemq.xml", `
		<broker brokerName="a">
		  <transportConnectors>
		    <transportConnector uri="`+uri+`"/>
		  </transportConnectors>
		</broker>`))
}

func bridgeTo(broker, attributes string) string {
	return fmt.Sprintf("<networkConnectors>\n  <networkConnector %s/>\n</networkConnectors>",
		strings.TrimSpace(fmt.Sprintf(`uri="static:(tcp://%s:61616)" %s`, broker, attributes)))
}

// queuePolicy is a destinationPolicy with one entry for all queues.
func queuePolicy(property, element string) string {
	return fmt.Sprintf(`
		<destinationPolicy>
		  <policyMap>
		    <policyEntries>
		      <policyEntry queue=">">
		        <%[1]s>
		          <%[2]s/>
		        </%[1]s>
		      </policyEntry>
		    </policyEntries>
		  </policyMap>
		</destinationPolicy>`, property, element)
}

func replayPolicy() string {
	return queuePolicy("networkBridgeFilterFactory", `conditionalNetworkBridgeFilterFactory replayWhenNoConsumers="true"`)
}
