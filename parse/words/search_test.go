package words

import (
	"slices"
	"strings"
	"testing"
)

func FuzzIndex(f *testing.F) {
	for _, word := range []string{"", "e", "Jms", "aJa", "newJms", "Jms.", "msJ", "é", "absent"} {
		f.Add("J aJ aJa é newJms", word)
	}
	f.Fuzz(func(t *testing.T, text, word string) {
		padding := strings.Repeat(" ", 256)
		for _, text := range []string{text, padding + text, text + padding} {
			if got, want := Index(text, word), strings.Index(text, word); got != want {
				t.Errorf("%q in %q: got %d, want %d", word, text, got, want)
			}
		}
	})
}

func FuzzAny(f *testing.F) {
	for _, text := range []string{"", "Policy", "Polic", "aRedeliveryPolicy(", "Jms", "BrokerServic", "ConnectionFactory", "aaaaaab", "aaaaab", "é"} {
		f.Add(text, "ConnectionFactory Policy Jms BrokerService aaaaaab")
		f.Add(text, "ConnectionFactory RedeliveryPolicy BrokerService ConnectionFactories")
		f.Add(text, "a b é Jms")
	}
	f.Fuzz(func(t *testing.T, text, list string) {
		words := strings.Fields(list)
		for shift := range longestStride + 1 {
			padding := strings.Repeat(" ", 2048+shift)
			for _, text := range []string{text, padding + text, padding[:shift] + text + padding} {
				want := slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
				if Any(text, words...) != want {
					t.Errorf("%q in %q at %d: want %t", words, strings.TrimSpace(text), shift, want)
				}
			}
		}
	})
}
