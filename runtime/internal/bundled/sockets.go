package bundled

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/internal/socket"
	"github.com/mqlint/mqlint/runtime/internal/wire"
)

// socketPatience is real time. No answer on loopback takes this long.
const socketPatience = 30 * time.Second

var runCertificate = sync.OnceValues(socket.NewCertificate)

// sockets carries a stage's commands over the transports of `mqlint run`. Each
// command crosses its socket at the moment when it is sent, and only what comes
// out of the far end is delivered. So the clock can stay virtual, and a day of
// redeliveries takes no longer than its commands.
type sockets struct {
	listeners map[socket.Transport]*acceptor
	open      []*carrier
}

// acceptor is a listener, and the connections that it has accepted.
type acceptor struct {
	*socket.Listener
	accepted chan wire.Stream
}

// carrier is one end of a socket.
type carrier struct {
	wire.Stream
	arrivals chan arrival
}

type arrival struct {
	command wire.Command
	err     error
}

func (s *sockets) newCarrier(stream wire.Stream) *carrier {
	// There is room for a command and for the end, so the reader never stays behind.
	c := &carrier{Stream: stream, arrivals: make(chan arrival, 2)}
	s.open = append(s.open, c)
	go func() {
		for err := error(nil); err == nil; {
			var command wire.Command
			command, err = stream.Read()
			c.arrivals <- arrival{command, err}
		}
	}()
	return c
}

// connect opens a socket as a client's URL and, if one is known, a listener's say.
func (s *sockets) connect(client *model.URL, listener *model.Listener) (near, far *carrier, err error) {
	dialled, _ := socket.TransportOf(client)
	served := socket.Transport{Family: dialled.Family}
	if listener != nil {
		served, _ = socket.TransportOf(listener.URL)
	}
	// These limits would count real time, or connections that are long closed on
	// the virtual clock.
	served.Inactivity, dialled.Inactivity, dialled.Tunnel.Timeout, served.MaxConnections = 0, 0, 0, 0
	if dialled.IsTLS() {
		if dialled.Certificate, err = runCertificate(); err != nil {
			return nil, nil, err
		}
		served.Certificate = dialled.Certificate
	}
	port := s.listeners[served]
	if port == nil {
		port = &acceptor{accepted: make(chan wire.Stream, 1)}
		if port.Listener, err = socket.Listen(0, served, socket.Acceptor{Accept: port.admit, Refused: func(error) {}}); err != nil {
			return nil, nil, err
		}
		s.listeners[served] = port
	}
	stream, err := socket.Dial(port.Port, dialled)
	if err != nil {
		return nil, nil, err
	}
	near = s.newCarrier(stream)
	select {
	case stream = <-port.accepted:
		return near, s.newCarrier(stream), nil
	case <-time.After(socketPatience):
		return nil, nil, errors.New("the listener accepted no connection")
	}
}

func (a *acceptor) admit(stream wire.Stream) {
	select {
	case a.accepted <- stream:
	default:
		_ = stream.Close() // the stage did not open it
	}
}

// carry returns a command as it comes out of the far end.
func (c *carrier) carry(command wire.Command, far *carrier) (wire.Command, error) {
	// A far end that refuses a frame stops reading, and only closing ends the write.
	written := make(chan error, 1)
	go func() { written <- c.Write(command) }()
	for {
		select {
		case err := <-written:
			if written = nil; err != nil {
				return nil, err
			}
		case got := <-far.arrivals:
			if got.err == nil && written != nil {
				<-written
			}
			return got.command, got.err
		case <-time.After(socketPatience):
			return nil, fmt.Errorf("a command did not arrive within %s", socketPatience)
		}
	}
}

func (c *carrier) close() {
	if c != nil {
		_ = c.Close() // all that was sent has arrived
	}
}

func (s *sockets) close() (err error) {
	if s == nil {
		return nil
	}
	for _, c := range s.open {
		c.close()
	}
	for _, listener := range s.listeners {
		err = errors.Join(err, listener.Close())
	}
	return err
}
