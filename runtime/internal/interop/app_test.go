package interop

import (
	"fmt"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/runtime/internal/client"
	"github.com/mqlint/mqlint/runtime/internal/link"
	"github.com/mqlint/mqlint/runtime/internal/socket"
	"github.com/mqlint/mqlint/runtime/internal/wire"
)

// app is an application on the bundled client. Its methods wait for the broker.
type app struct {
	t          *testing.T
	loop       *socket.Loop
	connection *client.Connection
	// dialled is the address of the last link that opened.
	dialled string
}

// newApp connects to brokers that this package has started.
func newApp(t *testing.T, url string, adjust ...func(*client.Settings)) *app {
	t.Helper()
	must(t, writeIdentity())
	certificate, err := socket.LoadCertificate(certificateFile(), keyFile())
	must(t, err)
	settings := client.NewSettings(nil)
	usual := settings.Redelivery
	settings.Redelivery = func(d model.Destination) client.Redelivery {
		quick := usual(d)
		quick.Initial, quick.Schedule.Delay = 10, 10
		return quick
	}
	for _, change := range adjust {
		change(&settings)
	}
	a := &app{t: t, loop: socket.NewLoop(nil)}
	dial := func(u *model.URL, done func(link.Conn, error)) {
		transport, _ := socket.TransportOf(u)
		transport.Certificate = certificate
		port, _ := strconv.Atoi(u.Port.String())
		a.loop.Dial(port, transport, func(conn link.Conn, err error) {
			if err == nil {
				a.dialled = u.Base()
			}
			done(conn, err)
		})
	}
	a.loop.Do(func() {
		a.connection = client.Connect(a.loop.Environment, model.ParseURL(source.Plain(url), model.ClientURL), settings, dial)
	})
	t.Cleanup(func() {
		a.loop.Do(a.connection.Close)
		a.loop.Close()
	})
	a.await("the connection", func() bool {
		started, _ := a.connection.State()
		return started
	})
	return a
}

// close waits, as JMS's close does, until the broker has all that was sent.
func (a *app) close() {
	a.t.Helper()
	a.send(newQueue(), "answered after all the rest")
	a.loop.Do(a.connection.Close)
}

// within reports whether a condition, which runs inside the loop, comes true in time.
func (a *app) within(wait time.Duration, condition func() bool) (met bool) {
	a.t.Helper()
	for end := time.Now().Add(wait); !met && time.Now().Before(end); time.Sleep(2 * time.Millisecond) {
		var err error
		a.loop.Do(func() {
			_, err = a.connection.State()
			met = condition()
		})
		must(a.t, err)
	}
	return met
}

func (a *app) await(what string, condition func() bool) {
	a.t.Helper()
	if !a.within(patience, condition) {
		a.t.Fatalf("%s did not come in %s", what, patience)
	}
}

var destinations atomic.Int32

func newQueue() model.Destination {
	return model.Destination{Name: fmt.Sprint("bundled", destinations.Add(1))}
}

func newTopic() model.Destination { return model.Destination{Name: newQueue().Name, Topic: true} }

// send marks each message with the property "to", by which a dead letter is found.
func (a *app) send(to model.Destination, texts ...string) {
	a.t.Helper()
	var results []error
	a.loop.Do(func() {
		session := a.connection.Session(client.AutoAcknowledge)
		for _, text := range texts {
			m := &wire.Message{Destination: to, Persistent: true, Priority: 4, Kind: wire.TextMessage, Body: wire.TextBody(text)}
			m.SetProperty("to", wire.Text(to.Name))
			session.Send(m, func(err error) { results = append(results, err) })
		}
	})
	a.await("the answer to a send", func() bool { return len(results) == len(texts) })
	for _, err := range results {
		must(a.t, err)
	}
}

// inbox is what a listener has been given.
type inbox struct {
	*app
	texts []string
}

const poison = "poison"

// listen starts a container whose listener fails on poison.
func (a *app) listen(want client.Subscription, failure model.Failure) *inbox {
	a.t.Helper()
	in := &inbox{app: a}
	var container *client.Container
	a.loop.Do(func() {
		container = a.connection.Listen(want, failure, func(m *wire.Message) bool {
			text, err := m.Text()
			if err != nil {
				a.t.Error(err)
			}
			in.texts = append(in.texts, text)
			return text != poison
		})
	})
	a.await("the subscription", func() bool { return container.Ready })
	return in
}

func (a *app) consume(from model.Destination) *inbox {
	a.t.Helper()
	return a.listen(client.Subscription{Destination: from}, model.Acknowledged)
}

// take empties the inbox a moment after it holds count texts, or when wait is over.
func (in *inbox) take(count int, wait time.Duration) (texts []string) {
	in.t.Helper()
	in.within(wait, func() bool { return len(in.texts) >= count })
	in.within(silence/5, func() bool { return len(in.texts) > count })
	in.loop.Do(func() { texts, in.texts = in.texts, nil })
	return texts
}

func (in *inbox) expectOnly(want ...string) {
	in.t.Helper()
	if got := in.take(len(want), patience); !slices.Equal(got, want) {
		in.t.Fatalf("got %.40q, want %.40q", got, want)
	}
}

func numbers(count int) (texts []string) {
	for i := range count {
		texts = append(texts, strconv.Itoa(i))
	}
	return texts
}
