// Package example writes the files that rules show as their bad and good examples.
package example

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

// Files is an example of several files.
func Files(examples ...lint.Example) []lint.Example { return examples }

// File is a whole file. Tabs that indent the Go source are dropped.
func File(name, text string) lint.Example {
	text = strings.ReplaceAll(strings.TrimSpace(text), "\t", "") + "\n"
	return lint.Example{Name: name, Shown: text, Text: text}
}

// URL is a client URL, where no escaping gets in the way.
func URL(url string) []lint.Example {
	return Files(File("jndi.properties",
		"java.naming.factory.initial=org.apache.activemq.jndi.ActiveMQInitialContextFactory\njava.naming.provider.url="+url))
}

// Spring is the inside of a Spring XML file.
func Spring(name, beans string) lint.Example {
	example := File(name, beans)
	inside := strings.ReplaceAll(example.Shown, "<broker ", "<broker "+coreNamespace+" ")
	example.Text = beansOpening + "\n  " + strings.ReplaceAll(strings.TrimSpace(inside), "\n", "\n  ") + "\n</beans>\n"
	return example
}

// Beans is an example of one Spring XML file.
func Beans(beans string) []lint.Example {
	return Files(Spring("applicationContext.xml", beans))
}

// Broker is a broker that listens on port 61616 of the host named like it.
func Broker(name string, inside ...string) lint.Example {
	var lines strings.Builder
	for _, part := range inside {
		lines.WriteString("  " + strings.ReplaceAll(strings.TrimSpace(strings.ReplaceAll(part, "\t", "")), "\n", "\n  ") + "\n")
	}
	return Spring(name+".xml", fmt.Sprintf(`
		<broker brokerName=%q>
		%s  <transportConnectors>
		    <transportConnector uri="tcp://0.0.0.0:61616"/>
		  </transportConnectors>
		</broker>`, name, lines.String()))
}

// Listener is a broker with one transport connector.
func Listener(uri string) []lint.Example {
	return Files(Spring("activemq.xml", `
		<broker brokerName="a">
		  <transportConnectors>
		    <transportConnector uri="`+uri+`"/>
		  </transportConnectors>
		</broker>`))
}

// QueuePolicy is a destinationPolicy with one entry for all queues.
func QueuePolicy(property, element string) string {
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
