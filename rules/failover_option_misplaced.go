package rules

import (
	"fmt"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
)

var failoverOptionMisplaced = &lint.Rule{
	ID:       "failover-option-misplaced",
	Summary:  "an option stands on the wrong side of failover's parentheses",
	Severity: lint.Error,
	Doc: func() lint.Doc {
		return lint.Doc{
			Why: "Options after `failover:(…)` are failover's own, and options inside belong to one member. Without " +
				"parentheses, all options belong to the last member. A member with an option that it does not know can never " +
				"connect, so `failover:a,b?randomize=false` looks fixed, as every client goes to a, and hangs once a is down.\n\n" +
				"A member's option may follow the parentheses with `nested.` before it (5.9 and later).",
			Fix:       "Adds the parentheses, moves the option out, adds `nested.`, or writes `reconnectDelayExponent` for `backOffMultiplier` (safe).",
			Basis:     "FailoverTransportFactory, URISupport.parseComposite",
			Confirmed: runOnBoth,
			Bad:       urlExample("failover:tcp://a:61616,tcp://b:61616?randomize=false"),
			Good:      urlExample("failover:(tcp://a:61616,tcp://b:61616)?randomize=false"),
		}
	},
	Run: func(p *lint.Pass) {
		for u := range transports(p.Model) {
			if u.Scheme == "failover" && len(withFault(u, failoverOnMember)) > 0 {
				// The jms. options come along, or the member would stay unusable.
				reportOnMember(p, u, withFault(u, failoverOnMember, factoryOnMember), failoverOnMember)
			}
		}
		for u, o := range options(p.Model) {
			switch diagnose(u, o) {
			case memberOnFailover:
				f := lint.Finding{Message: fmt.Sprintf("%s is a member's option and failover: refuses it, so %s", o.Name, refusal(u))}
				if !u.Release().Firm().Before(5, 9, 0) {
					f.Fix = &lint.Fix{Title: "write nested." + o.Name, Effect: "it applies to every member", Class: lint.Safe, Change: rename(u, o, "nested."+o.Name)}
				}
				reportAt(p, o.Key, f)
			case fieldName:
				reportAt(p, o.Key, lint.Finding{
					Message: "failover: calls this option reconnectDelayExponent and refuses backOffMultiplier, so " + refusal(u),
					Fix: &lint.Fix{
						Title: "write reconnectDelayExponent", Effect: "the delay between attempts grows by that factor",
						Class: lint.Safe, Change: rename(u, o, "reconnectDelayExponent"),
					},
				})
			}
		}
	},
}

// reportOnMember reports the first option with a fault, and lifts all the given ones.
func reportOnMember(p *lint.Pass, list *model.URL, lifted []model.Option, fault optionFault) {
	for _, member := range list.Members {
		for _, o := range member.Options {
			if o.Lost != model.NotLost || diagnose(member, o) != fault {
				continue
			}
			where, title := "inside the parentheses", "move it after the closing parenthesis"
			if !list.HasParens() {
				where, title = "without parentheses", "put the members in parentheses"
				lifted = append(lifted, list.FactoryOptions()...)
			}
			reportAt(p, o.Whole, lint.Finding{
				Message: fmt.Sprintf("%s, %s is given to %s, which refuses it, so %s", where, o.Name, member.Base(), refusal(member)),
				Fix: &lint.Fix{
					Title: title, Effect: fmt.Sprintf("%s can be reached, and %s takes effect", hostOf(member), o.Name),
					Class: lint.Safe, Change: list.Lift(lifted),
				},
			})
			return
		}
	}
}
