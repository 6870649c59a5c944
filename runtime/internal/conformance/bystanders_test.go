package conformance

import (
	"slices"

	"github.com/mqlint/mqlint/runtime/observe"
)

// bystanderCases show what becomes of those that a fix is not about.
func bystanderCases() []testCase {
	return slices.Concat(holdupCases(), subscriberCases(), spreadCases(), expiryCases(), broadcastCases(), startUpCases())
}

func template(settings string) string {
	return bean("template", "org.springframework.jms.core.JmsTemplate",
		"connectionFactory->factory defaultDestinationName=orders explicitQosEnabled=true "+settings)
}

func holdupCases() []testCase {
	const transacted, retries = "sessionTransacted=true ", "maximumRedeliveries=3 "
	const oneAtATime = "@a?jms.prefetchPolicy.queuePrefetch=1"
	doubling := withPolicy(retries + "useExponentialBackOff=true backOffMultiplier=2")
	return []testCase{
		on(observe.Outage, "five consumers with a prefetch of one", factory(oneAtATime), container(transacted+"concurrentConsumers=5")),
		on(observe.Outage, "two consumers", factory("@a"), container(transacted+"concurrentConsumers=2")),
		on(observe.Outage, "messages that expire first", doubling, container(transacted), template("timeToLive=10000")),
		on(observe.Holdup, "defaults", factory("@a"), container(transacted)),
		on(observe.Holdup, "within the time to live", withPolicy(retries), container(transacted), template("timeToLive=5000")),
		on(observe.Holdup, "back-off past the time to live", doubling, container(transacted), template("timeToLive=5000")),
		on(observe.Holdup, "the same with three consumers", doubling, container(transacted+"concurrency=3-3"), template("timeToLive=5000")),
		on(observe.Holdup, "non-blocking", factory("@a?jms.nonBlockingRedelivery=true"), container(transacted), template("timeToLive=2500")),
		on(observe.Holdup, "no limit", withPolicy("maximumRedeliveries=-1 initialRedeliveryDelay=10 redeliveryDelay=10"), container(transacted)),
		on(observe.Holdup, "auto acknowledge", factory("@a"), container("")),
		on(observe.Holdup, "container that closes", factory("@a"), transactionManager(), container("transactionManager->transactions")),
	}
}

func subscriberCases() []testCase {
	durable := container("sessionTransacted=true pubSubDomain=true subscriptionDurable=true clientId=audit durableSubscriptionName=trail")
	retrying := func(policies ...string) string {
		return broker("a", `schedulerSupport="true"`, entries(policies...), plugin("", `maximumRedeliveries="1"`))
	}
	const other, audited, unaudited = `<policyEntry queue=">"/>`, `<policyEntry topic=">"/>`, `<policyEntry topic=">" enableAudit="false"/>`
	return []testCase{
		on(observe.Poison, "dead letters by subscriber", quickly(), durable,
			broker("a", "", entries(deadLetters(`topic=">"`, `individualDeadLetterStrategy destinationPerDurableSubscriber="true"`)))),
		on(observe.Poison, "plugin and a durable subscriber", quickly(), durable, retrying(other)),
		on(observe.Poison, "the same without the audit", quickly(), durable, retrying(unaudited)),
		on(observe.Holdup, "plugin and another subscriber", quickly(), durable, retrying(other)),
		on(observe.Holdup, "the same with an audit", quickly(), durable, retrying(audited)),
	}
}

func spreadCases() []testCase {
	apart := broker("a", "") + broker("b", "")
	with := func(name, url, brokers string) testCase {
		return on(observe.Spread, name, factory(url), brokers).queue("orders")
	}
	return []testCase{
		with("at random", "failover:(@a,@b)", apart),
		with("in order", "failover:(@a,@b)?randomize=false", apart),
		with("in order with a bridge", "failover:(@a,@b)?randomize=false", pair(`duplex="true"`)),
		with("in order with a bridge the wrong way", "failover:(@a,@b)?randomize=false", pair("")),
	}
}

func expiryCases() []testCase {
	with := func(name, strategy string) testCase {
		return on(observe.Expiry, name, factory("@a"), broker("a", "", entries(deadLetters(`queue=">"`, strategy)))).between("a", "").queue("quotes")
	}
	return []testCase{
		with("persistent", "sharedDeadLetterStrategy"),
		with("persistent, not kept", `sharedDeadLetterStrategy processExpired="false"`),
		with("non-persistent", "sharedDeadLetterStrategy").nonPersistent(),
		with("non-persistent, kept", `sharedDeadLetterStrategy processNonPersistent="true"`).nonPersistent(),
	}
}

func broadcastCases() []testCase {
	with := func(name, brokers string) testCase {
		return on(observe.Broadcast, name, brokers).between("a", "").topic(false)
	}
	mesh := func(attributes, policies string) string {
		member := func(name, first, second string) string {
			return broker(name, "", policies, connectors(to(name, first, attributes), to(name, second, attributes)))
		}
		return member("a", "b", "c") + member("b", "a", "c") + member("c", "a", "b")
	}
	const two = `networkTTL="2"`
	return []testCase{
		with("chain", chain("", "")),
		with("chain with two", chain(two, two)),
		with("duplex chain with two", chain(two+` duplex="true"`, two+` duplex="true"`)),
		with("mesh", mesh("", "")),
		with("mesh with two", mesh(two, "")),
		with("mesh with two and an audit", mesh(two, entries(`<policyEntry topic=">"/>`))),
		with("duplex from both sides", broker("a", "", connectors(to("a", "b", `duplex="true"`)))+broker("b", "", connectors(to("b", "a", `duplex="true"`)))),
	}
}

func startUpCases() []testCase {
	const connection = `<bean id="connection" factory-bean="factory" factory-method="createConnection" init-method="start"/>`
	embedded := broker("real", `persistent="false"`)
	return []testCase{
		on(observe.Transport, "a bean connects before its broker", factory("vm://real"), connection, embedded),
		on(observe.Transport, "the same and waits for it", factory("vm://real?create=false&waitForStart=2000"), connection, embedded),
		on(observe.Transport, "a port that the broker does not have", factory("tcp://a:61617"), broker("a", "")),
		on(observe.Failover, "a client that never connects", factory("failover:(@a)?timout=3000")),
	}
}
