package broker

import (
	"slices"

	"github.com/mqlint/mqlint/runtime/internal/clock"
	"github.com/mqlint/mqlint/runtime/internal/link"
	"github.com/mqlint/mqlint/runtime/internal/wire"
)

// connection serves one link from a client or from another broker's bridge.
type connection struct {
	broker       *Broker
	conn         link.Conn
	info         *wire.ConnectionInfo
	consumers    []*subscription
	transactions map[wire.TransactionID][]func()
	// back is the bridge that a duplex peer asked for on this link.
	back   *bridge
	closed bool
}

// Accept serves a link that a client or a bridge has opened.
func (b *Broker) Accept(conn link.Conn) {
	conn.Listen(b.newConnection(conn))
	conn.Send(b.info())
}

func (b *Broker) newConnection(conn link.Conn) *connection {
	c := &connection{broker: b, conn: conn, transactions: map[wire.TransactionID][]func(){}}
	b.connections = append(b.connections, c)
	return c
}

func (b *Broker) info() *wire.BrokerInfo {
	return &wire.BrokerInfo{Broker: b.id, Name: b.config.BrokerName.String()}
}

// Receive implements link.Handler.
func (c *connection) Receive(command wire.Command) {
	if c.closed {
		return
	}
	switch command := command.(type) {
	case *wire.Response, *wire.MessageDispatch, *wire.ConnectionError:
		if c.back != nil {
			c.back.receive(command)
		}
	case *wire.BrokerInfo:
		if command.Duplex && c.back == nil {
			c.back = c.broker.bridgeBack(c.conn, command)
		}
	case *wire.ShutdownInfo:
		c.close()
	case *wire.Message:
		c.send(command)
	case *wire.TransactionInfo:
		c.broker.afterSends(command, func() { c.respond(command, c.serve(command)) })
	default:
		c.respond(command, c.serve(command))
	}
}

func (c *connection) respond(command wire.Command, err *wire.Error) {
	switch head := command.Head(); {
	case c.closed:
	case head.ResponseRequired:
		c.conn.Send(&wire.Response{Correlation: head.ID, Err: err})
	case err != nil:
		c.conn.Send(&wire.ConnectionError{Err: err})
	}
}

func (c *connection) serve(command wire.Command) *wire.Error {
	if info, opens := command.(*wire.ConnectionInfo); opens {
		return c.open(info)
	}
	if c.info == nil {
		return wire.Errorf(wire.General, "the connection has not been opened")
	}
	switch command := command.(type) {
	case *wire.ConsumerInfo:
		return c.consume(*command)
	case *wire.RemoveInfo:
		c.remove(command)
	case *wire.RemoveSubscriptionInfo:
		return c.broker.removeDurable(c.info.ClientID, command.SubscriptionName)
	case *wire.DestinationInfo:
		c.manage(command)
	case *wire.MessageAck:
		return c.acknowledge(command)
	case *wire.MessagePull:
		c.pull(command)
	case *wire.TransactionInfo:
		return c.transact(command)
	}
	return nil
}

func (c *connection) open(info *wire.ConnectionInfo) *wire.Error {
	for _, other := range c.broker.connections {
		if other == c || other.info == nil || other.info.ClientID != info.ClientID {
			continue
		}
		if other.info.Connection != info.Connection {
			return wire.Errorf(wire.InvalidClientID, "the client id %s is connected already", info.ClientID)
		}
		other.close() // the same client, back before its old link was seen to fail
		break
	}
	c.info = info
	return nil
}

func (c *connection) consume(info wire.ConsumerInfo) *wire.Error {
	if info.Destination.Temporary && !c.broker.hasTemporary(info.Destination) {
		return wire.Errorf(wire.InvalidDestination, "the temporary destination %s does not exist", info.Destination.Name)
	}
	info.Header, info.ClientID = wire.Header{}, c.info.ClientID
	s, err := c.broker.subscribe(info, nil, func(d *wire.MessageDispatch) { c.conn.Send(d) })
	if err == nil {
		c.consumers = append(c.consumers, s)
	}
	return err
}

func (c *connection) consumer(id wire.ConsumerID) *subscription {
	for _, s := range c.consumers {
		if s.info.Consumer == id {
			return s
		}
	}
	return nil
}

func (c *connection) remove(r *wire.RemoveInfo) {
	all := c.consumers
	c.consumers = nil
	var closing []*subscription
	for _, s := range all {
		id := s.info.Consumer
		if r.Part == wire.ConnectionPart || r.Part == wire.SessionPart && id.Session == r.ID.Session || r.Part == wire.ConsumerPart && id == r.ID {
			closing = append(closing, s)
		} else {
			c.consumers = append(c.consumers, s)
		}
	}
	for _, s := range closing {
		c.broker.unsubscribe(s, r.LastDelivered)
	}
	if r.Part != wire.ConnectionPart || c.info == nil {
		return
	}
	for _, temporary := range slices.Clone(c.broker.temporary) {
		if temporary.Connection == c.info.Connection {
			c.broker.removeTemporary(temporary.Destination)
		}
	}
	c.info = nil
	clear(c.transactions)
}

func (c *connection) manage(info *wire.DestinationInfo) {
	switch d := info.Destination; {
	case d.Temporary && info.Remove:
		c.broker.removeTemporary(d)
	case d.Temporary:
		c.broker.addTemporary(&wire.DestinationInfo{Connection: c.info.Connection, Destination: d})
	case d.Topic:
	case info.Remove:
		c.broker.removeQueue(d)
	default:
		c.broker.queue(d)
	}
}

func (c *connection) send(m *wire.Message) {
	switch {
	case c.info == nil:
		c.respond(m, wire.Errorf(wire.General, "the connection has not been opened"))
	case m.Destination.Temporary && !c.broker.hasTemporary(m.Destination):
		c.respond(m, wire.Errorf(wire.InvalidDestination, "the temporary destination %s does not exist", m.Destination.Name))
	default:
		c.broker.admit(m, func(err *wire.Error) {
			if err == nil {
				err = c.within(m.Transaction, func() { c.broker.receive(m) })
			}
			c.respond(m, err)
		})
	}
}

// within does work now, or when its transaction commits.
func (c *connection) within(id wire.TransactionID, work func()) *wire.Error {
	if id.Value == 0 {
		work()
		return nil
	}
	if _, begun := c.transactions[id]; !begun {
		return wire.Errorf(wire.General, "the transaction has not been started")
	}
	c.transactions[id] = append(c.transactions[id], work)
	return nil
}

func (c *connection) acknowledge(ack *wire.MessageAck) *wire.Error {
	s := c.consumer(ack.Consumer)
	if s == nil {
		return nil
	}
	if ack.Transaction.Value != 0 {
		s.acknowledge(ack, false)
	}
	return c.within(ack.Transaction, func() { s.acknowledge(ack, true) })
}

func (c *connection) pull(pull *wire.MessagePull) {
	s := c.consumer(pull.Consumer)
	if s == nil {
		return
	}
	s.pulled = true
	s.pulls++
	if s.refill(); !s.pulled || pull.TimeoutMs == 0 {
		return
	}
	this := s.pulls
	c.broker.after(clock.Millis(pull.TimeoutMs), func() {
		if s.pulled && s.pulls == this && s.send != nil {
			s.pulled = false
			s.send(&wire.MessageDispatch{Consumer: s.info.Consumer, Destination: s.info.Destination})
		}
	})
}

func (c *connection) transact(t *wire.TransactionInfo) *wire.Error {
	work, begun := c.transactions[t.Transaction]
	switch {
	case t.Step == wire.Begin:
		c.transactions[t.Transaction] = work
		return nil
	case !begun:
		return wire.Errorf(wire.General, "the transaction has not been started")
	}
	delete(c.transactions, t.Transaction)
	if t.Step == wire.Commit {
		for _, step := range work {
			step()
		}
	}
	return nil
}

// Failed implements link.Handler.
func (c *connection) Failed(error) { c.close() }

func (c *connection) close() {
	if c.closed {
		return
	}
	c.closed = true
	c.conn.Close()
	b := c.broker
	b.connections = slices.DeleteFunc(b.connections, func(other *connection) bool { return other == c })
	if c.back != nil {
		c.back.stop()
	}
	c.remove(&wire.RemoveInfo{Part: wire.ConnectionPart, LastDelivered: wire.UnknownDelivered})
}
