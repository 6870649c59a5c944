// Package policy holds the rules on destination policy and memory.
package policy

import "github.com/mqlint/mqlint/lint"

// Rules are in the order in which they are listed.
var Rules = []*lint.Rule{
	policyQueueAndTopic, policyNotMerged, wildcardLiteral, selectorInvalid, memoryLimitMismatch,
	producerBlocksForever, pendingLimitInert, gcInert, featureNotEnabled,
}
