package conformance

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/mqlint/mqlint/runtime/observe"
)

// randomCases returns the same policies and topologies on every run.
func randomCases() []testCase {
	const each = 100
	var cases []testCase
	for i := range uint64(each) {
		cases = append(cases, dice{rand.New(rand.NewPCG(1, i))}.policy(i), dice{rand.New(rand.NewPCG(2, i))}.topology(i))
	}
	return cases
}

type dice struct{ *rand.Rand }

func (d dice) oneOf(choices ...string) string { return choices[d.IntN(len(choices))] }

// maybe writes a setting half of the time.
func (d dice) maybe(format string, values ...string) string {
	if d.IntN(2) == 0 {
		return ""
	}
	return fmt.Sprintf(format+" ", d.oneOf(values...))
}

func (d dice) policy(seed uint64) testCase {
	settings := "maximumRedeliveries=" + d.oneOf("0", "1", "2", "3", "4") + " initialRedeliveryDelay=" + d.oneOf("0", "100", "250", "600") + " " +
		d.maybe("redeliveryDelay=%s", "0", "150", "700") + d.maybe("useExponentialBackOff=%s", "true", "true", "false") +
		"backOffMultiplier=" + d.oneOf("1", "1.5", "2") + " " + d.maybe("maximumRedeliveryDelay=%s", "100", "400", "1500")
	var policies []string
	for _, i := range d.Perm(4)[:d.IntN(3)] {
		strategy := d.oneOf("sharedDeadLetterStrategy ", "discarding ", fmt.Sprintf(`individualDeadLetterStrategy queuePrefix="DLQ%d." `, i))
		policies = append(policies, deadLetters(
			fmt.Sprintf("queue=%q", []string{">", "orders", "orders.*", "orders.>"}[i]), strategy+d.maybe(`processNonPersistent="%s"`, "true")))
	}
	c := on(observe.Poison, fmt.Sprint("random ", seed), withPolicy(settings), broker("a", d.maybe(`persistent="%s"`, "false"), entries(policies...)))
	switch d.IntN(6) {
	case 0:
		c.beans = append(c.beans, container("sessionTransacted=true"))
	case 1:
		c.beans = append(c.beans, container("sessionAcknowledgeModeName=CLIENT_ACKNOWLEDGE"))
	case 2:
		c.beans = append(c.beans, transactionManager(), container("transactionManager->transactions"))
	case 3:
		c = c.queue("orders.new").nonPersistent()
	default:
		c = c.queue(d.oneOf("orders", "orders.new", "invoices"))
	}
	return c
}

// topology is a tree of up to five brokers, sometimes with one more bridge.
func (d dice) topology(seed uint64) testCase {
	names := strings.Split("abcde"[:3+d.IntN(3)], "")
	bridges := map[string][]string{}
	linked := map[[2]int]bool{}
	link := func(from, far int) {
		if from == far || linked[[2]int{from, far}] || linked[[2]int{far, from}] {
			return
		}
		linked[[2]int{from, far}] = true
		attributes := d.maybe(`duplex="%s"`, "true") + d.maybe(`conduitSubscriptions="%s"`, "true", "false") +
			d.oneOf("", `networkTTL="2"`, `networkTTL="3"`, `networkTTL="-1"`, `networkTTL="4"`, `messageTTL="3" consumerTTL="2"`, `messageTTL="2" consumerTTL="-1"`)
		list := d.oneOf("", "", "", "", filter("staticallyIncluded", "queue", "orders"), filter("dynamicallyIncluded", "queue", ">"), filter("excluded", "topic", ">"))
		bridges[names[from]] = append(bridges[names[from]], to(names[from], names[far], attributes, list))
	}
	for i := 1; i < len(names); i++ {
		link(max(i-1-d.IntN(4)/3, 0), i)
	}
	if d.IntN(4) == 0 {
		link(d.IntN(len(names)), d.IntN(len(names)))
	}
	c := on(observe.Reach, fmt.Sprint("random ", seed))
	for _, name := range names {
		own := ""
		if len(bridges[name]) > 0 {
			own = connectors(bridges[name]...)
		}
		c.beans = append(c.beans, broker(name, `persistent="false"`, own))
	}
	from, far := names[0], names[len(names)-1]
	if d.IntN(5) == 0 {
		from, far = far, from
	}
	if d.IntN(4) == 0 {
		return c.between(from, far).topic(false)
	}
	return c.between(from, far).queue("orders")
}
