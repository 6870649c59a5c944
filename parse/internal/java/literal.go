package java

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/source"
)

var escapeSequence = lazy.MustCompile(`(?s)\\(?:u+[0-9a-fA-F]{4}|[0-3][0-7]{2}|[0-7]{1,2}|.)`)

// stringLiteral returns the value of a quoted string.
func stringLiteral(at source.Span) source.Text {
	var b source.Builder
	first, done := at.Start+1, at.Start+1
	if strings.Contains(at.Text(), `\`) {
		for _, match := range escapeSequence.FindAllStringIndex(at.File.Text[first:at.End-1], -1) {
			sequence := at.File.Span(first+match[0], first+match[1])
			b.Literal(at.File.Span(done, sequence.Start), inString)
			b.Escaped(unescape(sequence.Text()[1:]), sequence, inString)
			done = sequence.End
		}
	}
	b.Literal(at.File.Span(done, at.End-1), inString)
	return b.Text()
}

func unescape(sequence string) string {
	digits, base := sequence, 8
	if sequence[0] == 'u' {
		digits, base = strings.TrimLeft(sequence, "u"), 16
	}
	if code, err := strconv.ParseInt(digits, base, 32); err == nil {
		return string(rune(code))
	}
	if i := strings.Index("btnfrs", sequence); i >= 0 {
		return "\b\t\n\f\r "[i : i+1]
	}
	return sequence
}

// inString writes only ASCII, as the compiler's encoding is not known.
func inString(plain string) (string, bool) {
	var b strings.Builder
	for _, unit := range utf16.Encode([]rune(plain)) {
		switch {
		case unit == '"' || unit == '\\':
			b.WriteString(`\` + string(rune(unit)))
		case unit < ' ':
			fmt.Fprintf(&b, `\%03o`, unit)
		case unit > '~':
			fmt.Fprintf(&b, `\u%04x`, unit)
		default:
			b.WriteRune(rune(unit))
		}
	}
	return b.String(), true
}

// afterOperand continues a concatenation that ends in a name or a call.
func afterOperand(plain string) (string, bool) {
	written, ok := inString(plain)
	return ` + "` + written + `"`, ok
}

// operand returns an expression as it is written. Text can be added after it only.
func operand(at source.Span) source.Text {
	var b source.Builder
	b.Literal(at.File.Span(at.Start, at.Start), nil)
	b.Literal(at, afterOperand)
	return b.Text()
}

func only(allowed string) source.Escaper {
	return func(plain string) (string, bool) { return plain, strings.Trim(plain, allowed) == "" }
}

var decimal = lazy.MustCompile(`^(-?(?:0|[1-9][\d_]*)(?:\.\d+)?)[lLdDfF]?$`)

// numberLiteral reads a decimal number. An edit keeps its type and its suffix.
func numberLiteral(at source.Span) (source.Text, bool) {
	match := decimal.FindStringSubmatch(at.Text())
	switch {
	case match == nil:
		return source.Text{}, false
	case strings.Contains(match[1], "_"):
		return computed(strings.ReplaceAll(match[1], "_", ""), at), true
	}
	return source.Literal(at.File.Span(at.Start, at.Start+len(match[1])), only("-0123456789")), true
}

// computed returns a value that an expression has but does not spell out.
func computed(value string, at source.Span) source.Text {
	var b source.Builder
	b.Escaped(value, at, nil)
	return b.Text()
}
