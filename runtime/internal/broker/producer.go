package broker

import (
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/internal/link"
	"github.com/mqlint/mqlint/runtime/internal/wire"
)

func (c *connection) produce(info *wire.ProducerInfo) *wire.Error {
	if d := info.Destination; d.Name != "" {
		if err := c.reach(model.Write, d); err != nil {
			return err
		}
		if !d.Temporary {
			// A virtual topic serves the queues that exist, whoever made them.
			c.broker.declare(d)
		}
	}
	if info.WindowSize > 0 {
		c.windows[info.Producer] = true
	}
	return nil
}

func (c *connection) send(m *wire.Message) {
	if c.info == nil {
		c.respond(m, wire.Errorf(wire.General, "the connection has not been opened"))
		return
	}
	windowed := !m.ResponseRequired && c.windows[m.Producer]
	answer := func(err *wire.Error) {
		if c.respond(m, err); windowed {
			c.conn.Send(&wire.ProducerAck{Producer: m.Producer, Size: int32(m.Size()) + m.PropertyBytes})
		}
	}
	if err := c.reach(model.Write, m.Destination); err != nil {
		answer(err)
		return
	}
	if c.broker.config.stampsUser {
		m.UserID = c.user.name
	}
	var paused link.Pauser
	waits := c.broker.admit(m, func(err *wire.Error) {
		if err == nil {
			err = c.within(m.Transaction, func() { c.broker.receive(m) })
		}
		if answer(err); paused != nil {
			paused.Pause(false)
		}
	})
	// A producer that waits for nothing can be slowed only by not reading from it,
	// which holds up its whole connection, as in ActiveMQ.
	if pauser, can := c.conn.(link.Pauser); waits && can && !m.ResponseRequired && !windowed {
		paused = pauser
		paused.Pause(true)
	}
}
