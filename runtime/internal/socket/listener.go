package socket

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"sync"
	"time"

	"github.com/mqlint/mqlint/runtime/internal/openwire"
	"github.com/mqlint/mqlint/runtime/internal/tunnel"
	"github.com/mqlint/mqlint/runtime/internal/wire"
)

// Listener is a bound loopback port. Close also ends its connections.
type Listener struct {
	Port int
	io.Closer
}

// Acceptor gets a listener's connections, and why it turned any away. It is
// called from many goroutines, and must not block for long.
type Acceptor struct {
	Accept  func(wire.Stream)
	Refused func(error)
}

// Listen binds a loopback port; with 0, any that is free.
func Listen(port int, t Transport, to Acceptor) (*Listener, error) {
	if t.Family == "udp" {
		return listenForDatagrams(port, to)
	}
	bound, err := net.Listen("tcp4", address(port).String())
	if err != nil {
		return nil, err
	}
	port = bound.Addr().(*net.TCPAddr).Port
	if t.Family == "https" {
		bound = tls.NewListener(bound, t.Certificate.forServer(t.NeedClientAuth))
	}
	if t.isHTTP() {
		options := tunnel.ServerOptions{MaxFrameSize: t.MaxFrameSize, MaxConnections: t.MaxConnections, Inactivity: t.Inactivity, Report: to.Refused}
		return &Listener{port, tunnel.Serve(bound, options, to.Accept)}, nil
	}
	s := &server{Transport: t, Acceptor: to, bound: bound, open: map[net.Conn]bool{}}
	s.running.Go(s.serve)
	return &Listener{port, s}, nil
}

// server accepts OpenWire over TCP or TLS.
type server struct {
	Transport
	Acceptor
	bound   net.Listener
	running sync.WaitGroup

	mutex  sync.Mutex
	open   map[net.Conn]bool
	closed bool
}

func (s *server) serve() {
	for {
		conn, err := s.bound.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			// Such as too many open files, which passes.
			s.Refused(err)
			time.Sleep(100 * time.Millisecond)
		case s.admit(conn):
			s.running.Go(func() { s.greet(counted{conn, s}) })
		default:
			_ = conn.Close() // nothing was sent on it
		}
	}
}

func (s *server) admit(conn net.Conn) bool {
	s.mutex.Lock()
	full := s.MaxConnections > 0 && len(s.open) >= s.MaxConnections
	admitted := !full && !s.closed
	if admitted {
		s.open[conn] = true
	}
	s.mutex.Unlock()
	if full {
		s.Refused(fmt.Errorf("it has its %d connections (maximumConnections)", s.MaxConnections))
	}
	return admitted
}

func (s *server) greet(conn net.Conn) {
	if s.IsTLS() {
		conn = tls.Server(conn, s.Certificate.forServer(s.NeedClientAuth))
	}
	switch stream, err := openwire.Open(conn, s.Format); {
	case err == nil:
		s.Accept(stream)
	case !errors.Is(err, net.ErrClosed):
		s.Refused(err)
	}
}

func (s *server) Close() error {
	err := s.bound.Close()
	s.mutex.Lock()
	s.closed = true
	for conn := range s.open {
		_ = conn.Close() // its reader hears of it
	}
	s.mutex.Unlock()
	s.running.Wait()
	return err
}

// counted gives its place back when it is closed.
type counted struct {
	net.Conn
	server *server
}

func (c counted) Close() error {
	c.server.mutex.Lock()
	delete(c.server.open, c.Conn)
	c.server.mutex.Unlock()
	return c.Conn.Close()
}
