package socket

import (
	"bytes"
	"errors"
	"io"
	"net"
	"net/netip"
	"sync"

	"github.com/mqlint/mqlint/runtime/internal/openwire"
	"github.com/mqlint/mqlint/runtime/internal/wire"
)

// A link over UDP opens and closes with a datagram that is no command. Nothing
// that is lost is sent again.
var hello, goodbye = []byte("mqlint"), []byte{0}

// datagramBacklog is how many datagrams wait for a reader; more are lost.
const datagramBacklog = 4096

// datagrams is one end of a link over UDP.
type datagrams struct {
	send    func([]byte) error
	release func() error
	arrived chan []byte
	closing sync.Once
	closed  chan struct{}
}

func newDatagrams(send func([]byte) error, release func() error) *datagrams {
	return &datagrams{send: send, release: release, arrived: make(chan []byte, datagramBacklog), closed: make(chan struct{})}
}

func (d *datagrams) arrive(datagram []byte) {
	select {
	case d.arrived <- bytes.Clone(datagram):
	default:
	}
}

func (d *datagrams) Read() (wire.Command, error) {
	select {
	case <-d.closed:
		return nil, net.ErrClosed
	case datagram := <-d.arrived:
		if bytes.Equal(datagram, goodbye) {
			return nil, io.EOF
		}
		return openwire.DecodeDatagram(datagram)
	}
}

func (d *datagrams) Write(commands ...wire.Command) error {
	for _, c := range commands {
		datagram, err := openwire.EncodeDatagram(c)
		if err == nil {
			err = d.send(datagram)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *datagrams) Close() (err error) {
	d.closing.Do(func() {
		close(d.closed)
		_ = d.send(goodbye) // the peer may be gone
		err = d.release()
	})
	return err
}

func dialDatagrams(port int) (wire.Stream, error) {
	conn, err := net.DialUDP("udp4", nil, net.UDPAddrFromAddrPort(address(port)))
	if err != nil {
		return nil, err
	}
	d := newDatagrams(func(datagram []byte) error {
		_, err := conn.Write(datagram)
		return err
	}, conn.Close)
	if err := d.send(hello); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	go func() {
		buffer := make([]byte, openwire.LargestDatagram)
		for {
			n, err := conn.Read(buffer)
			if err != nil {
				d.arrive(goodbye)
				return
			}
			d.arrive(buffer[:n])
		}
	}()
	return d, nil
}

// datagramServer sorts the datagrams on one port by their senders.
type datagramServer struct {
	*net.UDPConn
	mutex sync.Mutex
	peers map[netip.AddrPort]*datagrams
}

func listenForDatagrams(port int, to Acceptor) (*Listener, error) {
	conn, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(address(port)))
	if err != nil {
		return nil, err
	}
	s := &datagramServer{UDPConn: conn, peers: map[netip.AddrPort]*datagrams{}}
	go s.serve(to)
	return &Listener{conn.LocalAddr().(*net.UDPAddr).Port, s}, nil
}

func (s *datagramServer) serve(to Acceptor) {
	buffer := make([]byte, openwire.LargestDatagram)
	for {
		n, from, err := s.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			break
		}
		s.mutex.Lock()
		peer := s.peers[from]
		s.mutex.Unlock()
		switch datagram := buffer[:max(n, 0)]; {
		case err != nil:
		case peer != nil:
			peer.arrive(datagram)
		case bytes.Equal(datagram, hello):
			to.Accept(s.open(from))
		case !bytes.Equal(datagram, goodbye):
			to.Refused(errors.New("udp is served only to mqlint's own client"))
		}
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, peer := range s.peers {
		peer.arrive(goodbye)
	}
}

func (s *datagramServer) open(from netip.AddrPort) *datagrams {
	d := newDatagrams(func(datagram []byte) error {
		_, err := s.WriteToUDPAddrPort(datagram, from)
		return err
	}, func() error {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		delete(s.peers, from)
		return nil
	})
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.peers[from] = d
	return d
}
