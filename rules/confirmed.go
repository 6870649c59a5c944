package rules

import (
	_ "embed"
	"strings"

	"github.com/mqlint/mqlint/lint"
)

// confirmations has a line of "rule id, tab, product and version" for each run on which
// a rule's examples behaved as its page says. The claims tests write it, with -update.
//
//go:embed confirmed.txt
var confirmations string

// ConfirmedOn returns the releases on which a rule's examples were run, such as "ActiveMQ 6.3.3".
func ConfirmedOn(rule *lint.Rule) []string {
	var releases []string
	for line := range strings.Lines(confirmations) {
		if release, ok := strings.CutPrefix(line, rule.ID+"\t"); ok {
			releases = append(releases, strings.TrimSpace(release))
		}
	}
	return releases
}
