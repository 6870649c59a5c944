package failover_test

import (
	"testing"

	"github.com/mqlint/mqlint/lint"
	. "github.com/mqlint/mqlint/rules/internal/ruletest"
)

func TestFailoverHangs(t *testing.T) {
	const start = "info failover-startup-hang ‹failover:(A)› start-up and sends hang"
	ExpectFiles(t, "failover-startup-hang,failover-send-hang", []FileCase{
		{"both give one", In(Factory("failover:(A)")), start},
		{"start only", In(Factory("failover:(A)?timeout=1")), "info failover-startup-hang ‹failover:(A)?timeout=1› start-up hangs"},
		{"sends only", In(Factory("failover:(A)?startupMaxReconnectAttempts=1")), "info failover-send-hang ‹failover:(A)?startupMaxReconnectAttempts=1› sends hang"},
		{"limited", In(Factory("failover:(A)?maxReconnectAttempts=5")), ""},
		{"unknown options", In(Factory("failover:(A)?${options}")), ""},
		{"a slip", In(Factory("failover:(A?timeout=1)")), ""},
		{"containers only", In(Factory("failover:(A)") + Listener("")), ""},
		{"container and template", In(Factory("failover:(A)") + Listener("") + SendingTemplate("")), start},
		{"watched", In(`<bean id="w" class="x.Watcher"/><amq:connectionFactory brokerURL="failover:(A)?startupMaxReconnectAttempts=1" transportListener="#w"/>`), ""},
	})
	inTests := lint.Example{Name: "src/test/resources/a.properties", Text: "activemq.url=failover:(tcp://a:61616)\n"}
	inData := lint.Example{Name: "chart/ci/values.yaml", Text: "activemq:\n  url: failover:(tcp://a:61616)\n"}
	Expect(t, OpenExample(t, []lint.Example{inTests, inData}), []string{"failover-startup-hang", "failover-send-hang"})
}

func TestFailoverReconnects(t *testing.T) {
	const ordered = "failover:(A,B)?randomize=false&"
	ExpectURLs(t, "6.3", []URLCase{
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
	ExpectURLs(t, "5.5", []URLCase{{ordered + "maxReconnectAttempts=0", ""}})
	ExpectFiles(t, "failover-zero-attempts", []FileCase{
		{"unknown version", In(Factory("failover:(A,B)?maxReconnectAttempts=0")), "info failover-zero-attempts ‹0› from ActiveMQ 5.6 on"},
		{"XA", In(`<amq:xaConnectionFactory brokerURL="failover:(A,B)?maxReconnectAttempts=0"/>`), ""},
		{"bridge", In(Broker("c", Bridges(`<networkConnector uri="static:(failover:(A,B)?maxReconnectAttempts=0)"/>`))), ""},
	})
}

func TestFailoverOrder(t *testing.T) {
	const random = "warning failover-randomize-default "
	ExpectURLs(t, "", []URLCase{
		{"failover:(A,B)", random + "‹failover:(A,B)› half of the clients start on b"},
		{"failover:A,B", random + "‹failover:A,B› half"},
		{"failover:(A,B)?priorityBackup=true", "warning failover-priority-random ‹failover:(A,B)?priorityBackup=true› start on b"},
		{"failover:(A,A,B)", random + "‹failover:(A,A,B)› half"},
		{"failover:(A,tcp://a:61617)", random + "‹failover:(A,tcp://a:61617)› start on a:61617"},
		{"failover:(A,B,tcp://backup:1)", random + "‹failover:(A,B,tcp://backup:1)› 1 in 3"},
		{"failover:(A,B,tcp://c:1)", "info failover-randomize-default ‹failover:(A,B,tcp://c:1)› 1 in 3"},
		{"failover:(A,B)?randomize=false", ""},
		{"failover:(A,B)?randomize=true", ""},
		{"failover:(A,B)?${options}", ""},
		{"failover:(A,A)", ""},
		{"failover:(A,)", ""},
		{"masterslave:(A,B)", ""},
		{"failover:(ssl://b-12345678-1234-1234-1234-123456789012-1.mq.eu-west-1.amazonaws.com:61617," +
			"ssl://b-12345678-1234-1234-1234-123456789012-2.mq.eu-west-1.amazonaws.com:61617)", ""},
	})
	const store = `<persistenceAdapter><kahaDB directory="/mnt/shared/kahadb"/></persistenceAdapter>`
	ExpectFiles(t, "failover-randomize-default", []FileCase{
		{"shared store", In(Factory("failover:(A,B)"), Broker("a", store), Broker("b", store)), ""},
		{"bridged", In(Factory("failover:(A,B)"), Broker("a", Bridges(To("b", ""))), Broker("b")), "info failover-randomize-default ‹failover:(A,B)› half"},
		{"unrelated", In(Factory("failover:(A,B)"), Broker("a"), Broker("b")), random + "‹failover:(A,B)› half"},
	})
}

func TestOptionPlacement(t *testing.T) {
	const misplaced, inside = "error failover-option-misplaced ", "error failover-jms-inside "
	ExpectURLs(t, "", []URLCase{
		{"failover:A,B?randomize=false", misplaced + "‹randomize=false› never connects to b"},
		{"failover://A,B?randomize=false", misplaced + "‹randomize=false› without parentheses"},
		{"failover:(A,B?randomize=false)", misplaced + "‹randomize=false› inside the parentheses"},
		{"failover:A?randomize=false&jms.useAsyncSend=true", misplaced + "‹randomize=false› retries without end"},
		{"failover:(A)?wireFormat.maxInactivityDuration=7000", misplaced + "‹wireFormat.maxInactivityDuration› creating a connection fails"},
		{"failover:(A)?backOffMultiplier=2", misplaced + "‹backOffMultiplier› reconnectDelayExponent"},
		{"failover:(A?jms.useAsyncSend=true)", inside + "‹jms.useAsyncSend=true› retries without end"},
		{"failover:A?jms.useAsyncSend=true", inside + "‹jms.useAsyncSend=true› without parentheses"},
		{"failover:(A)?nested.jms.useAsyncSend=true", inside + "‹nested.jms.useAsyncSend› retries without end"},
		{"failover://A?jms.useAsyncSend=true", ""},
		{"failover:(A)?jms.useAsyncSend=true", ""},
		{"failover://(A,B)?randomize=false", ""},
		{"failover:(A,B)/?randomize=false", ""},
		{"failover:(A?wireFormat.maxInactivityDuration=5000)?nested.wireFormat.maxInactivityDuration=7000", ""},
		{"failover:(A,B)?randomize=false&priorityBackup=true&priorityURIs=A,B&backup=true&backupPoolSize=1&timeout=2000" +
			"&initialReconnectDelay=1&maxReconnectDelay=1&reconnectDelay=1&reconnectDelayExponent=2&useExponentialBackOff=true" +
			"&maxReconnectAttempts=-1&startupMaxReconnectAttempts=3&warnAfterReconnectAttempts=1&trackMessages=true" +
			"&trackTransactionProducers=true&maxCacheSize=1&reconnectSupported=true&updateURIsSupported=true" +
			"&updateURIsURL=file:/list&rebalanceUpdateURIs=true&nestedExtraQueryOptions=x", ""},
		{"static:(failover:(A,B)?randomize=false&maxReconnectAttempts=0)", ""},
	})
}
