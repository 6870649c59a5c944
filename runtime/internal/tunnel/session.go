package tunnel

import (
	"context"
	"fmt"
	"io"
	"net"
	"sync"
	"time"

	"github.com/mqlint/mqlint/runtime/internal/wire"
)

// lingerTime is how long a closed session waits for the next poll of what is left.
const lingerTime = 5 * time.Second

// session is the server's end of a tunnel.
type session struct {
	inbox  mailbox[wire.Command]
	outbox mailbox[[]byte]
	// posting lets one POST at a time take memory.
	posting    sync.Mutex
	inactivity time.Duration
	// release gives up its place among MaxConnections, and forget its clientID.
	release, forget func()

	mu sync.Mutex
	// Silence counts only while there are no requests.
	requests int
	silence  *time.Timer
	// closed is set by Close, left by the client's ShutdownInfo, and dropped last.
	closed, left, dropped bool
}

func (s *session) Read() (wire.Command, error) { return s.inbox.take(context.Background()) }

func (s *session) Write(commands ...wire.Command) error {
	for _, command := range commands {
		answer, err := encodeAnswer(command)
		if err != nil {
			return err
		}
		if err := s.outbox.put(context.Background(), answer, len(answer)); err != nil {
			return err
		}
	}
	return nil
}

// Close leaves what was written for the client to fetch.
func (s *session) Close() error {
	s.release()
	s.inbox.abandon(net.ErrClosed)
	s.outbox.end(net.ErrClosed)
	s.update(func() { s.closed = true })
	return nil
}

// leave follows the client's ShutdownInfo.
func (s *session) leave() {
	s.update(func() { s.left = true })
	s.release()
	s.inbox.end(io.EOF)
}

func (s *session) hasLeft() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.left
}

// drop ends a session whose client is gone or has failed. Read first returns what
// the client had sent.
func (s *session) drop(cause error) {
	s.release()
	s.forget()
	s.inbox.end(cause)
	s.outbox.abandon(cause)
	s.update(func() { s.dropped = true })
}

// attend notes a request, until the result is called.
func (s *session) attend() (done func()) {
	s.update(func() { s.requests++ })
	return func() { s.update(func() { s.requests-- }) }
}

// update makes a change, and starts to count the silence anew.
func (s *session) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if change(); s.silence != nil {
		s.silence.Stop()
	}
	patience := s.inactivity
	if s.closed {
		patience = lingerTime
	}
	if patience > 0 && s.requests == 0 && !s.dropped {
		s.silence = time.AfterFunc(patience, func() { s.drop(silentFor(patience)) })
	}
}

func silentFor(d time.Duration) error { return fmt.Errorf("the peer was silent for %s", d) }
