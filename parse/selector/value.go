package selector

import "math/big"

// Kind says which field of a Value is in use.
type Kind uint8

// The kinds of value. Int behaves as a Java long and Float as a double.
const (
	Null Kind = iota
	Bool
	Int
	Float
	String
)

// Value is a header or property of a message. The zero Value is NULL.
type Value struct {
	Kind   Kind
	Bool   bool
	Int    int64
	Float  float64
	String string
}

// Lookup gives the value of a header, such as JMSPriority, or of a property.
type Lookup func(identifier string) Value

// operand is a Value plus the Java class of an integer, which is known only
// for literals and headers.
type operand struct {
	Value
	narrow bool     // a 32-bit int
	huge   *big.Int // set beyond the range of a long; Int then holds the low bits
}

var unknown operand

func boolOperand(b bool) operand     { return operand{Value: Value{Kind: Bool, Bool: b}} }
func floatOperand(f float64) operand { return operand{Value: Value{Kind: Float, Float: f}} }
func stringOperand(s string) operand { return operand{Value: Value{Kind: String, String: s}} }

func intOperand(n int64, narrow bool) operand {
	if narrow {
		n = int64(int32(n))
	}
	return operand{Value: Value{Kind: Int, Int: n}, narrow: narrow}
}

func (o operand) isNumber() bool { return o.Kind == Int || o.Kind == Float }
func (o operand) isLong() bool   { return o.Kind == Int && !o.narrow && o.huge == nil }
func (o operand) is(b bool) bool { return o.Kind == Bool && o.Bool == b }

func (o operand) float() float64 {
	switch {
	case o.huge != nil:
		f, _ := o.huge.Float64()
		return f
	case o.Kind == Int:
		return float64(o.Int)
	}
	return o.Float
}
