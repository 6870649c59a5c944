package scenario

import (
	"fmt"
	"slices"
	"time"

	"github.com/mqlint/mqlint/runtime/internal/stage"
	"github.com/mqlint/mqlint/runtime/observe"
)

// batch is how many messages a scenario sends.
const batch = 10

const neverConnects = "the client never connects, although its brokers are up"

// run is a job on a stage.
type run struct {
	*Job
	stage.Stage
	fresh bool
}

// start starts brokers, and records it when one refuses its configuration.
func (r *run) start(nodes ...*stage.Node) bool {
	for _, n := range nodes {
		if err := r.Start(n); err != nil {
			r.Result.Broken = fmt.Sprintf("broker %s does not start: %s", n.Name, err)
			return false
		}
	}
	r.Settle()
	return true
}

// await waits for a client to start or to fail.
func (r *run) await(c stage.Client, limit time.Duration) stage.Status {
	r.Wait(limit, func() bool { return c.Status().Outcome != observe.Blocked })
	return c.Status()
}

// connected is await for a scenario that needs the connection.
func (r *run) connected(c stage.Client) bool {
	switch status := r.await(c, r.Patience()); status.Outcome {
	case observe.Failed:
		r.Result.Broken = "the client cannot connect: " + status.Cause
	case observe.Blocked:
		r.Result.Broken = neverConnects
	}
	return r.Result.Broken == ""
}

func (r *run) attach(n *stage.Node) stage.Client {
	c := r.Attach(n)
	r.await(c, r.Patience())
	return c
}

func (r *run) consume(c stage.Client, want stage.Subscription) stage.Consumer {
	consumer := c.Consume(want)
	r.Wait(r.Patience(), consumer.Ready)
	return consumer
}

// send returns how the sending ended, and after how long.
func (r *run) send(c stage.Client, messages stage.Batch) (observe.Outcome, time.Duration) {
	sending := c.Send(messages)
	r.Wait(r.Patience(), func() bool {
		outcome, _ := sending.Result()
		return outcome != observe.Blocked
	})
	return sending.Result()
}

// sendTo sends from a client of its own, straight to a broker.
func (r *run) sendTo(n *stage.Node, count int) {
	sender := r.attach(n)
	r.send(sender, stage.Batch{Destination: r.destination, First: 1, Count: count, NonPersistent: r.Result.Case.NonPersistent})
	sender.Close()
}

// handled counts the distinct messages that a consumer took without failing.
func handled(c stage.Consumer) int {
	var numbers []int
	for _, d := range c.Deliveries() {
		if !d.Failed && !slices.Contains(numbers, d.Number) {
			numbers = append(numbers, d.Number)
		}
	}
	return len(numbers)
}

func milliseconds(d time.Duration) int64 { return d.Round(time.Millisecond).Milliseconds() }
