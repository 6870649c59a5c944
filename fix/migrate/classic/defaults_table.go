package classic

// defaultChange is what the catalogue cannot say about a default that changed.
type defaultChange struct {
	// effect is what the new value does.
	effect string
	// implied is the value that the releases in impliedIn acted on, before they had the setting.
	implied, impliedIn string
	// ignored is set when the two values come to the same, or the old one cannot work.
	ignored bool
}

// defaultChanges is keyed by the last part of a setting's name. A change that is
// not here is still listed and pinned, but only when the source version is known.
var defaultChanges = map[string]defaultChange{
	"processNonPersistent":              {effect: "non-persistent messages are dropped, not dead-lettered"},
	"schedulerSupport":                  {effect: "delayed and scheduled messages are delivered at once"},
	"schedulePeriodForDestinationPurge": {effect: "inactive destinations are never removed"},
	"alwaysSyncSend":                    {effect: "a bridge waits for a receipt for non-persistent messages too", implied: "false", impliedIn: "-5.5"},
	"lockAcquireSleepInterval":          {effect: "a standby broker takes longer to take over"},
	"messagePrioritySupported":          {effect: "a consumer no longer reorders its prefetched messages by priority"},
	"storeOpenWireVersion": {
		effect: "KahaDB finds the version of an old store by itself, but a JDBC store with messages in it needs the old value", implied: "6", impliedIn: "5.4-5.8",
	},
	"createConnector":                 {effect: "there is no remote JMX on port 1099"},
	"sendDuplicateFromStoreToDLQ":     {effect: "a duplicate from the store is dropped, not dead-lettered", implied: "true", impliedIn: "5.9.1-5.16"},
	"decreaseNetworkConsumerPriority": {effect: "local consumers are served before those on other brokers"},
	"allowNonSaslConnections":         {effect: "an AMQP client must use SASL"},
	"verifyHostName":                  {effect: "the broker's certificate must name its host", implied: "false", impliedIn: "-5.15.5"},
	"allowTempDestinationStealing": {
		effect: "only the connection that made a temporary destination may consume from it, which affects failover and networks", implied: "true", impliedIn: "-5.19.7,6.0-6.2.6",
	},
	"maxInflatedDataSize": {effect: "a compressed message that inflates to more is refused", implied: "2147483647", impliedIn: "-5.19.7,6.0-6.2.6"},

	"maxReconnectAttempts": {ignored: true}, "startupMaxReconnectAttempts": {ignored: true}, "reconnectDelay": {ignored: true},
	"topicPrefetch": {ignored: true}, "brokerURL": {ignored: true}, "destinationFilter": {ignored: true},
	"version": {ignored: true}, "providerVersion": {ignored: true}, "sequenceDataType": {ignored: true},
	"findTigerMbeanServer": {ignored: true}, "useLocalHost": {ignored: true},
}
