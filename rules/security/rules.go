// Package security holds the rules on security.
package security

import "github.com/mqlint/mqlint/lint"

// Rules are in the order in which they are listed.
var Rules = []*lint.Rule{
	authMissing, defaultCredentials, aclAdvisory, aclGroupUnknown, trustAll, trustNeverMatches, tlsNoHostname,
	listenerUnbounded, cveByVersion,
}
