package model_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

func parseURL(text string) *model.URL {
	f := source.NewFile("url", "", []byte(text))
	return model.ParseURL(source.Literal(f.Span(0, len(f.Text)), source.Verbatim), model.ClientURL)
}

// shape writes a URL from its parts' spans, with "!" before an option that is lost.
func shape(u *model.URL) string {
	var parts []string
	for _, member := range u.Members {
		parts = append(parts, shape(member))
	}
	for _, part := range []source.Text{u.Host, u.Port} {
		if part.Len() > 0 {
			parts = append(parts, part.Span().Text())
		}
	}
	for _, o := range u.Options {
		text := o.Whole.Span().Text()
		if o.Lost != model.NotLost {
			text = "!" + text
		}
		parts = append(parts, text)
	}
	return fmt.Sprintf("%s[%s]", u.Scheme, strings.Join(parts, " "))
}

func TestParseURL(t *testing.T) {
	for text, want := range map[string]string{
		"tcp://a:1?x=1&y=2&":                     "tcp[a 1 x=1 y=2]",
		"tcp://user:word@[::1]:1/localhost:2":    "tcp[[::1] 1]",
		"failover:(tcp://a:1?x=1,ssl://b:2)?y=2": "failover[tcp[a 1 x=1] ssl[b 2] y=2]",
		"failover://(tcp://a:1,)/?y=2":           "failover[tcp[a 1] y=2]",
		"failover:tcp://a:1,tcp://b:2?y=2":       "failover[tcp[a 1] tcp[b 2 y=2]]",
		"failover:(tcp://a:1)&y=2":               "failover[tcp[a 1] !y=2]",
		"failover:(tcp://a:1)?x=1?y=2":           "failover[tcp[a 1] !x=1 y=2]",
		"failover:(tcp://a:1)?x=1&x=2":           "failover[tcp[a 1] !x=1 x=2]",
		"tcp://a:1?x=1?jms.y=2":                  "tcp[a 1 x=1 jms.y=2]",
		"static:(failover:(tcp://a:1)?x=1)?y=2":  "static[failover[tcp[a 1] x=1] y=2]",
		"vm:(broker:(tcp://a:1)?x=1)?y=2":        "vm[y=2]",
		"vm:broker:(tcp://a:1)?x=1":              "vm[]",
		"failover:(tcp://a:1":                    "failover[]",
		"tcp://a:1?x=1#y&z=2":                    "tcp[a 1 x=1]",
		"tcp://#HOST#:1?x=#{y}":                  "tcp[#HOST# 1 x=#{y}]",
		"tcp://a:1?x=a)b":                        "tcp[a 1 x=a)b]",
		"tcp://a:1?x=1&&y=2&&":                   "tcp[a 1 x=1  y=2]",
		"":                                       "[]",
	} {
		if got := shape(parseURL(text)); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestOptionsAreDecodedAsOftenAsInJava(t *testing.T) {
	for text, want := range map[string]string{
		"tcp://a:1?x=a%2Bb": "a b", "tcp://a:1?x=%2541": "A", "failover:(tcp://a:1)?x=a%2Bb": "a+b", "failover:(tcp://a:1)?x=%2541": "%41",
	} {
		if got := parseURL(text).Options[0].Decoded(); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestWhatActiveMQGarblesIsNotComplete(t *testing.T) {
	for text, want := range map[string]bool{
		"tcp://a:1?jms.password=a%26b":                            false,
		"tcp://a:1?jms.password=a)b":                              false,
		"failover://(tcp://a:1)?jms.x=1&priorityURIs=tcp://a:1":   false,
		"failover:(tcp://a:1)?jms.x=a%26b&priorityURIs=tcp://a:1": true,
		"failover://(tcp://a:1?y=1)?jms.x=a:b&randomize=false":    true,
		"failover://tcp://a:1?jms.x=1":                            true,
	} {
		if got := parseURL(text).Complete(); got != want {
			t.Errorf("%s: got %t", text, got)
		}
	}
}

func TestRemoveKeepsTheMarkForUnknownOptions(t *testing.T) {
	for text, want := range map[string]string{"tcp://a:1?x=1&${o}": "tcp://a:1?${o}", "tcp://a:1?x=1&${o}&y=2": "tcp://a:1?${o}", "tcp://a:1?${o}&x=1": "tcp://a:1?${o}"} {
		f := source.NewFile("url", "", []byte(text))
		literal := func(start, end int) source.Text { return source.Literal(f.Span(start, end), source.Verbatim) }
		start, end := strings.Index(text, "$"), strings.Index(text, "}")+1
		var b source.Builder
		b.Literal(f.Span(0, start), source.Verbatim)
		b.Unknown(literal(start, end))
		b.Literal(f.Span(end, len(text)), source.Verbatim)
		u := model.ParseURL(b.Text(), model.ClientURL)
		if got, err := f.Splice(u.Remove(u.Options...).Edits()); err != nil || string(got) != want {
			t.Errorf("%s became %s, %v", text, got, err)
		}
	}
}
