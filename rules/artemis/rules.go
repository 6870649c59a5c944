// Package artemis holds the rules on Artemis.
package artemis

import "github.com/mqlint/mqlint/lint"

// Rules are in the order in which they are listed.
var Rules = []*lint.Rule{
	artemisDeadLetterLost, artemisExpiryLost, artemisBackoffInert, artemisPageLimit, artemisMatchWildcard, artemisMatchRepeated,
	artemisSecurityShadowed, artemisOpenBroker, artemisDefaultClusterLogin, artemisNoRedistribution,
	artemisClusterConnectorLocal, artemisSplitBrain, artemisVirtualTopicEscape, artemisBadURL, artemisTLSUnsafe,
}
