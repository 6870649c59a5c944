// Package network holds the rules on networks of brokers.
package network

import "github.com/mqlint/mqlint/lint"

// Rules are in the order in which they are listed.
var Rules = []*lint.Rule{
	networkTTLDefault, networkTTLShort, networkTTLOverrides, networkStaleDemand, networkNoReplay, networkBadURI,
	networkDuplicateName, networkFailoverRetries, networkNoAdvisories, networkDuplexTwice, networkVirtualTopicTwice,
	networkPrefetchZero, networkOptionIgnored, networkConduitSelector,
}
