package rules

import (
	"fmt"
	"slices"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

var defaultCredentials = &lint.Rule{
	ID:         "default-credentials",
	Summary:    "a user of a broker on the network has a stock or empty password",
	Severity:   lint.Warning,
	Production: true,
	Doc: func() lint.Doc {
		return lint.Doc{
			Why: "The passwords in ActiveMQ's `credentials.properties` and `users.properties` are public. The rule looks for " +
				"them among the users of a `simpleAuthenticationPlugin`; it does not read the files of a JAAS login.\n\nIt is silent " +
				"when every listener is on loopback or has `needClientAuth`, and about the fallback of a placeholder, which is there " +
				"to be overridden.",
			Basis:     "the distribution's conf folder, SimpleAuthenticationBroker.authenticate",
			Confirmed: "6.3.3",
			Bad:       securedExample(`username="system" password="manager" groups="admins"`),
			Good:      securedExample(`username="system" password="${MQ_PASSWORD}" groups="admins"`),
		}
	},
	Run: func(p *lint.Pass) {
		for _, b := range p.Model.Brokers {
			open := unguardedListeners(b)
			users := slices.DeleteFunc(slices.Clone(b.Plugin(classSimpleLogin).Children("users")), func(user *model.Object) bool {
				return !isStockPassword(userSetting(user, "password", 1))
			})
			if len(open) == 0 || len(users) == 0 {
				continue
			}
			f := lint.Finding{At: users[0].At}
			var names []string
			for _, user := range users {
				names = append(names, userSetting(user, "username", 0).String())
				f.Related = append(f.Related, lint.Related{At: user.At, Message: "so has this user"})
			}
			f.Message = fmt.Sprintf("%s %s a stock or empty password, so anyone who reaches %s can log in",
				words.Some(names, 3), verb(len(names), "has", "have"), open[0].Base())
			p.Report(f)
		}
	},
}

// writtenEmpty matches what follows the name of an attribute or property with no value.
var writtenEmpty = lazy.MustCompile(`^["']?\s*(?:value\s*)?=\s*(?:""|'')`)

func isStockPassword(password model.Value) bool {
	if !password.IsSet() || !slices.Contains([]string{"", "admin", "manager", "password"}, password.String()) {
		return false
	}
	if password.Text.Len() == 0 {
		// A placeholder that comes out empty is one to be filled in.
		return password.Key.Valid() && writtenEmpty.MatchString(password.Key.File.Text[password.Key.End:])
	}
	return !slices.ContainsFunc(password.Text.Sites(), func(site source.Span) bool {
		return slices.ContainsFunc(password.Text.Origins(), site.Contains)
	})
}
