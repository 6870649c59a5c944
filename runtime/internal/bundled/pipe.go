package bundled

import (
	"errors"
	"time"

	"github.com/mqlint/mqlint/runtime/internal/link"
	"github.com/mqlint/mqlint/runtime/internal/stage"
	"github.com/mqlint/mqlint/runtime/internal/wire"
)

// latency is how long a command takes over any link.
const latency = 50 * time.Microsecond

var errLinkClosed = errors.New("the other side closed the connection")

// pipe is one end of a link in memory.
type pipe struct {
	stage   *Stage
	peer    *pipe
	handler link.Handler
	// early holds what arrived before Listen.
	early  []func()
	closed bool
	// carrier is the socket under the link, if it has one.
	carrier *carrier
	broken  bool
	// hinder may delay a command further or, by returning false, lose it.
	hinder func(wire.Command) (time.Duration, bool)
}

func (s *Stage) newPipes() (near, far *pipe) {
	near, far = &pipe{stage: s}, &pipe{stage: s}
	near.peer, far.peer = far, near
	return near, far
}

// Listen implements link.Conn.
func (p *pipe) Listen(h link.Handler) {
	p.handler = h
	for _, arrive := range p.early {
		p.stage.soon(0, arrive)
	}
	p.early = nil
}

// Send implements link.Conn.
func (p *pipe) Send(c wire.Command) {
	if m, ok := c.(*wire.Message); ok && len(m.BrokerPath) > maxHops {
		p.stage.err = stage.Restless
	}
	extra, arrives := time.Duration(0), !p.closed
	if arrives && p.hinder != nil {
		extra, arrives = p.hinder(c)
	}
	if arrives && p.carrier != nil {
		c, arrives = p.carry(c)
	}
	if arrives {
		p.peer.after(latency+extra, func() { p.peer.handler.Receive(c) })
	}
}

// carry takes a command through the socket. When that refuses it, the link fails.
func (p *pipe) carry(c wire.Command) (_ wire.Command, arrives bool) {
	if p.broken || p.peer.closed {
		return nil, false
	}
	c, err := p.carrier.carry(c, p.peer.carrier)
	// The HTTP tunnel's session ends with this command, at both ends.
	_, ends := c.(*wire.ShutdownInfo)
	if p.broken, p.peer.broken = err != nil || ends, err != nil || ends; err != nil {
		p.after(latency, func() { p.fail(err) })
	}
	return c, err == nil
}

// Close implements link.Conn.
func (p *pipe) Close() {
	if !p.closed {
		p.closed = true
		p.carrier.close()
		p.peer.after(latency, func() { p.peer.fail(errLinkClosed) })
	}
}

func (p *pipe) after(d time.Duration, arrive func()) {
	var once func()
	once = func() {
		switch {
		case p.closed:
		case p.handler == nil:
			p.early = append(p.early, once)
		default:
			arrive()
		}
	}
	p.stage.soon(d, once)
}

func (p *pipe) fail(err error) {
	p.Close()
	p.handler.Failed(err)
}

// asDatagrams makes a link lose one message in ten and reorder the rest. What
// sets a connection up is spared, so that the scenario gets to its messages.
func (p *pipe) asDatagrams() {
	// The real listener's inactivity monitor never sees the handshake end.
	const handshakeTimeout = 30 * time.Second
	p.stage.environment.Clock.After(handshakeTimeout, p.peer.Close)
	random := p.stage.environment.Random
	p.hinder = func(c wire.Command) (time.Duration, bool) {
		if m, ok := c.(*wire.Message); !ok || m.ResponseRequired {
			return 0, true
		}
		return time.Duration(random.Int64N(int64(latency))), random.IntN(10) > 0
	}
}
