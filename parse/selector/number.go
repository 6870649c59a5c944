package selector

import (
	"math"
	"math/big"
	"strconv"
	"strings"
)

// numberLiteral gives a number token the class that ConstantExpression gives it.
func numberLiteral(t token) (operand, error) {
	text := strings.ToLower(t.text)
	if !strings.HasPrefix(text, "0x") && strings.ContainsAny(text, ".e") {
		f, _ := strconv.ParseFloat(text, 64) // overflow gives infinity, as in Java
		return floatOperand(f), nil
	}
	text = strings.TrimSuffix(text, "l")
	n, err := strconv.ParseInt(text, 0, 64)
	switch {
	case err == nil:
		return intOperand(n, fitsInt32(n)), nil
	case text[0] == '0':
		return unknown, errorAt(t.offset, "the number is too large for a long")
	}
	return hugeLiteral(text), nil
}

// hugeLiteral reads a decimal beyond a long. ActiveMQ looks only at the low 64
// bits when it decides whether that is an int.
func hugeLiteral(digits string) operand {
	huge, _ := new(big.Int).SetString(digits, 10)
	low := int64(new(big.Int).And(huge, new(big.Int).SetUint64(math.MaxUint64)).Uint64())
	literal := intOperand(low, fitsInt32(low))
	if !literal.narrow {
		literal.huge = huge
	}
	return literal
}

func fitsInt32(n int64) bool { return n == int64(int32(n)) }
