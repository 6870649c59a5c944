package selector

import (
	"math"
	"math/big"
)

// calculate follows ArithmeticExpression: + also appends to a string, and / and
// % always work on doubles.
func calculate(operator string, right node) step {
	return strict(right, func(e *evaluation, left, right operand) operand {
		switch {
		case operator == "+" && left.Kind == String:
			return stringOperand(left.String + javaString(right))
		case !left.isNumber() || !right.isNumber():
			return e.fail()
		case operator == "/":
			return floatOperand(left.float() / right.float())
		case operator == "%":
			return floatOperand(math.Mod(left.float(), right.float()))
		case left.Kind == Float || right.Kind == Float:
			return floatOperand(addSubtractOrMultiply(operator, left.float(), right.float()))
		}
		return intOperand(addSubtractOrMultiply(operator, left.Int, right.Int), !left.isLong() && !right.isLong())
	})
}

func addSubtractOrMultiply[N int64 | float64](operator string, a, b N) N {
	switch operator {
	case "+":
		return a + b
	case "-":
		return a - b
	}
	return a * b
}

func negate(_ *evaluation, value operand) operand {
	switch value.Kind {
	case Float:
		return floatOperand(-value.Float)
	case Int:
		result := intOperand(-value.Int, value.narrow)
		if value.huge != nil {
			// The lowest long is written as the negation of a huge literal.
			if huge := new(big.Int).Neg(value.huge); !huge.IsInt64() {
				result.huge = huge
			}
		}
		return result
	}
	return unknown
}
