package broker

import "github.com/mqlint/mqlint/runtime/internal/wire"

// auditDepth is the default of maxAuditDepth.
const auditDepth = 2048

// audit remembers the latest messages that a topic's subscriber was given.
type audit struct {
	known map[wire.MessageID]bool
	order []wire.MessageID
}

// hasHad reports whether the subscriber's audit takes a message for a second
// copy, and notes it otherwise.
func (s *subscription) hasHad(m *wire.Message, p policy) bool {
	a := &s.audit
	switch {
	case s.info.SubscriptionName == "" && !p.audits:
		return false
	case a.known[m.Message]:
		s.broker.logf("drops a second copy of a message of %s", m.Destination)
		return true
	case a.known == nil:
		a.known = map[wire.MessageID]bool{}
	case len(a.order) == auditDepth:
		delete(a.known, a.order[0])
		a.order = a.order[1:]
	}
	a.known[m.Message], a.order = true, append(a.order, m.Message)
	return false
}
