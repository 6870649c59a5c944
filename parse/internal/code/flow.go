package code

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/syntax"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/source"
)

// branch is a part of the code that may or may not run. The nil one always does.
type branch struct {
	outer *branch
	// dead is set where the configuration at hand keeps it from running. What it makes is
	// checked all the same, but it changes nothing outside.
	dead bool
}

// holds reports whether the other branch runs only if this one does.
func (b *branch) holds(other *branch) bool {
	for other != nil && other != b {
		other = other.outer
	}
	return other == b
}

// isDeadFor reports whether the branch does not run, although the other may.
func (b *branch) isDeadFor(other *branch) bool {
	for ; b != nil; b = b.outer {
		if b.dead && !b.holds(other) {
			return true
		}
	}
	return false
}

// slot holds the value of a variable or a field.
type slot struct {
	value
	// entry counts the entry point that last assigned a field. It is 0 for a local variable.
	entry int
}

// scope holds the variables of a block.
type scope struct {
	outer     *scope
	variables map[string]*slot
	// receiver is Kotlin's implicit one, inside apply or an extension function.
	receiver value
	*frame
}

// frame is the state of one call.
type frame struct {
	class *class
	// this is nil in static code.
	this    *object
	returns []value
}

func (s *scope) inner() *scope { return &scope{outer: s, frame: s.frame} }

func (s *scope) declare(name string, v value) {
	if s.variables == nil {
		s.variables = map[string]*slot{}
	}
	s.variables[name] = &slot{value: v}
}

func (s *scope) local(name string) *slot {
	for ; s != nil; s = s.outer {
		if found := s.variables[name]; found != nil {
			return found
		}
	}
	return nil
}

// exit says why the statements that follow do not run.
type exit uint8

const (
	goesOn exit = iota
	jumped
	returned
	thrown
)

// change is a slot's value before an assignment.
type change struct {
	slot   *slot
	before value
}

func (e *evaluator) assignSlot(s *slot, v value) {
	e.journal, s.value = append(e.journal, change{s, s.value}), v
}

// block returns the value of its last statement, which is Kotlin's for the block.
func (e *evaluator) block(b *syntax.Block, s *scope, yields bool) (last value) {
	for i, statement := range b.Statements {
		if e.exit != goesOn {
			break
		}
		// Nothing can be written after the statement that gives a block its value.
		if e.statement = statement; !b.Braced || yields && i == len(b.Statements)-1 {
			e.statement = nil
		}
		last = e.evaluate(statement, s)
	}
	return last
}

// arm is one of several ways on. Without a node it does nothing.
type arm struct {
	run  func() value
	dead bool
}

func (e *evaluator) armOf(n syntax.Node, s *scope) arm {
	if n == nil {
		return arm{}
	}
	return arm{run: func() value { return e.evaluate(n, s.inner()) }}
}

// choose runs each arm from the same state, and leaves the variables as any may have.
func (e *evaluator) choose(at source.Span, arms ...arm) value {
	outer, start := e.branch, len(e.journal)
	results := make([]value, 0, 2)
	var outcomes []map[*slot]*value
	var changed []*slot
	mildest, mayLeave := thrown, false
	for _, a := range arms {
		result := value{kind: nullKind}
		if e.branch, e.exit = (&branch{outer: outer, dead: a.dead}), goesOn; a.run != nil {
			result = a.run()
		}
		var outcome map[*slot]*value
		if outcome, changed = e.undo(start, changed); a.dead || e.exit == thrown {
			continue
		}
		if mildest, mayLeave = min(mildest, e.exit), mayLeave || e.exit != goesOn; e.exit == returned {
			maps.DeleteFunc(outcome, func(s *slot, _ *value) bool { return s.entry == 0 })
		} else {
			results = append(results, result)
		}
		if e.exit != returned || len(outcome) > 0 {
			outcomes = append(outcomes, outcome)
		}
	}
	e.merge(changed, outcomes)
	if e.branch, e.exit = outer, mildest; mayLeave {
		e.branch = &branch{outer: outer}
	}
	return anyOf(results, at)
}

// undo takes back the journal from start on. It returns what each slot had come to, and adds the slots to changed.
func (e *evaluator) undo(start int, changed []*slot) (map[*slot]*value, []*slot) {
	if len(e.journal) == start {
		return nil, changed
	}
	outcome := map[*slot]*value{}
	for _, c := range slices.Backward(e.journal[start:]) {
		if outcome[c.slot] == nil {
			outcome[c.slot], changed = new(c.slot.value), append(changed, c.slot)
		}
		c.slot.value = c.before
	}
	e.journal = e.journal[:start]
	return outcome, changed
}

func (e *evaluator) merge(changed []*slot, outcomes []map[*slot]*value) {
	done := map[*slot]bool{}
	for _, s := range changed {
		if !done[s] && len(outcomes) > 0 {
			done[s] = true
			e.assignSlot(s, anyOf(list.Map(outcomes, func(outcome map[*slot]*value) value { return *cmp.Or(outcome[s], &s.value) }), s.at))
		}
	}
}

func anyOf(values []value, at source.Span) value {
	if len(values) == 0 {
		return unknownAt(at)
	}
	merged := values[0]
	for _, v := range values[1:] {
		merged = either(merged, v)
	}
	if merged.kind == unknownKind {
		merged.at = at
	}
	return merged
}

// maybe runs code that may also not run, or run many times.
func (e *evaluator) maybe(at source.Span, run func()) {
	e.choose(at, arm{}, arm{run: func() value {
		if run(); e.exit == jumped {
			e.exit = goesOn
		}
		return value{kind: nullKind}
	}})
}

func (e *evaluator) conditional(n *syntax.If, s *scope) value {
	condition, then, otherwise := e.evaluate(n.Condition, s), e.armOf(n.Then, s), e.armOf(n.Else, s)
	if !condition.equals("true") && !condition.equals("false") {
		return e.choose(n.At, then, otherwise)
	}
	if condition.equals("false") {
		then, otherwise = otherwise, then
	}
	if otherwise.dead = true; otherwise.run != nil {
		returns := len(s.returns)
		e.choose(n.At, arm{}, otherwise)
		s.returns = s.returns[:returns]
	}
	if then.run == nil {
		return value{kind: nullKind}
	}
	return then.run()
}

// flow runs a statement that decides what else does.
func (e *evaluator) flow(n syntax.Node, s *scope) value {
	switch n := n.(type) {
	case *syntax.Block:
		return e.block(n, s.inner(), s.class.unit.tree().Kotlin)
	case *syntax.If:
		return e.conditional(n, s)
	case *syntax.Switch:
		e.evaluate(n.Subject, s)
		arms := list.Map(n.Cases, func(c syntax.Node) arm { return e.armOf(c, s) })
		if !n.HasDefault {
			arms = append(arms, arm{})
		}
		result := e.choose(n.At, arms...)
		if e.exit == jumped {
			e.exit = goesOn
		}
		return result
	case *syntax.Loop:
		e.loop(n, s.inner())
	case *syntax.Try:
		return e.try(n, s)
	case *syntax.Return:
		result := e.evaluate(n.Value, s)
		if e.exit = jumped; !n.Local {
			s.returns, e.exit = append(s.returns, result), returned
		}
		return result
	case *syntax.Throw:
		e.evaluate(n.Value, s)
		e.exit = thrown
	case *syntax.Jump:
		e.exit = jumped
	case *syntax.Bad:
		// It may do anything to whatever it names.
		for ; s != nil; s = s.outer {
			for name, v := range s.variables {
				if strings.Contains(n.At.Text(), name) {
					v.escape()
					e.assignSlot(v, unknownAt(n.At))
				}
			}
			s.receiver.escape()
		}
	}
	return unknownAt(n.Span())
}

// loop runs its body once, with all that it assigns unknown from the start.
func (e *evaluator) loop(n *syntax.Loop, s *scope) {
	for _, part := range n.Header {
		if counter, declares := part.(*syntax.Variable); declares {
			escapeServerParts(e.evaluate(counter.Value, s))
			s.declare(counter.Name, unknownAt(counter.NameAt))
		} else {
			escapeServerParts(e.evaluate(part, s))
		}
	}
	syntax.Walk(n, func(inner syntax.Node) bool {
		if assignment, ok := inner.(*syntax.Assign); ok {
			if name, ok := assignment.Target.(*syntax.Name); ok && s.local(name.Name) != nil && s.local(name.Name).hasText() {
				e.assignSlot(s.local(name.Name), unknownAt(name.At))
			}
		}
		return true
	})
	e.maybe(n.At, func() { e.evaluate(n.Body, s) })
}

// try takes its body to run to the end, as a failure there leaves nothing to use.
func (e *evaluator) try(n *syntax.Try, s *scope) value {
	result := e.evaluate(n.Body, s)
	ended, within := e.exit, e.branch
	for _, handler := range n.Catches {
		e.maybe(handler.At, func() { e.evaluate(handler, s) })
		e.branch = within
	}
	if e.exit = goesOn; n.Finally != nil {
		e.evaluate(n.Finally, s)
	}
	if ended == thrown && len(n.Catches) > 0 {
		ended = goesOn
	}
	e.exit = max(e.exit, ended)
	return result
}
