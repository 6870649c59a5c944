package bundled

import (
	"testing"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/internal/client"
	"github.com/mqlint/mqlint/runtime/internal/link"
	"github.com/mqlint/mqlint/runtime/internal/wire"
)

func TestQueueKeepsMessagesUntilOneConsumerTakesThem(t *testing.T) {
	r := newRig(t, "")
	r.send("a", orders, 1, 3)
	r.wantHeld("a", held{orders: 3})
	r.wantGot(r.consume("a", orders), 1, 2, 3)
	r.wantGot(r.consume("a", orders))
	r.wantHeld("a", nil)
}

func TestQueueConsumersTakeTurns(t *testing.T) {
	r := newRig(t, "")
	first, second, third := r.consume("a", orders), r.consume("a", orders), r.consume("a", orders)
	r.send("a", orders, 1, 6)
	r.hangUp(second)
	r.send("a", orders, 7, 8)
	r.wantGot(first, 1, 4, 7)
	r.wantGot(second, 2, 5)
	r.wantGot(third, 3, 6, 8)
}

func TestTopicReachesOnlyThoseWhoListen(t *testing.T) {
	r := newRig(t, "")
	r.send("a", news, 1, 1)
	first, second, queue := r.consume("a", news), r.consume("a", news), r.consume("a", model.Queue(news.Name))
	r.send("a", news, 2, 3)
	r.hangUp(second)
	r.send("a", news, 4, 4)
	r.wantGot(first, 2, 3, 4)
	r.wantGot(second, 2, 3)
	r.wantGot(queue)
	r.wantHeld("a", nil)
}

var durableNews = client.Subscription{Destination: news, Durable: "reader"}

func TestDurableSubscriptionCollectsUntilUnsubscribed(t *testing.T) {
	r := newRig(t, "")
	c := r.on("a", "clientID=app")
	r.subscribe(c, durableNews)
	r.hangUp(c)
	r.send("a", news, 1, 2)
	stranger := r.on("a", "clientID=other")
	r.wantGot(r.subscribe(stranger, durableNews))

	c = r.on("a", "clientID=app")
	in := r.subscribe(c, durableNews)
	r.wantGot(in, 1, 2)
	unsubscribe := func(done func(error)) { c.Unsubscribe(durableNews.Durable, done) }
	r.wantRefusal(*r.call(unsubscribe), wire.General)
	r.hangUp(in)
	r.send("a", news, 3, 3)
	r.wantHeld("a", held{news: 1})
	r.must(unsubscribe)
	r.send("a", news, 4, 4)
	r.wantHeld("a", nil)
	r.wantRefusal(*r.call(unsubscribe), wire.InvalidDestination)
}

func TestDurableSubscriptionStartsAfreshWithAnotherSelector(t *testing.T) {
	r := newRig(t, "")
	c, changed := r.on("a", "clientID=app"), durableNews
	r.hangUp(r.subscribe(c, durableNews))
	r.send("a", news, 1, 2)
	changed.Selector = "number <> 3"
	in := r.subscribe(c, changed)
	r.send("a", news, 3, 4)
	r.wantGot(in, 4)
}

func TestTemporaryDestinationEndsWithItsConnection(t *testing.T) {
	for name, topic := range map[string]bool{"queue": false, "topic": true} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, "")
			owner := r.on("a")
			replies := owner.Temporary(topic)
			in := r.subscribe(owner, client.Subscription{Destination: replies})
			r.send("a", replies, 1, 2)
			r.wantGot(in, 1, 2)
			r.hangUp(in)
			r.send("a", replies, 3, 3)
			r.hangUp(owner)
			r.wantHeld("a", nil)
			r.wantRefusal(*r.offer(r.on("a").Session(client.AutoAcknowledge), numbered(replies, 4)), wire.MissingTemporary)
		})
	}
}

// answers is a link.Handler that only takes responses.
type answers struct{ link.Requests }

func (a *answers) Failed(err error) { a.Fail(err) }

func (a *answers) Receive(command wire.Command) {
	if response, is := command.(*wire.Response); is {
		a.Answer(response)
	}
}

func TestProducerForAMissingTemporaryQueueIsRefused(t *testing.T) {
	r := newRig(t, "")
	owner := r.on("a")
	replies := owner.Temporary(false)
	// The bundled client's producers name no destination, so this takes over its link.
	conn, requests := r.on("a").Link(), &answers{}
	conn.Listen(requests)
	produce := func(done func(error)) { requests.Send(conn, &wire.ProducerInfo{Destination: replies}, done) }
	r.must(produce)
	r.hangUp(owner)
	r.wantRefusal(*r.call(produce), wire.MissingTemporary)
}

func TestSelectorLeavesTheRestForOthers(t *testing.T) {
	r := newRig(t, "")
	r.send("a", orders, 1, 4)
	even := r.subscribe(r.on("a"), client.Subscription{Destination: orders, Selector: "number % 2 = 0 AND JMSDeliveryMode = 'PERSISTENT'"})
	r.send("a", orders, 5, 6)
	r.send("a", orders, 8, 8, nonPersistent)
	r.wantGot(even, 2, 4, 6)
	r.wantGot(r.consume("a", orders), 1, 3, 5, 8)
}

func TestMalformedSelectorIsRefused(t *testing.T) {
	r := newRig(t, "")
	s := r.on("a").Session(client.AutoAcknowledge)
	r.wantRefusal(*r.call(func(done func(error)) {
		s.Consume(client.Subscription{Destination: orders, Selector: "number ="}, nil, done)
	}), wire.InvalidSelector)
}

func TestWildcardConsumers(t *testing.T) {
	for pattern, want := range map[string][]int{"eu.*": {1, 2}, "eu.>": {1, 2, 3}, "*.fr": {1, 4}, "eu.de,us.fr": {2, 4}} {
		for kind, named := range map[string]func(string) model.Destination{"queue": model.Queue, "topic": model.Topic} {
			t.Run(kind+" "+pattern, func(t *testing.T) {
				r := newRig(t, `<destinations><queue physicalName="eu.fr"/></destinations>`)
				in := r.consume("a", named(pattern))
				for i, name := range []string{"eu.fr", "eu.de", "eu.de.berlin", "us.fr"} {
					r.send("a", named(name), i+1, i+1)
				}
				r.wantGot(in, want...)
			})
		}
	}
}

func virtualDestinations(body string) string {
	return "<destinationInterceptors><virtualDestinationInterceptor><virtualDestinations>" + body +
		"</virtualDestinations></virtualDestinationInterceptor></destinationInterceptors>"
}

func TestVirtualTopicFeedsEachConsumerQueueThatExists(t *testing.T) {
	r := newRig(t, "")
	topic, billing, audit := model.Topic("VirtualTopic.T"), model.Queue("Consumer.billing.VirtualTopic.T"), model.Queue("Consumer.audit.VirtualTopic.T")
	r.send("a", topic, 1, 1)
	first, second, plain := r.consume("a", billing), r.consume("a", billing), r.consume("a", topic)
	r.hangUp(r.consume("a", audit))
	r.send("a", topic, 2, 5)
	r.wantGot(first, 2, 4)
	r.wantGot(second, 3, 5)
	r.wantGot(plain, 2, 3, 4, 5)
	r.wantHeld("a", held{audit: 4})
}

func TestConfiguredVirtualTopicReplacesTheDefault(t *testing.T) {
	r := newRig(t, virtualDestinations(`<virtualTopic name="news" prefix="For.*." selectorAware="true"/>`))
	late := r.subscribe(r.on("a"), client.Subscription{Destination: model.Queue("For.x.news"), Selector: "number > 2"})
	usual := r.consume("a", model.Queue("Consumer.x.VirtualTopic.T"))
	r.send("a", news, 1, 4)
	r.send("a", model.Topic("VirtualTopic.T"), 5, 5)
	r.wantGot(late, 3, 4)
	r.wantGot(usual)
	r.wantHeld("a", nil)
}

func TestCompositeQueueForwardsByFilter(t *testing.T) {
	all, big := model.Queue("all"), model.Queue("big")
	for attribute, want := range map[string]held{"": {all: 4, big: 1}, `forwardOnly="false"`: {all: 4, big: 1, orders: 4}} {
		t.Run(attribute, func(t *testing.T) {
			r := newRig(t, virtualDestinations(`<compositeQueue name="orders" `+attribute+`><forwardTo>
				<queue physicalName="all"/>
				<filteredDestination selector="number > 3" queue="big"/>
				<filteredDestination selector="number = 2" topic="news"/>
			</forwardTo></compositeQueue>`))
			in := r.consume("a", news)
			r.send("a", orders, 1, 4)
			r.wantGot(in, 2)
			r.wantHeld("a", want)
		})
	}
}
