// Package failover holds the rules on failover.
package failover

import "github.com/mqlint/mqlint/lint"

// Rules are in the order in which they are listed.
var Rules = []*lint.Rule{
	failoverRandomizeDefault, failoverOptionMisplaced, failoverJMSInside, failoverStartupHang, failoverSendHang,
	failoverZeroAttempts, failoverBusyLoop, failoverPriorityInert, failoverPriorityRandom, failoverPriorityUnlisted,
}
