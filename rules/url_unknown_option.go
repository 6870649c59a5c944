package rules

import (
	"fmt"
	"strings"

	"github.com/mqlint/mqlint/internal/catalog"
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
)

var urlUnknownOption = &lint.Rule{
	ID:       "url-unknown-option",
	Summary:  "a client URL has an option that its transport refuses",
	Severity: lint.Error,
	Doc: lint.Doc{
		Why: "Every option of a client URL must have a setter. Only the first letter's case is free; a factory's options need " +
			"`jms.`, and `transport.` is for listeners. A plain URL with any other option throws. Inside `failover:` the " +
			"error is caught and retried, so the client hangs or never uses that broker.\n\n" +
			"URLs of the .NET, C++, Qpid and Artemis clients are left alone.",
		Fix:   "Writes the one known option that is close (safe).",
		Basis: "TransportFactory.doConnect, FailoverTransportFactory, ActiveMQConnectionFactory.setBrokerURL",
		Bad:   urlExample("tcp://mq:61616?useAsyncSend=true"),
		Good:  urlExample("tcp://mq:61616?jms.useAsyncSend=true"),
	},
	Run: func(p *lint.Pass) {
		for u, o := range options(p.Model) {
			if u.Role == model.ListenerURL {
				continue
			}
			consequence := refusal(u)
			if isFactoryOption(o.Name) && u.FeedsFactory() {
				consequence = refusal(u.Root())
			}
			severity := lint.Error
			if u.Scheme == "vm" && strings.HasPrefix(o.Name, "broker.") {
				severity, consequence = lint.Warning, "it is ignored if the broker runs already, and refused if not"
			}
			checkOptionName(p, u, o, severity, consequence)
		}
	},
}

// checkOptionName reports an option that no version has, or not this one.
func checkOptionName(p *lint.Pass, u *model.URL, o model.Option, severity lint.Severity, consequence string) {
	if known, ok := definition(u, o.Name); ok {
		switch version := u.Release().Firm(); {
		case !known.Versions.Has(version):
			reportAt(p, o.Key, lint.Finding{
				Severity: severity,
				Message:  fmt.Sprintf("%s exists in ActiveMQ %s, not in %s, so %s", o.Name, known.Versions, version, consequence),
			})
		case !u.Release().Known() && !known.Versions.Has(catalog.Newest()):
			reportAt(p, o.Key, lint.Finding{
				Severity: lint.Info,
				Message:  fmt.Sprintf("%s exists only in ActiveMQ %s; on other versions %s", o.Name, known.Versions, consequence),
			})
		}
		return
	}
	if diagnose(u, o) != unknownOption {
		return
	}
	name, near := meant(u, o.Name)
	if u.Guessed && !u.IsList() && (!near || suitsEitherEnd(u, o.Name)) {
		return
	}
	f := lint.Finding{Severity: severity, Message: fmt.Sprintf("%s: has no option %s, so %s", u.Scheme, o.Name, consequence)}
	if isFactoryOption(o.Name) && u.FeedsFactory() {
		f.Message = fmt.Sprintf("the connection factory has no option %s, so %s", o.Name, consequence)
	}
	if _, ofFailover := catalog.Options(catalog.Client, "failover").Lookup(o.Name); ofFailover && u.Role == model.ClientURL && !u.IsList() {
		f.Message += "; it is an option of failover:(…)"
	} else if near {
		f.Message += "; did you mean " + name + "?"
		f.Fix = &lint.Fix{Title: "write " + name, Effect: name + "=" + o.Value.String() + " takes effect", Class: lint.Safe, Change: rename(u, o, name)}
	}
	reportAt(p, o.Key, f)
}

// suitsEitherEnd covers a URL under an arbitrary key, which may as well be a
// listener's as a client's.
func suitsEitherEnd(u *model.URL, name string) bool {
	_, client := catalog.Options(catalog.Client, u.Scheme).Lookup(name)
	_, listener := catalog.Options(catalog.Listener, u.Scheme).Lookup(name)
	return client || listener
}
