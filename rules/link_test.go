package rules_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/rules"
)

// urlRules is the default selection without what nearly every failover: URL or old version gets.
func urlRules() []string {
	var ids []string
	for _, rule := range rules.All() {
		if !rule.Strict && !slices.Contains([]string{"failover-startup-hang", "failover-send-hang", "cve-by-version"}, rule.ID) {
			ids = append(ids, rule.ID)
		}
	}
	return ids
}

func brokerWith(name, attributes string, inside ...string) string {
	return strings.Replace(broker(name, inside...), "brokerName", attributes+" brokerName", 1)
}

func listeningWith(uri string) string {
	return strings.Replace(broker("a"), "tcp://0.0.0.0:61616", uri, 1)
}

func sendingTemplate(attributes string) string {
	return `<bean class="org.springframework.jms.core.JmsTemplate" p:connectionFactory-ref="connectionFactory" ` + attributes + "/>"
}

func TestFailoverHangs(t *testing.T) {
	const start = "info failover-startup-hang ‹failover:(A)› start-up and sends hang"
	expectFiles(t, "failover-startup-hang,failover-send-hang", []fileCase{
		{"both give one", in(factory("failover:(A)")), start},
		{"start only", in(factory("failover:(A)?timeout=1")), "info failover-startup-hang ‹failover:(A)?timeout=1› start-up hangs"},
		{"sends only", in(factory("failover:(A)?startupMaxReconnectAttempts=1")), "info failover-send-hang ‹failover:(A)?startupMaxReconnectAttempts=1› sends hang"},
		{"limited", in(factory("failover:(A)?maxReconnectAttempts=5")), ""},
		{"unknown options", in(factory("failover:(A)?${options}")), ""},
		{"a slip", in(factory("failover:(A?timeout=1)")), ""},
		{"containers only", in(factory("failover:(A)") + listener("")), ""},
		{"container and template", in(factory("failover:(A)") + listener("") + sendingTemplate("")), start},
		{"watched", in(`<bean id="w" class="x.Watcher"/><amq:connectionFactory brokerURL="failover:(A)?startupMaxReconnectAttempts=1" transportListener="#w"/>`), ""},
	})
	inTests := lint.Example{Name: "src/test/resources/a.properties", Text: "activemq.url=failover:(tcp://a:61616)\n"}
	inData := lint.Example{Name: "chart/ci/values.yaml", Text: "activemq:\n  url: failover:(tcp://a:61616)\n"}
	expect(t, openExample(t, []lint.Example{inTests, inData}), []string{"failover-startup-hang", "failover-send-hang"})
}

func TestFailoverReconnects(t *testing.T) {
	const ordered = "failover:(A,B)?randomize=false&"
	expectURLs(t, "6.3", []urlCase{
		{ordered + "maxReconnectAttempts=0", "warning failover-zero-attempts ‹0› although b is up"},
		{"failover:(A)?maxReconnectAttempts=0", ""},
		{ordered + "useExponentialBackOff=false", "warning failover-busy-loop ‹false› every 10 ms"},
		{ordered + "useExponentialBackOff=false&maxReconnectAttempts=5", ""},
		{ordered + "useExponentialBackOff=false&initialReconnectDelay=100", ""},
		{ordered + "priorityURIs=A", "warning failover-priority-inert ‹priorityURIs› never moves back"},
		{ordered + "priorityURIs=A&priorityBackup=false", ""},
		{"failover:(A,B)?priorityBackup=true&randomize=true", ""},
		{"failover:(A,B)?priorityBackup=true&priorityURIs=B", "warning failover-randomize-default ‹failover:(A,B)?priorityBackup=true&priorityURIs=B› half"},
		{ordered + "priorityBackup=true&priorityURIs=A,tcp://c:61616", "warning failover-priority-unlisted ‹tcp://c:61616› not in the failover list"},
		{ordered + "priorityBackup=true&priorityURIs=tcp://10.0.0.1:61616", ""},
		{ordered + "priorityBackup=true&priorityURIs=tcp://a.example:61616", ""},
		{"failover:(tcp://localhost:1)?priorityBackup=true&priorityURIs=tcp://127.0.0.1:1", ""},
		{"failover:(tcp://localhost:1)?priorityBackup=true&priorityURIs=tcp://10.0.0.1:1", "warning failover-priority-unlisted ‹tcp://10.0.0.1:1› dials it"},
	})
	expectURLs(t, "5.5", []urlCase{{ordered + "maxReconnectAttempts=0", ""}})
	expectFiles(t, "failover-zero-attempts", []fileCase{
		{"unknown version", in(factory("failover:(A,B)?maxReconnectAttempts=0")), "info failover-zero-attempts ‹0› from ActiveMQ 5.6 on"},
		{"XA", in(`<amq:xaConnectionFactory brokerURL="failover:(A,B)?maxReconnectAttempts=0"/>`), ""},
		{"bridge", in(broker("c", bridges(`<networkConnector uri="static:(failover:(A,B)?maxReconnectAttempts=0)"/>`))), ""},
	})
}

func TestBrokerSideRedelivery(t *testing.T) {
	plugin := func(attributes, list, policy string) string {
		return brokerWith("a", `schedulerSupport="true"`, `<plugins><redeliveryPlugin `+attributes+`><redeliveryPolicyMap><redeliveryPolicyMap><`+
			list+`><redeliveryPolicy `+policy+`/></`+list+`></redeliveryPolicyMap></redeliveryPolicyMap></redeliveryPlugin></plugins>`)
	}
	const byDefault, byQueue, drop = "defaultEntry", "redeliveryPolicyEntries", `sendToDlqIfMaxRetriesExceeded="false"`
	twice := plugin("", byDefault, `maximumRedeliveries="2"`)
	const growing = `useExponentialBackOff="true" maximumRedeliveries="10"`
	expectFiles(t, "redelivery-plugin-*,redelivery-multiplied,backoff-uncapped", []fileCase{
		{"short delay", in(plugin("", byDefault, `redeliveryDelay="999"`)), "error redelivery-plugin-invalid ‹999› will not start"},
		{"unknown scheduler", in(strings.Replace(twice, `"true"`, `"${on}"`, 1)), ""},
		{"drops at the limit", in(plugin(drop, byDefault, "")), "warning redelivery-plugin-discards ‹false› last retry"},
		{"no limit", in(plugin(drop, byDefault, `maximumRedeliveries="-1"`)), ""},
		{"uncovered queues", in(plugin(`fallbackToDeadLetter="false"`, byQueue, `queue="x"`)), "warning redelivery-plugin-discards ‹false› no defaultEntry"},
		{"all queues covered", in(plugin(`fallbackToDeadLetter="false"`, byQueue, `queue=">"`)), ""},
		{"default client", in(twice, factory("A")), "warning redelivery-multiplied ‹amq:connectionFactory› 18 times"},
		{"chosen limit", append(withPolicy(`maximumRedeliveries="1"`), twice), "info redelivery-multiplied ‹amq:redeliveryPolicy› 4 times"},
		{"endless client", append(withPolicy(`maximumRedeliveries="-1"`), twice), "warning redelivery-multiplied ‹amq:redeliveryPolicy› never gets"},
		{"producer only", in(twice, factory("A")+sendingTemplate("")), ""},
		{"another broker", in(twice, factory("B")), ""},
		{"uncapped", withPolicy(growing), "warning backoff-uncapped ‹true› retry 7"},
		{"under an hour", withPolicy(`useExponentialBackOff="true"`), ""},
		{"non-blocking", in(strings.Replace(withPolicy(growing)[0], "brokerURL", `nonBlockingRedelivery="true" brokerURL`, 1)), ""},
		{"the plugin blocks nobody", in(plugin("", byDefault, growing)), ""},
	})
}

func TestDeadLetterExpiry(t *testing.T) {
	strategy := func(queue, element string) string { return broker("a", entry(queue, "deadLetterStrategy", element)) }
	const expiring = `individualDeadLetterStrategy expiration="5"`
	sender := factory("A") + sendingTemplate(`p:explicitQosEnabled="true" p:timeToLive="7"`)
	ownEntry := strings.Replace(strategy(">", expiring), "<policyEntries>", `<policyEntries><policyEntry queue="ActiveMQ.DLQ.>"/>`, 1)
	expectFiles(t, "dlq-expiry-loop,dlq-unbounded", []fileCase{
		{"wildcard", in(strategy(">", expiring)), "warning dlq-expiry-loop ‹5› moves to ActiveMQ.DLQ.Queue.ActiveMQ.DLQ.Queue.sample"},
		{"narrow", in(strategy("orders.>", expiring)), ""},
		{"own entry", in(ownEntry), ""},
		{"shared", in(strategy(">", `sharedDeadLetterStrategy expiration="5"`), sender), ""},
		{"kept", in(broker("a"), sender), "info dlq-unbounded ‹7› ActiveMQ.DLQ on a"},
		{"consumed", in(broker("a"), sender+strings.Replace(listener(""), "orders", "ActiveMQ.DLQ", 1)), ""},
		{"discarded", in(strategy(">", "discarding"), sender), ""},
		{"time to live unused", in(broker("a"), factory("A")+sendingTemplate(`p:timeToLive="7"`)), ""},
	})
}

func TestConnectorSettings(t *testing.T) {
	uri := func(text string) []string { return in(broker("c", bridges(`<networkConnector uri="`+text+`"/>`))) }
	withoutJMX := func(connectors ...string) []string {
		return in(brokerWith("a", `useJmx="false"`, bridges(connectors...)))
	}
	expectFiles(t, "network-bad-uri,network-duplicate-name,network-failover-retries,network-option-ignored,network-prefetch-zero", []fileCase{
		{"failover", uri("failover:(A,B)"), "error network-bad-uri ‹failover:(A,B)› is a transport"},
		{"master alone", uri("masterslave:(A)"), "error network-bad-uri ‹masterslave:(A)› two or more"},
		{"unknown members", uri("masterslave:(${peers})"), ""},
		{"spelling", uri("Static:(A)"), "error network-bad-uri ‹Static› did you mean static"},
		{"multicast", uri("multicast://default"), ""},
		{"a vendor's agent", uri("fabric:default"), ""},
		{"LDAP", in(broker("a", bridges(`<ldapNetworkConnector uri="ldap://x:389"/>`))), ""},
		{"retrying", uri("static:(failover:(A,B))"), "info network-failover-retries ‹failover:(A,B)› from ActiveMQ 5.6 on"},
		{"masterslave", uri("masterslave:(A,B)"), ""},
		{"the agent's option", uri("static:(A)?maxReconnectDelay=5000"), ""},
		{"attributes", uri("static:(A)?duplex=true&amp;networkTTL=2"), "warning network-option-ignored ‹duplex› duplex and networkTTL belong"},
		{"unknown prefetch", in(broker("a", bridges(to("b", `prefetchSize="${n}"`)))), ""},
		{"unnamed without JMX", withoutJMX(to("b", ""), to("c", "")), ""},
		{"same peer", withoutJMX(to("b", ""), to("b", "")), "error network-duplicate-name ‹networkConnector› never comes up"},
		{"written twice", withoutJMX(to("b", `name="x"`), to("c", `name="x"`)), "error network-duplicate-name ‹x› will not start"},
		{"unknown names", in(broker("a", bridges(to("b", `name="${x}"`), to("c", `name="${y}"`)))), ""},
	})
}

func TestWhatBridgesCarry(t *testing.T) {
	const silent = `advisorySupport="false"`
	const staticTopic = `<staticallyIncludedDestinations><topic physicalName="VirtualTopic.>"/></staticallyIncludedDestinations>`
	const local = `<destinationInterceptors><virtualDestinationInterceptor><virtualDestinations><virtualTopic name="VirtualTopic.>" local="true"/>
		</virtualDestinations></virtualDestinationInterceptor></destinationInterceptors>`
	queuesOnly := strings.Replace(topicsOnly, "<topic", "<queue", 1)
	selective := strings.Replace(listener(""), "ref=", `selector="x = 1" ref=`, 1)
	oneWay := broker("a", bridges(to("b", "")))
	expectFiles(t, "network-no-advisories,network-duplex-twice,network-virtual-topic-twice,network-conduit-selector", []fileCase{
		{"far side silent", in(oneWay, brokerWith("b", silent)), "error network-no-advisories ‹false› consumers on b"},
		{"near side silent", in(brokerWith("a", silent, bridges(to("b", ""))), broker("b")), ""},
		{"duplex to the unseen", in(brokerWith("a", silent, bridges(to("b", duplex)))), "warning network-no-advisories ‹false› consumers on a"},
		{"static destinations", in(broker("a", bridges(to("b", "", staticOrders))), brokerWith("b", silent)), ""},
		{"disjoint duplex", in(broker("a", bridges(to("b", duplex, topicsOnly))), broker("b", bridges(to("a", duplex, queuesOnly)))), ""},
		{"virtual topic", in(broker("a", bridges(to("b", "", staticTopic)))), "warning network-virtual-topic-twice ‹networkConnector› Consumer.*.VirtualTopic.>"},
		{"only the topic", in(broker("a", bridges(to("b", "", staticTopic, topicsOnly)))), ""},
		{"local", in(broker("a", local, bridges(to("b", "", staticTopic))), broker("b", local)), ""},
		{"selector", in(oneWay, broker("b"), factory("B")+selective), "warning network-conduit-selector ‹networkConnector› strand there"},
		{"selector before the bridge", in(oneWay, broker("b"), factory("A")+selective), ""},
		{"another takes the rest", in(oneWay, broker("b"), factory("B")+selective+listener("")), ""},
	})
}

func TestClientAgainstListener(t *testing.T) {
	const tls, limit = "ssl://0.0.0.0:61616", "?wireFormat.maxInactivityDuration="
	expectFiles(t, "client-wrong-protocol,inactivity-*", []fileCase{
		{"STOMP", in(factory("stomp://a:61613")), "error client-wrong-protocol ‹stomp://a:61613› not STOMP"},
		{"plain to TLS", in(listeningWith(tls), factory("A")), "error client-wrong-protocol ‹A› listens with ssl:"},
		{"a proxy may end TLS", in(broker("a"), factory("ssl://a:61616")), ""},
		{"auto", in(listeningWith("auto://0.0.0.0:61616"), factory("A")), ""},
		{"another broker suits", in(listeningWith(tls)+factory("tcp://localhost:61616"), broker("b")), ""},
		{"off once a URL", in(factory("failover:(A,B)?nested." + limit[1:] + "0")), "warning inactivity-off ‹0› failover does not start"},
		{"off on the listener", in(listeningWith("tcp://0.0.0.0:61616"+limit+"0"), factory("A"+limit+"90000")), "warning inactivity-off ‹0› prefetched"},
		{"vm", in(factory("vm://a" + limit + "0")), ""},
		{"lower on the client", in(broker("a"), factory("A"+limit+"5000")), ""},
		{"broker unseen", in(factory("A" + limit + "90000")), ""},
	})
}

func TestJarsThatMayComeAlong(t *testing.T) {
	for other, want := range map[string]string{
		"org.slf4j:slf4j-api":                   "error scheme-jar-missing ‹vm› is in activemq-broker",
		"org.apache.activemq:activemq-all":      "",
		"org.apache.camel:camel-activemq":       "",
		"com.example:messaging":                 "",
		"org.springframework.boot:some-starter": "",
	} {
		var pom strings.Builder
		for _, jar := range []string{"org.apache.activemq:activemq-client", other} {
			group, artifact, _ := strings.Cut(jar, ":")
			pom.WriteString("<dependency><groupId>" + group + "</groupId><artifactId>" + artifact + "</artifactId><version>6.1.8</version></dependency>")
		}
		expect(t, openExample(t, []lint.Example{
			{Name: "pom.xml", Text: "<project><dependencies>" + pom.String() + "</dependencies></project>"},
			{Name: "a.xml", Text: `<beans xmlns:amq="http://activemq.apache.org/schema/core">` + factory("vm://a") + "</beans>"},
		}), []string{"scheme-jar-missing"}, lines(want)...)
	}
}
