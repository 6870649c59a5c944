package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/words"
)

var artemisSecurityShadowed = &lint.Rule{
	ID:       "artemis-security-shadowed",
	Summary:  "a narrow security setting shuts out the roles of a wider one",
	Severity: lint.Info,
	Doc: func() lint.Doc {
		return lint.Doc{
			Why: "Classic unites all authorization entries that match. Artemis uses only the most specific `security-setting`, so " +
				"a role that it does not repeat has no rights there, administrators included. That is also how access is " +
				"restricted on purpose, so this is an info.\n\nThe rule is silent about a role that keeps some permission, about a " +
				"setting that grants nothing, and about the management address.",
			Basis:     "HierarchicalObjectRepository.getMatch, SecurityStoreImpl",
			Confirmed: runOnArtemis,
			Bad:       shadowingExample("shop"),
			Good:      shadowingExample("shop,admins"),
		}
	},
	Run: eachArtemis(func(p *lint.Pass, b *model.ArtemisBroker) {
		m, known := securityMatches(b)
		if !known || !isSecured(b) {
			return
		}
		for _, e := range m.entries {
			layers := m.covering(m.sample(e.match))
			if len(layers) < 2 || layers[0].Object != e.Object || strings.HasPrefix(e.match, managementAddress(b)) {
				continue
			}
			kept, wider := rolesWith(e.Object, ""), layers[1]
			lost := slices.DeleteFunc(rolesWith(wider.Object, ""), func(role string) bool { return slices.Contains(kept, role) })
			if len(kept) > 0 && len(lost) > 0 {
				reportAt(p, e.Get("match").Text, lint.Finding{
					Message: fmt.Sprintf("only the most specific setting counts, so here nothing is left of what %s grants to %s", wider.match, words.Some(lost, 4)),
					Related: []lint.Related{{At: wider.Get("match").Span(), Message: "the wider setting"}},
				})
			}
		}
	}),
}

func shadowingExample(roles string) []lint.Example {
	return artemisExample(xmlBlock("security-settings",
		xmlBlock(`security-setting match="#"`, `<permission type="send" roles="admins"/>`),
		xmlBlock(`security-setting match="orders.#"`, `<permission type="send" roles="`+roles+`"/>`)))
}

// isSecured takes a setting that was not seen for the default, which is on.
func isSecured(b *model.ArtemisBroker) bool {
	enabled := b.Get("security-enabled")
	return !enabled.Key.Valid() || enabled.IsTrue()
}

func managementAddress(b *model.ArtemisBroker) string {
	if address := b.Get("management-address"); address.IsSet() {
		return address.String()
	}
	return "activemq.management"
}

// rolesWith returns the roles that have a permission, or any for "". It returns none if one is unknown.
func rolesWith(setting *model.Object, permission string) []string {
	var roles []string
	for _, p := range setting.Properties {
		if p.Name == "match" || permission != "" && p.Name != permission {
			continue
		}
		if !p.Value.Known() {
			return nil
		}
		for role := range strings.SplitSeq(p.Value.String(), ",") {
			if role = strings.TrimSpace(role); role != "" && !slices.Contains(roles, role) {
				roles = append(roles, role)
			}
		}
	}
	return roles
}
