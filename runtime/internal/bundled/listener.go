package bundled

import (
	"slices"

	"github.com/mqlint/mqlint/runtime/internal/client"
	"github.com/mqlint/mqlint/runtime/internal/link"
	"github.com/mqlint/mqlint/runtime/internal/stage"
	"github.com/mqlint/mqlint/runtime/internal/wire"
)

// listener is a stage.Consumer on the bundled client.
type listener struct {
	want        stage.Subscription
	environment *link.Environment
	ready       func() bool
	closers     []func()
	deliveries  []stage.Delivery
}

// Consume implements stage.Client.
func (a *actor) Consume(want stage.Subscription) stage.Consumer {
	l := &listener{want: want, environment: a.environment, ready: func() bool { return false }}
	a.environment.Logf("consumer: opens on %s", want.Destination)
	if !want.Durable {
		l.open(a.Connection, client.Subscription{Destination: want.Destination})
		return l
	}
	own := a.connect(want.ClientID)
	own.WhenStarted(func() { l.open(own, client.Subscription{Destination: want.Destination, Durable: want.Name}) })
	l.closers = append(l.closers, own.Close)
	return l
}

func (l *listener) open(c *client.Connection, subscription client.Subscription) {
	if l.want.Hold {
		session, ready := c.Session(client.ClientAcknowledge), false
		session.Consume(subscription, func(m *wire.Message) { l.handle(m) }, func(err error) { ready = err == nil })
		l.ready, l.closers = func() bool { return ready }, append(l.closers, session.Close)
		return
	}
	containers := make([]*client.Container, max(l.want.Consumers, 1))
	for i := range containers {
		containers[i] = c.Listen(subscription, l.want.Failure, l.handle)
		l.closers = append(l.closers, containers[i].Close)
	}
	l.ready = func() bool {
		return !slices.ContainsFunc(containers, func(c *client.Container) bool { return !c.Ready })
	}
}

func (l *listener) handle(m *wire.Message) (handled bool) {
	d := stage.Delivery{At: l.environment.Clock.Now(), Number: int(m.Properties[numberProperty].Int)}
	d.Failed = l.want.FailFor > 0 && (len(l.deliveries) == 0 || d.At-l.deliveries[0].At < l.want.FailFor) &&
		(l.want.FailOnly == 0 || l.want.FailOnly == d.Number)
	l.deliveries = append(l.deliveries, d)
	if d.Failed {
		l.environment.Logf("consumer: fails message %d", d.Number)
	} else {
		l.environment.Logf("consumer: gets message %d", d.Number)
	}
	return !d.Failed
}

// Ready implements stage.Consumer.
func (l *listener) Ready() bool { return l.ready() }

// Deliveries implements stage.Consumer.
func (l *listener) Deliveries() []stage.Delivery { return l.deliveries }

// Close implements stage.Consumer.
func (l *listener) Close() {
	for _, closer := range slices.Backward(l.closers) {
		closer()
	}
}
