package model

// The ActiveMQ classes that the model and the rules' fixes name.
const (
	ClassFactory            = "org.apache.activemq.ActiveMQConnectionFactory"
	ClassRedeliveryPolicy   = "org.apache.activemq.RedeliveryPolicy"
	ClassBroker             = "org.apache.activemq.broker.BrokerService"
	ClassOwnDeadLetters     = "org.apache.activemq.broker.region.policy.IndividualDeadLetterStrategy"
	ClassDiscardDeadLetters = "org.apache.activemq.broker.region.policy.DiscardingDeadLetterStrategy"
	ClassReplayFilter       = "org.apache.activemq.network.ConditionalNetworkBridgeFilterFactory"

	classSimpleLogins   = "org.apache.activemq.security.SimpleAuthenticationPlugin"
	classUser           = "org.apache.activemq.security.AuthenticationUser"
	classAuthorization  = "org.apache.activemq.security.AuthorizationPlugin"
	classAccessMap      = "org.apache.activemq.security.DefaultAuthorizationMap"
	classXBeanAccessMap = "org.apache.activemq.security.XBeanAuthorizationMap"

	classDestinationEntry    = "org.apache.activemq.filter.DestinationMapEntry"
	classFileLocker          = "org.apache.activemq.store.SharedFileLocker"
	classAnyNetworkConnector = "org.apache.activemq.network.NetworkConnector"
	classDestination         = "org.apache.activemq.command.ActiveMQDestination"
	classQueue               = "org.apache.activemq.command.ActiveMQQueue"
	classTopic               = "org.apache.activemq.command.ActiveMQTopic"
	classPrefetchPolicy      = "org.apache.activemq.ActiveMQPrefetchPolicy"
	classPolicyMap           = "org.apache.activemq.broker.region.policy.PolicyMap"
	classPolicyEntry         = "org.apache.activemq.broker.region.policy.PolicyEntry"
	classSharedDeadLetters   = "org.apache.activemq.broker.region.policy.SharedDeadLetterStrategy"
	classRedeliveryPlugin    = "org.apache.activemq.broker.util.RedeliveryPlugin"
	classNetworkConnector    = "org.apache.activemq.network.DiscoveryNetworkConnector"
)
