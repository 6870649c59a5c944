package rules

import "github.com/mqlint/mqlint/lint"

func securityGroups() []Group {
	return []Group{
		{"Security", []*lint.Rule{
			authMissing, defaultCredentials, aclAdvisory, aclGroupUnknown, trustAll, trustNeverMatches, tlsNoHostname,
			listenerUnbounded, cveByVersion,
		}},
		{"Versions", []*lint.Rule{removedFeature, vmXBeanBlocked, trustDefaultShrank, jmsNamespace, consoleLoopback}},
	}
}
