package bundled

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/internal/client"
	"github.com/mqlint/mqlint/runtime/internal/wire"
)

// roomForTwo is full with two empty messages, which count 1 kb each.
var roomForTwo = policyEntry(`queue=">" memoryLimit="2kb"`, "<pendingQueuePolicy><vmQueueCursor/></pendingQueuePolicy>")

func systemUsage(attributes, body string) string {
	return "<systemUsage><systemUsage " + attributes + ">" + body + "</systemUsage></systemUsage>"
}

// overfill returns the result of a third send.
func (r *rig) overfill() *error {
	r.t.Helper()
	r.send("a", orders, 1, 2)
	return r.offer(r.on("a").Session(client.AutoAcknowledge), numbered(orders, 3))
}

func (r *rig) wantBlocked(result *error) {
	r.t.Helper()
	if !errors.Is(*result, errUnanswered) {
		r.t.Fatalf("the call returned %v, want it blocked", *result)
	}
}

func TestFullQueueBlocksItsProducerUntilThereIsRoom(t *testing.T) {
	for name, broker := range map[string]string{
		"queue limit": roomForTwo,
		"broker limit": policyEntry(`queue=">"`, "<pendingQueuePolicy><vmQueueCursor/></pendingQueuePolicy>") +
			systemUsage("", `<memoryUsage><memoryUsage limit="2kb"/></memoryUsage>`),
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, broker)
			third := r.overfill()
			r.pass(time.Hour)
			r.wantBlocked(third)
			r.wantHeld("a", held{orders: 2})
			r.wantGot(r.consume("a", orders), 1, 2, 3)
			if *third != nil {
				t.Errorf("the send returned %v", *third)
			}
		})
	}
}

func TestFullQueueLeavesOtherQueuesAlone(t *testing.T) {
	r := newRig(t, roomForTwo)
	r.wantBlocked(r.overfill())
	other := model.Queue("other")
	r.send("a", other, 1, 1)
	r.wantHeld("a", held{orders: 2, other: 1})
}

func TestLimitDoesNotBlock(t *testing.T) {
	for name, broker := range map[string]string{
		"without flow control": strings.Replace(roomForTwo, "memoryLimit", `producerFlowControl="false" memoryLimit`, 1),
		"with a store cursor":  policyEntry(`queue=">" memoryLimit="2kb"`, ""),
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, broker)
			r.send("a", orders, 1, 5)
			r.wantHeld("a", held{orders: 5})
		})
	}
}

func TestSendFailsIfNoSpace(t *testing.T) {
	r := newRig(t, roomForTwo+systemUsage(`sendFailIfNoSpace="true"`, ""))
	r.wantRefusal(*r.overfill(), wire.ResourceAllocation)
	in := r.consume("a", orders)
	r.send("a", orders, 4, 4)
	r.wantGot(in, 1, 2, 4)
}

func TestSendFailsIfNoSpaceAfterTimeout(t *testing.T) {
	r := newRig(t, roomForTwo+systemUsage(`sendFailIfNoSpaceAfterTimeout="3000"`, ""))
	third := r.overfill()
	r.pass(2900 * time.Millisecond)
	r.wantBlocked(third)
	r.pass(200 * time.Millisecond)
	r.wantRefusal(*third, wire.ResourceAllocation)
	r.wantGot(r.consume("a", orders), 1, 2)
}

func TestBlockedAsynchronousSendsKeepTheirOrder(t *testing.T) {
	r := newRig(t, roomForTwo)
	r.sendOn(r.on("a").Session(client.AutoAcknowledge), orders, 1, 6, nonPersistent)
	r.wantHeld("a", held{orders: 2})
	r.wantGot(r.consume("a", orders), 1, 2, 3, 4, 5, 6)
}

func TestCommitWaitsForItsBlockedSends(t *testing.T) {
	r := newRig(t, roomForTwo)
	r.send("a", orders, 1, 2)
	s := r.on("a").Session(client.Transacted)
	r.sendOn(s, orders, 3, 4)
	commit := r.call(s.Commit)
	r.wantBlocked(commit)
	r.wantGot(r.consume("a", orders), 1, 2, 3, 4)
	if *commit != nil {
		t.Errorf("the commit returned %v", *commit)
	}
}
