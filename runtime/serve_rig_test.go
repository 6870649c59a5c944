package runtime

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/runtime/internal/client"
	"github.com/mqlint/mqlint/runtime/internal/link"
	"github.com/mqlint/mqlint/runtime/internal/socket"
	"github.com/mqlint/mqlint/runtime/internal/wire"
)

var orders = model.Queue("orders")

// rig is a served broker, and a loop of its own for the clients.
type rig struct {
	*Server
	t       *testing.T
	clients *socket.Loop

	mutex sync.Mutex
	log   []string
}

func serve(t *testing.T, uri, content string) *rig {
	t.Helper()
	w, err := parse.Open(parse.Options{Paths: []string{"-"}, Stdin: strings.NewReader(fmt.Sprintf(
		`<broker xmlns="http://activemq.apache.org/schema/core" brokerName="a" persistent="false">%s
		<transportConnectors><transportConnector uri=%q/></transportConnectors></broker>`, content, uri))})
	if err != nil {
		t.Fatal(err)
	}
	r, m := &rig{t: t, clients: socket.NewLoop(nil)}, w.Project.Models[0]
	r.Server, err = Serve(m, m.Brokers, ServeOptions{Log: func(_ time.Time, event string) {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.log = append(r.log, event)
	}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		r.clients.Close()
		if err := r.Close(); err != nil {
			t.Error(err)
		}
	})
	return r
}

func (r *rig) port() *port { return r.nodes[0].ports[0] }

// until waits for a condition, which it looks at inside the clients' loop.
func (r *rig) until(what string, holds func() bool) {
	r.t.Helper()
	// This only keeps a failure from hanging.
	deadline := time.Now().Add(3 * time.Minute)
	for done := false; ; time.Sleep(2 * time.Millisecond) {
		if r.clients.Do(func() { done = holds() }); done {
			return
		}
		if time.Now().After(deadline) {
			r.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (r *rig) logs(part string) {
	r.t.Helper()
	r.until(fmt.Sprintf("%q in the log", part), func() bool {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		return strings.Contains(strings.Join(r.log, "\n"), part)
	})
}

func (r *rig) tryConnect(adjust func(*client.Settings)) (c *client.Connection, err error) {
	settings := client.NewSettings(nil)
	if adjust != nil {
		adjust(&settings)
	}
	r.clients.Do(func() {
		u := model.ParseURL(source.Plain(r.Listeners[0].URL), model.ClientURL)
		c = client.Connect(r.clients.Environment, u, settings, func(_ *model.URL, done func(link.Conn, error)) {
			r.clients.Dial(r.port().Port, r.port().Transport, done)
		})
	})
	r.until("a connection", func() (started bool) {
		started, err = c.State()
		return started || err != nil
	})
	return c, err
}

func (r *rig) connect(adjust func(*client.Settings)) *client.Connection {
	r.t.Helper()
	c, err := r.tryConnect(adjust)
	if err != nil {
		r.t.Fatal(err)
	}
	return c
}

// await runs a request inside the loop and returns its answer.
func (r *rig) await(request func(done func(error))) (err error) {
	answered := false
	r.clients.Do(func() { request(func(e error) { answered, err = true, e }) })
	r.until("an answer", func() bool { return answered })
	return err
}

func (r *rig) send(c *client.Connection, d model.Destination, text string) error {
	return r.await(func(done func(error)) {
		c.Session(client.AutoAcknowledge).Send(&wire.Message{Destination: d, Persistent: true, Kind: wire.TextMessage, Body: wire.TextBody(text)}, done)
	})
}

func (r *rig) roundTrip(c *client.Connection) {
	r.t.Helper()
	const text = "grüße \x00 😀"
	var got *wire.Message
	var session *client.Session
	err := errors.Join(r.send(c, orders, text), r.await(func(done func(error)) {
		session = c.Session(client.AutoAcknowledge)
		session.Consume(client.Subscription{Destination: orders}, func(m *wire.Message) { got = m }, done)
	}))
	if err != nil {
		r.t.Fatal(err)
	}
	r.until("the message", func() bool { return got != nil })
	r.clients.Do(session.Close)
	if received, err := got.Text(); received != text {
		r.t.Errorf("got %q, %v", received, err)
	}
}
