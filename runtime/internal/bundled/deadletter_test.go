package bundled

import (
	"testing"
	"time"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/internal/client"
	"github.com/mqlint/mqlint/runtime/internal/wire"
)

func (r *rig) livingFor(d time.Duration) func(*wire.Message) {
	return func(m *wire.Message) { m.Expiration = r.environment.NowMs() + d.Milliseconds() }
}

func deadLetterStrategy(destination, strategy string) string {
	return policyEntry(destination, "<deadLetterStrategy>"+strategy+"</deadLetterStrategy>")
}

func TestSweepFindsExpiredMessages(t *testing.T) {
	for name, c := range map[string]struct {
		broker string
		period time.Duration
		want   held
	}{
		"default":        {"", 30 * time.Second, held{orders: 1, deadLetters: 1}},
		"not processed":  {deadLetterStrategy(`queue=">"`, `<sharedDeadLetterStrategy processExpired="false"/>`), 30 * time.Second, held{orders: 1}},
		"non-persistent": {deadLetterStrategy(`queue=">"`, `<sharedDeadLetterStrategy processNonPersistent="true"/>`), 30 * time.Second, held{orders: 1, deadLetters: 2}},
		"short period":   {policyEntry(`queue=">" expireMessagesPeriod="5000"`, ""), 5 * time.Second, held{orders: 1, deadLetters: 1}},
		"no sweep":       {policyEntry(`queue=">" expireMessagesPeriod="0"`, ""), time.Hour, held{orders: 3}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, c.broker)
			r.send("a", orders, 1, 1, r.livingFor(time.Second))
			r.send("a", orders, 2, 2, r.livingFor(time.Second), nonPersistent)
			r.send("a", orders, 3, 3)
			r.pass(c.period - time.Second)
			r.wantHeld("a", held{orders: 3})
			r.pass(2 * time.Second)
			r.wantHeld("a", c.want)
		})
	}
}

func TestExpiredMessageIsNotDeliveredAndSaysWhereItCameFrom(t *testing.T) {
	r := newRig(t, "")
	r.send("a", orders, 1, 1, func(m *wire.Message) { m.Expiration = 1000 })
	r.send("a", orders, 2, 2, r.livingFor(time.Minute))
	r.pass(2 * time.Second)
	r.wantGot(r.consume("a", orders), 2)
	dead := r.consume("a", deadLetters)
	r.wantGot(dead, 1)
	m := dead.messages[0]
	if m.Expiration != 0 || m.Lookup("originalExpiration").Int != 1000 || m.OriginalDestination != orders || m.Lookup("dlqDeliveryFailureCause").String == "" {
		t.Errorf("the dead letter is %+v", m)
	}
}

func TestMessageExpiresInThePrefetchBuffer(t *testing.T) {
	r := newRig(t, "")
	in := r.failing(r.on("a", "redeliveryPolicy.maximumRedeliveries=1"), allOrders, 1)
	r.send("a", orders, 1, 1)
	r.send("a", orders, 2, 2, r.livingFor(500*time.Millisecond))
	r.pass(2 * time.Second)
	r.wantGot(in, 1, 1)
	r.wantHeld("a", held{deadLetters: 2})
}

func TestMessageExpiresWhileItsDurableSubscriberIsAway(t *testing.T) {
	r := newRig(t, "")
	c := r.on("a", "clientID=app")
	r.hangUp(r.subscribe(c, durableNews))
	r.send("a", news, 1, 1, r.livingFor(time.Second))
	r.send("a", news, 2, 2)
	r.pass(2 * time.Second)
	r.wantGot(r.subscribe(c, durableNews), 2)
	r.wantHeld("a", held{deadLetters: 1})
}

func TestIndividualStrategyNamesTheDeadLetterQueue(t *testing.T) {
	for _, c := range []struct {
		options string
		from    client.Subscription
		want    string
	}{
		{``, allOrders, "ActiveMQ.DLQ.Queue.orders"},
		{`queuePrefix="DLQ."`, allOrders, "DLQ.orders"},
		{`queueSuffix=".DLQ"`, allOrders, "ActiveMQ.DLQ.Queue.orders.DLQ"},
		{`useQueueForQueueMessages="false"`, allOrders, ""},
		{`queuePrefix="DLQ."`, durableNews, "ActiveMQ.DLQ.Topic.news"},
		{`topicPrefix="DLT."`, durableNews, "DLT.news"},
		{`destinationPerDurableSubscriber="true"`, durableNews, "ActiveMQ.DLQ.Topic.news.app:reader"},
		{``, client.Subscription{Destination: news}, ""},
	} {
		t.Run(c.from.Destination.Name+" "+c.options, func(t *testing.T) {
			pattern, want := `queue=">"`, held{}
			if c.from.Destination.Topic {
				pattern = `topic=">"`
			}
			if c.want != "" {
				want[model.Queue(c.want)] = 1
			}
			r := newRig(t, deadLetterStrategy(pattern, "<individualDeadLetterStrategy "+c.options+"/>"))
			in := r.failing(r.on("a", "clientID=app", "redeliveryPolicy.maximumRedeliveries=0"), c.from, 1)
			r.send("a", c.from.Destination, 1, 1)
			r.wantGot(in, 1)
			r.wantHeld("a", want)
		})
	}
}
