package bundled

import (
	"errors"
	"testing"
	"time"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/internal/client"
	"github.com/mqlint/mqlint/runtime/internal/wire"
)

const bothBrokers = "failover:(tcp://a:61616,tcp://b:61616)?randomize=false"

func TestRestartKeepsOnlyPersistentMessages(t *testing.T) {
	r := newRig(t, "")
	r.hangUp(r.subscribe(r.on("a", "clientID=app"), durableNews))
	r.consumeOn(r.on("a").Session(client.ClientAcknowledge), client.Subscription{Destination: orders, Selector: "number = 1"})
	for _, d := range []model.Destination{orders, news, r.on("a").Temporary(false)} {
		r.send("a", d, 1, 1)
		r.send("a", d, 2, 2, nonPersistent)
		r.send("a", d, 3, 3)
	}
	r.sendOn(r.on("a").Session(client.Transacted), orders, 9, 9)
	r.restart("a")
	r.wantHeld("a", held{orders: 2, news: 2})
	r.send("a", news, 4, 4)
	r.wantGot(r.consume("a", orders), 1, 3)
	r.wantGot(r.subscribe(r.on("a", "clientID=app"), durableNews), 1, 3, 4)
	r.restart("a")
	r.wantHeld("a", nil)
}

func TestStandbyTakesOverTheSharedStore(t *testing.T) {
	r := planRig(t, "", "")
	for _, n := range r.plan.Nodes {
		n.Store = "shared"
		r.start(n.Name)
	}
	r.send("a", orders, 1, 3)
	in := r.subscribe(r.connect(bothBrokers), client.Subscription{Destination: orders, Selector: "number <> 2"})
	r.pass(time.Minute)
	if r.isUp(r.nodes["b"]) {
		t.Fatal("the standby runs beside the master")
	}
	r.stop("a")
	r.pass(time.Minute)
	r.wantHeld("b", held{orders: 1})
	r.send("b", orders, 4, 4)
	r.wantGot(in, 1, 3, 4)
	if r.start("a"); r.isUp(r.nodes["a"]) {
		t.Fatal("the old master runs beside the new one")
	}
	r.wantGot(r.consume("b", orders), 2)
}

func TestFailoverRestoresOpenConsumers(t *testing.T) {
	for _, options := range []string{"", "&backup=true", "&jms.prefetchPolicy.all=0"} {
		t.Run(options, func(t *testing.T) {
			r := newRig(t, "", "")
			c := r.connect(bothBrokers + options)
			r.hangUp(r.subscribe(c, allOrders))
			replies := c.Temporary(false)
			wants := []client.Subscription{{Destination: orders, Selector: "number <> 3"}, durableNews, {Destination: replies}}
			var inboxes []*inbox
			for _, want := range wants {
				inboxes = append(inboxes, r.subscribe(c, want))
				r.send("a", want.Destination, 1, 1)
			}
			r.stop("a")
			r.pass(time.Second)
			for i, want := range wants {
				r.send("b", want.Destination, 2, 2)
				r.wantGot(inboxes[i], 1, 2)
			}
			r.send("b", orders, 3, 3)
			r.wantHeld("b", held{orders: 1})
		})
	}
}

func TestBackupSkipsTheReconnectDelay(t *testing.T) {
	for backup, atOnce := range map[string][]int{"true": {1}, "false": nil} {
		t.Run(backup, func(t *testing.T) {
			r := newRig(t, "", "")
			in := r.subscribe(r.connect(bothBrokers+"&initialReconnectDelay=5000&backup="+backup), allOrders)
			r.send("b", orders, 1, 1)
			r.wantGot(in)
			r.stop("a")
			r.wantGot(in, atOnce...)
			r.pass(6 * time.Second)
			r.wantGot(in, 1)
		})
	}
}

func TestFailoverRollsBackTheOpenTransaction(t *testing.T) {
	r := newRig(t, "", "")
	s := r.connect(bothBrokers).Session(client.Transacted)
	r.sendOn(s, orders, 1, 1)
	r.stop("a")
	r.pass(time.Second)
	r.sendOn(s, orders, 2, 2)
	if err := *r.call(s.Commit); err == nil || errors.Is(err, errUnanswered) {
		t.Fatalf("the commit returned %v, want a rollback", err)
	}
	r.sendOn(s, orders, 3, 3)
	r.must(s.Commit)
	r.wantGot(r.consume("b", orders), 3)
}

func TestConsumerOpenedAndClosedDuringAnOutageTakesNothing(t *testing.T) {
	r := newRig(t, "")
	c := r.connect("failover:(tcp://a:61616)")
	r.send("a", orders, 1, 2)
	r.stop("a")
	c.Listen(allOrders, model.Rollback, func(*wire.Message) bool { return true }).Close()
	r.start("a")
	r.pass(time.Second)
	r.wantGot(r.consume("a", orders), 1, 2)
}
