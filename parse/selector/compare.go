package selector

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf16"
)

// equal treats NULL as ComparisonExpression does: two are equal, one on the left
// is unknown, and one on the right is false. IS NULL is built on it.
func equal(right node) step {
	return func(e *evaluation, left operand) operand {
		value := right.evaluate(e)
		switch {
		case value.Kind == Null:
			return boolOperand(left.Kind == Null)
		case left.Kind == Null:
			return unknown
		}
		order, ok := e.compare(left, value)
		return boolOperand(ok && order == 0)
	}
}

func ordered(operator string, right node) step {
	below, inclusive := operator[0] == '<', len(operator) == 2
	return strict(right, func(e *evaluation, left, right operand) operand {
		order, ok := e.compare(left, right)
		if order == 0 {
			return boolOperand(ok && inclusive)
		}
		return boolOperand(ok && (order < 0) == below)
	})
}

// rangeTest is BETWEEN: the AND of two comparisons that share their subject.
type rangeTest struct {
	subject   node
	low, high step
}

func (r *rangeTest) evaluate(e *evaluation) operand {
	return joinSteps(false, r.low, r.high)(e, r.subject.evaluate(e))
}

// outside is NOT BETWEEN. It is two comparisons of its own, not a negation, so a
// string is neither BETWEEN nor NOT BETWEEN two numbers.
func outside(low, high node) step {
	return joinSteps(true, ordered("<", low), ordered(">", high))
}

// joinSteps is a junction of two tests of one value.
func joinSteps(decidedBy bool, first, second step) step {
	return func(e *evaluation, value operand) operand {
		earlier := first(e, value)
		if earlier.is(decidedBy) {
			return earlier
		}
		later := second(e, value)
		if earlier.Kind == Null && !later.is(decidedBy) {
			return unknown
		}
		return later
	}
}

func memberOf(members map[string]bool) step {
	return func(_ *evaluation, value operand) operand {
		if value.Kind != String {
			return unknown
		}
		return boolOperand(members[value.String])
	}
}

// compare orders two values that are not NULL. It is not ok when their types differ.
func (e *evaluation) compare(left, right operand) (order int, ok bool) {
	if e.convertStrings && left.Kind != right.Kind {
		switch {
		case left.Kind == String:
			left = convertString(left.String, right)
		case right.Kind == String && left.Kind == Bool:
			e.fail() // ComparisonExpression casts the wrong side here
		case right.Kind == String:
			right = convertString(right.String, left)
		}
	}
	switch {
	case left.huge != nil && right.huge != nil:
		return left.huge.Cmp(right.huge), true
	case left.huge != nil || right.huge != nil:
		return 0, false
	case left.Kind == Int && right.Kind == Int:
		return cmp.Compare(left.Int, right.Int), true
	case left.isNumber() && right.isNumber():
		return compareDoubles(left.float(), right.float()), true
	case left.Kind == String && right.Kind == String:
		return compareStrings(left.String, right.String), true
	case left.Kind == Bool && right.Kind == Bool:
		return compareBools(left.Bool, right.Bool), true
	}
	return 0, false
}

// compareDoubles is Java's total order: -0.0 is below 0.0, and NaN is above all.
func compareDoubles(a, b float64) int {
	if math.IsNaN(a) || math.IsNaN(b) {
		return compareBools(math.IsNaN(a), math.IsNaN(b))
	}
	return cmp.Or(cmp.Compare(a, b), compareBools(math.Signbit(b), math.Signbit(a)))
}

// compareStrings orders by UTF-16 code unit, as Java does.
func compareStrings(a, b string) int {
	if a == b {
		return 0
	}
	return slices.Compare(utf16.Encode([]rune(a)), utf16.Encode([]rune(b)))
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
