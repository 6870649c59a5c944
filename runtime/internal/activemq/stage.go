package activemq

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/internal/stage"
)

const (
	patience     = 15 * time.Second
	endurance    = 3 * time.Minute
	pollInterval = 20 * time.Millisecond
)

// realStage is a stage in a JVM.
type realStage struct {
	plan      *stage.Plan
	setup     *setup
	addresses *addressBook
	library   library
	jvm       *process
	trace     stage.Trace
	opened    time.Time
	// err is the engine's first failure, after which nothing more is asked.
	err    error
	closed bool
}

func (s *realStage) begin() {
	for _, n := range s.setup.nodes {
		s.ask("node", n.name, n.xml, n.embedded, n.store, n.lockInterval, s.plan.StoreLimit,
			strings.Join(n.addedListeners, " "), strings.Join(n.addresses, " "))
	}
	if s.plan.Factory != nil {
		s.ask("factory", s.setup.factory)
	}
	s.ask("begin")
	s.opened = time.Now()
}

func (s *realStage) ask(command string, args ...any) *answer {
	if s.err != nil || s.closed {
		return &answer{}
	}
	var a *answer
	a, s.err = s.jvm.call(s.note, command, args...)
	return a
}

func (s *realStage) note(event *answer) {
	if s.trace != nil {
		s.trace(event.duration(), s.addresses.restore(event.text()))
	}
}

func (s *realStage) number(n *stage.Node) int { return slices.Index(s.plan.Nodes, n) }

func (s *realStage) Start(n *stage.Node) error {
	if cause := s.ask("start", s.number(n)).text(); cause != "" {
		return errors.New(s.addresses.restore(cause))
	}
	return nil
}

func (s *realStage) Stop(n *stage.Node) { s.ask("stop", s.number(n)) }

func (s *realStage) Holds(n *stage.Node) map[model.Destination]int {
	held := map[model.Destination]int{}
	for a := s.ask("holds", s.number(n)); a.more(); {
		d := model.Destination{Topic: a.flag(), Name: a.text(), Temporary: a.flag()}
		held[d] = a.number()
	}
	return held
}

func (s *realStage) Scheduled(n *stage.Node) int { return s.ask("scheduled", s.number(n)).number() }

func (s *realStage) Purge(n *stage.Node) { s.ask("purge", s.number(n)) }

func (s *realStage) BrokersCreated() int { return s.ask("created").number() }

func (s *realStage) Connect() stage.Client { return &client{s, s.ask("connect").number()} }

func (s *realStage) Attach(n *stage.Node) stage.Client {
	return &client{s, s.ask("attach", s.setup.nodes[s.number(n)].attachURL).number()}
}

func (s *realStage) Now() time.Duration { return time.Since(s.opened) }

func (s *realStage) Settle() { s.ask("settle") }

func (s *realStage) Wait(limit time.Duration, done func() bool) bool {
	for began := time.Now(); ; {
		if done != nil && done() {
			return true
		}
		left := limit - time.Since(began)
		if left <= 0 || s.err != nil || s.closed {
			return false
		}
		if done != nil {
			left = min(left, pollInterval)
		}
		select {
		case <-time.After(left):
		case <-s.jvm.gone:
			s.err = s.jvm.ended
		}
	}
}

func (s *realStage) Patience() time.Duration { return patience }

func (s *realStage) Endurance() time.Duration { return endurance }

func (s *realStage) Close() error {
	s.ask("events")
	s.closed = true
	return errors.Join(s.err, s.jvm.stop())
}

// Assumed implements stage.Stage.
func (*realStage) Assumed() []string { return nil }
