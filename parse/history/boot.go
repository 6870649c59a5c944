package history

import (
	"slices"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/model"
)

// BootPrefix is what Spring Boot's keys for ActiveMQ start with.
const BootPrefix = "spring.activemq"

// BootKey is a key below spring.activemq that some Spring Boot binds.
type BootKey struct {
	Name string
	// Since and Until are the first version that reads it and the first that does not.
	Since, Until catalog.Version
	Successor    string
}

// BootKeys follows ActiveMQProperties and JmsPoolConnectionFactoryProperties.
var BootKeys = []BootKey{
	{Name: "broker-url"}, {Name: "user"}, {Name: "password"},
	{Name: "close-timeout"}, {Name: "send-timeout"}, {Name: "non-blocking-redelivery"},
	{Name: "packages.trust-all"}, {Name: "packages.trusted"},
	{Name: "embedded.enabled", Since: line(3, 4)},
	{Name: "in-memory", Until: line(3, 0)},
	{Name: "pooled", Until: line(1, 4), Successor: "pool.enabled"},
	{Name: "pool.enabled"}, {Name: "pool.max-connections"}, {Name: "pool.idle-timeout"},
	{Name: "pool.block-if-full"}, {Name: "pool.block-if-full-timeout"},
	{Name: "pool.time-between-expiration-check"}, {Name: "pool.use-anonymous-producers"},
	{Name: "pool.max-sessions-per-connection", Since: line(2, 1)},
	{Name: "pool.maximum-active-session-per-connection", Until: line(2, 2), Successor: "pool.max-sessions-per-connection"},
	{Name: "pool.expiry-timeout", Until: line(2, 1)},
	{Name: "pool.create-connection-on-startup", Until: line(2, 1)},
	{Name: "pool.reconnect-on-exception", Until: line(2, 1)},
}

// LookupBootKey returns the key that some Spring Boot binds an entry to.
func LookupBootKey(k model.Key) (BootKey, bool) {
	if k.IsUnder(BootPrefix + ".pool.configuration") {
		return BootKey{Name: "pool.configuration", Until: line(2, 1)}, true
	}
	if i := slices.IndexFunc(BootKeys, func(b BootKey) bool { return k.Is(BootPrefix + "." + b.Name) }); i >= 0 {
		return BootKeys[i], true
	}
	return BootKey{}, false
}
