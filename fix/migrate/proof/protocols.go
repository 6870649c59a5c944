package proof

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/mqlint/mqlint/fix/migrate"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/live"
)

// protocols sends and reads through each listener, with an OpenWire client at the other end.
func (v *visit) protocols(ports []port) error {
	var probes []migrate.Probe
	on := map[migrate.Probe]port{}
	for i, p := range ports {
		for _, probe := range v.protocolProbes(p, "port"+strconv.Itoa(i+1)) {
			probes, on[probe] = append(probes, probe), p
		}
	}
	sent := list.Filter(probes, func(p migrate.Probe) bool { return p.Asks(migrate.Sends, migrate.SendsBare) })
	watched := list.Filter(list.Map(sent, func(p migrate.Probe) model.Destination { return p.Destination }), func(d model.Destination) bool { return d.Topic })
	topics, err := watchAll(v.observer, watched)
	if err != nil {
		return err
	}
	defer topics.close()
	var taken sheet
	// Those that share a destination take turns.
	turns := map[model.Destination][]migrate.Probe{}
	for _, p := range probes {
		turns[v.inlet(p.Destination)] = append(turns[v.inlet(p.Destination)], p)
	}
	err = together(slices.Collect(maps.Values(turns)), func(turn []migrate.Probe) error {
		for _, p := range turn {
			got, err := v.exchange(on[p], p)
			if err != nil {
				return err
			}
			taken.note(p, says(got))
		}
		return nil
	})
	if err != nil {
		return err
	}
	found, err := sweep(v.running, v.observer)
	if err := errors.Join(err, topics.drain(&found, v.quiet)); err != nil {
		return err
	}
	for p, got := range taken.answers {
		places := found.placesOf(tagOf(p))
		if wrapped := found.wrapping(tagOf(p)); p.Protocol == model.AMQP && len(wrapped) > 0 && p.Asks(migrate.Sends, migrate.SendsBare) {
			if p.Question == migrate.SendsBare {
				v.note(v.probeOn(on[p], migrate.Translates, model.Destination{}), says(map[bool]string{true: "the text", false: "the bytes of the whole AMQP message"}[len(places) > 0]))
			}
			places = wrapped
		}
		switch {
		case got.text != "":
			v.note(p, got)
		case p.Question == migrate.Rejects:
			v.note(p, says(fateOf(places)))
		default:
			v.note(p, says("arrives "+map[bool]string{true: "in "}[len(places) > 0]+describe(places)))
		}
	}
	return together(ports, v.logins)
}

// protocolProbes gives each a name of its own, from a word.
func (v *visit) protocolProbes(p port, word string) []migrate.Probe {
	probes := []migrate.Probe{v.probeOn(p, migrate.Sends, model.Topic("mqlint."+word+".published")), v.probeOn(p, migrate.Receives, model.Topic("mqlint."+word+".watched"))}
	if p.Protocol == model.MQTT {
		return probes
	}
	probes = append(probes, v.probeOn(p, migrate.Sends, scratch(v.broker, word+"sent")), v.probeOn(p, migrate.Receives, scratch(v.broker, word+"read")))
	if p.Protocol != model.OpenWire {
		probes = append(probes, v.probeOn(p, migrate.SendsBare, scratch(v.broker, word+"bare")), v.probeOn(p, migrate.Rejects, scratch(v.broker, word+"rejected")))
	}
	for _, t := range list.Filter(v.broker.Virtual.Topics, func(t model.VirtualTopic) bool { return t.Known }) {
		probes = append(probes, v.probeOn(p, migrate.Receives, renamed(t.QueuesOf(t.Topics()), word)))
	}
	if i := slices.IndexFunc(v.named, func(n migrate.Named) bool { return n.Awaited && v.isFed(n.Destination) }); i >= 0 {
		probes = append(probes, v.probeOn(p, migrate.Receives, v.named[i].Destination))
	}
	for _, c := range v.broker.Virtual.Composites[:min(len(v.broker.Virtual.Composites), 1)] {
		probes = append(probes, v.probeOn(p, migrate.Sends, exampleOf(c.Source)))
	}
	return probes
}

// exchange returns the answer to a probe, or "" where that is the place in which its message ends.
func (v *visit) exchange(on port, p migrate.Probe) (got string, _ error) {
	begun := false
	allowed, err := on.attempt(user{Login: v.running.Observer()}, func(c live.Client) error {
		if begun {
			return errNoEffect // its message is counted, and must not be sent twice
		}
		begun = true
		switch p.Question {
		case migrate.SendsBare:
			return c.Send(p.Destination.Name, tagOf(p))
		case migrate.Sends:
			return c.Send(on.NameOf(p.Destination), tagOf(p))
		}
		consumer, err := c.Subscribe(on.NameOf(p.Destination))
		if err != nil {
			return err
		}
		if err := v.observer.Send(qualified(v.inlet(p.Destination)), tagOf(p)); err != nil {
			return err
		}
		came, err := v.await(consumer, p)
		if got = map[bool]string{true: "gets it", false: "gets nothing"}[came]; came && p.Question == migrate.Rejects {
			got, err = "", consumer.Reject()
		}
		return err
	})
	if !allowed {
		got = "refused"
	}
	return got, err
}

// await is patient only while the queue holds a message, as its policy may delay the first.
func (v *visit) await(c live.Consumer, p migrate.Probe) (bool, error) {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		bodies, err := c.Receive(1, 2*v.quiet)
		if err != nil || slices.Contains(bodies, tagOf(p)) {
			return err == nil, err
		}
		if waits, err := v.awaits(p.Destination); err != nil || (!waits || p.Destination.Topic) && len(bodies) == 0 {
			return false, err
		}
	}
	return false, nil
}
