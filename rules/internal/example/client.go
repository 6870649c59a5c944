package example

import (
	"github.com/mqlint/mqlint/lint"
)

// BootURLLine is the one line of a Boot application that connects.
const BootURLLine = "spring.activemq.broker-url=tcp://mq:61616\n"

// TrustingFactory is a connection factory with one more property.
func TrustingFactory(property string) lint.Example {
	if property != "" {
		property = "\n  " + property
	}
	return Spring("applicationContext.xml", `
		<bean id="connectionFactory" class="org.apache.activemq.ActiveMQConnectionFactory">
		  <property name="brokerURL" value="tcp://mq:61616"/>`+property+`
		</bean>`)
}

// TrustedPackagesXML is the property that trusts one package.
func TrustedPackagesXML(name string) string {
	return "<property name=\"trustedPackages\">\n    <list>\n      <value>" + name + "</value>\n    </list>\n  </property>"
}

// Pinned is a pom.xml with one of ActiveMQ's jars.
func Pinned(artifact, version string) lint.Example {
	dependency := `
		<dependency>
		  <groupId>org.apache.activemq</groupId>
		  <artifactId>` + artifact + `</artifactId>
		  <version>` + version + `</version>
		</dependency>`
	example := File("pom.xml", dependency)
	example.Text = `<project xmlns="http://maven.apache.org/POM/4.0.0">` + "\n<dependencies>\n" + example.Shown + "</dependencies>\n</project>\n"
	return example
}
