package rules_test

import (
	"testing"

	"github.com/mqlint/mqlint/lint"
	. "github.com/mqlint/mqlint/rules/internal/ruletest"
)

func TestClaimsAboutOddURLs(t *testing.T) {
	var trials []trial
	for url, want := range map[string]string{
		"A?soTimeout=9000&&keepAlive=true": "Invalid connect parameters",
		"failover:(A)?&randomize=false":    "Invalid connect parameters",
		"A?jms.clientID=a)b":               "Invalid connect parameters",
		"A?soTimeout=9000&&":               "^connects$",
		"A?soTimeout=9000#bogus&bogus=1":   "^connects$",
	} {
		text := "java.naming.factory.initial=org.apache.activemq.jndi.ActiveMQInitialContextFactory\njava.naming.provider.url=" + Spelt(url)
		trials = append(trials, trial{url, "Links.connect", []lint.Example{{Name: "jndi.properties", Text: text}}, want})
	}
	runTrials(t, []string{jarsIn(t, "MQLINT_ACTIVEMQ")}, trials, "testdata/claims/Claims.java")
}

func TestClaimsAboutClients(t *testing.T) {
	runClaims(t, []claim{
		{"url-whitespace", "Links.connect", "Illegal character", "^connects$"},
		{"url-bad-scheme", "Links.connect", "scheme NOT recognized|Transport scheme 'static'", "^connects$"},
		{"url-unknown-option", "Links.connect", "Invalid connect parameters", "^connects$"},
		{"url-parens", "Links.clientsOfSecondBroker", "^[1-9]", "^0$"},
		{"url-option-shadowed", "Links.clientsOfSecondBroker", "^[1-9]", "^0$"},
		{"failover-jms-inside", "Links.connect", "^hangs$", "^connects$"},
		{"failover-startup-hang", "Links.startWithoutBroker", "^hangs$", "Connection refused"},
		{"failover-send-hang", "Links.sendWithoutBroker", "^hangs$", "Failover timeout"},
		{"failover-zero-attempts", "Links.loseFirstBroker", "^dead$", "^on broker1$"},
		{"failover-busy-loop", "Links.attemptsInASecond", `^\d\d+$`, "^[012]$"},
		{"failover-priority-inert", "Links.firstBrokerComesLate", "^on broker1$", "^on broker0$"},
		{"failover-priority-random", "Links.clientsOfSecondBroker", "^[1-9]", "^0$"},
		{"failover-priority-unlisted", "Links.settle", "^on broker1$", "^on broker0$"},
		{"client-wrong-protocol", "Links.connect", "^throws|^hangs$", "^connects$"},
		{"inactivity-off", "Links.inactivityLimit", "^0$", "^20000$"},
		{"inactivity-one-sided", "Links.inactivityLimit", "^30000$", "^90000$"},
	})
}

func TestClaimsAboutRetriesAndBridges(t *testing.T) {
	runClaims(t, []claim{
		{"connector-unknown-option", "LinkBrokers.frameLimit", "^9223372036854775807$", "^104857600$"},
		{"http-trace-enabled", "LinkBrokers.trace", "^200$", "^40[35]$"},
		{"redelivery-policy-unwired", "LinkBrokers.usesPolicyBean", "^false$", "^true$"},
		{"backoff-uncapped", "LinkBrokers.longestWaitInMinutes", "^32552$", "^1$"},
		{"redelivery-plugin-invalid", "Claims.start", "requires schedulerSupport", "^starts$"},
		{"redelivery-plugin-discards", "LinkBrokers.poison", "^3 deliveries, 0 dead$", "^3 deliveries, 1 dead$"},
		{"redelivery-multiplied", "LinkBrokers.poison", "^18 deliveries, 1 dead$", "^3 deliveries, 1 dead$"},
		{"dlq-expiry-loop", "LinkBrokers.expireDeadLetter", "^moves on$", "^ends$"},
		{"network-bad-uri", "Claims.start", "DiscoveryAgent scheme NOT recognized", "^starts$"},
		{"network-duplicate-name", "Claims.start", "could not be registered in JMX", "^starts$"},
		{"network-prefetch-zero", "Claims.start", "prefetchSize must be > 0", "^starts$"},
		{"network-option-ignored", "LinkBrokers.duplex", "^false$", "^true$"},
		{"network-failover-retries", "LinkBrokers.demandAfterOutage", "^1$", "^0$"},
		{"network-no-advisories", "LinkBrokers.acrossBridge", "^0$", "^1$"},
		{"network-virtual-topic-twice", "LinkBrokers.virtualTopicCrossings", "^2$", "^1$"},
		{"network-conduit-selector", "LinkBrokers.unwantedOnFarSide", "^1$", "^0$"},
	})
}
