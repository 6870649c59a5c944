package rules_test

import (
	"testing"

	"github.com/mqlint/mqlint/lint"
)

func TestNamesAndValues(t *testing.T) {
	policy := func(property string) []string {
		return in(`<bean class="org.apache.activemq.ActiveMQConnectionFactory"><property ` + property + `/></bean>`)
	}
	expectFiles(t, "unknown-*,bad-value,deprecated-setting", []fileCase{
		{"misspelt section, one finding", in(broker("a", `<destinationPolicies><policyMap><nonsense/></policyMap></destinationPolicies>`)),
			"error unknown-element ‹destinationPolicies› has no child"},
		{"element without its section", in(broker("a", `<kahaDB><locker><shared-file-locker/></locker></kahaDB>`)),
			"error unknown-element ‹kahaDB› belongs in <persistenceAdapter>"},
		{"Spring's attributes", in(`<amq:broker id="b" depends-on="x" p:other="1"/>`), ""},
		{"inherited setting", in(`<amq:storeUsage limit="1 gb" name="store"/>`, broker("a")), ""},
		{"Amazon MQ's own attribute", in(`<amq:broker start="false" somethingOfAmazons="1" useJMX="true"/>`), "error unknown-attribute ‹useJMX› did you mean useJmx"},
		{"attribute of old versions", in(`<amq:broker supportFailOver="true"/>`), "info unknown-attribute ‹supportFailOver› exists only in"},
		{"nested path", policy(`name="redeliveryPolicy.maximumRedeliveries" value="3"`), ""},
		{"slip in a nested path", policy(`name="redeliveryPolicy.maximumRedelivries" value="3"`),
			"error unknown-property ‹redeliveryPolicy.maximumRedelivries› did you mean redeliveryPolicy.maximumRedeliveries"},
		{"a class of the project's own", in(`<bean class="com.example.Factory"><property name="brokerUrl" value="x"/></bean>`, broker("a")), ""},
		{"yes on a bean", policy(`name="useAsyncSend" value="yes"`), ""},
		{"yes on an element", in(`<amq:broker schedulerSupport="yes" persistent="False"/>`), "error bad-value ‹yes› true or false"},
		{"unresolved value", policy(`name="sendTimeout" value="${t}"`), ""},
		{"unit in a URL", in(factory("failover:(A)?timeout=3s")), "error bad-value ‹timeout=3s› a whole number"},
		{"no port", in(factory("tcp://mq")), "error bad-value ‹mq› no default port"},
		{"underscore", in(factory("tcp://my_mq:61616")), "error bad-value ‹my_mq› no host"},
		{"IPv6 and unknown ports", in(factory("failover:(tcp://[::1]:61616,tcp://mq:${port},tcp://${address})")), ""},
		{"old name", in(`<amq:jdbcPersistenceAdapter useDatabaseLock="false"/>`, broker("a")), "info deprecated-setting ‹useDatabaseLock› useLock"},
	})
}

func TestJNDIKeys(t *testing.T) {
	text := "java.naming.factory.initial=org.apache.activemq.jndi.ActiveMQInitialContextFactory \n" +
		"java.naming.provider.url=tcp://mq:61616\nuseAsynSend=true\nownKey=1\n"
	expect(t, openExample(t, []lint.Example{{Name: "jndi.properties", Text: text}}), []string{"unknown-*", "bad-value"},
		"error bad-value ‹org.apache.activemq.jndi.ActiveMQInitialContextFactory › space at the end",
		"warning unknown-property ‹useAsynSend› silently dropped; did you mean useAsyncSend")
}
