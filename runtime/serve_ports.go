package runtime

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/runtime/internal/socket"
)

const usualPort = 61616

// planPorts decides which listeners are served, and how.
func (s *Server) planPorts() error {
	for _, n := range s.nodes {
		for _, l := range n.Listeners {
			if err := s.planPort(n, l.ListenerName().Value, l.URL); err != nil {
				return err
			}
		}
		if len(n.ports) == 0 && !n.standby {
			plain, _ := socket.TransportOf(model.ParseURL(source.Plain("tcp://localhost:0"), model.ListenerURL))
			n.ports = append(n.ports, &port{Transport: plain, broker: n, index: len(s.Listeners)})
			s.Listeners = append(s.Listeners, Listener{Broker: n.Label, Name: "tcp", Note: "added, as no other listener is served"})
		}
	}
	return nil
}

func (s *Server) planPort(n *servedBroker, name model.Value, u *model.URL) (err error) {
	listed := Listener{Broker: n.Label, Name: "listener"}
	var transport socket.Transport
	var served bool
	if u != nil {
		listed.Name = cmp.Or(u.Scheme, listed.Name)
		transport, served = socket.TransportOf(u)
	}
	if name.IsSet() {
		listed.Name = name.String()
	}
	switch {
	case n.standby:
		served, listed.Note = false, "the broker waits for the lock of a shared store"
	case u == nil || u.IsUnknown():
		served, listed.Note = false, "its URI is known only at run time (--set gives a placeholder a value)"
	case u.Scheme == "vm":
		listed.Note = "vm is for clients in the broker's own process"
	case !served:
		listed.Note = "only OpenWire and its HTTP tunnel are spoken, not " + u.Scheme
	case u.Scheme == "udp":
		listed.Note = "for mqlint's own client and bridges only"
	case strings.HasPrefix(u.Scheme, "auto"):
		listed.Note = "OpenWire only"
	case transport.NeedClientAuth && transport.IsTLS():
		listed.Note = "any client certificate is accepted"
	}
	if served && transport.IsTLS() {
		if transport.Certificate, err = s.ownCertificate(); err != nil {
			return err
		}
	}
	if served {
		n.ports = append(n.ports, &port{Transport: transport, broker: n, configured: u, index: len(s.Listeners)})
	}
	s.Listeners = append(s.Listeners, listed)
	return nil
}

func (s *Server) ownCertificate() (_ *socket.Certificate, err error) {
	switch {
	case s.certificate != nil:
	case s.options.CertificateFile == "":
		s.certificate, err = socket.NewCertificate()
	default:
		if s.certificate, err = socket.LoadCertificate(s.options.CertificateFile, s.options.KeyFile); err != nil {
			err = fmt.Errorf("reading %s and %s: %w", s.options.CertificateFile, s.options.KeyFile, err)
		}
	}
	return s.certificate, err
}

// wanted returns the configured port, or 0 for any.
func (p *port) wanted() int {
	if p.configured == nil {
		return usualPort
	}
	if number := model.Written(source.Span{}, p.configured.Port).IntOr(0); number > 0 && number < 1<<16 {
		return int(number)
	}
	return 0
}

// bind takes the configured ports first, so that none is given away by chance.
func (s *Server) bind() (err error) {
	var moved []*port
	for _, n := range s.nodes {
		for _, p := range n.ports {
			if p.wanted() > 0 {
				// Whatever keeps it from this port, another one will do.
				p.Listener, _ = socket.Listen(p.wanted(), p.Transport, s.acceptor(p))
			}
			if p.Listener == nil {
				moved = append(moved, p)
			} else {
				s.Listeners[p.index].URL = p.URL(p.Port)
			}
		}
	}
	for _, p := range moved {
		listed := &s.Listeners[p.index]
		if p.Listener, err = socket.Listen(0, p.Transport, s.acceptor(p)); err != nil {
			return fmt.Errorf("opening %s of broker %s: %w", listed.Name, listed.Broker, err)
		}
		if listed.URL = p.URL(p.Port); p.wanted() > 0 {
			listed.Note = strings.TrimPrefix(fmt.Sprintf("%s; port %d is not free", listed.Note, p.wanted()), "; ")
		}
	}
	return nil
}
