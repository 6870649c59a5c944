// Package socket puts the broker and the client on loopback sockets and the
// wall clock. It binds and dials nothing but 127.0.0.1.
package socket

import (
	"math/rand/v2"
	"sync"
	"time"

	"github.com/mqlint/mqlint/runtime/internal/clock"
	"github.com/mqlint/mqlint/runtime/internal/link"
)

// Loop is a environment in real time. All that touches its brokers and clients must
// run inside Do.
type Loop struct {
	*clock.Wall
	Environment *link.Environment

	open    map[*conn]bool
	running sync.WaitGroup
}

// NewLoop returns a running loop. trace may be nil.
func NewLoop(trace func(at time.Duration, event string)) *Loop {
	wall := clock.NewWall()
	return &Loop{
		Wall: wall, open: map[*conn]bool{},
		Environment: &link.Environment{Clock: wall, Random: rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())), Trace: trace},
	}
}

// Dial connects in the background, and calls done inside the loop.
func (l *Loop) Dial(port int, t Transport, done func(link.Conn, error)) {
	go func() {
		stream, err := Dial(port, t)
		taken := false
		l.Do(func() {
			if taken = true; err != nil {
				done(nil, err)
			} else {
				done(l.Conn(stream), nil)
			}
		})
		if !taken && err == nil {
			_ = stream.Close() // nothing was sent on it
		}
	}()
}

// Close ends every link, after what was sent on it, and stops the clock.
func (l *Loop) Close() {
	l.Stop()
	for c := range l.open {
		c.finish()
	}
	l.running.Wait()
}
