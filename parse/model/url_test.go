package model_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mqlint/mqlint/internal/source"
	"github.com/mqlint/mqlint/parse/model"
)

// shape writes a URL from its parts' spans, with "!" before an option that is lost.
func shape(u *model.URL) string {
	var parts []string
	for _, member := range u.Members {
		parts = append(parts, shape(member))
	}
	for _, part := range []model.Text{u.Host, u.Port} {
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
		"":                                       "[]",
	} {
		f := source.NewFile("url", "", []byte(text))
		if got := shape(model.ParseURL(source.Literal(f.Span(0, len(text)), source.Verbatim), model.ClientURL)); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
