package selector

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

const convert = convertPrefix

func sampleMessage(name string) Value {
	return map[string]Value{
		"JMSPriority": {Kind: Int, Int: 4},
		"n":           {Kind: Int, Int: 10},
		"price":       {Kind: Float, Float: 2.5},
		"color":       {Kind: String, String: "red"},
		"digits":      {Kind: String, String: "10"},
		"yes":         {Kind: Bool, Bool: true},
		"no":          {Kind: Bool},
	}[name]
}

func mustParse(t *testing.T, text string) *Selector {
	t.Helper()
	selector, err := Parse(text)
	if err != nil {
		t.Fatalf("Parse(%.80q): %v", text, err)
	}
	return selector
}

var matchCases = map[string]bool{
	"color = 'red' aNd JMSPriority > 3":   true,
	"COLOR = 'red'":                       false,
	"yes OR no AND no":                    true,
	"n <> 10":                             false,
	"n >= 10 AND n <= 10.0 AND price < n": true,
	"digits = 10":                         false,
	"digits <> 10":                        true,
	"color > digits AND yes > no":         true,
	"1 = TRUE":                            false,
	"NOT n = 11":                          false,
	"NOT (n = 11)":                        true,
	"NOT color":                           true,

	"absent = 1":                            false,
	"absent <> 1":                           false,
	"1 <> absent":                           true,
	"absent = missing":                      true,
	"NOT absent":                            false,
	"absent OR yes":                         true,
	"NOT (absent OR no)":                    false,
	"NOT (absent AND no)":                   true,
	"absent IS NULL AND n IS NOT NULL":      true,
	"absent + 1 IS NULL AND -color IS NULL": true,

	"n BETWEEN 10 AND 11":        true,
	"n NOT BETWEEN 1 AND 9":      true,
	"n NOT BETWEEN absent AND 9": true,
	"n BETWEEN absent AND 11":    false,
	"color NOT BETWEEN 1 AND 9":  false,
	"color IN ('blue', 'red')":   true,
	"color NOT IN ('blue')":      true,
	"n NOT IN ('blue')":          false,

	"color LIKE 'r_d%'":                true,
	"color LIKE 'r.d'":                 false,
	"n NOT LIKE '%'":                   true,
	"absent NOT LIKE 'x'":              false,
	"'aab\n' LIKE '%ab_'":              true,
	"'😀' LIKE '_'":                     true,
	"'5%_!' LIKE '5!%!_!!' ESCAPE '!'": true,
	"'55' LIKE '5!%' ESCAPE '!'":       false,
	"'!a!' LIKE '!a!' ESCAPE '!'":      true,

	"1 + 2 * 3 - +4 = 3":                        true,
	"n / 4 = price AND n % 4 = 2":               true,
	"price * 2 - 1 = 4":                         true,
	"1 / 0 > 1e308 AND 0 / 0 > 1 / 0":           true,
	"-0.0 < 0.0":                                true,
	"2147483647 + 1 < 0":                        true,
	"2147483647 * JMSPriority < 0":              true,
	"2147483648 + 1 > 0":                        true,
	"0xA = n AND 012 = n AND 10L = n":           true,
	"1e1 = 10. AND .1E+2 = 010.0":               true,
	"-9223372036854775808 < n":                  true,
	"9223372036854775808 > n":                   false,
	"9223372036854775809 > 9223372036854775808": true,
	"color + n + yes + price = 'red10true2.5'":  true,
	"'' + 1e7 + 1.0 + 1e-4 = '1.0E71.01.0E-4'":  true,
	"'it''s' LIKE 'it_s'":                       true,
	"n /* ten */ = -- ten\n10":                  true,
	"n = --10":                                  true,

	"n BETWEEN absent AND yes + 1 OR yes": true,
	"color * 2 = 1 OR yes":                false,
	"yes OR color * 2 = 1":                true,
	"absent AND color * 2 = 1 OR yes":     true,

	convert + "digits = 10 AND 9.5 < digits": true,
	convert + "color > 1":                    false,
	convert + "'3000000000' = 3000000000":    true,
	convert + "' 2.5f' = price":              true,
	convert + "'True' = yes":                 true,
	convert + "yes = 'true' OR yes":          false,
}

func TestMatches(t *testing.T) {
	for text, want := range matchCases {
		if got := mustParse(t, text).Matches(sampleMessage); got != want {
			t.Errorf("%q matches: got %v, want %v", text, got, want)
		}
	}
}

var errorCases = []struct {
	text   string
	offset int
	cause  string
}{
	{"a =", 3, "the selector ends"},
	{"a == 1", 3, "write ="},
	{"a != 1", 2, "write <>"},
	{"!a", 0, "write NOT"},
	{"a && b", 2, "write AND"},
	{"a || b", 2, "write OR"},
	{`a = "x"`, 4, "single quotes"},
	{"a = 'x''", 4, "no closing quote"},
	{"a /*/", 2, "no closing */"},
	{"a = 1 -- no line break", 12, `found "line"`},
	{"größe = 1", 2, `"ö"`},
	{"a.b = 1", 1, `"."`},
	{"hyphenated_props:a-b = 1", 16, `":"`},
	{"(a", 2, `expected ")"`},
	{"a 'x'", 2, "found a string"},
	{"a = 08", 5, `found "8"`},
	{"a = 0L", 5, `found "L"`},
	{"a = 0x8000000000000000", 4, "too large"},
	{"a + 1", 0, "expected a condition"},
	{"a AND 'x'", 6, "expected a condition"},
	{"NOT 1", 4, "expected a condition"},
	{"a = NULL", 4, "IS NULL"},
	{"TRUE = 1", 7, "boolean"},
	{"a > 'x'", 4, "not strings"},
	{"a > NULL", 4, "not NULL"},
	{"NOT a > 1", 0, "not conditions"},
	{"a BETWEEN 1 AND 'z'", 16, "not strings"},
	{"a BETWEEN 1 OR 2", 12, `expected "AND"`},
	{"a NOT NULL", 6, "after NOT"},
	{"a IS TRUE", 5, `expected "NULL"`},
	{"a IN (1)", 6, "quoted string"},
	{"'a' IN ('a')", 0, "identifier"},
	{"a LIKE b", 7, "quoted string"},
	{"a LIKE 'x' ESCAPE ''", 18, "one character"},
	{"a LIKE 'x' ESCAPE '😀'", 18, "one character"},
	{"regex('a', b)", 0, "no function"},
	{"REGEX('a')", 0, "takes 2 arguments"},
	{"SPLIT(a, ',')", 0, "expected a condition"},
	{convert, len(convert), "the selector ends"},
}

func TestParseErrors(t *testing.T) {
	for _, c := range errorCases {
		_, err := Parse(c.text)
		var refusal *Error
		if !errors.As(err, &refusal) || refusal.Offset != c.offset || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("Parse(%q): got %#v, want %q at %d", c.text, err, c.cause, c.offset)
		}
	}
}

func TestBlankTextMatchesEverything(t *testing.T) {
	for _, text := range []string{"", " \t\r\n"} {
		s := mustParse(t, text)
		if s != nil || !s.Matches(sampleMessage) || s.BareWords() != nil {
			t.Errorf("%q is not the absent selector", text)
		}
	}
}

func TestBareWords(t *testing.T) {
	for text, want := range map[string][]Word{
		"color = red OR size <> big": {{"red", 8}, {"big", 23}},
		convert + "a = b":            {{"b", len(convert) + 4}},
		"a = 'b' AND a = true":       nil,
		"a > b AND a = b + 1":        nil,
		"1 = b AND a + 1 = b":        nil,
	} {
		if got := mustParse(t, text).BareWords(); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestUnevaluableSelectorsNeverMatch(t *testing.T) {
	for _, text := range []string{"XPATH '/a'", "NOT xquery 'a'", "yes OR REGEX('r', color)", "INLIST(SPLIT(a, ','), 'x')"} {
		if s := mustParse(t, text); !s.unevaluable || s.Matches(sampleMessage) {
			t.Errorf("%q was evaluated", text)
		}
	}
}

func TestNestingLimit(t *testing.T) {
	for opener, closer := range map[string]string{"(": ")", "NOT ": "", "-": "", "MAKELIST(": ")"} {
		nest := func(depth int) string {
			return strings.Repeat(opener, depth) + "a" + strings.Repeat(closer, depth) + " IS NULL"
		}
		mustParse(t, nest(maxNesting))
		if _, err := Parse(nest(maxNesting + 1)); err == nil || !strings.Contains(err.Error(), "256") {
			t.Errorf("%q beyond the limit: got %v", opener, err)
		}
	}
}

func TestLargeSelectorsFinish(t *testing.T) {
	for name, text := range map[string]string{
		"wildcards": "'" + strings.Repeat("a", 5000) + "' NOT LIKE '" + strings.Repeat("%a", 200) + "b'",
		"terms":     strings.Repeat("no OR ", 5000) + "yes",
		"sum":       strings.Repeat("1 + ", 5000) + "0 = 5000",
		"ranges":    strings.Repeat("-(", 100) + "absent" + strings.Repeat(" BETWEEN 1 AND 2)", 100) + " IS NULL",
	} {
		if !mustParse(t, text).Matches(sampleMessage) {
			t.Errorf("%s: no match", name)
		}
	}
}
