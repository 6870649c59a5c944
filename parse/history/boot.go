package history

import (
	"slices"
	"sync"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
)

// What Spring Boot's keys for ActiveMQ and for JMS start with.
const (
	BootPrefix = "spring.activemq"
	JMSPrefix  = "spring.jms"
)

// BootKey is a key below spring.activemq or spring.jms that some Spring Boot binds.
type BootKey struct {
	// Name and Successor follow the Prefix.
	Prefix, Name, Successor string
	Type                    model.BootType
	// Since and Until are the first version that reads it and the first that does not.
	Since, Until catalog.Version
}

// Whole returns the key in its canonical spelling.
func (k BootKey) Whole() string { return k.Prefix + "." + k.Name }

// ReadBy reports whether a version of Boot binds the key. One that is not known may bind any.
func (k BootKey) ReadBy(boot catalog.Version) bool {
	return !boot.Known() || !boot.Older(k.Since) && (!k.Until.Known() || boot.Older(k.Until))
}

// BootConfiguresFactory is the first version that sets the factory's timeouts and its redelivery mode.
var BootConfiguresFactory = catalog.Version{Major: 1, Minor: 5, Patch: 5}

// BootKeys follows ActiveMQProperties, JmsPoolConnectionFactoryProperties and JmsProperties.
var BootKeys = slices.Concat(below(BootPrefix, []BootKey{
	{Name: "broker-url"}, {Name: "user"}, {Name: "password"},
	{Name: "close-timeout", Type: model.BootDuration, Since: BootConfiguresFactory},
	{Name: "send-timeout", Type: model.BootDuration, Since: BootConfiguresFactory},
	{Name: "non-blocking-redelivery", Type: model.BootSwitch, Since: BootConfiguresFactory},
	{Name: "packages.trust-all", Type: model.BootOptionalSwitch, Since: line(1, 4)},
	{Name: "packages.trusted", Since: line(1, 4)},
	{Name: "embedded.enabled", Type: model.BootSwitch, Since: line(3, 4)},
	{Name: "in-memory", Type: model.BootSwitch, Until: line(3, 0)},
	{Name: "pooled", Until: line(1, 4), Successor: "pool.enabled"},
	{Name: "pool.enabled", Type: model.BootSwitch, Since: line(1, 4)},
	{Name: "pool.max-connections", Type: model.BootNumber, Since: line(1, 4)},
	{Name: "pool.idle-timeout", Type: model.BootDuration, Since: line(1, 4)},
	{Name: "pool.block-if-full", Type: model.BootSwitch, Since: BootConfiguresFactory},
	{Name: "pool.block-if-full-timeout", Type: model.BootDuration, Since: BootConfiguresFactory},
	{Name: "pool.time-between-expiration-check", Type: model.BootDuration, Since: BootConfiguresFactory},
	{Name: "pool.use-anonymous-producers", Type: model.BootSwitch, Since: BootConfiguresFactory},
	{Name: "pool.max-sessions-per-connection", Type: model.BootNumber, Since: line(2, 1)},
	{Name: "pool.maximum-active-session-per-connection", Type: model.BootNumber, Until: line(2, 2), Successor: "pool.max-sessions-per-connection"},
	{Name: "pool.expiry-timeout", Type: model.BootDuration, Until: line(2, 1)},
	{Name: "pool.create-connection-on-startup", Type: model.BootSwitch, Until: line(2, 1)},
	{Name: "pool.reconnect-on-exception", Type: model.BootSwitch, Until: line(2, 1)},
}), below(JMSPrefix, []BootKey{
	{Name: "jndi-name"}, {Name: "pub-sub-domain", Type: model.BootSwitch},
	{Name: "client-id", Since: line(3, 3)},
	{Name: "subscription-durable", Type: model.BootSwitch, Since: line(3, 3)},
	{Name: "cache.enabled", Type: model.BootSwitch, Since: line(2, 1)},
	{Name: "cache.consumers", Type: model.BootSwitch, Since: line(2, 1)},
	{Name: "cache.producers", Type: model.BootSwitch, Since: line(2, 1)},
	{Name: "cache.session-cache-size", Type: model.BootNumber, Since: line(2, 1)},
	{Name: "listener.auto-startup", Type: model.BootSwitch, Since: line(1, 3)},
	{Name: "listener.acknowledge-mode", Type: model.BootAcknowledgeMode, Since: line(1, 3), Until: line(4, 0), Successor: "listener.session.acknowledge-mode"},
	{Name: "listener.concurrency", Type: model.BootOptionalNumber, Since: line(1, 3), Until: line(4, 0), Successor: "listener.min-concurrency"},
	{Name: "listener.min-concurrency", Type: model.BootOptionalNumber, Since: line(3, 2)},
	{Name: "listener.max-concurrency", Type: model.BootOptionalNumber, Since: line(1, 3)},
	{Name: "listener.receive-timeout", Type: model.BootDuration, Since: line(2, 2)},
	{Name: "listener.max-messages-per-task", Type: model.BootOptionalNumber, Since: line(3, 4)},
	{Name: "listener.session.acknowledge-mode", Type: model.BootAcknowledgeMode, Since: line(3, 2)},
	{Name: "listener.session.transacted", Type: model.BootOptionalSwitch, Since: line(3, 2)},
	{Name: "template.default-destination", Since: line(1, 5)},
	{Name: "template.delivery-delay", Type: model.BootDuration, Since: line(1, 5)},
	{Name: "template.delivery-mode", Type: model.BootDeliveryMode, Since: line(1, 5)},
	{Name: "template.priority", Type: model.BootOptionalNumber, Since: line(1, 5)},
	{Name: "template.time-to-live", Type: model.BootDuration, Since: line(1, 5)},
	{Name: "template.qos-enabled", Type: model.BootOptionalSwitch, Since: line(1, 5)},
	{Name: "template.receive-timeout", Type: model.BootDuration, Since: line(1, 5)},
	{Name: "template.session.acknowledge-mode", Type: model.BootAcknowledgeMode, Since: line(3, 2)},
	{Name: "template.session.transacted", Type: model.BootSwitch, Since: line(3, 2)},
}))

func below(prefix string, keys []BootKey) []BootKey {
	for i := range keys {
		keys[i].Prefix = prefix
	}
	return keys
}

// LookupBootKey returns the key that some Spring Boot binds an entry to.
func LookupBootKey(k model.Key) (BootKey, bool) {
	if k.IsUnder(BootPrefix + ".pool.configuration") {
		return BootKey{Prefix: BootPrefix, Name: "pool.configuration", Until: line(2, 1)}, true
	}
	if i := slices.IndexFunc(wholeBootKeys(), k.Is); i >= 0 {
		return BootKeys[i], true
	}
	return BootKey{}, false
}

// BootKeyNamed returns the one of BootKeys that has a canonical spelling.
func BootKeyNamed(whole string) BootKey { return BootKeys[slices.Index(wholeBootKeys(), whole)] }

var wholeBootKeys = sync.OnceValue(func() []string { return list.Map(BootKeys, BootKey.Whole) })
