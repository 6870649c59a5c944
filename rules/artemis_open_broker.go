package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
)

var artemisOpenBroker = &lint.Rule{
	ID:         "artemis-open-broker",
	Summary:    "anyone who reaches the broker may use or manage it",
	Severity:   lint.Warning,
	Production: true,
	Doc: func() lint.Doc {
		return lint.Doc{
			Why: "With `security-enabled` off Artemis checks no login and no permission, not even for management messages, which " +
				"can delete queues. The rule is silent unless an acceptor listens beyond loopback.\n\nWith security on, it gives an " +
				"info when a role named for guests or for everyone has `manage` and `send` on the management address.",
			Basis:     "SecurityStoreImpl, ServerSessionImpl.handleManagementMessage",
			Confirmed: runOnArtemis,
			Bad:       artemisExample(xmlLeaf("security-enabled", "false"), acceptorXML("")),
			Good:      artemisExample(acceptorXML("")),
		}
	},
	Run: eachArtemis(func(p *lint.Pass, b *model.ArtemisBroker) {
		if !acceptsRemote(b) {
			return
		}
		if enabled := b.Get("security-enabled"); enabled.IsSet() && enabled.IsFalse() {
			reportAt(p, enabled.Text, lint.Finding{Message: "security is off, so anyone who reaches an acceptor may read, send and delete queues"})
		}
		m, known := securityMatches(b)
		layers := m.covering(managementAddress(b))
		if !known || !isSecured(b) || len(layers) == 0 {
			return
		}
		setting := layers[0].Object
		for _, role := range rolesWith(setting, "manage") {
			if slices.Contains(publicRoles, strings.ToLower(role)) && slices.Contains(rolesWith(setting, "send"), role) {
				reportAt(p, setting.Get("manage").Text, lint.Finding{
					Severity: lint.Info, Message: fmt.Sprintf("the role %s may send management messages, so its members can delete any queue", role),
				})
			}
		}
	}),
}

var publicRoles = []string{"guest", "guests", "anonymous", "everyone", "all", "public"}
