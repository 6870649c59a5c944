package selector

// evaluation is the state of one call to Matches.
type evaluation struct {
	lookup         Lookup
	convertStrings bool
	failed         bool // ActiveMQ would have thrown, so nothing else counts
}

func (e *evaluation) fail() operand {
	e.failed = true
	return unknown
}

// matches lets an outer AND stop at an unknown term, as LogicExpression does.
// That decides whether a later term gets to fail.
func (e *evaluation) matches(n node) bool {
	switch n := n.(type) {
	case *junction:
		for _, term := range n.terms {
			if e.matches(term) == n.decidedBy {
				return n.decidedBy
			}
		}
		return !n.decidedBy
	case *rangeTest:
		value := n.subject.evaluate(e)
		return n.low(e, value).is(true) && n.high(e, value).is(true)
	}
	return n.evaluate(e).is(true)
}

type node interface {
	evaluate(e *evaluation) operand
}

type literal struct{ operand }

func (l literal) evaluate(*evaluation) operand { return l.operand }

type identifier string

func (name identifier) evaluate(e *evaluation) operand {
	value := e.lookup(string(name))
	intHeader := name == "JMSPriority" || name == "JMSXDeliveryCount" || name == "JMSXGroupSeq"
	return operand{Value: value, narrow: intHeader && value.Kind == Int}
}

// opaque stands for XPATH, XQUERY or a function call.
type opaque struct{}

func (opaque) evaluate(e *evaluation) operand { return e.fail() }

// step is an operator that lacks only its first operand.
type step func(e *evaluation, left operand) operand

// chain keeps a run of operators flat, so its length costs no stack.
type chain struct {
	first node
	rest  []step
}

func (c *chain) evaluate(e *evaluation) operand {
	result := c.first.evaluate(e)
	for _, next := range c.rest {
		result = next(e, result)
	}
	return result
}

// junction is OR when a true term decides it, and AND when a false one does.
type junction struct {
	decidedBy bool
	terms     []node
}

func (j *junction) evaluate(e *evaluation) operand {
	result := boolOperand(!j.decidedBy)
	for _, term := range j.terms {
		value := term.evaluate(e)
		if value.is(j.decidedBy) {
			return value
		}
		if value.Kind == Null {
			result = unknown
		}
	}
	return result
}

// strict makes a step that is unknown as soon as either operand is.
func strict(right node, apply func(e *evaluation, left, right operand) operand) step {
	return func(e *evaluation, left operand) operand {
		if left.Kind == Null {
			return unknown
		}
		value := right.evaluate(e)
		if value.Kind == Null {
			return unknown
		}
		return apply(e, left, value)
	}
}

func truth(_ *evaluation, value operand) operand {
	if value.Kind == Null {
		return unknown
	}
	return boolOperand(value.is(true))
}

func not(_ *evaluation, value operand) operand {
	if value.Kind == Null {
		return unknown
	}
	return boolOperand(!value.Bool)
}
