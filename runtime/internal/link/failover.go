package link

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/internal/clock"
	"github.com/mqlint/mqlint/runtime/internal/wire"
)

// Resumer is a Handler that wants to know when a failover link loses its broker.
type Resumer interface {
	Interrupted()
}

// Failover is a link that finds another broker when its own goes away, and
// restores the connection's sessions and consumers there.
type Failover struct {
	failoverOptions
	environment *Environment
	dial        Dialer
	handler     Handler
	state       tracker

	current    *branch
	spares     []*branch
	lastFailed *model.URL
	waiting    []*waitingCommand
	delay      time.Duration
	failures   int64
	timer      *clock.Timer
	// round tells the answers of an abandoned search from those of the running one.
	round                 int
	everConnected, closed bool
}

// branch is a link to one member.
type branch struct {
	Conn
	owner *Failover
	url   *model.URL
	// early holds what a spare received before it was put to use.
	early []wire.Command
}

type waitingCommand struct {
	command wire.Command
	timeout *clock.Timer
}

func newFailover(w *Environment, u *model.URL, dial Dialer) *Failover {
	f := &Failover{failoverOptions: w.read(u).failover, environment: w, dial: dial}
	f.delay = f.initialDelay
	return f
}

// Listen implements Conn, and starts the search for a broker.
func (f *Failover) Listen(h Handler) {
	f.handler = h
	f.search()
}

// Current returns the link in use, or nil while there is none.
func (f *Failover) Current() Conn {
	if f.current == nil {
		return nil
	}
	return f.current.Conn
}

// Send implements Conn.
func (f *Failover) Send(c wire.Command) {
	switch c.(type) {
	case *wire.MessageAck, *wire.RemoveInfo, *wire.ShutdownInfo:
		// These speak of state that a lost broker has forgotten.
		if f.current == nil && !f.undoesWaiting(c) {
			f.state.track(c)
			f.state.answered(c.Head().ID)
			f.respond(c, nil)
			return
		}
	}
	if f.current != nil {
		f.state.track(c)
		f.current.Send(c)
		return
	}
	waiting := &waitingCommand{command: c}
	if _, isMessage := c.(*wire.Message); f.timeout > 0 && (isMessage || f.timeoutForAll) {
		waiting.timeout = f.environment.Clock.After(f.timeout, func() {
			f.waiting = slices.DeleteFunc(f.waiting, func(w *waitingCommand) bool { return w == waiting })
			f.respond(c, wire.Errorf(wire.General, "no broker within the failover timeout of %d ms", f.timeout.Milliseconds()))
		})
	}
	f.waiting = append(f.waiting, waiting)
}

// undoesWaiting reports whether a command closes what a waiting one will open.
func (f *Failover) undoesWaiting(c wire.Command) bool {
	r, ok := c.(*wire.RemoveInfo)
	return ok && slices.ContainsFunc(f.waiting, func(w *waitingCommand) bool { return removes(r, w.command) })
}

func (f *Failover) respond(c wire.Command, err *wire.Error) {
	if head := c.Head(); head.ResponseRequired {
		f.handler.Receive(&wire.Response{Correlation: head.ID, Err: err})
	} else if err != nil {
		f.handler.Receive(&wire.ConnectionError{Err: err})
	}
}

// Close implements Conn.
func (f *Failover) Close() {
	f.closed = true
	f.abandonSearch()
	for _, b := range append(f.spares, f.current) {
		if b != nil {
			b.Close()
		}
	}
	for _, w := range f.waiting {
		w.timeout.Stop()
	}
	f.current, f.spares, f.waiting = nil, nil, nil
}

func (f *Failover) abandonSearch() {
	f.round++
	f.timer.Stop()
}

// Receive implements Handler.
func (b *branch) Receive(c wire.Command) {
	if b != b.owner.current {
		b.early = append(b.early, c)
		return
	}
	if response, ok := c.(*wire.Response); ok {
		b.owner.state.answered(response.Correlation)
	}
	b.owner.handler.Receive(c)
}

// Failed implements Handler.
func (b *branch) Failed(err error) {
	f := b.owner
	if b != f.current {
		f.spares = slices.DeleteFunc(f.spares, func(spare *branch) bool { return spare == b })
		return
	}
	f.current, f.lastFailed = nil, b.url
	f.abandonSearch()
	if f.limit() == 0 {
		f.giveUp(err)
		return
	}
	f.environment.Logf("failover: lost %s", b.url.Base())
	f.interrupt()
	if len(f.spares) > 0 {
		f.useSpare()
		return
	}
	f.afterDelay(f.search)
}

func (f *Failover) interrupt() {
	if resumer, ok := f.handler.(Resumer); ok {
		resumer.Interrupted()
	}
}

func (f *Failover) limit() int64 {
	if !f.everConnected && f.startupAttempts != model.Endless {
		return f.startupAttempts
	}
	return f.attempts
}

func (f *Failover) giveUp(err error) {
	f.Close()
	f.handler.Failed(err)
}

// candidates is the order of one attempt: the member that failed last is last.
func (f *Failover) candidates() []*model.URL {
	list := slices.DeleteFunc(slices.Clone(f.members), func(u *model.URL) bool { return u == f.lastFailed })
	if f.randomize {
		f.environment.Random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	}
	if slices.Contains(f.members, f.lastFailed) {
		list = append(list, f.lastFailed)
	}
	return list
}

// search makes one attempt, which is one pass over all members.
func (f *Failover) search() {
	f.tryEach(f.candidates(), errors.New("the list has no members"), f.use, func(err error) {
		if f.failures++; f.limit() != model.Endless && f.failures >= f.limit() {
			f.giveUp(fmt.Errorf("gave up after %d attempts: %w", f.failures, err))
			return
		}
		f.afterDelay(f.search)
	})
}

func (f *Failover) tryEach(members []*model.URL, lastErr error, found func(*branch), none func(error)) {
	if len(members) == 0 {
		none(lastErr)
		return
	}
	round := f.round
	Open(f.environment, members[0], f.dial, func(conn Conn, err error) {
		switch {
		case round != f.round:
			if err == nil {
				conn.Close()
			}
		case err != nil:
			f.tryEach(members[1:], err, found, none)
		default:
			b := &branch{Conn: conn, owner: f, url: members[0]}
			conn.Listen(b)
			found(b)
		}
	})
}

func (f *Failover) afterDelay(next func()) {
	f.timer = f.environment.Clock.After(max(f.delay, time.Millisecond), next)
	if f.backOff {
		f.delay = time.Duration(min(float64(f.delay)*f.exponent, float64(f.maxDelay)))
	}
}

func (f *Failover) use(b *branch) {
	f.environment.Logf("failover: connected to %s", b.url.Base())
	f.current, f.failures, f.delay = b, 0, f.initialDelay
	f.state.restore(b, f.handler)
	f.everConnected = true
	for _, c := range b.early {
		b.Receive(c)
	}
	waiting := f.waiting
	f.waiting = nil
	for _, w := range waiting {
		w.timeout.Stop()
		f.Send(w.command)
	}
	if !f.closed {
		f.keepSpares()
	}
}

func (f *Failover) useSpare() {
	spare := f.spares[0]
	f.spares = f.spares[1:]
	f.use(spare)
}

func (f *Failover) isPriority(u *model.URL) bool {
	return f.priorityBackup && slices.ContainsFunc(f.priority, u.SameEndpoint)
}

// keepSpares connects to other members ahead of need, and moves to a priority
// member as soon as one answers.
func (f *Failover) keepSpares() {
	seeksPriority := f.priorityBackup && !f.isPriority(f.current.url)
	var wanted []*model.URL
	if seeksPriority {
		wanted = slices.Clone(f.priority)
	}
	if (f.backup || f.priorityBackup) && int64(len(f.spares)) < f.backups {
		wanted = append(wanted, f.candidates()...)
	}
	wanted = slices.DeleteFunc(wanted, func(u *model.URL) bool {
		return u == f.current.url || slices.ContainsFunc(f.spares, func(spare *branch) bool { return spare.url == u })
	})
	f.tryEach(wanted, nil, func(b *branch) {
		if !seeksPriority || !f.isPriority(b.url) {
			f.spares = append(f.spares, b)
			f.keepSpares()
			return
		}
		f.current.Close()
		f.current = nil
		f.interrupt()
		f.use(b)
	}, func(error) {
		if seeksPriority {
			f.afterDelay(f.keepSpares)
		}
	})
}
