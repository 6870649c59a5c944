package selector

import (
	"errors"
	"strings"
	"testing"
)

func FuzzParse(f *testing.F) {
	for text := range matchCases {
		f.Add(text)
	}
	for _, c := range errorCases {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		selector, err := Parse(text)
		if err != nil {
			var refusal *Error
			if !errors.As(err, &refusal) || refusal.Cause == "" || refusal.Offset < 0 || refusal.Offset > len(text) {
				t.Fatalf("malformed error %#v", err)
			}
			return
		}
		if selector.Matches(sampleMessage) && !selector.Evaluable() {
			t.Error("an unevaluable selector matched")
		}
		for _, word := range selector.BareWords() {
			if !strings.HasPrefix(text[word.Offset:], word.Name) {
				t.Errorf("%v is not at its offset", word)
			}
		}
	})
}
