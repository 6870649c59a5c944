// Package rules holds mqlint's rules, one to a file.
package rules

import (
	"github.com/mqlint/mqlint/lint"
)

//go:generate go test . -update

// Group is the rules on one subject.
type Group struct {
	Title string
	Rules []*lint.Rule
}

// Groups returns every rule, by subject.
func Groups() []Group {
	return []Group{
		{"Files and comments", []*lint.Rule{
			xmlSyntax, fileSyntax, templateUnread, notRead, ignoreInvalid, ignoreUnused,
		}},
		{"Names and values", []*lint.Rule{
			unknownElement, unknownAttribute, unknownProperty, badValue, sizeBadUnit, deprecatedSetting, removedFeature, keyRepeated, sectionRepeated,
		}},
		{"URL syntax and options", []*lint.Rule{
			urlWhitespace, urlBadScheme, urlParens, urlRawAmpersand, urlUnknownOption, urlOptionShadowed, urlBadBoolean,
			connectorUnknownOption,
		}},
		{"Failover", []*lint.Rule{
			failoverRandomizeDefault, failoverOptionMisplaced, failoverJMSInside, failoverStartupHang, failoverSendHang,
			failoverZeroAttempts, failoverBusyLoop, failoverPriorityInert, failoverPriorityRandom, failoverPriorityUnlisted,
		}},
		{"Redelivery and dead letters", []*lint.Rule{
			redeliveryDefaultLimit, redeliveryPolicyUnwired, redeliveryPolicyOverridden, redeliveryFirstDelayOnly,
			backoffCappedFlat, backoffInert, dlqDropsNonPersistent, dlqShared, backoffUncapped, redeliveryPluginInvalid,
			redeliveryPluginDiscards, redeliveryMultiplied, dlqExpiryLoop, dlqUnbounded,
		}},
		{"Networks of brokers", []*lint.Rule{
			networkTTLDefault, networkTTLShort, networkTTLOverrides, networkStaleDemand, networkNoReplay, networkBadURI,
			networkDuplicateName, networkFailoverRetries, networkNoAdvisories, networkDuplexTwice, networkVirtualTopicTwice,
			networkPrefetchZero, networkOptionIgnored, networkConduitSelector,
		}},
		{"Transports", []*lint.Rule{
			vmAccidentalBroker, udpTransport, httpOptionInert, httpTimeoutShort, httpTraceEnabled, clientWrongProtocol,
			schemeJarMissing, nioClient, inactivityOff, inactivityOneSided,
		}},
		{"Spring wiring", []*lint.Rule{
			templateUnpooled, templateQoSInert, listenerAutoAck, listenerUncached, listenerXACached, listenerCachingFactory,
			listenerTopicConcurrency, prefetchStarves, prefetchZeroAsync, durableNoClientID, clientIDClash, jms2Unsupported,
			asyncSendLoss, poolDefeated, poolNotStopped,
		}},
		{"Spring Boot", []*lint.Rule{
			bootEmbeddedFallback, bootPoolNoJar, bootDeadKey, bootKeysBypassed, bootURLOverridden, bootDurationUnit,
		}},
		{"Destination policy and memory", []*lint.Rule{
			policyQueueAndTopic, policyNotMerged, wildcardLiteral, selectorInvalid, memoryLimitMismatch,
			producerBlocksForever, pendingLimitInert, gcInert, featureNotEnabled,
		}},
		{"Persistence and high availability", []*lint.Rule{
			storeDiscarded, storeBelowJournal, storeLimitInert, storeUnsafe, storeUnlocked, leaseExpires, leaseSameHolder,
			jdbcDefaultLocker,
		}},
		{"Security", []*lint.Rule{
			authMissing, defaultCredentials, aclAdvisory, aclGroupUnknown, trustAll, trustNeverMatches, tlsNoHostname,
			listenerUnbounded, cveByVersion,
		}},
		{"Versions", []*lint.Rule{
			vmXBeanBlocked, trustDefaultShrank, jmsNamespace, consoleLoopback,
		}},
		{"Artemis", []*lint.Rule{
			artemisDeadLetterLost, artemisExpiryLost, artemisBackoffInert, artemisPageLimit, artemisMatchWildcard, artemisMatchRepeated,
			artemisSecurityShadowed, artemisOpenBroker, artemisDefaultClusterLogin, artemisNoRedistribution,
			artemisClusterConnectorLocal, artemisSplitBrain, artemisVirtualTopicEscape, artemisBadURL, artemisTLSUnsafe,
		}},
	}
}

// All returns every rule.
func All() []*lint.Rule {
	var all []*lint.Rule
	for _, group := range Groups() {
		all = append(all, group.Rules...)
	}
	return all
}
