package rules

import (
	"github.com/mqlint/mqlint/lint"
)

func brokerGroups() []Group {
	return []Group{
		{"Destination policy and memory", []*lint.Rule{
			sectionRepeated, policyQueueAndTopic, policyNotMerged, wildcardLiteral, selectorInvalid, sizeBadUnit,
			memoryLimitMismatch, producerBlocksForever, pendingLimitInert, gcInert, featureNotEnabled,
		}},
		{"Persistence and high availability", []*lint.Rule{
			storeDiscarded, storeBelowJournal, storeLimitInert, storeUnsafe, storeUnlocked,
			leaseExpires, leaseSameHolder, jdbcDefaultLocker,
		}},
	}
}
