// Package wiring holds the rules on Spring wiring.
package wiring

import "github.com/mqlint/mqlint/lint"

// Rules are in the order in which they are listed.
var Rules = []*lint.Rule{
	templateUnpooled, templateQoSInert, listenerAutoAck, listenerUncached, listenerXACached, listenerCachingFactory,
	listenerTopicConcurrency, prefetchStarves, prefetchZeroAsync, durableNoClientID, clientIDClash, jms2Unsupported,
	asyncSendLoss, poolDefeated, poolNotStopped,
}
