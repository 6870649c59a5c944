package rules

import (
	"github.com/mqlint/mqlint/lint"
)

func trustExample(property string) []lint.Example {
	return files(trustingFactory(property))
}

func trustingFactory(property string) lint.Example {
	if property != "" {
		property = "\n  " + property
	}
	return springFile("applicationContext.xml", `
		<bean id="connectionFactory" class="org.apache.activemq.ActiveMQConnectionFactory">
		  <property name="brokerURL" value="tcp://mq:61616"/>`+property+`
		</bean>`)
}

func trustedPackagesXML(name string) string {
	return "<property name=\"trustedPackages\">\n    <list>\n      <value>" + name + "</value>\n    </list>\n  </property>"
}
