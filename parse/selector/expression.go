package selector

// expression is a node plus what the parse-time type checks need to know.
type expression struct {
	node      node
	offset    int
	condition bool // always TRUE, FALSE or unknown
}

func (x expression) isIdentifier() bool {
	_, ok := x.node.(identifier)
	return ok
}

// computed applies a step to x, which must not be evaluated on its own afterwards.
func (x expression) computed(next step) expression {
	steps, ok := x.node.(*chain)
	if !ok {
		steps = &chain{first: x.node}
	}
	steps.rest = append(steps.rest, next)
	return expression{node: steps, offset: x.offset}
}

// tested is computed for a step that gives a truth value.
func (x expression) tested(test step) expression {
	x = x.computed(test)
	x.condition = true
	return x
}

func (x expression) negatedIf(negated bool) expression {
	if negated {
		return x.tested(not)
	}
	return x
}

func (x expression) asCondition() (expression, error) {
	switch {
	case x.condition:
		return x, nil
	case x.isIdentifier():
		return x.tested(truth), nil
	}
	return expression{}, errorAt(x.offset, "expected a condition, but this value is never true or false")
}

func checkEquatable(left, right expression) error {
	for _, side := range []expression{left, right} {
		if constant, ok := side.node.(literal); ok && constant.Kind == Null {
			return errorAt(side.offset, "NULL cannot be compared; write IS NULL or IS NOT NULL")
		}
	}
	// ActiveMQ checks this one way round only: 1 = TRUE is accepted.
	_, leftIsLiteral := left.node.(literal)
	_, rightIsLiteral := right.node.(literal)
	if leftIsLiteral && rightIsLiteral && left.condition && !right.condition {
		return errorAt(right.offset, "a boolean cannot be compared with a number or a string")
	}
	return nil
}

func checkOrderable(operator string, sides ...expression) error {
	for _, side := range sides {
		constant, isLiteral := side.node.(literal)
		switch {
		case isLiteral && constant.Kind == String:
			return errorAt(side.offset, "%s compares numbers, not strings", operator)
		case isLiteral && constant.Kind == Null:
			return errorAt(side.offset, "%s compares numbers, not NULL", operator)
		case side.condition:
			return errorAt(side.offset, "%s compares numbers, not conditions", operator)
		}
	}
	return nil
}
