package placeholder

import (
	"slices"
	"strings"
	"testing"

	"github.com/mqlint/mqlint/parse/source"
)

func FuzzFillKeepsWhatItCannotResolve(f *testing.F) {
	f.Add("a${b${c}}${d:e}", "${", "}", ":")
	f.Add("##a##$[b?[c]]", "##", "##", "?")
	f.Fuzz(func(t *testing.T, text, prefix, suffix, separator string) {
		if prefix == "" || suffix == "" {
			return
		}
		nothing := func(string) []source.Text { return nil }
		filled, failure := new(Budget).Fill(source.Plain(text), Syntax{Prefix: prefix, Suffix: suffix, Separator: separator}, nothing, nothing)
		if hasDefault := separator != "" && strings.Contains(text, separator); failure == nil && !hasDefault && filled.String() != text {
			t.Errorf("%q became %q", text, filled)
		}
	})
}

func FuzzFirstExpressionIsThePatternsFirstMatch(f *testing.F) {
	for _, text := range []string{"", "a${b}", "$a${b}", "__A__${b}", "ENC(${a})", "ENC(a)", "#{a}${b}", "a$"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got, want := firstExpression(text), expression.FindStringIndex(text); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	})
}
