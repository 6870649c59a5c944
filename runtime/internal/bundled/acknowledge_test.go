package bundled

import (
	"testing"
	"time"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/internal/client"
)

var allOrders = client.Subscription{Destination: orders}

func TestStalledConsumerHoardsOnlyItsPrefetch(t *testing.T) {
	// The failed message has been seen, so it no longer takes up the window.
	for prefetch, rest := range map[string][]int{"0": {2, 3, 4, 5, 6}, "1": {3, 4, 5, 6}, "3": {5, 6}, "1000": nil} {
		t.Run(prefetch, func(t *testing.T) {
			r := newRig(t, "")
			r.send("a", orders, 1, 6)
			r.wantGot(r.failing(r.on("a", "prefetchPolicy.queuePrefetch="+prefetch), allOrders, 1), 1)
			r.wantGot(r.consume("a", orders), rest...)
		})
	}
}

func TestConsumerWithoutPrefetchPullsEveryMessage(t *testing.T) {
	r := newRig(t, "")
	r.send("a", orders, 1, 2)
	in := r.failing(r.on("a", "prefetchPolicy.all=0", "redeliveryPolicy.maximumRedeliveries=1"), allOrders, 2)
	r.pass(time.Minute)
	r.send("a", orders, 3, 4)
	r.wantGot(in, 1, 2, 2, 3, 4)
	r.wantHeld("a", held{deadLetters: 1})
}

func TestRecoverRepeatsWhatWasNotAcknowledged(t *testing.T) {
	r := newRig(t, "")
	s := r.on("a").Session(client.ClientAcknowledge)
	in := r.consumeOn(s, allOrders)
	r.send("a", orders, 1, 1)
	s.Acknowledge()
	r.send("a", orders, 2, 3)
	s.Rollback()
	r.pass(2 * time.Second)
	r.wantGot(in, 1, 2, 3, 2, 3)
	r.wantHeld("a", held{orders: 2})
	s.Acknowledge()
	r.Settle()
	r.wantHeld("a", nil)
}

func TestOnlyMessagesThatWereSeenComeBackAsRedelivered(t *testing.T) {
	r := newRig(t, "")
	r.send("a", orders, 1, 2)
	c := r.on("a")
	r.failing(c, allOrders, 1)
	r.hangUp(c)
	in := r.consume("a", orders)
	r.wantGot(in, 1, 2)
	if seen, unseen := in.messages[0].RedeliveryCounter, in.messages[1].RedeliveryCounter; seen != 1 || unseen != 0 {
		t.Errorf("the redelivery counts are %d and %d, want 1 and 0", seen, unseen)
	}
}

func TestTransactedSendsShowOnlyOnCommit(t *testing.T) {
	r := newRig(t, "")
	in, s := r.consume("a", orders), r.on("a").Session(client.Transacted)
	r.sendOn(s, orders, 1, 2)
	s.Rollback()
	r.sendOn(s, orders, 3, 4)
	r.wantGot(in)
	r.must(s.Commit)
	r.sendOn(s, orders, 5, 5)
	r.hangUp(s)
	r.wantGot(in, 3, 4)
}

func TestTransactionJoinsReceivesAndSends(t *testing.T) {
	r := newRig(t, "")
	invoices, s := model.Queue("invoices"), r.on("a").Session(client.Transacted)
	in := r.consumeOn(s, allOrders)
	r.send("a", orders, 1, 2)
	r.sendOn(s, invoices, 1, 1)
	s.Rollback()
	r.pass(2 * time.Second)
	r.wantGot(in, 1, 2, 1, 2)
	r.sendOn(s, invoices, 1, 1)
	r.wantHeld("a", held{orders: 2})
	r.must(s.Commit)
	r.wantHeld("a", held{invoices: 1})
}

func TestGoodMessagePassesAFailingOneOnlyWithoutBlocking(t *testing.T) {
	for nonBlocking, want := range map[string][]int{"false": {1, 1, 1, 2}, "true": {1, 2, 1, 1}} {
		t.Run(nonBlocking, func(t *testing.T) {
			r := newRig(t, "")
			r.send("a", orders, 1, 2)
			in := r.failing(r.on("a", "nonBlockingRedelivery="+nonBlocking, "redeliveryPolicy.maximumRedeliveries=2"), allOrders, 1)
			r.pass(time.Minute)
			r.wantGot(in, want...)
			r.wantHeld("a", held{deadLetters: 1})
		})
	}
}

func TestCommitCoversMessagesRedeliveredOutOfOrder(t *testing.T) {
	r := newRig(t, "")
	s := r.on("a", "nonBlockingRedelivery=true").Session(client.Transacted)
	in := r.consumeOn(s, allOrders)
	r.send("a", orders, 1, 1)
	s.Rollback()
	r.send("a", orders, 2, 2)
	r.pass(2 * time.Second)
	r.wantGot(in, 1, 2, 1)
	r.must(s.Commit)
	r.wantHeld("a", nil)
}
