package rules

import "github.com/mqlint/mqlint/lint"

func springGroups() []Group {
	return []Group{
		{"Spring wiring", []*lint.Rule{
			templateUnpooled, templateQoSInert, listenerAutoAck, listenerUncached, listenerXACached, listenerCachingFactory,
			listenerTopicConcurrency, prefetchStarves, prefetchZeroAsync, durableNoClientID, clientIDClash, jms2Unsupported,
			asyncSendLoss, poolDefeated, poolNotStopped, keyRepeated,
		}},
		{"Spring Boot", []*lint.Rule{
			bootEmbeddedFallback, bootPoolNoJar, bootDeadKey, bootKeysBypassed, bootURLOverridden, bootDurationUnit,
		}},
	}
}
