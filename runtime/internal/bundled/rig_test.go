package bundled

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/runtime/internal/client"
	"github.com/mqlint/mqlint/runtime/internal/stage"
	"github.com/mqlint/mqlint/runtime/internal/wire"
)

var (
	orders      = model.Queue("orders")
	news        = model.Topic("news")
	deadLetters = model.Queue("ActiveMQ.DLQ")
)

// rig runs brokers named a, b and so on, which tcp://a:61616 and the like reach
// over links in memory. Its methods return once all links are quiet.
type rig struct {
	*Stage
	t     *testing.T
	nodes map[string]*stage.Node
}

// newRig starts one broker for each body of a broker element.
func newRig(t *testing.T, bodies ...string) *rig {
	t.Helper()
	r := planRig(t, bodies...)
	for _, n := range r.plan.Nodes {
		r.start(n.Name)
	}
	return r
}

func planRig(t *testing.T, bodies ...string) *rig {
	t.Helper()
	r := &rig{t: t, nodes: map[string]*stage.Node{}}
	plan := &stage.Plan{Routes: map[stage.RouteKey]*stage.Route{}}
	for i, body := range bodies {
		name := string(rune('a' + i))
		m := r.read(fmt.Sprintf(`<broker xmlns="http://activemq.apache.org/schema/core" brokerName=%q>%s</broker>`, name, body))
		r.nodes[name] = &stage.Node{ID: name, Name: name, Broker: m.Brokers[0]}
		plan.Nodes = append(plan.Nodes, r.nodes[name])
	}
	for _, to := range plan.Nodes {
		u := model.ParseURL(source.Plain("tcp://"+to.Name+":61616"), model.ClientURL)
		for _, from := range append(slices.Clone(plan.Nodes), nil) {
			plan.Routes[stage.RouteKey{From: from, Address: u.Address()}] = &stage.Route{Node: to, Endpoint: u}
		}
	}
	opened, err := Engine{}.Open(t.Context(), plan, func(at time.Duration, event string) { t.Log(at, event) })
	if err != nil {
		t.Fatal(err)
	}
	r.Stage = opened.(*Stage)
	t.Cleanup(func() {
		if err := r.Close(); err != nil {
			t.Error(err)
		}
	})
	return r
}

func (r *rig) read(beans string) *model.Model {
	r.t.Helper()
	text := `<beans xmlns="http://www.springframework.org/schema/beans">` + beans + `</beans>`
	w, err := parse.Open(parse.Options{Dir: r.t.TempDir(), Paths: []string{"-"}, Stdin: strings.NewReader(text)})
	if err != nil {
		r.t.Fatal(err)
	}
	if len(w.Project.Problems) > 0 {
		r.t.Fatal(w.Project.Problems)
	}
	return w.Project.Models[0]
}

func policyEntry(attributes, body string) string {
	return "<destinationPolicy><policyMap><policyEntries><policyEntry " + attributes + ">" + body +
		"</policyEntry></policyEntries></policyMap></destinationPolicy>"
}

func (r *rig) start(name string) {
	r.t.Helper()
	if err := r.Start(r.nodes[name]); err != nil {
		r.t.Fatal(err)
	}
	r.Settle()
}

func (r *rig) stop(name string) {
	r.Stop(r.nodes[name])
	r.Settle()
}

func (r *rig) restart(name string) {
	r.t.Helper()
	r.stop(name)
	r.start(name)
}

func (r *rig) pass(d time.Duration) {
	r.Wait(d, nil)
	r.Settle()
}

// on connects to one broker, with options of the factory.
func (r *rig) on(name string, options ...string) *client.Connection {
	r.t.Helper()
	url := "tcp://" + name + ":61616"
	if len(options) > 0 {
		url += "?jms." + strings.Join(options, "&jms.")
	}
	return r.connect(url)
}

func (r *rig) connect(url string) *client.Connection {
	r.t.Helper()
	f := r.read(`<bean class="org.apache.activemq.ActiveMQConnectionFactory"><property name="brokerURL" value="` +
		strings.ReplaceAll(url, "&", "&amp;") + `"/></bean>`).Factories[0]
	c := client.Connect(r.environment, f.URL, client.NewSettings(f), r.dialer(nil, new(bool)))
	r.Settle()
	if started, err := c.State(); !started {
		r.t.Fatalf("%s has not started: %v", url, err)
	}
	return c
}

var errUnanswered = errors.New("no answer yet")

// call returns where the result of an operation is, or will be.
func (r *rig) call(operation func(done func(error))) *error {
	result := errUnanswered
	operation(func(err error) { result = err })
	r.Settle()
	return &result
}

func (r *rig) must(operation func(done func(error))) {
	r.t.Helper()
	if err := *r.call(operation); err != nil {
		r.t.Fatal(err)
	}
}

func numbered(d model.Destination, n int, changes ...func(*wire.Message)) *wire.Message {
	m := &wire.Message{Destination: d, Persistent: true, Priority: 4}
	m.SetProperty(numberProperty, wire.Number(int64(n)))
	for _, change := range changes {
		change(m)
	}
	return m
}

func nonPersistent(m *wire.Message) { m.Persistent = false }

func (r *rig) offer(s *client.Session, m *wire.Message) *error {
	return r.call(func(done func(error)) { s.Send(m, done) })
}

func (r *rig) sendOn(s *client.Session, d model.Destination, first, last int, changes ...func(*wire.Message)) {
	r.t.Helper()
	for n := first; n <= last; n++ {
		r.must(func(done func(error)) { s.Send(numbered(d, n, changes...), done) })
	}
}

// send sends the numbers from first to last over a connection of its own.
func (r *rig) send(name string, d model.Destination, first, last int, changes ...func(*wire.Message)) {
	r.t.Helper()
	c := r.on(name)
	r.sendOn(c.Session(client.AutoAcknowledge), d, first, last, changes...)
	r.hangUp(c)
}

func (r *rig) hangUp(c interface{ Close() }) {
	c.Close()
	r.Settle()
}

// inbox is a consumer and what it has been given.
type inbox struct {
	*client.Consumer
	messages []*wire.Message
}

func numberOf(m *wire.Message) int { return int(m.Properties[numberProperty].Int) }

func (r *rig) consumeOn(s *client.Session, want client.Subscription) *inbox {
	r.t.Helper()
	in := &inbox{}
	r.must(func(done func(error)) {
		in.Consumer = s.Consume(want, func(m *wire.Message) { in.messages = append(in.messages, m.Copy()) }, done)
	})
	return in
}

func (r *rig) subscribe(c *client.Connection, want client.Subscription) *inbox {
	r.t.Helper()
	return r.consumeOn(c.Session(client.AutoAcknowledge), want)
}

func (r *rig) consume(name string, d model.Destination) *inbox {
	r.t.Helper()
	return r.subscribe(r.on(name), client.Subscription{Destination: d})
}

// failing opens a consumer that rolls back the given numbers, and commits the rest.
func (r *rig) failing(c *client.Connection, want client.Subscription, bad ...int) *inbox {
	in := &inbox{}
	c.Listen(want, model.Rollback, func(m *wire.Message) bool {
		in.messages = append(in.messages, m.Copy())
		return !slices.Contains(bad, numberOf(m))
	})
	r.Settle()
	return in
}

func (r *rig) wantGot(in *inbox, want ...int) {
	r.t.Helper()
	var got []int
	for _, m := range in.messages {
		got = append(got, numberOf(m))
	}
	if !slices.Equal(got, want) {
		r.t.Fatalf("the consumer got %v, want %v", got, want)
	}
}

type held = map[model.Destination]int

func (r *rig) wantHeld(name string, want held) {
	r.t.Helper()
	if got := r.Holds(r.nodes[name]); got == nil || !maps.Equal(got, want) {
		r.t.Fatalf("%s (running: %v) holds %v, want %v", name, got != nil, got, want)
	}
}

func (r *rig) wantRefusal(err error, kind wire.ErrorKind) {
	r.t.Helper()
	if refusal, ok := errors.AsType[*wire.Error](err); !ok || refusal.Kind != kind {
		r.t.Fatalf("got %v, want a refusal of kind %d", err, kind)
	}
}
