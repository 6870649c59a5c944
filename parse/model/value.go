package model

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/source"
)

// State says how much is known about a setting.
type State uint8

// The states of a Value.
const (
	Default State = iota // not written; ActiveMQ's default applies
	Set                  // written, and resolved
	Unknown              // depends on something that was not seen
)

// Value is one setting.
type Value struct {
	// Text is what is written, or the default. An unknown value that is written
	// keeps its unresolved expressions.
	Text source.Text
	// Key is where the setting's name is written.
	Key   source.Span
	State State
	// Integer marks a number of YAML or JSON, which Spring Boot converts otherwise than a text.
	Integer bool
	// inURL marks a URL option, whose booleans ActiveMQ reads by itself.
	inURL bool
}

// Written returns the value of a setting that is written as text.
func Written(key source.Span, text source.Text) Value {
	if !text.Known() {
		return Value{State: Unknown, Text: text, Key: key}
	}
	return Value{State: Set, Text: text, Key: key}
}

// Known reports whether the value is set or default.
func (v Value) Known() bool { return v.State != Unknown }

// IsSet reports whether the value is written and resolved.
func (v Value) IsSet() bool { return v.State == Set }

// IsDefault reports whether the setting is certainly not written.
func (v Value) IsDefault() bool { return v.State == Default }

func (v Value) String() string { return v.Text.String() }

// Span returns where the value is written.
func (v Value) Span() source.Span { return v.Text.Span().Or(v.Key) }

// writtenEmpty matches what follows the name of an attribute or property with no value.
var writtenEmpty = lazy.MustCompile(`^["']?\s*(?:value\s*)?=\s*(?:""|'')`)

// AwaitsValue reports whether the value is a placeholder's fallback, or a
// placeholder that came out empty.
func (v Value) AwaitsValue() bool {
	if v.Text.Len() == 0 {
		return !v.Key.Valid() || !writtenEmpty.MatchString(v.Key.File.Text[v.Key.End:])
	}
	return slices.ContainsFunc(v.Text.Sites(), func(site source.Span) bool { return slices.ContainsFunc(v.Text.Origins(), site.Contains) })
}

// Bool returns the value as its reader takes it. In a URL everything but
// "true" is false (Boolean.valueOf); Spring also takes yes, on and 1.
func (v Value) Bool() (value, ok bool) {
	if !v.Known() {
		return false, false
	}
	if v.inURL {
		return strings.EqualFold(v.String(), "true"), true
	}
	switch strings.ToLower(strings.TrimSpace(v.String())) {
	case "true", "yes", "on", "1":
		return true, true
	case "false", "no", "off", "0":
		return false, true
	}
	return false, v.IsDefault()
}

// IsTrue reports whether the value is known to be true.
func (v Value) IsTrue() bool {
	value, ok := v.Bool()
	return ok && value
}

// IsFalse reports whether the value is known to be false.
func (v Value) IsFalse() bool {
	value, ok := v.Bool()
	return ok && !value
}

// IsOff reports whether a switch that is on by default is written to be off.
func (v Value) IsOff() bool { return v.IsSet() && v.IsFalse() }

func trimmed(v Value) string { return strings.TrimSpace(v.String()) }

// Int returns the value as a whole number.
func (v Value) Int() (int64, bool) {
	if v.Text.Len() == 0 {
		return 0, false // most are, and strconv would make an error of each
	}
	n, err := strconv.ParseInt(strings.TrimSpace(v.String()), 10, 64)
	return n, v.Known() && err == nil
}

// IntOr returns the value as a whole number, or fallback when it is none.
func (v Value) IntOr(fallback int64) int64 {
	if n, ok := v.Int(); ok {
		return n
	}
	return fallback
}

// Float returns the value as a number.
func (v Value) Float() (float64, bool) {
	n, err := strconv.ParseFloat(strings.TrimSpace(v.String()), 64)
	return n, v.Known() && err == nil && !math.IsNaN(n) && !math.IsInf(n, 0)
}

// Bytes returns a size such as "64 mb", as XBean's MemoryPropertyEditor reads it.
func (v Value) Bytes() (int64, bool) {
	const space = " \t\n\f\r"
	text, shift := strings.TrimSuffix(strings.ToLower(strings.Trim(v.String(), space)), "b"), 0
	if unit := strings.IndexAny(text, "kmg"); unit >= 0 && unit == len(text)-1 {
		text, shift = text[:unit], 10*(1+strings.IndexByte("kmg", text[unit]))
	}
	digits := strings.TrimRight(text, space)
	if digits == "" || strings.Trim(digits, "0123456789") != "" || !v.Known() {
		return 0, false
	}
	n, err := strconv.ParseInt(digits, 10, 64)
	return n << shift, err == nil && n <= math.MaxInt64>>shift
}

// sameName compares setting names as Java's setter lookup does: only the
// first letter's case is free.
func sameName(a, b string) bool {
	return a == b || len(a) == len(b) && a != "" && a[1:] == b[1:] && strings.EqualFold(a[:1], b[:1])
}
