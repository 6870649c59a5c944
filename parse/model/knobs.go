package model

// Each method here reads one setting, and has that setting's name. What takes more than
// a name stands with its type.
//
//revive:disable:exported

func (b *Broker) AdvisorySupport() Knob { return b.knobOr(ClassBroker, "advisorySupport") }
func (b *Broker) DeleteAllMessagesOnStartup() Knob {
	return b.knobOr(ClassBroker, "deleteAllMessagesOnStartup")
}
func (b *Broker) Persistent() Knob         { return b.knobOr(ClassBroker, "persistent") }
func (b *Broker) PopulateJMSXUserID() Knob { return b.knobOr(ClassBroker, "populateJMSXUserID") }
func (b *Broker) SchedulerSupport() Knob   { return b.knobOr(ClassBroker, "schedulerSupport") }
func (b *Broker) SchedulePeriodForDestinationPurge() Knob {
	return b.knobOr(ClassBroker, "schedulePeriodForDestinationPurge")
}
func (b *Broker) Start() Knob  { return b.knobOr(ClassBroker, "start") }
func (b *Broker) UseJmx() Knob { return b.knobOr(ClassBroker, "useJmx") }

func (p *Policy) EnableAudit() Knob { return p.knobOr(classPolicyEntry, "enableAudit") }
func (p *Policy) ExpireMessagesPeriod() Knob {
	return p.knobOr(classPolicyEntry, "expireMessagesPeriod")
}
func (p *Policy) GCInactiveDestinations() Knob {
	return p.knobOr(classPolicyEntry, "gcInactiveDestinations")
}
func (p *Policy) MemoryLimit() Knob         { return p.knobOr(classPolicyEntry, "memoryLimit") }
func (p *Policy) ProducerFlowControl() Knob { return p.knobOr(classPolicyEntry, "producerFlowControl") }
func (p *Policy) PrioritizedMessages() Knob { return p.knobOr(classPolicyEntry, "prioritizedMessages") }
func (p *Policy) PendingMessageLimitStrategy() Knob {
	return p.knobOr(classPolicyEntry, "pendingMessageLimitStrategy")
}
func (p *Policy) QueuePrefetch() Knob { return p.knobOr(classPolicyEntry, "queuePrefetch") }

func (d *DeadLetters) DestinationPerDurableSubscriber() Knob {
	return d.Bean().knobOr(classSharedDeadLetters, "destinationPerDurableSubscriber")
}
func (d *DeadLetters) Expiration() Knob { return d.Bean().knobOr(classSharedDeadLetters, "expiration") }
func (d *DeadLetters) ProcessExpired() Knob {
	return d.Bean().knobOr(classSharedDeadLetters, "processExpired")
}
func (d *DeadLetters) ProcessNonPersistent() Knob {
	return d.Bean().knobOr(classSharedDeadLetters, "processNonPersistent")
}

func (r *ReplayFilter) ReplayDelay() Knob { return r.Bean().knobOr(ClassReplayFilter, "replayDelay") }
func (r *ReplayFilter) ReplayWhenNoConsumers() Knob {
	return r.Bean().knobOr(ClassReplayFilter, "replayWhenNoConsumers")
}
func (r *ReplayFilter) SelectorAware() Knob {
	return r.Bean().knobOr(ClassReplayFilter, "selectorAware")
}

func (r *RedeliveryPlugin) FallbackToDeadLetter() Knob {
	return r.Bean().knobOr(classRedeliveryPlugin, "fallbackToDeadLetter")
}
func (r *RedeliveryPlugin) SendToDlqIfMaxRetriesExceeded() Knob {
	return r.Bean().knobOr(classRedeliveryPlugin, "sendToDlqIfMaxRetriesExceeded")
}

func (s *Store) EnableJournalDiskSyncs() Knob    { return s.Bean().knob("enableJournalDiskSyncs") }
func (s *Store) IgnoreMissingJournalfiles() Knob { return s.Bean().knob("ignoreMissingJournalfiles") }
func (s *Store) JournalDiskSyncInterval() Knob   { return s.Bean().knob("journalDiskSyncInterval") }
func (s *Store) JournalDiskSyncStrategy() Knob   { return s.Bean().knob("journalDiskSyncStrategy") }
func (s *Store) JournalMaxFileLength() Knob      { return s.Bean().knob("journalMaxFileLength") }
func (s *Store) LockKeepAlivePeriod() Knob       { return s.Bean().knob("lockKeepAlivePeriod") }

func (l *Locker) LeaseHolderID() Knob { return l.Bean().knobOr(classFileLocker, "leaseHolderId") }
func (l *Locker) LockAcquireSleepInterval() Knob {
	return l.Bean().knobOr(classFileLocker, "lockAcquireSleepInterval")
}

func (s *SystemUsage) SendFailIfNoSpace() Knob { return s.Bean().knob("sendFailIfNoSpace") }
func (s *SystemUsage) SendFailIfNoSpaceAfterTimeout() Knob {
	return s.Bean().knob("sendFailIfNoSpaceAfterTimeout")
}

func (u *Usage) Limit() Knob            { return u.Bean().knob("limit") }
func (u *Usage) PercentLimit() Knob     { return u.Bean().knob("percentLimit") }
func (u *Usage) PercentOfJvmHeap() Knob { return u.Bean().knob("percentOfJvmHeap") }

func (l *Listener) ListenerName() Knob { return l.knob("name") }

func (c *Connector) AutoStart() Knob { return c.knobOr(classNetworkConnector, "autoStart") }
func (c *Connector) ConduitNetworkQueueSubscriptions() Knob {
	return c.knobOr(classNetworkConnector, "conduitNetworkQueueSubscriptions")
}
func (c *Connector) ConduitSubscriptions() Knob {
	return c.knobOr(classNetworkConnector, "conduitSubscriptions")
}
func (c *Connector) ConsumerPriorityBase() Knob {
	return c.knobOr(classNetworkConnector, "consumerPriorityBase")
}
func (c *Connector) DecreaseNetworkConsumerPriority() Knob {
	return c.knobOr(classNetworkConnector, "decreaseNetworkConsumerPriority")
}
func (c *Connector) DynamicOnly() Knob        { return c.knobOr(classNetworkConnector, "dynamicOnly") }
func (c *Connector) ConnectorName() Knob      { return c.knobOr(classNetworkConnector, "name") }
func (c *Connector) NetworkTTL() Knob         { return c.knobOr(classNetworkConnector, "networkTTL") }
func (c *Connector) WrittenMessageTTL() Knob  { return c.knobOr(classNetworkConnector, "messageTTL") }
func (c *Connector) WrittenConsumerTTL() Knob { return c.knobOr(classNetworkConnector, "consumerTTL") }
func (c *Connector) Password() Knob           { return c.knobOr(classNetworkConnector, "password") }
func (c *Connector) PrefetchSize() Knob       { return c.knobOr(classNetworkConnector, "prefetchSize") }
func (c *Connector) SuppressDuplicateQueueSubscriptions() Knob {
	return c.knobOr(classNetworkConnector, "suppressDuplicateQueueSubscriptions")
}
func (c *Connector) SuppressDuplicateTopicSubscriptions() Knob {
	return c.knobOr(classNetworkConnector, "suppressDuplicateTopicSubscriptions")
}
func (c *Connector) SyncDurableSubs() Knob { return c.knobOr(classNetworkConnector, "syncDurableSubs") }
func (c *Connector) UserName() Knob        { return c.knobOr(classNetworkConnector, "userName") }

func (f *Factory) AlwaysSyncSend() Knob { return f.knobOr(ClassFactory, "alwaysSyncSend") }
func (f *Factory) ClientID() Knob       { return f.knobOr(ClassFactory, "clientID") }
func (f *Factory) NonBlockingRedelivery() Knob {
	return f.knobOr(ClassFactory, "nonBlockingRedelivery")
}
func (f *Factory) Password() Knob             { return f.knobOr(ClassFactory, "password") }
func (f *Factory) SendTimeout() Knob          { return f.knobOr(ClassFactory, "sendTimeout") }
func (f *Factory) TrustAllPackages() Knob     { return f.knobOr(ClassFactory, "trustAllPackages") }
func (f *Factory) TrustedPackages() Knob      { return f.knobOr(ClassFactory, "trustedPackages") }
func (f *Factory) UseAsyncSend() Knob         { return f.knobOr(ClassFactory, "useAsyncSend") }
func (f *Factory) UseCompression() Knob       { return f.knobOr(ClassFactory, "useCompression") }
func (f *Factory) UserName() Knob             { return f.knobOr(ClassFactory, "userName") }
func (f *Factory) WatchTopicAdvisories() Knob { return f.knobOr(ClassFactory, "watchTopicAdvisories") }

func (w *Wrapper) CacheConsumers() Knob { return w.Bean().knob("cacheConsumers") }
func (w *Wrapper) ClientID() Knob       { return w.Bean().knob("clientId") }
func (w *Wrapper) MaxConnections() Knob { return w.Bean().knob("maxConnections") }

func (c *Consumer) ClientID() Knob                 { return c.knob("clientId") }
func (c *Consumer) IdleReceivesPerTaskLimit() Knob { return c.knob("idleReceivesPerTaskLimit") }
func (c *Consumer) MaxMessagesPerTask() Knob       { return c.knob("maxMessagesPerTask") }
func (c *Consumer) SessionTransacted() Knob        { return c.knob("sessionTransacted") }
func (c *Consumer) SubscriptionDurable() Knob      { return c.knob("subscriptionDurable") }
func (c *Consumer) SubscriptionShared() Knob       { return c.knob("subscriptionShared") }

func (p *Producer) DeliveryDelay() Knob      { return p.knob("deliveryDelay") }
func (p *Producer) DeliveryMode() Knob       { return p.knob("deliveryMode") }
func (p *Producer) DeliveryPersistent() Knob { return p.knob("deliveryPersistent") }
func (p *Producer) ExplicitQosEnabled() Knob { return p.knob("explicitQosEnabled") }
func (p *Producer) Priority() Knob           { return p.knob("priority") }
func (p *Producer) SessionTransacted() Knob  { return p.knob("sessionTransacted") }
func (p *Producer) WrittenTimeToLive() Knob  { return p.knob("timeToLive") }

func (u *URL) AutoProtocols() Knob           { return u.knob("auto.protocols") }
func (u *URL) MinSendAsCompressedSize() Knob { return u.knob("minSendAsCompressedSize") }
func (u *URL) SoTimeout() Knob               { return u.knob("soTimeout") }
func (u *URL) TransportSoTimeout() Knob      { return u.knob("transport.soTimeout") }
func (u *URL) UseCompression() Knob          { return u.knob("useCompression") }
func (u *URL) WaitForStart() Knob            { return u.knob("waitForStart") }
func (u *URL) MaxInactivityDuration() Knob   { return u.knob("wireFormat.maxInactivityDuration") }

func (b *ArtemisBroker) ClusterPassword() Knob { return b.knob("cluster-password") }
func (b *ArtemisBroker) ClusterUser() Knob     { return b.knob("cluster-user") }
func (b *ArtemisBroker) HAPolicy() Knob        { return b.knob("ha-policy") }
func (b *ArtemisBroker) SecurityEnabled() Knob { return b.knob("security-enabled") }

func (c *ArtemisCluster) ConnectorRef() Knob      { return c.Bean().knob("connector-ref") }
func (c *ArtemisCluster) DiscoveryGroupRef() Knob { return c.Bean().knob("discovery-group-ref") }

func (b *ArtemisBridge) User() Knob     { return b.Bean().knob("user") }
func (b *ArtemisBridge) Password() Knob { return b.Bean().knob("password") }

func (u *CoreURL) HA() Knob                { return u.knob("ha") }
func (u *CoreURL) KeyStorePath() Knob      { return u.knob("keyStorePath") }
func (u *CoreURL) Protocols() Knob         { return u.knob("protocols") }
func (u *CoreURL) SSLEnabled() Knob        { return u.knob("sslEnabled") }
func (u *CoreURL) TrustAll() Knob          { return u.knob("trustAll") }
func (u *CoreURL) TrustStorePath() Knob    { return u.knob("trustStorePath") }
func (u *CoreURL) VerifyHost() Knob        { return u.knob("verifyHost") }
func (u *CoreURL) ReconnectAttempts() Knob { return u.knob("reconnectAttempts") }
func (u *CoreURL) FailoverAttempts() Knob  { return u.knob("failoverAttempts") }
