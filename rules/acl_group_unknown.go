package rules

import (
	"fmt"
	"slices"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

var aclGroupUnknown = &lint.Rule{
	ID:       "acl-group-unknown",
	Summary:  "the users' groups and the groups that are granted rights do not match",
	Severity: lint.Warning,
	Doc: func() lint.Doc {
		return lint.Doc{
			Why: "Groups are matched by exact name, and nothing checks them at start-up. It is a warning when a user's group has " +
				"no rights and looks like a slip for one that has no members, or when a user has no rights at all. Other groups " +
				"without members, or without rights, are an info.\n\nThe rule speaks only when a `simpleAuthenticationPlugin` " +
				"lists all users and the whole `authorizationMap` is in sight.",
			Fix:       "Puts the user in the group that was likely meant (suggested).",
			Basis:     "SimpleAuthenticationPlugin.setUsers, AuthorizationEntry.parseACLs, SecurityContext.isInOneOf",
			Confirmed: "6.3.3",
			Bad:       securedExample(`username="shop" password="example-only" groups="app"`, exampleQueueGrant, exampleTopicGrant),
			Good:      securedExample(exampleUser, exampleQueueGrant, exampleTopicGrant),
		}
	},
	Run: func(p *lint.Pass) {
		for _, b := range p.Model.Brokers {
			users, known := brokerUsers(b)
			if acl := accessMapOf(b); acl != nil && known {
				checkGroupNames(p, users, acl.granted())
			}
		}
	},
}

func checkGroupNames(p *lint.Pass, users []brokerUser, granted []source.Text) {
	var empty []string
	firstGrant := map[string]source.Span{}
	for _, group := range granted {
		name := group.String()
		hasMember := slices.ContainsFunc(users, func(u brokerUser) bool { return holdsText(u.groups, name) })
		if !hasMember && name != "*" && !slices.Contains(empty, name) {
			empty, firstGrant[name] = append(empty, name), group.Span()
		}
	}
	explained := map[string]bool{}
	for _, user := range users {
		slipped := false
		idle := slices.DeleteFunc(slices.Clone(user.groups), func(g source.Text) bool { return holdsText(granted, g.String()) })
		for _, group := range idle {
			if meant, ok := words.Nearest(group.String(), empty); ok && group.Span().Valid() {
				slipped, explained[meant] = true, true
				reportAt(p, group, lint.Finding{
					Message: fmt.Sprintf("no entry grants anything to %s, and nobody is in %s, so user %s lacks the rights of %[2]s", group, meant, user.name),
					Related: []lint.Related{{At: firstGrant[meant], Message: "granted here"}},
					Fix: &lint.Fix{
						Title: "write " + meant, Effect: fmt.Sprintf("user %s gains all rights of %s", user.name, meant),
						Class: lint.Suggested, Change: group.Replace(meant),
					},
				})
			}
		}
		switch {
		case slipped:
		case !user.isAmong(granted):
			p.Report(lint.Finding{At: user.at, Message: fmt.Sprintf("user %s is in no group that an entry names, so it can neither send nor receive", user.name)})
		case len(idle) > 0 && !explained[idle[0].String()]:
			explained[idle[0].String()] = true
			reportAt(p, idle[0], lint.Finding{Severity: lint.Info, Message: fmt.Sprintf("no entry grants anything to %s, so being in it has no effect", idle[0])})
		}
	}
	if empty = slices.DeleteFunc(empty, func(name string) bool { return explained[name] }); len(empty) > 0 {
		p.Report(lint.Finding{
			At: firstGrant[empty[0]], Severity: lint.Info,
			Message: fmt.Sprintf("no user is in %s, so nobody has what is granted to %s", words.Some(empty, 3), verb(len(empty), "it", "them")),
		})
	}
}
