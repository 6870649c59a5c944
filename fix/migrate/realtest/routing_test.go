package realtest

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

var (
	all  = []string{"one", "two", "three"}
	none []string
)

var routingExamples = []example{
	{folder: "fan-out", observations: []observation{
		flow("topic://VirtualTopic.Orders", gets("queue://Consumer.A.VirtualTopic.Orders", all), gets("queue://Consumer.B.VirtualTopic.Orders", all),
			gets("topic://VirtualTopic.Orders", all), gets("queue://Consumer.A.VirtualTopic.Other", none)),
		flow("topic://events.eu.login", gets("queue://app.mail.reads.events.eu.login", all), gets("queue://app.audit.reads.events.eu.login", all)),
		backlog("topic://VirtualTopic.Later", "queue://Consumer.A.VirtualTopic.Later"),
		flow("queue://orders", gets("queue://orders.billing", all), gets("topic://orders.seen", all), gets("queue://orders", none)),
		flow("queue://payments", gets("queue://payments.audit", all), gets("queue://payments", all)),
		flow("queue://parcels", gets("queue://parcels.first", all[:1]), gets("topic://parcels.later", all[1:]), gets("queue://parcels", none)),
		flow("topic://alerts", gets("queue://alerts.pager", all), gets("queue://alerts.log", all), gets("topic://alerts", none)),
		flow("topic://quotes", gets("queue://quotes.kept", all[1:2]), gets("topic://quotes", all)),
	}},
	{folder: "two-way", observations: slices.Concat(forwards("east", "west"), forwards("west", "east"))},
	{folder: "duplex", observations: slices.Concat(forwards("branch", "office"), forwards("office", "branch"))},
	{folder: "one-way", observations: append(forwards("edge", "hub"),
		flow("hub queue://back", gets("edge queue://back", none)),
		flow("hub topic://echo", gets("edge topic://echo", none), gets("hub topic://echo", all)),
	)},
	{folder: "filtered", observations: []observation{
		flow("plant queue://shared.work", gets("store queue://shared.work", all)),
		flow("plant topic://news.eu", gets("store topic://news.eu", all), gets("plant topic://news.eu", all)),
		waiting("plant", "store", "queue://shared.early"),
		flow("plant queue://shared.secret.plans", gets("store queue://shared.secret.plans", none)),
		flow("plant queue://local", gets("store queue://local", none)),
		flow("plant topic://gossip", gets("store topic://gossip", none)),
		flow("store queue://shared.back", gets("plant queue://shared.back", none)),
	}},
	{folder: "shared-store", standby: "second", observations: []observation{
		{name: "failover", observe: failover, want: describe("second", all)},
	}},
}

// forwards is what holds where one broker forwards everything to another.
func forwards(from, to string) []observation {
	queue, topic := " queue://work."+from, " topic://news."+from
	return []observation{
		flow(from+queue, gets(to+queue, all)),
		flow(from+topic, gets(to+topic, all), gets(from+topic, all)),
		// Consumers of what the sender's broker has never heard of must not disturb the link.
		flow(from+queue+".busy", gets(to+queue+".busy", all), gets(to+queue+".idle", none), gets(to+topic+".idle", none)),
		waiting(from, to, "queue://early."+from),
		// Without a consumer elsewhere, messages stay where they were sent.
		waiting(from, from, "queue://stays."+from),
	}
}

// A place is a destination, after the name of its broker where there are several.
type place string

func (p place) split(d *deployment) (url, destination string) {
	if broker, destination, named := strings.Cut(string(p), " "); named {
		return d.urls[broker], destination
	}
	return d.url(), string(p)
}

func (p place) subscribe(d *deployment) (client, error) {
	url, destination := p.split(d)
	c, err := connect(url, user{}, false)
	if err != nil {
		return "", err
	}
	return c, c.subscribe(destination)
}

func (p place) send(d *deployment, bodies ...string) error {
	url, destination := p.split(d)
	c, err := connect(url, user{}, false)
	if err != nil {
		return err
	}
	defer c.close()
	for _, body := range bodies {
		err = errors.Join(err, c.send(destination, message{body: body}))
	}
	return err
}

type receipt struct {
	place  place
	bodies []string
}

func gets(at string, bodies []string) receipt { return receipt{place(at), bodies} }

// flow observes what consumers get of three messages that are sent after they
// have subscribed.
func flow(from string, receipts ...receipt) observation {
	var want []string
	for _, r := range receipts {
		want = append(want, describe(string(r.place), r.bodies))
	}
	return observation{name: "sent to " + from, want: strings.Join(want, ", "), observe: func(d *deployment) (string, error) {
		consumers := make([]client, len(receipts))
		for i, r := range receipts {
			c, err := r.place.subscribe(d)
			defer c.close()
			if err != nil {
				return "", err
			}
			consumers[i] = c
		}
		if len(d.names) > 1 {
			if err := awaitDemand(d, place(from), consumers[0], receipts[0].bodies != nil); err != nil {
				return "", err
			}
		}
		if err := place(from).send(d, all...); err != nil {
			return "", err
		}
		got := make([]string, len(receipts))
		var readers errgroup.Group
		for i, r := range receipts {
			readers.Go(func() error {
				bodies, err := drainPastProbes(consumers[i], len(r.bodies))
				got[i] = describe(string(r.place), bodies)
				return err
			})
		}
		err := readers.Wait()
		return strings.Join(got, ", "), err
	}}
}

const probe = "probe"

// awaitDemand gives the news of a remote consumer time to reach the sender's
// broker: until a probe gets through, if one is expected to.
func awaitDemand(d *deployment, from place, remote client, expected bool) error {
	if !expected {
		time.Sleep(2 * quiet)
		return nil
	}
	for deadline := time.Now().Add(2 * patience); time.Now().Before(deadline); {
		if err := from.send(d, probe); err != nil {
			return err
		}
		if bodies, err := remote.receive(1, quiet); err != nil || len(bodies) > 0 {
			return err
		}
	}
	return errors.New("nothing reaches the other broker")
}

func drainPastProbes(c client, expected int) ([]string, error) {
	var bodies []string
	for len(bodies) < expected {
		next, err := c.receive(1, patience)
		if len(next) == 0 {
			return bodies, err
		}
		if next[0] != probe {
			bodies = append(bodies, next[0])
		}
	}
	more, err := drain(c, 0)
	return append(bodies, slices.DeleteFunc(more, func(body string) bool { return body == probe })...), err
}

// waiting observes whether messages that were sent first reach a later consumer.
func waiting(from, to, queue string) observation {
	return later(fmt.Sprintf("%s on %s, read later on %s", queue, from, to), place(from+" "+queue), place(to+" "+queue))
}

func later(name string, from, to place) observation {
	return observation{name: name, want: describe(string(to), all), observe: func(d *deployment) (string, error) {
		if err := from.send(d, all...); err != nil {
			return "", err
		}
		time.Sleep(quiet) // Time for them to go where they should not.
		bodies, err := to.drain(d, len(all))
		return describe(string(to), bodies), err
	}}
}

func (p place) drain(d *deployment, expected int) ([]string, error) {
	c, err := p.subscribe(d)
	defer c.close()
	if err != nil {
		return nil, err
	}
	return drain(c, expected)
}

// backlog observes whether a virtual topic's queue fills while its consumer is away.
func backlog(topic, queue place) observation {
	o := later(string(queue)+" while its consumer is away", topic, queue)
	sendAndRead := o.observe
	o.observe = func(d *deployment) (string, error) {
		if _, err := queue.drain(d, 0); err != nil {
			return "", err
		}
		return sendAndRead(d)
	}
	return o
}

// failover stops the first broker, and reads its messages from the second.
func failover(d *deployment) (string, error) {
	serving := make(chan error, 1)
	go func() { serving <- d.brokers["second"].start("") }()
	if err := place("first queue://kept").send(d, all...); err != nil {
		return "", err
	}
	select {
	case err := <-serving:
		return "", errors.Join(errors.New("the second broker does not wait for the first"), err)
	case <-time.After(6 * quiet):
	}
	if _, err := d.brokers["first"].jvm.Call("stop", d.brokers["first"].file); err != nil {
		return "", err
	}
	if err := <-serving; err != nil {
		return "", err
	}
	bodies, err := place("second queue://kept").drain(d, len(all))
	return describe("second", bodies), err
}
