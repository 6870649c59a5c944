package link

import (
	"slices"

	"github.com/mqlint/mqlint/runtime/internal/wire"
)

// tracker remembers what a connection has set up, and the requests that await
// an answer, to give them to the next broker.
type tracker struct {
	setUp    []wire.Command
	requests []wire.Command
}

func (t *tracker) track(c wire.Command) {
	switch c := c.(type) {
	case *wire.ConnectionInfo, *wire.SessionInfo, *wire.ProducerInfo, *wire.ConsumerInfo, *wire.DestinationInfo:
		t.setUp = append(t.setUp, c)
	case *wire.RemoveInfo:
		t.setUp = slices.DeleteFunc(t.setUp, func(earlier wire.Command) bool { return removes(c, earlier) })
	}
	if c.Head().ResponseRequired {
		t.requests = append(t.requests, c)
	}
}

func removes(r *wire.RemoveInfo, c wire.Command) bool {
	ofSession := func(id wire.SessionID) bool { return r.Part == wire.SessionPart && id == r.ID.Session }
	switch c := c.(type) {
	case *wire.SessionInfo:
		return r.Part == wire.ConnectionPart || ofSession(c.Session)
	case *wire.ProducerInfo:
		return r.Part == wire.ConnectionPart || ofSession(c.Producer.Session) || r.Part == wire.ProducerPart && wire.ConsumerID(c.Producer) == r.ID
	case *wire.ConsumerInfo:
		return r.Part == wire.ConnectionPart || ofSession(c.Consumer.Session) || r.Part == wire.ConsumerPart && c.Consumer == r.ID
	}
	return r.Part == wire.ConnectionPart
}

func (t *tracker) answered(id int32) {
	t.requests = slices.DeleteFunc(t.requests, func(c wire.Command) bool { return c.Head().ID == id })
}

// restore sends the state again. A commit that was under way may or may not
// have happened, so it is answered as rolled back, as ActiveMQ's client does.
func (t *tracker) restore(conn Conn, h Handler) {
	for _, c := range t.setUp {
		if info, ok := c.(*wire.ConnectionInfo); ok {
			again := *info
			again.Reconnect = true
			c = &again
		}
		conn.Send(c)
	}
	for _, c := range slices.Clone(t.requests) {
		if _, ends := c.(*wire.TransactionInfo); ends {
			t.answered(c.Head().ID)
			h.Receive(&wire.Response{Correlation: c.Head().ID, Err: wire.Errorf(wire.General, "the transaction was rolled back by a failover")})
		} else if !slices.Contains(t.setUp, c) {
			conn.Send(c)
		}
	}
}
