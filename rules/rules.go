// Package rules holds mqlint's rules, one to a file.
package rules

import (
	"slices"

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
	return append([]Group{
		{"Files and comments", []*lint.Rule{xmlSyntax, fileSyntax, templateUnread, ignoreInvalid, ignoreUnused}},
		{"Names and values", []*lint.Rule{unknownElement, unknownAttribute, unknownProperty, badValue, deprecatedSetting}},
		{"URL syntax and options", []*lint.Rule{
			urlWhitespace, urlBadScheme, urlParens, urlRawAmpersand, urlUnknownOption, urlOptionShadowed, urlBadBoolean,
			connectorUnknownOption,
		}},
		{"Failover", []*lint.Rule{failoverRandomizeDefault, failoverOptionMisplaced, failoverJMSInside}},
		{"Redelivery and dead letters", []*lint.Rule{
			redeliveryDefaultLimit, redeliveryPolicyUnwired, redeliveryPolicyOverridden, redeliveryFirstDelayOnly,
			backoffCappedFlat, backoffInert, dlqDropsNonPersistent, dlqShared,
		}},
		{"Networks of brokers", []*lint.Rule{
			networkTTLDefault, networkTTLShort, networkTTLOverrides, networkStaleDemand, networkNoReplay,
		}},
		{"Transports", []*lint.Rule{vmAccidentalBroker, udpTransport, httpOptionInert, httpTimeoutShort, httpTraceEnabled}},
	}, slices.Concat(linkGroups(), springGroups(), brokerGroups(), securityGroups())...)
}

// All returns every rule.
func All() []*lint.Rule {
	var all []*lint.Rule
	for _, group := range Groups() {
		all = append(all, group.Rules...)
	}
	return all
}
