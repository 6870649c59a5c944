package live

import (
	"cmp"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/mqlint/mqlint/parse/selector"
	"github.com/mqlint/mqlint/runtime/jvm"
)

// JMS is a connection of Classic's own client.
type JMS struct {
	service *jvm.Service
	id      string
}

// Reader is a consumer in a session of its own.
type Reader JMS

// UsualPriority is that of JMS.
const UsualPriority = 4

// Message is what JMS can send.
type Message struct {
	Body          string
	NonPersistent bool
	// Priority is above or below the usual one by this much.
	Priority   int
	TimeToLive time.Duration
	Properties []selector.Property
}

// JMS logs in over OpenWire. options are those of the client's URL.
func (p Port) JMS(as Login, options string) (*JMS, error) {
	scheme := cmp.Or(p.Scheme, map[bool]string{false: "tcp", true: "ssl"}[p.TLS])
	c := &JMS{service: p.clients.service, id: strings.TrimSuffix(scheme+"://"+p.address+"?"+options, "?")}
	id, err := c.call("connect", as.Name, as.Password)
	if err != nil {
		return nil, err
	}
	c.id = id[0]
	return c, nil
}

func (c *JMS) call(verb string, args ...string) ([]string, error) {
	fields, err := c.service.Call(verb, append([]string{c.id}, args...)...)
	if thrown, ok := errors.AsType[jvm.Thrown](err); ok && !strings.Contains(string(thrown), "RequestTimedOut") {
		return nil, Refusal{Cause: string(thrown)}
	}
	return fields, err
}

// Send implements Client.
func (c *JMS) Send(to, body string) error { return c.Post(to, Message{Body: body}) }

// Post is Send for a message with more than a body.
func (c *JMS) Post(to string, m Message) error {
	args := []string{to, m.Body, strconv.FormatBool(!m.NonPersistent), strconv.Itoa(UsualPriority + m.Priority), milliseconds(m.TimeToLive)}
	for _, p := range m.Properties {
		switch p.Kind {
		case selector.Bool:
			args = append(args, p.Name, "boolean", strconv.FormatBool(p.Bool))
		case selector.Int:
			args = append(args, p.Name, "long", strconv.FormatInt(p.Int, 10))
		case selector.Float:
			args = append(args, p.Name, "double", strconv.FormatFloat(p.Float, 'g', -1, 64))
		default:
			args = append(args, p.Name, "string", p.String)
		}
	}
	_, err := c.call("send", args...)
	return err
}

// Subscribe implements Client.
func (c *JMS) Subscribe(to string) (Consumer, error) { return c.Read(to, "", true) }

// Read opens a consumer. A transacted one never commits.
func (c *JMS) Read(from, where string, transacted bool) (*Reader, error) {
	id, err := c.call("subscribe", from, where, strconv.FormatBool(transacted))
	if err != nil {
		return nil, err
	}
	return &Reader{c.service, id[0]}, nil
}

// SubscribeDurably makes a subscription and removes it again. The connection needs a jms.clientID.
func (c *JMS) SubscribeDurably(topic string) error {
	_, err := c.call("durable", topic)
	return err
}

// Temporary creates a temporary queue, and returns its name.
func (c *JMS) Temporary() (string, error) {
	name, err := c.call("temporary")
	return strings.Join(name, ""), err
}

// Remove deletes a destination from the broker.
func (c *JMS) Remove(name string) error {
	_, err := c.call("remove", name)
	return err
}

// IsOpen is false once the broker has ended the connection.
func (c *JMS) IsOpen() bool {
	open, err := c.call("open")
	return err == nil && open[0] == "true"
}

// Close cannot fail in a way that matters: the broker may have gone first.
func (c *JMS) Close() { _, _ = c.call("disconnect") }

// Receive implements Consumer.
func (r *Reader) Receive(most int, wait time.Duration) ([]string, error) {
	return (*JMS)(r).call("receive", strconv.Itoa(most), milliseconds(wait))
}

// Reject rolls back.
func (r *Reader) Reject() error {
	_, err := (*JMS)(r).call("rollback")
	return err
}

// Close ends the session.
func (r *Reader) Close() { _, _ = (*JMS)(r).call("unsubscribe") }

func milliseconds(d time.Duration) string { return strconv.FormatInt(d.Milliseconds(), 10) }
