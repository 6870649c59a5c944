package security

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

var aclAdvisory = &lint.Rule{
	ID:       "acl-advisory",
	Summary:  "the authorization map keeps clients from the advisory topics that they need",
	Severity: lint.Error,
	Why: "Every Java client subscribes to `ActiveMQ.Advisory.TempQueue` and `ActiveMQ.Advisory.TempTopic` when it connects, and is " +
		"refused if it may not read them. Before 5.19.8 and 6.2.7 the broker also creates advisory topics with the rights of the " +
		"client that causes them, so that client needs the `admin` right on them.\n\n" +
		"The finding is an error when nobody has the right, and a warning when only some users lack it. Users who lack only the read " +
		"right are reported only if all transport connectors are OpenWire. The rule is silent with `advisorySupport=\"false\"` and " +
		"with an LDAP or custom map. It does not check the read right when a client has `watchTopicAdvisories=false`.",
	Fix:   "Adds entries with just those rights (suggested).",
	Basis: "AdvisoryConsumer, AuthorizationBroker, AdvisoryBroker.fireAdvisory",
	Run: func(p *lint.Pass) {
		allWatch := !mayIgnoreAdvisories(p.Model)
		for _, b := range p.Model.Brokers {
			if b.Access.Complete && b.AdvisorySupport().IsTrue() && b.Logins.MayBeRequired() && len(socketListeners(b)) > 0 {
				checkAdvisoryRights(p, b, allWatch)
			}
		}
	},
}

const connectionAdvisory = "ActiveMQ.Advisory.Connection"

// missingRight says who lacks a right.
type missingRight struct {
	// who completes "… may not"; it is empty when nobody is known to lack the right.
	who      string
	groups   []string
	severity lint.Severity
}

func checkAdvisoryRights(p *lint.Pass, b *model.Broker, allWatch bool) {
	var read, create missingRight
	if slices.ContainsFunc(socketListeners(b), (*model.URL).IsOpenWire) && allWatch {
		read = lackOf(b, model.TemporaryAdvisories, model.Read)
	}
	version := b.Release.Firm()
	if !version.Known() || model.AdvisesAsClient(version) {
		create = lackOf(b, connectionAdvisory, model.Admin)
	}
	f := lint.Finding{At: b.Access.Map.At}
	switch {
	case read.who != "":
		f.Severity = read.severity
		f.Message = read.who + " read the advisories about temporary destinations, which a Java client subscribes to as it connects, so it is refused"
	case create.who == "":
		return
	case version.Known():
		f.Severity = create.severity
		f.Message = create.who + " create advisory topics, which " + version.String() + " does with the client's rights, so a client that causes a new one is refused"
	default:
		f.Severity = lint.Info
		f.Message = create.who + " create advisory topics, so before 5.19.8 and 6.2.7 a client that causes a new one is refused"
	}
	var entries []model.TopicGrant
	grant := func(topics string, right model.Right, lack missingRight) {
		if len(lack.groups) > 0 {
			entries = append(entries, model.TopicGrant{Topics: topics, Right: right, Groups: lack.groups})
		}
	}
	grant(model.TemporaryAdvisories, model.Read, read)
	// Newer versions do without this right, so it is granted only where it is known to be needed.
	if version.Known() {
		grant("ActiveMQ.Advisory.>", model.Admin, create)
	}
	if len(entries) > 0 {
		f.Fix = &lint.Fix{
			Title: "grant the rights on advisory topics", Effect: "clients connect; the groups named gain these rights on advisory topics",
			Class: lint.Suggested, Change: b.Access.Add(entries...),
		}
	}
	p.Report(f)
}

func mayIgnoreAdvisories(m *model.Model) bool {
	return slices.ContainsFunc(m.Factories, func(f *model.Factory) bool {
		return f.WatchTopicAdvisories().IsWritten() && !f.WatchTopicAdvisories().IsTrue()
	})
}

func lackOf(b *model.Broker, topic string, right model.Right) missingRight {
	allowed, granted := b.Access.Granted(right, model.Topic(topic)), b.Access.Named()
	var lack missingRight
	added := map[string]bool{}
	add := func(group source.Text) {
		if !added[group.String()] {
			added[group.String()] = true
			lack.groups = append(lack.groups, group.String())
		}
	}
	if len(allowed) == 0 {
		lack.who, lack.severity = "no user may", lint.Error
		for _, group := range granted {
			add(group)
		}
		return lack
	}
	// Where other protocols are spoken, a user may never use the Java client.
	if slices.ContainsFunc(socketListeners(b), func(u *model.URL) bool { return !u.IsOpenWire() || strings.HasPrefix(u.Scheme, "auto") }) && right == model.Read || !b.Logins.Complete {
		return lack
	}
	var names []string
	for _, user := range b.Logins.Everyone() {
		// A user with no rights at all is acl-group-unknown's.
		if i := slices.IndexFunc(user.Groups, func(g source.Text) bool { return granted.Has(g.String()) }); i >= 0 && !allowed.Admit(user.Groups) {
			names = append(names, user.Name.String())
			add(user.Groups[i])
		}
	}
	if len(names) > 0 {
		lack.who, lack.severity = words.Verb(len(names), "user ", "users ")+words.Some(names, 3)+" may not", lint.Warning
	}
	return lack
}
