package socket

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mqlint/mqlint/runtime/internal/link"
	"github.com/mqlint/mqlint/runtime/internal/wire"
)

const (
	// linger is how long a closed link waits for its peer to take the next commands.
	linger    = time.Second
	batchSize = 64
	// mostUnwritten stops the reading from a peer that does not read its answers.
	mostUnwritten = 1 << 18
)

// conn is a link.Conn on a stream, with one goroutine for each direction. The
// loop never waits for the network.
type conn struct {
	loop   *Loop
	stream wire.Stream
	// handler and ended belong to the loop.
	handler link.Handler
	ended   bool

	mutex                        sync.Mutex
	readable, writable           sync.Cond
	unwritten                    []wire.Command
	listening, paused, finishing bool
	writeErr                     error
	readEnded                    chan struct{}
	// batches counts the writes that have ended.
	batches atomic.Int64
}

// Conn returns a stream as a link. It must be called inside the loop.
func (l *Loop) Conn(stream wire.Stream) link.Conn {
	c := &conn{loop: l, stream: stream, readEnded: make(chan struct{})}
	c.readable.L, c.writable.L = &c.mutex, &c.mutex
	l.open[c] = true
	l.running.Go(c.read)
	l.running.Go(c.write)
	return c
}

func (c *conn) change(apply func()) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	apply()
	c.readable.Signal()
	c.writable.Signal()
}

// Listen implements link.Conn.
func (c *conn) Listen(h link.Handler) {
	c.handler = h
	c.change(func() { c.listening = true })
}

// Pause implements link.Pauser.
func (c *conn) Pause(paused bool) { c.change(func() { c.paused = paused }) }

// Send implements link.Conn.
func (c *conn) Send(command wire.Command) {
	c.change(func() {
		if !c.finishing && c.writeErr == nil {
			c.unwritten = append(c.unwritten, command)
		}
	})
}

// Close implements link.Conn.
func (c *conn) Close() {
	if !c.ended {
		c.ended = true
		delete(c.loop.open, c)
		c.finish()
	}
}

func (c *conn) finish() {
	c.change(func() { c.finishing = true })
	c.closeWhenStalled()
}

// closeWhenStalled ends a write to a peer that does not read.
func (c *conn) closeWhenStalled() {
	before := c.batches.Load()
	time.AfterFunc(linger, func() {
		if c.batches.Load() == before {
			c.closeStream()
		} else {
			c.closeWhenStalled()
		}
	})
}

// The link is over either way, and its handler has been told why.
func (c *conn) closeStream() { _ = c.stream.Close() }

func (c *conn) read() {
	defer close(c.readEnded)
	for err := error(nil); err == nil; {
		c.mutex.Lock()
		for !c.finishing && (!c.listening || c.writeErr == nil && (c.paused || len(c.unwritten) > mostUnwritten)) {
			c.readable.Wait()
		}
		c.mutex.Unlock()
		if err = c.deliverNext(); err == nil {
			continue
		}
		c.change(func() {
			if c.writeErr != nil {
				err = c.writeErr
			}
		})
		c.loop.Do(func() {
			if !c.ended && c.handler != nil {
				c.Close()
				c.handler.Failed(err)
			}
		})
	}
}

// deliverNext lets a command that trips the code cost only its own connection.
func (c *conn) deliverNext() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a command caused a crash, which is a bug in mqlint: %v", cause)
		}
	}()
	command, err := c.stream.Read()
	if err == nil {
		c.loop.Do(func() {
			if !c.ended && c.handler != nil {
				c.handler.Receive(command)
			}
		})
	}
	return err
}

func (c *conn) write() {
	defer c.closeStream()
	var batch []wire.Command
	var saidGoodbye bool
	for {
		c.mutex.Lock()
		for len(c.unwritten) == 0 && !c.finishing {
			c.writable.Wait()
		}
		clear(batch)
		batch, c.unwritten = c.unwritten, batch[:0]
		c.readable.Signal()
		c.mutex.Unlock()
		if len(batch) == 0 {
			break
		}
		for commands := range slices.Chunk(batch, batchSize) {
			if err := c.stream.Write(commands...); err != nil {
				c.change(func() { c.writeErr, c.unwritten = err, nil })
				c.awaitReader()
				return
			}
			c.batches.Add(1)
		}
		_, saidGoodbye = batch[len(batch)-1].(*wire.ShutdownInfo)
	}
	// Closing a socket with unread bytes resets it, which can cost the peer ours.
	if saidGoodbye {
		c.awaitReader()
	}
}

// awaitReader lets the reader take what the peer has sent so far.
func (c *conn) awaitReader() {
	select {
	case <-c.readEnded:
	case <-time.After(linger):
	}
}
