package rules

import (
	"github.com/mqlint/mqlint/lint"
)

// runOnBoth is the Doc.Confirmed of a rule that was run on the newest release of each major version.
const runOnBoth = "5.19.1 and 6.3.3"

func linkGroups() []Group {
	return []Group{
		{"Failover", []*lint.Rule{
			failoverStartupHang, failoverSendHang, failoverZeroAttempts, failoverBusyLoop,
			failoverPriorityInert, failoverPriorityRandom, failoverPriorityUnlisted,
		}},
		{"Redelivery and dead letters", []*lint.Rule{
			backoffUncapped, redeliveryPluginInvalid, redeliveryPluginDiscards, redeliveryMultiplied, dlqExpiryLoop, dlqUnbounded,
		}},
		{"Networks of brokers", []*lint.Rule{
			networkBadURI, networkDuplicateName, networkFailoverRetries, networkNoAdvisories, networkDuplexTwice,
			networkVirtualTopicTwice, networkPrefetchZero, networkOptionIgnored, networkConduitSelector,
		}},
		{"Transports", []*lint.Rule{clientWrongProtocol, schemeJarMissing, nioClient, inactivityOff, inactivityOneSided}},
	}
}
