package tunnel

import (
	"context"
	"sync"
)

// mailboxRoom is how many bytes may wait before the sender does.
const mailboxRoom = 64 << 10

// mailbox stands in for one direction of a socket's buffers.
type mailbox[T any] struct {
	mu      sync.Mutex
	letters []letter[T]
	size    int
	// ended is why nothing more will come.
	ended error
	// changed is set while someone waits.
	changed chan struct{}
}

type letter[T any] struct {
	content T
	size    int
}

// await is called, and returns, with the lock held.
func (m *mailbox[T]) await(ctx context.Context, ready func() bool) error {
	for !ready() {
		if m.changed == nil {
			m.changed = make(chan struct{})
		}
		changed := m.changed
		m.mu.Unlock()
		select {
		case <-changed:
			m.mu.Lock()
		case <-ctx.Done():
			m.mu.Lock()
			return ctx.Err()
		}
	}
	return nil
}

func (m *mailbox[T]) wake() {
	if m.changed != nil {
		close(m.changed)
		m.changed = nil
	}
}

// put waits for room.
func (m *mailbox[T]) put(ctx context.Context, content T, size int) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if err := m.await(ctx, func() bool { return m.size < mailboxRoom || m.ended != nil }); err != nil {
		return err
	}
	if m.ended == nil {
		m.letters, m.size = append(m.letters, letter[T]{content, size}), m.size+size
		m.wake()
	}
	return m.ended
}

// take fails only after all that was put before the end.
func (m *mailbox[T]) take(ctx context.Context) (content T, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if err := m.await(ctx, func() bool { return len(m.letters) > 0 || m.ended != nil }); err != nil {
		return content, err
	}
	if len(m.letters) == 0 {
		return content, m.ended
	}
	first := m.letters[0]
	m.letters[0] = letter[T]{}
	m.letters, m.size = m.letters[1:], m.size-first.size
	m.wake()
	return first.content, nil
}

// end keeps the first cause.
func (m *mailbox[T]) end(cause error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.ended == nil {
		m.ended = cause
	}
	m.wake()
}

// abandon also drops what waits.
func (m *mailbox[T]) abandon(cause error) {
	m.end(cause)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.letters, m.size = nil, 0
	m.wake()
}

// drain waits until all is taken, or ctx is done.
func (m *mailbox[T]) drain(ctx context.Context) {
	m.mu.Lock()
	defer m.mu.Unlock()
	// The caller goes on either way.
	_ = m.await(ctx, func() bool { return len(m.letters) == 0 })
}
