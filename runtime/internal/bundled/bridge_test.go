package bundled

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/internal/client"
	"github.com/mqlint/mqlint/runtime/internal/stage"
	"github.com/mqlint/mqlint/runtime/internal/wire"
)

func networkConnector(uri, attributes string) string {
	return `<networkConnectors><networkConnector uri="` + uri + `" ` + attributes + `/></networkConnectors>`
}

// equalPriority was the default before 5.18.
const equalPriority = `decreaseNetworkConsumerPriority="false" `

// newBridgedRig starts a with a connector to b.
func newBridgedRig(t *testing.T, attributes string) *rig {
	t.Helper()
	return newRig(t, networkConnector("static:(tcp://b:61616)", attributes), "")
}

func (r *rig) wantCounts(inboxes []*inbox, want ...int) {
	r.t.Helper()
	var got []int
	for _, in := range inboxes {
		got = append(got, len(in.messages))
	}
	if !slices.Equal(got, want) {
		r.t.Fatalf("the consumers got %v messages, want %v", got, want)
	}
}

func TestBridgeSharesAQueueBetweenLocalAndFarConsumers(t *testing.T) {
	for attributes, want := range map[string][]int{
		equalPriority: {30, 15, 15},
		equalPriority + `conduitSubscriptions="false"`: {20, 20, 20},
		`decreaseNetworkConsumerPriority="true"`:       {60, 0, 0},
	} {
		t.Run(attributes, func(t *testing.T) {
			r := newBridgedRig(t, attributes)
			inboxes := []*inbox{r.consume("a", orders), r.consume("b", orders), r.consume("b", orders)}
			r.send("a", orders, 1, 60)
			r.wantCounts(inboxes, want...)
		})
	}
}

func TestFarConsumerOfLowerPriorityIsServedOnceAlone(t *testing.T) {
	r := newBridgedRig(t, `decreaseNetworkConsumerPriority="true"`)
	far, local := r.consume("b", orders), r.consume("a", orders)
	r.send("a", orders, 1, 2)
	r.hangUp(local)
	r.send("a", orders, 3, 4)
	r.wantGot(far, 3, 4)
}

func TestConduitLastsAsLongAsAnyOfItsConsumers(t *testing.T) {
	r := newBridgedRig(t, "")
	first, second := r.consume("b", orders), r.consume("b", orders)
	r.hangUp(first)
	r.send("a", orders, 1, 2)
	r.hangUp(second)
	r.send("a", orders, 3, 3)
	r.wantGot(second, 1, 2)
	r.wantHeld("a", held{orders: 1})
}

func TestConduitIgnoresSelectors(t *testing.T) {
	for conduit, restOn := range map[string]string{"true": "b", "false": "a"} {
		t.Run(conduit, func(t *testing.T) {
			r := newBridgedRig(t, `conduitSubscriptions="`+conduit+`"`)
			in := r.subscribe(r.on("b"), client.Subscription{Destination: orders, Selector: "number > 5"})
			r.send("a", orders, 1, 10)
			r.wantGot(in, 6, 7, 8, 9, 10)
			r.wantHeld(restOn, held{orders: 5})
		})
	}
}

func TestTopicMessagesDoubleWithoutConduit(t *testing.T) {
	for conduit, each := range map[string]int{"true": 10, "false": 20} {
		t.Run(conduit, func(t *testing.T) {
			r := newBridgedRig(t, `conduitSubscriptions="`+conduit+`"`)
			inboxes := []*inbox{r.consume("b", news), r.consume("b", news)}
			r.send("a", news, 1, 10)
			r.wantCounts(inboxes, each, each)
			r.wantHeld("b", nil)
		})
	}
}

func TestReplyCrossesABridgeToATemporaryQueue(t *testing.T) {
	for _, sides := range [][2]string{{"a", "b"}, {"b", "a"}} {
		t.Run("asked on "+sides[0], func(t *testing.T) {
			r := newBridgedRig(t, `duplex="true"`)
			asker, requests := r.on(sides[0]), r.consume(sides[1], orders)
			replies := asker.Temporary(false)
			in := r.subscribe(asker, client.Subscription{Destination: replies})
			r.send(sides[0], orders, 1, 1, func(m *wire.Message) { m.ReplyTo = replies })
			r.wantGot(requests, 1)
			r.send(sides[1], requests.messages[0].ReplyTo, 2, 2)
			r.wantGot(in, 2)
			r.hangUp(asker)
			r.wantRefusal(*r.offer(r.on(sides[1]).Session(client.AutoAcknowledge), numbered(replies, 3)), wire.MissingTemporary)
		})
	}
}

func TestTemporaryQueueStaysLocalWhenNotBridged(t *testing.T) {
	r := newBridgedRig(t, `bridgeTempDestinations="false"`)
	asker := r.on("b")
	replies := asker.Temporary(false)
	r.subscribe(asker, client.Subscription{Destination: replies})
	r.wantRefusal(*r.offer(r.on("a").Session(client.AutoAcknowledge), numbered(replies, 1)), wire.MissingTemporary)
}

func TestDurableDemandAcrossABridgeRestart(t *testing.T) {
	for dynamicOnly, forwarded := range map[string]int{"false": 4, "true": 2} {
		for _, restarted := range []string{"a", "b"} {
			t.Run("dynamicOnly="+dynamicOnly+" restarting "+restarted, func(t *testing.T) {
				r := newBridgedRig(t, `dynamicOnly="`+dynamicOnly+`"`)
				app := r.on("b", "clientID=app")
				r.subscribe(app, durableNews)
				r.hangUp(app)
				r.send("a", news, 1, 2)
				r.wantHeld("b", held{news: 2})
				r.restart(restarted)
				r.send("a", news, 3, 4)
				r.wantHeld("b", held{news: forwarded})
				r.wantGot(r.subscribe(r.on("b", "clientID=app"), durableNews), 1, 2, 3, 4)
			})
		}
	}
}

func TestUnsubscribingEndsDurableDemand(t *testing.T) {
	r := newBridgedRig(t, "")
	c := r.on("b", "clientID=app")
	r.hangUp(r.subscribe(c, durableNews))
	r.must(func(done func(error)) { c.Unsubscribe(durableNews.Durable, done) })
	r.environment.Trace = func(_ time.Duration, event string) {
		if strings.Contains(event, "forwards") {
			t.Errorf("with no subscriber left, %s", event)
		}
	}
	r.send("a", news, 1, 1)
	r.environment.Trace = nil
	in := r.subscribe(c, durableNews)
	r.send("a", news, 2, 2)
	r.wantGot(in, 2)
}

func TestDurableSubscriberJoiningAPlainConduitMissesNothing(t *testing.T) {
	r := newBridgedRig(t, "")
	plain := r.consume("b", news)
	app := r.on("b", "clientID=app")
	r.subscribe(app, durableNews)
	r.hangUp(app)
	r.hangUp(plain)
	r.send("a", news, 1, 2)
	r.wantGot(r.subscribe(r.on("b", "clientID=app"), durableNews), 1, 2)
}

func TestFailoverInsideABridgeMustGiveUp(t *testing.T) {
	for name, c := range map[string]struct {
		uri         string
		local, back int
	}{
		"static":           {"static:(tcp://b:61616)", 10, 10},
		"failover once":    {"static:(failover:(tcp://b:61616)?maxReconnectAttempts=0)", 10, 10},
		"endless failover": {"static:(failover:(tcp://b:61616))", 5, 0},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, networkConnector(c.uri, equalPriority+`duplex="true"`), "")
			r.pass(time.Minute)
			onward, back := model.Queue("onward"), model.Queue("back")
			r.consume("b", orders)
			r.restart("b")
			r.pass(time.Minute)
			inboxes := []*inbox{r.consume("a", orders), r.consume("a", back), r.consume("b", onward)}
			r.send("a", orders, 1, 10)
			r.send("b", back, 1, 10)
			r.send("a", onward, 1, 10)
			r.wantCounts(inboxes, c.local, c.back, 10)
		})
	}
}

func TestRunEndsWhenAMessageCircles(t *testing.T) {
	const replay = `<destinationPolicy><policyMap><policyEntries><policyEntry queue=">"><networkBridgeFilterFactory>
		<conditionalNetworkBridgeFilterFactory replayWhenNoConsumers="true"/>
		</networkBridgeFilterFactory></policyEntry></policyEntries></policyMap></destinationPolicy>`
	r := newRig(t, replay+`<networkConnectors><networkConnector uri="static:(tcp://b:61616)" duplex="true">
		<staticallyIncludedDestinations><queue physicalName="orders"/></staticallyIncludedDestinations>
		</networkConnector></networkConnectors>`, replay)
	r.send("a", orders, 1, 1)
	if !errors.Is(r.err, stage.Restless) {
		t.Errorf("the run ended with %v", r.err)
	}
	r.err = nil
}
