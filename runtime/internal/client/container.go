package client

import (
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/internal/clock"
	"github.com/mqlint/mqlint/runtime/internal/wire"
)

// Container runs a listener as Spring's listener containers do: it commits or
// acknowledges after the listener, and deals with a failure in one of their ways.
type Container struct {
	// Ready is set once the broker has the subscription.
	Ready bool

	connection *Connection
	want       Subscription
	failure    model.Failure
	listener   func(*wire.Message) (handled bool)
	session    *Session
	consumer   *Consumer
	reopen     *clock.Timer
}

// Listen starts a container.
func (c *Connection) Listen(want Subscription, failure model.Failure, listener func(*wire.Message) (handled bool)) *Container {
	container := &Container{connection: c, want: want, failure: failure, listener: listener}
	container.open()
	return container
}

func (c *Container) open() {
	mode := AutoAcknowledge
	switch c.failure {
	case model.Rollback, model.Close:
		mode = Transacted
	case model.Recover:
		mode = ClientAcknowledge
	}
	c.session = c.connection.Session(mode)
	c.consumer = c.session.Consume(c.want, c.deliver, func(err error) { c.Ready = c.Ready || err == nil })
}

func (c *Container) deliver(m *wire.Message) {
	handled := c.listener(m)
	if c.failure == model.Close {
		c.consumer.Close()
	}
	switch {
	case c.session.mode == AutoAcknowledge:
	case !handled:
		c.session.Rollback()
	case c.session.mode == Transacted:
		c.session.Commit(func(error) {})
	default:
		c.session.Acknowledge()
	}
	if c.failure == model.Close {
		c.session.Close()
		c.reopen = c.connection.environment.Clock.After(leastRetry, c.open)
	}
}

// Close stops the container.
func (c *Container) Close() {
	c.reopen.Stop()
	c.session.Close()
}
