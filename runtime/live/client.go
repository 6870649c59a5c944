package live

import (
	"context"
	"errors"
	"net"
	"os"
	"strings"
	"time"

	"github.com/mqlint/mqlint/parse/model"
)

// answerTime is the longest wait for a broker's answer to a request.
const answerTime = 20 * time.Second

// Login is a user. The zero one gives no name.
type Login struct{ Name, Password string }

// Port is a way into a running broker.
type Port struct {
	Protocol       model.Protocol
	TLS, WebSocket bool
	// Scheme is that of an OpenWire client, where it is neither tcp nor ssl.
	Scheme string

	address string
	clients *Product
}

// Client is one connection. But for OpenWire, it has at most one consumer.
// A broker's refusal of a request is an error of the type Refusal.
type Client interface {
	// Send returns once the broker has taken the message. to is a name in the protocol's own form.
	Send(to, body string) error
	Subscribe(to string) (Consumer, error)
	Close()
}

// Consumer receives from one destination.
type Consumer interface {
	// Receive returns up to most bodies, and waits so long for each.
	Receive(most int, wait time.Duration) ([]string, error)
	// Reject fails the last message, as the protocol does that.
	Reject() error
}

// Refusal is a broker's "no", or a connection that it has ended, as opposed to a failure of the run.
type Refusal struct {
	Cause string
	// dropped is set when it may be the connection that failed, and not the request.
	dropped bool
}

func (r Refusal) Error() string { return r.Cause }

// IsRefusal reports whether an error is a broker's answer.
func IsRefusal(err error) bool { return errors.As(err, new(Refusal)) }

// refusal takes every failure for the broker's answer, but for its silence.
func refusal(err error) error {
	if err == nil || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, os.ErrDeadlineExceeded) {
		return err
	}
	return Refusal{Cause: err.Error(), dropped: true}
}

// NameOf returns what the protocol calls a destination. MQTT has only topics.
func (p Port) NameOf(d model.Destination) string {
	switch p.Protocol {
	case model.STOMP:
		return "/" + d.Kind() + "/" + d.Name
	case model.MQTT:
		return strings.ReplaceAll(d.Name, ".", "/")
	}
	return d.Kind() + "://" + d.Name
}

// Visit logs in, does an act, which may be nil, and leaves. A broker may refuse by hanging up, but now and
// then a connection drops by itself, so that counts only when it happens twice.
func (p Port) Visit(as Login, act func(Client) error) error {
	once := func() error {
		c, err := p.Connect(as)
		if err != nil {
			return err
		}
		defer c.Close()
		if act == nil {
			return nil
		}
		return act(c)
	}
	err := once()
	if r, refused := errors.AsType[Refusal](err); refused && r.dropped {
		return once()
	}
	return err
}

// Connect logs in.
func (p Port) Connect(as Login) (Client, error) {
	if p.Protocol == model.OpenWire {
		return p.JMS(as, "")
	}
	connection, err := p.dial()
	if err != nil {
		return nil, refusal(err)
	}
	connect := map[model.Protocol]func(net.Conn, Login) (Client, error){model.STOMP: connectSTOMP, model.AMQP: connectAMQP, model.MQTT: connectMQTT}[p.Protocol]
	client, err := connect(connection, as)
	if err != nil {
		_ = connection.Close() // The login has failed already.
	}
	return client, err
}
