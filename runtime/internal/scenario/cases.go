package scenario

import (
	"cmp"
	"slices"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/observe"
)

// Cases returns every case that applies to the model.
func (l *Layout) Cases() []observe.Case {
	var cases []observe.Case
	for _, f := range l.model.Factories {
		cases = append(cases, l.clientCases(f)...)
	}
	for _, b := range l.model.Brokers {
		cases = append(cases, l.reachCases(b)...)
	}
	for _, b := range l.model.Brokers {
		cases = append(cases, l.strandCases(b)...)
	}
	for _, group := range l.model.Network.Groups() {
		cases = append(cases, l.broadcastCases(group)...)
	}
	return distinct(cases)
}

func distinct(cases []observe.Case) []observe.Case {
	seen := map[observe.Case]bool{}
	return slices.DeleteFunc(cases, func(c observe.Case) bool {
		repeated := seen[c]
		seen[c] = true
		return repeated
	})
}

func (l *Layout) clientCases(f *model.Factory) []observe.Case {
	of := func(s observe.Scenario) observe.Case { return observe.Case{Scenario: s, Factory: f.ID} }
	cases := []observe.Case{of(observe.Transport)}
	if whyUnrunnable(f) != "" {
		return cases
	}
	if slices.ContainsFunc(f.URL.Endpoints(), func(u *model.URL) bool { return u.Scheme != "vm" }) {
		cases = append(cases, of(observe.Connect), of(observe.Failover))
	}
	cases = slices.Concat(cases, l.spreadCases(f), l.expiryCases(f))
	// Of a URL that was recognised by its value, the policy is anybody's guess.
	if f.URL.Guessed && !f.Redelivery.Default.InURL() {
		return cases
	}
	for _, scenario := range []observe.Scenario{observe.Poison, observe.Holdup, observe.Outage} {
		consumers := l.model.ConsumersOf(f)
		if len(consumers) == 0 {
			cases = append(cases, of(scenario))
		}
		for _, consumer := range consumers {
			cases = append(cases, observe.Case{Scenario: scenario, Factory: f.ID, Consumer: consumer.ID})
		}
	}
	for _, p := range l.model.ProducersOf(f) {
		if p.NonPersistent.Valid() && !p.Destination.Topic {
			cases = append(cases, observe.Case{Scenario: observe.Poison, Factory: f.ID, Destination: p.Destination.Name, NonPersistent: true})
		}
	}
	return cases
}

func onDestination(c observe.Case, d model.Destination) observe.Case {
	c.Destination, c.Topic = d.Name, d.Topic
	return c
}

// reachCases tries each pair on a destination that its bridges let through,
// a queue if there is one.
func (l *Layout) reachCases(from *model.Broker) []observe.Case {
	node := l.nodes[from.ID]
	group := l.groups[node]
	samples := queuesFirst(model.Samples(group))
	carried := map[*model.Broker]model.Destination{}
	for _, d := range slices.Backward(samples) {
		for to := range l.model.Network.Paths(group, from, d) {
			carried[to] = d
		}
	}
	var cases []observe.Case
	for _, to := range group {
		if to != from && !l.model.Network.Standby(from, to) {
			cases = append(cases, onDestination(observe.Case{Scenario: observe.Reach, From: from.ID, To: to.ID}, cmp.Or(carried[to], samples[0])))
		}
	}
	for _, s := range l.standIns[node] {
		d := samples[max(slices.IndexFunc(samples, s.connector.Carries), 0)]
		cases = append(cases, onDestination(observe.Case{Scenario: observe.Reach, From: from.ID, To: s.node.ID}, d))
		if s.connector.Duplex.IsTrue() {
			cases = append(cases, onDestination(observe.Case{Scenario: observe.Reach, From: s.node.ID, To: from.ID}, d))
		}
	}
	return cases
}

func queuesFirst(samples []model.Destination) []model.Destination {
	isTopic := func(d model.Destination) bool { return d.Topic }
	topics := slices.DeleteFunc(slices.Clone(samples), func(d model.Destination) bool { return !isTopic(d) })
	return append(slices.DeleteFunc(samples, isTopic), topics...)
}

func (l *Layout) strandCases(from *model.Broker) []observe.Case {
	var cases []observe.Case
	for _, link := range l.model.Network.From(from) {
		leadsBack := func(d model.Destination) bool {
			return slices.ContainsFunc(l.model.Network.From(link.To), func(back *model.Link) bool { return back.To == from && back.Connector.Carries(d) })
		}
		cases = append(cases, l.strandCasesOver(link.Connector, from.ID, link.To.ID, leadsBack)...)
	}
	for _, s := range l.standIns[l.nodes[from.ID]] {
		cases = append(cases, l.strandCasesOver(s.connector, from.ID, s.node.ID, nil)...)
		if s.connector.Duplex.IsTrue() {
			cases = append(cases, l.strandCasesOver(s.connector, s.node.ID, from.ID, s.connector.Carries)...)
		}
	}
	return cases
}

// strandCasesOver covers one direction of a bridge: a plain queue, each static
// one and each known durable subscription. Only where a way leads back can a
// backlog be expected to follow its consumer.
func (l *Layout) strandCasesOver(c *model.Connector, from, to string, leadsBack func(model.Destination) bool) []observe.Case {
	base := observe.Case{Scenario: observe.Strand, From: from, To: to}
	var cases []observe.Case
	for _, d := range model.Samples([]*model.Broker{c.Broker}) {
		if d.Topic || !c.Carries(d) || len(cases) > 0 && !model.MatchesAny(c.Static, d) {
			continue
		}
		cases = append(cases, onDestination(base, d))
		if leadsBack != nil && leadsBack(d) {
			backlog := onDestination(base, d)
			backlog.Backlog = true
			cases = append(cases, backlog)
		}
	}
	for _, consumer := range l.model.Consumers {
		if !consumer.Durable {
			continue
		}
		d := sampleOf(consumer.Destination)
		brokers := l.model.BrokersOf(consumer.Factory)
		there := len(brokers)+len(l.model.ArtemisOf(consumer.Factory)) == 0 || slices.ContainsFunc(brokers, func(b *model.Broker) bool { return b.ID == to })
		if d.Topic && c.Carries(d) && there {
			durable := onDestination(base, d)
			durable.Durable = true
			cases = append(cases, durable)
		}
	}
	return cases
}

// sampleOf returns one real destination for what a consumer names.
func sampleOf(d model.Destination) model.Destination {
	if parts := d.Parts(); len(parts) > 0 {
		return parts[0].Example()
	}
	return model.Destination{Name: ">", Topic: d.Topic}.Example()
}
