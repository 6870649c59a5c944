package realtest

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	sharedDLQ = "ActiveMQ.DLQ"
	nowhere   = "no queue"
	// The client keeps its default limit of 6 redeliveries, and only hurries.
	hurried      = "?jms.redeliveryPolicy.initialRedeliveryDelay=10&jms.redeliveryPolicy.redeliveryDelay=10"
	twoRetries   = hurried + "&jms.redeliveryPolicy.maximumRedeliveries=2"
	manyRetries  = hurried + "&jms.redeliveryPolicy.maximumRedeliveries=12"
	neverRetries = hurried + "&jms.redeliveryPolicy.maximumRedeliveries=0"
)

var deadLetterExamples = []example{
	{folder: "dead-letters", observations: []observation{
		poison{"plain.rollback", rollingBack, hurried}.gives(7, sharedDLQ),
		poison{"plain.close", closing, hurried}.gives(7, sharedDLQ),
		poison{"plain.short", rollingBack, twoRetries}.gives(3, sharedDLQ),
		poison{"plain.long.rollback", rollingBack, manyRetries}.gives(13, sharedDLQ),
		poison{"plain.long.close", closing, manyRetries}.gives(13, sharedDLQ),
		poison{"own.rollback", rollingBack, hurried}.gives(7, "DLQ.own.rollback"),
		poison{"own.close", closing, hurried}.gives(7, "DLQ.own.close"),
		poison{"named.rollback", rollingBack, hurried}.gives(7, "failed"),
		poison{"dropped.rollback", rollingBack, hurried}.gives(7, nowhere),
		// The narrower entry wins whole, so the wider one's strategy does not apply.
		poison{"own.small.rollback", rollingBack, hurried}.gives(7, sharedDLQ),
		poison{"named.eu.audit", rollingBack, hurried}.gives(7, sharedDLQ),
		expiry("plain.expired", sharedDLQ),
		expiry("own.expired", "DLQ.own.expired"),
		expiry("own.small.expired", sharedDLQ),
		expiry("named.expired", nowhere),
		expiry("dropped.expired", nowhere),
	}},
	// Artemis dead-letters at once what an OpenWire client gives up on, and no
	// setting changes that. The plugin's further rounds are lost.
	{folder: "redelivery-plugin", inexact: "<redeliveryPlugin>", observations: []observation{
		poison{"default.close", closing, hurried}.gives(7, sharedDLQ),
		poison{"default.rollback", rollingBack, hurried}.differs(18, 7),
		poison{"never.rollback", rollingBack, neverRetries}.differs(3, 1),
		poison{"never.close", closing, neverRetries}.differs(3, 1),
	}},
}

// failure is how a transacted consumer fails a message.
type failure string

const (
	rollingBack failure = "rollback"
	closing     failure = "close without commit"
)

// poison is a message that its consumer fails every time.
type poison struct {
	queue         string
	failure       failure
	clientOptions string
}

func (p poison) gives(deliveries int, keptIn string) observation {
	const format = "%d deliveries, kept in %s"
	return observation{
		name: fmt.Sprintf("poison on %s, by %s", p.queue, p.failure),
		want: fmt.Sprintf(format, deliveries, keptIn),
		observe: func(d *deployment) (string, error) {
			if err := sendOne(d.url(), p.queue, 0); err != nil {
				return "", err
			}
			n, err := p.consume(d.url(), deliveries)
			if err != nil {
				return "", err
			}
			place, err := findDeadLetter(d.url(), p.queue, keptIn)
			return fmt.Sprintf(format, n, place), err
		},
	}
}

// differs is for a message that both products keep, after unlike numbers of deliveries.
func (p poison) differs(onClassic, onArtemis int) observation {
	o, other := p.gives(onClassic, sharedDLQ), p.gives(onArtemis, sharedDLQ)
	o.onArtemis = &other
	return o
}

// consume counts deliveries, and gives up some way past those expected.
func (p poison) consume(url string, expected int) (deliveries int, err error) {
	var c client
	defer func() { c.close() }()
	for ; deliveries < expected+10; deliveries++ {
		if c == "" {
			if c, err = connect(url+p.clientOptions, user{}, true); err != nil {
				return 0, err
			}
			if err := c.subscribe("queue://" + p.queue); err != nil {
				return 0, err
			}
		}
		wait := patience
		if deliveries >= expected {
			wait = 3 * quiet // Longer than any delay in the examples.
		}
		if bodies, err := c.receive(1, wait); len(bodies) == 0 {
			return deliveries, err
		}
		if p.failure == closing {
			c.close()
			c = ""
		} else if err := c.do("rollback"); err != nil {
			return 0, err
		}
	}
	return deliveries, nil
}

func expiry(queue, keptIn string) observation {
	const format = "%d deliveries, kept in %s"
	return observation{
		name: "expiry on " + queue,
		want: fmt.Sprintf(format, 0, keptIn),
		observe: func(d *deployment) (string, error) {
			const life = 300 * time.Millisecond
			if err := sendOne(d.url(), queue, life); err != nil {
				return "", err
			}
			time.Sleep(life + 50*time.Millisecond)
			// A consumer makes the broker look, long before its next scan.
			bodies, err := read(d.url(), queue, "", 0)
			place, findErr := findDeadLetter(d.url(), queue, keptIn)
			return fmt.Sprintf(format, len(bodies), place), errors.Join(err, findErr)
		},
	}
}

// sendOne sends a queue its own name.
func sendOne(url, queue string, timeToLive time.Duration) error {
	c, err := connect(url, user{}, false)
	if err != nil {
		return err
	}
	defer c.close()
	return c.send("queue://"+queue, message{body: queue, timeToLive: timeToLive})
}

func read(url, queue, selector string, expected int) ([]string, error) {
	// A dead letter may come with its count of deliveries, and must not be refused for it.
	c, err := connect(url+"?jms.redeliveryPolicy.maximumRedeliveries=-1", user{}, false)
	if err != nil {
		return nil, err
	}
	defer c.close()
	// Artemis has no individual dead-letter queue before its first message.
	for deadline := time.Now().Add(patience); ; time.Sleep(quiet) {
		switch err := c.subscribeWhere("queue://"+queue, selector); {
		case err == nil:
			return drain(c, expected)
		case !strings.Contains(err.Error(), "InvalidDestinationException"):
			return nil, err
		case expected == 0 || time.Now().After(deadline):
			return nil, nil
		}
	}
}

// findDeadLetter names the queue of each copy of the message that sendOne sent.
func findDeadLetter(url, queue, expected string) (string, error) {
	candidates := []string{sharedDLQ, "DLQ." + queue, "failed", queue}
	found := make([]string, len(candidates))
	var readers errgroup.Group
	for i, candidate := range candidates {
		readers.Go(func() error {
			copies := 0
			if candidate == expected {
				copies = 1
			}
			bodies, err := read(url, candidate, "body = '"+queue+"'", copies)
			found[i] = strings.Repeat(candidate+" ", len(bodies))
			return err
		})
	}
	err := readers.Wait()
	return cmp.Or(strings.TrimSpace(strings.Join(found, "")), nowhere), err
}
