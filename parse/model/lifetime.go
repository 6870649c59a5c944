package model

import (
	"slices"
)

// TimeToLive returns how long the producer's messages live, in milliseconds,
// or 0 when they are not known to expire.
func (p *Producer) TimeToLive() int64 {
	if !p.Get("explicitQosEnabled").IsTrue() {
		return 0
	}
	return max(p.Get("timeToLive").IntOr(0), 0)
}

// TimeToLive returns that of the JmsTemplate which Boot builds, as Producer.TimeToLive does.
func (a *BootApplication) TimeToLive() int64 {
	written := a.Get("spring.jms.template.time-to-live")
	if qos := a.Get("spring.jms.template.qos-enabled"); !written.IsSet() || qos.IsSet() && qos.IsFalse() {
		return 0
	}
	ms, _ := written.BootMillis()
	return max(ms, 0)
}

// TimeToLive returns the shortest known life of the messages that a factory's
// consumer of d may get, or 0. A destination without a name may be any.
func (m *Model) TimeToLive(f *Factory, d Destination) int64 {
	var lives []int64
	for _, p := range m.expiringProducers() {
		named := d.Name != "" && p.Destination.Name != ""
		if named && MatchesAny(d.Parts(), p.Destination) && m.mayShareBrokers(f, p.Factory) || !named && p.Module == f.Module {
			lives = append(lives, p.TimeToLive())
		}
	}
	for _, a := range m.ApplicationsIn(f.Module) {
		if a.TimeToLive() > 0 {
			lives = append(lives, a.TimeToLive())
		}
	}
	if len(lives) == 0 {
		return 0
	}
	return slices.Min(lives)
}

// mayShareBrokers is false only where the files show two factories to be apart.
func (m *Model) mayShareBrokers(f, other *Factory) bool {
	ours, theirs := m.BrokersOf(f), m.BrokersOf(other)
	return len(ours) == 0 || len(theirs) == 0 || slices.ContainsFunc(ours, func(a *Broker) bool {
		return slices.ContainsFunc(theirs, func(b *Broker) bool { return a == b || m.Network.Bridged(a, b) })
	})
}

func (m *Model) expiringProducers() []*Producer { return m.indexed().expiring }
