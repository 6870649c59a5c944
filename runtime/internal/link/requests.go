package link

import (
	"maps"
	"slices"

	"github.com/mqlint/mqlint/runtime/internal/wire"
)

// Requests pairs responses with the commands that asked for them.
type Requests struct {
	lastID  int32
	waiting map[int32]func(error)
}

// Send numbers a command and sends it. With done, it asks for a response.
func (r *Requests) Send(conn Conn, c wire.Command, done func(error)) {
	r.lastID++
	*c.Head() = wire.Header{ID: r.lastID, ResponseRequired: done != nil}
	if done != nil {
		if r.waiting == nil {
			r.waiting = map[int32]func(error){}
		}
		r.waiting[r.lastID] = done
	}
	conn.Send(c)
}

// Answer hands a response to whoever waits for it.
func (r *Requests) Answer(response *wire.Response) {
	done := r.waiting[response.Correlation]
	delete(r.waiting, response.Correlation)
	switch {
	case done == nil:
	case response.Err != nil:
		done(response.Err)
	default:
		done(nil)
	}
}

// Fail answers all that wait with an error.
func (r *Requests) Fail(err error) {
	waiting := r.waiting
	r.waiting = nil
	for _, id := range slices.Sorted(maps.Keys(waiting)) {
		waiting[id](err)
	}
}
