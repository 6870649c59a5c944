package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/internal/catalog"
	"github.com/mqlint/mqlint/internal/words"
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
)

var urlBadScheme = &lint.Rule{
	ID:       "url-bad-scheme",
	Summary:  "a URL has no scheme, or one that ActiveMQ has no transport for",
	Severity: lint.Error,
	Doc: lint.Doc{
		Why: "ActiveMQ finds a transport by the exact scheme, case included. `static:` and `masterslave:` are for network " +
			"connectors; a client that lists brokers needs `failover:`.\n\n" +
			"A scheme that resembles none of ActiveMQ's may come from another jar, and is a warning. " +
			"One that the project registers under `META-INF/services` is accepted.",
		Fix:   "Corrects the case or a slip of one letter, and makes a client's list a `failover:` one (safe).",
		Basis: "TransportFactory.findTransportFactory",
		Bad:   urlExample("static:(tcp://mq:61616)"),
		Good:  urlExample("failover:(tcp://mq:61616)"),
	},
	Run: func(p *lint.Pass) {
		for u := range transports(p.Model) {
			isAgent := u.Role == model.BridgeURL && u.Parent == nil
			if !isAgent && u.Text.TrimSpace().Len() > 0 {
				checkScheme(p, u)
			}
		}
	},
}

var hostAndPort = regexp.MustCompile(`^[\w.-]+:\d+(?:[?,]|$)`)

func checkScheme(p *lint.Pass, u *model.URL) {
	text := u.Text.TrimSpace()
	scheme := text.Slice(0, len(u.Scheme))
	versions, known := catalog.TransportScheme(u.Scheme)
	respell := func(to string) *lint.Fix {
		return &lint.Fix{Title: "write " + to + ":", Effect: "the transport is found", Class: lint.Safe, Change: scheme.Replace(to)}
	}
	nearest, near := words.Nearest(u.Scheme, catalog.TransportSchemes())
	switch module := u.Root().Owner.Module; {
	case known && !versions.Has(u.Release().Firm()):
		reportAt(p, scheme, lint.Finding{Message: fmt.Sprintf("%s: exists in ActiveMQ %s, not in %s, so %s", u.Scheme, versions, u.Release(), refusal(u))})
	case known && u.Role == model.ClientURL && u.Parent == nil && !u.IsList() && !u.Guessed && secondAddress.MatchString(u.Text.Masked()):
		reportAt(p, text, lint.Finding{
			Message: "a list of brokers needs failover: before it, so creating a connection fails",
			Fix: &lint.Fix{
				Title: "wrap it in failover:(…)", Effect: "the client uses any broker of the list, and waits while none is up",
				Class: lint.Suggested, Change: text.Insert(0, "failover:(").And(text.Append(")")),
			},
		})
	// amqps: and its kin are Qpid's.
	case known, strings.HasPrefix(u.Scheme, "amqp"), module != nil && slices.Contains(module.CustomSchemes, u.Scheme):
	case u.Scheme == "" || hostAndPort.MatchString(text.Masked()):
		f := lint.Finding{Message: "the URL has no scheme such as tcp://, so " + refusal(u)}
		if hostAndPort.MatchString(text.Masked()) && !strings.Contains(text.Masked(), ",") {
			f.Fix = &lint.Fix{Title: "add tcp://", Effect: "the client connects without TLS", Class: lint.Suggested, Change: text.Insert(0, "tcp://")}
		}
		reportAt(p, text, f)
	case u.Role == model.ClientURL && (u.Scheme == "static" || u.Scheme == "masterslave"):
		reportAt(p, scheme, lint.Finding{
			Message: u.Scheme + ": is for network connectors and a client has no such transport, so " + refusal(u),
			Fix:     respell("failover"),
		})
	case near:
		reportAt(p, scheme, lint.Finding{
			Message: fmt.Sprintf("ActiveMQ has no transport %q, so %s; did you mean %s?", u.Scheme, refusal(u), nearest),
			Fix:     respell(nearest),
		})
	case !u.Root().Guessed:
		reportAt(p, scheme, lint.Finding{
			Severity: lint.Warning,
			Message:  fmt.Sprintf("ActiveMQ has no transport %q, so unless another jar adds one %s", u.Scheme, refusal(u)),
		})
	}
}

var secondAddress = regexp.MustCompile(`^[^?]*,\s*[a-z+]+://`)
