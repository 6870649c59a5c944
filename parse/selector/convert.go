package selector

import (
	"math"
	"strconv"
	"strings"

	"github.com/mqlint/mqlint/parse/lazy"
)

// doublePattern is what Java's Double.valueOf accepts, which is not what Go does.
var doublePattern = lazy.MustCompile(`^[-+]?(?:NaN|Infinity|` +
	`(?:(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|` +
	`0[xX](?:[[:xdigit:]]+\.?[[:xdigit:]]*|\.[[:xdigit:]]+)[pP][-+]?\d+)[dDfF]?)$`)

// convertString reads text as the class of model. It gives NULL when it cannot.
func convertString(text string, model operand) operand {
	switch model.Kind {
	case Bool:
		return boolOperand(strings.EqualFold(text, "true"))
	case Int:
		if n, err := strconv.ParseInt(text, 10, 64); err == nil && (!model.narrow || fitsInt32(n)) {
			return intOperand(n, model.narrow)
		}
	case Float:
		if text = javaTrim(text); doublePattern.MatchString(text) {
			if strings.HasSuffix(text, "NaN") {
				return floatOperand(math.NaN()) // Go refuses a sign here
			}
			f, _ := strconv.ParseFloat(strings.TrimRight(text, "dDfF"), 64) // overflow gives infinity
			return floatOperand(f)
		}
	}
	return unknown
}

func javaTrim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return r <= ' ' })
}

// javaString writes a value as Java's string concatenation does.
func javaString(value operand) string {
	switch {
	case value.huge != nil:
		return value.huge.String()
	case value.Kind == Bool:
		return strconv.FormatBool(value.Bool)
	case value.Kind == Int:
		return strconv.FormatInt(value.Int, 10)
	case value.Kind == Float:
		return javaDouble(value.Float)
	}
	return value.String
}

func javaDouble(f float64) string {
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		return "NaN"
	case math.IsInf(f, 1):
		return "Infinity"
	case math.IsInf(f, -1):
		return "-Infinity"
	case size == 0 || size >= 1e-3 && size < 1e7:
		return withFraction(strconv.FormatFloat(f, 'f', -1, 64))
	}
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(f, 'e', -1, 64), "e")
	power, _ := strconv.Atoi(exponent)
	return withFraction(digits) + "E" + strconv.Itoa(power)
}

func withFraction(digits string) string {
	if strings.Contains(digits, ".") {
		return digits
	}
	return digits + ".0"
}
