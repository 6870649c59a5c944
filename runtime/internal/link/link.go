// Package link is what carries commands between a client and a broker, and the
// failover transport on top of that.
package link

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/internal/clock"
	"github.com/mqlint/mqlint/runtime/internal/wire"
)

// Conn is one end of a link. It delivers nothing before Listen.
type Conn interface {
	Listen(Handler)
	Send(wire.Command)
	// Close ends the link after what was sent. The other end sees it fail.
	Close()
}

// Pauser is a Conn that can hold its peer back, as a socket that is not read does.
type Pauser interface {
	Pause(paused bool)
}

// Handler gets what arrives on a Conn. Nothing follows Failed.
type Handler interface {
	Receive(wire.Command)
	Failed(error)
}

// Dialer connects to the broker that one address stands for, and calls done
// later. It never dials the address itself.
type Dialer func(endpoint *model.URL, done func(Conn, error))

// Family is the same for schemes that can talk to each other.
func Family(u *model.URL) string {
	switch base, _, _ := strings.Cut(u.Scheme, "+"); {
	case !slices.Contains([]string{"tcp", "nio", "ssl", "auto"}, base):
		return u.Scheme
	case u.IsTLS():
		return "ssl"
	}
	return "tcp"
}

// Environment is what brokers and clients run in.
type Environment struct {
	Clock  clock.Clock
	Random *rand.Rand
	// Trace receives the timeline, and may be nil.
	Trace func(at time.Duration, event string)

	ids int
	// readings spares each of a client's many attempts the reading of its URL.
	readings map[*model.URL]*reading
}

// reading is what a URL says to the transports.
type reading struct {
	refusal, factoryRefusal error
	failover                failoverOptions
}

func (w *Environment) read(u *model.URL) *reading {
	r := w.readings[u]
	if r != nil {
		return r
	}
	if r = (&reading{refusal: Refusal(u), factoryRefusal: factoryRefusal(u)}); u.IsFailover() {
		r.failover = readFailoverOptions(u)
	}
	if w.readings == nil {
		w.readings = map[*model.URL]*reading{}
	}
	w.readings[u] = r
	return r
}

// FactoryRefusal returns why a factory fails as soon as it is given a URL, or nil.
func (w *Environment) FactoryRefusal(u *model.URL) error { return w.read(u).factoryRefusal }

// Logf adds an event to the timeline.
func (w *Environment) Logf(format string, args ...any) {
	if w.Trace != nil {
		w.Trace(w.Clock.Now(), fmt.Sprintf(format, args...))
	}
}

// NowMs returns the clock's time as messages carry it.
func (w *Environment) NowMs() int64 { return w.Clock.Now().Milliseconds() }

// NewID returns a name that nothing else in the environment has.
func (w *Environment) NewID() string {
	w.ids++
	return "ID:mqlint-" + strconv.FormatUint(uint64(w.Random.Uint32()), 16) + "-" + strconv.Itoa(w.ids)
}

// Open connects to a URL: by the failover transport for a failover: list, and
// else once. A failover link is there at once, and holds what it is given
// until it has found a broker.
func Open(w *Environment, u *model.URL, dial Dialer, done func(Conn, error)) {
	switch err := w.read(u).refusal; {
	case err != nil:
		done(nil, err)
	case u.IsFailover():
		done(newFailover(w, u, dial), nil)
	default:
		dial(u, done)
	}
}
