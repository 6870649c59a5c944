package rules

import (
	"fmt"
	"slices"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/catalog"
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
			Fix: "Adds the parentheses, moves the option out, adds `nested.`, or writes `reconnectDelayExponent` for `backOffMultiplier` (safe). " +
				"It is suggested where two values disagree, where a working client gains an option that no run can judge, and for `nested.` unless ActiveMQ is known to be 5.9 or later.",
			Basis: "FailoverTransportFactory, URISupport.parseComposite",
			Bad:   urlExample("failover:tcp://a:61616,tcp://b:61616?randomize=false"),
			Good:  urlExample("failover:(tcp://a:61616,tcp://b:61616)?randomize=false"),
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
					f.Fix = renameFix(u, o, "nested."+o.Name, "it applies to every member")
					f.Fix.Since = catalog.Version{Major: 5, Minor: 9}
				}
				reportAt(p, o.Key, f)
			case fieldName:
				reportAt(p, o.Key, lint.Finding{
					Message: "failover: calls this option reconnectDelayExponent and refuses backOffMultiplier, so " + refusal(u),
					Fix:     renameFix(u, o, "reconnectDelayExponent", "the delay between attempts grows by that factor"),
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
			fix := &lint.Fix{
				Title: title, Effect: fmt.Sprintf("%s can be reached, and %s takes effect", hostOf(member), o.Name),
				Class: lint.Safe, Change: list.Lift(lifted),
			}
			if worksWithout(member) {
				waking(fix, settingsOf(lifted)...)
			}
			if disagree(list, lifted) {
				fix.Class = lint.Suggested
			}
			reportAt(p, o.Whole, lint.Finding{
				Message: fmt.Sprintf("%s, %s is given to %s, which refuses it, so %s", where, o.Name, member.Base(), refusal(member)),
				Fix:     fix,
			})
			return
		}
	}
}

// disagree reports whether an option has two values, of which the list can keep one.
func disagree(list *model.URL, lifted []model.Option) bool {
	values := map[string]string{}
	for _, o := range slices.Concat(list.Options, lifted) {
		if value, seen := values[o.Name]; seen && value != o.Value.String() {
			return true
		}
		values[o.Name] = o.Value.String()
	}
	return false
}
