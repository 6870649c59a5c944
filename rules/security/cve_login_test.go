package security_test

import (
	"strings"
	"testing"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/rules"
	. "github.com/mqlint/mqlint/rules/internal/ruletest"
)

func TestAnonymousLDAPAdvisory(t *testing.T) {
	const module = "org.apache.activemq.jaas.LDAPLoginModule required\n connectionURL=\"ldap://directory:389\"\n"
	for login, want := range map[string]bool{
		module + " authentication=none;":                                true,
		module + " authentication=simple;":                              false,
		module + " // authentication=none\n authentication=\"simple\";": false,
	} {
		w := OpenExample(t, []lint.Example{
			{Name: "compose.yaml", Text: "image: rmohr/activemq:5.15.9\n"},
			{Name: "login.config", Text: "activemq {\n" + login + "\n};\n"},
			{Name: "activemq.xml", Text: Broker("a", "<plugins><jaasAuthenticationPlugin/></plugins>")},
		})
		cve, _ := lint.Named(rules.All(), []string{"cve-by-version"})
		findings := lint.Run(w.Project, lint.Options{Rules: cve}).Findings
		if len(findings) != 1 || strings.Contains(findings[0].Message, "CVE-2021-26117") != want {
			t.Errorf("%s: got %v, want the advisory: %t", login, findings, want)
		}
	}
}
