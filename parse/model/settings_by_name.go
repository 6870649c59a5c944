package model

// Each method here reads one setting, and has that setting's name. What takes more than
// a name stands with its type.

func (b *Broker) AdvisorySupport() Setting { return b.settingOr(ClassBroker, "advisorySupport") }
func (b *Broker) DeleteAllMessagesOnStartup() Setting {
	return b.settingOr(ClassBroker, "deleteAllMessagesOnStartup")
}
func (b *Broker) Persistent() Setting         { return b.settingOr(ClassBroker, "persistent") }
func (b *Broker) PopulateJMSXUserID() Setting { return b.settingOr(ClassBroker, "populateJMSXUserID") }
func (b *Broker) SchedulerSupport() Setting   { return b.settingOr(ClassBroker, "schedulerSupport") }
func (b *Broker) SchedulePeriodForDestinationPurge() Setting {
	return b.settingOr(ClassBroker, "schedulePeriodForDestinationPurge")
}
func (b *Broker) Start() Setting  { return b.settingOr(ClassBroker, "start") }
func (b *Broker) UseJmx() Setting { return b.settingOr(ClassBroker, "useJmx") }

func (p *Policy) EnableAudit() Setting { return p.settingOr(classPolicyEntry, "enableAudit") }
func (p *Policy) ExpireMessagesPeriod() Setting {
	return p.settingOr(classPolicyEntry, "expireMessagesPeriod")
}
func (p *Policy) GCInactiveDestinations() Setting {
	return p.settingOr(classPolicyEntry, "gcInactiveDestinations")
}
func (p *Policy) MemoryLimit() Setting { return p.settingOr(classPolicyEntry, "memoryLimit") }
func (p *Policy) ProducerFlowControl() Setting {
	return p.settingOr(classPolicyEntry, "producerFlowControl")
}
func (p *Policy) PrioritizedMessages() Setting {
	return p.settingOr(classPolicyEntry, "prioritizedMessages")
}
func (p *Policy) PendingMessageLimitStrategy() Setting {
	return p.settingOr(classPolicyEntry, "pendingMessageLimitStrategy")
}
func (p *Policy) QueuePrefetch() Setting { return p.settingOr(classPolicyEntry, "queuePrefetch") }

func (d *DeadLetters) DestinationPerDurableSubscriber() Setting {
	return d.Bean().settingOr(classSharedDeadLetters, "destinationPerDurableSubscriber")
}
func (d *DeadLetters) Expiration() Setting {
	return d.Bean().settingOr(classSharedDeadLetters, "expiration")
}
func (d *DeadLetters) ProcessExpired() Setting {
	return d.Bean().settingOr(classSharedDeadLetters, "processExpired")
}
func (d *DeadLetters) ProcessNonPersistent() Setting {
	return d.Bean().settingOr(classSharedDeadLetters, "processNonPersistent")
}

func (r *ReplayFilter) ReplayDelay() Setting {
	return r.Bean().settingOr(ClassReplayFilter, "replayDelay")
}
func (r *ReplayFilter) ReplayWhenNoConsumers() Setting {
	return r.Bean().settingOr(ClassReplayFilter, "replayWhenNoConsumers")
}
func (r *ReplayFilter) SelectorAware() Setting {
	return r.Bean().settingOr(ClassReplayFilter, "selectorAware")
}

func (r *RedeliveryPlugin) FallbackToDeadLetter() Setting {
	return r.Bean().settingOr(classRedeliveryPlugin, "fallbackToDeadLetter")
}
func (r *RedeliveryPlugin) SendToDlqIfMaxRetriesExceeded() Setting {
	return r.Bean().settingOr(classRedeliveryPlugin, "sendToDlqIfMaxRetriesExceeded")
}

func (s *Store) EnableJournalDiskSyncs() Setting { return s.Bean().setting("enableJournalDiskSyncs") }
func (s *Store) IgnoreMissingJournalfiles() Setting {
	return s.Bean().setting("ignoreMissingJournalfiles")
}
func (s *Store) JournalDiskSyncInterval() Setting { return s.Bean().setting("journalDiskSyncInterval") }
func (s *Store) JournalDiskSyncStrategy() Setting { return s.Bean().setting("journalDiskSyncStrategy") }
func (s *Store) JournalMaxFileLength() Setting    { return s.Bean().setting("journalMaxFileLength") }
func (s *Store) LockKeepAlivePeriod() Setting     { return s.Bean().setting("lockKeepAlivePeriod") }

func (l *Locker) LeaseHolderID() Setting { return l.Bean().settingOr(classFileLocker, "leaseHolderId") }
func (l *Locker) LockAcquireSleepInterval() Setting {
	return l.Bean().settingOr(classFileLocker, "lockAcquireSleepInterval")
}

func (s *SystemUsage) SendFailIfNoSpace() Setting { return s.Bean().setting("sendFailIfNoSpace") }
func (s *SystemUsage) SendFailIfNoSpaceAfterTimeout() Setting {
	return s.Bean().setting("sendFailIfNoSpaceAfterTimeout")
}

func (u *Usage) Limit() Setting            { return u.Bean().setting("limit") }
func (u *Usage) PercentLimit() Setting     { return u.Bean().setting("percentLimit") }
func (u *Usage) PercentOfJvmHeap() Setting { return u.Bean().setting("percentOfJvmHeap") }

func (l *Listener) ListenerName() Setting { return l.setting("name") }

func (c *Connector) AutoStart() Setting { return c.settingOr(classNetworkConnector, "autoStart") }
func (c *Connector) ConduitNetworkQueueSubscriptions() Setting {
	return c.settingOr(classNetworkConnector, "conduitNetworkQueueSubscriptions")
}
func (c *Connector) ConduitSubscriptions() Setting {
	return c.settingOr(classNetworkConnector, "conduitSubscriptions")
}
func (c *Connector) ConsumerPriorityBase() Setting {
	return c.settingOr(classNetworkConnector, "consumerPriorityBase")
}
func (c *Connector) DecreaseNetworkConsumerPriority() Setting {
	return c.settingOr(classNetworkConnector, "decreaseNetworkConsumerPriority")
}
func (c *Connector) DynamicOnly() Setting   { return c.settingOr(classNetworkConnector, "dynamicOnly") }
func (c *Connector) ConnectorName() Setting { return c.settingOr(classNetworkConnector, "name") }
func (c *Connector) NetworkTTL() Setting    { return c.settingOr(classNetworkConnector, "networkTTL") }
func (c *Connector) WrittenMessageTTL() Setting {
	return c.settingOr(classNetworkConnector, "messageTTL")
}
func (c *Connector) WrittenConsumerTTL() Setting {
	return c.settingOr(classNetworkConnector, "consumerTTL")
}
func (c *Connector) Password() Setting     { return c.settingOr(classNetworkConnector, "password") }
func (c *Connector) PrefetchSize() Setting { return c.settingOr(classNetworkConnector, "prefetchSize") }
func (c *Connector) SuppressDuplicateQueueSubscriptions() Setting {
	return c.settingOr(classNetworkConnector, "suppressDuplicateQueueSubscriptions")
}
func (c *Connector) SuppressDuplicateTopicSubscriptions() Setting {
	return c.settingOr(classNetworkConnector, "suppressDuplicateTopicSubscriptions")
}
func (c *Connector) SyncDurableSubs() Setting {
	return c.settingOr(classNetworkConnector, "syncDurableSubs")
}
func (c *Connector) UserName() Setting { return c.settingOr(classNetworkConnector, "userName") }

func (f *Factory) AlwaysSyncSend() Setting { return f.settingOr(ClassFactory, "alwaysSyncSend") }
func (f *Factory) ClientID() Setting       { return f.settingOr(ClassFactory, "clientID") }
func (f *Factory) NonBlockingRedelivery() Setting {
	return f.settingOr(ClassFactory, "nonBlockingRedelivery")
}
func (f *Factory) Password() Setting         { return f.settingOr(ClassFactory, "password") }
func (f *Factory) SendTimeout() Setting      { return f.settingOr(ClassFactory, "sendTimeout") }
func (f *Factory) TrustAllPackages() Setting { return f.settingOr(ClassFactory, "trustAllPackages") }
func (f *Factory) TrustedPackages() Setting  { return f.settingOr(ClassFactory, "trustedPackages") }
func (f *Factory) UseAsyncSend() Setting     { return f.settingOr(ClassFactory, "useAsyncSend") }
func (f *Factory) UseCompression() Setting   { return f.settingOr(ClassFactory, "useCompression") }
func (f *Factory) UserName() Setting         { return f.settingOr(ClassFactory, "userName") }
func (f *Factory) WatchTopicAdvisories() Setting {
	return f.settingOr(ClassFactory, "watchTopicAdvisories")
}

func (w *Wrapper) CacheConsumers() Setting { return w.Bean().setting("cacheConsumers") }
func (w *Wrapper) ClientID() Setting       { return w.Bean().setting("clientId") }
func (w *Wrapper) MaxConnections() Setting { return w.Bean().setting("maxConnections") }

func (c *Consumer) ClientID() Setting                 { return c.setting("clientId") }
func (c *Consumer) IdleReceivesPerTaskLimit() Setting { return c.setting("idleReceivesPerTaskLimit") }
func (c *Consumer) MaxMessagesPerTask() Setting       { return c.setting("maxMessagesPerTask") }
func (c *Consumer) SessionTransacted() Setting        { return c.setting("sessionTransacted") }
func (c *Consumer) SubscriptionDurable() Setting      { return c.setting("subscriptionDurable") }
func (c *Consumer) SubscriptionShared() Setting       { return c.setting("subscriptionShared") }

func (p *Producer) DeliveryDelay() Setting      { return p.setting("deliveryDelay") }
func (p *Producer) DeliveryMode() Setting       { return p.setting("deliveryMode") }
func (p *Producer) DeliveryPersistent() Setting { return p.setting("deliveryPersistent") }
func (p *Producer) ExplicitQosEnabled() Setting { return p.setting("explicitQosEnabled") }
func (p *Producer) Priority() Setting           { return p.setting("priority") }
func (p *Producer) SessionTransacted() Setting  { return p.setting("sessionTransacted") }
func (p *Producer) WrittenTimeToLive() Setting  { return p.setting("timeToLive") }

func (u *URL) AutoProtocols() Setting           { return u.setting("auto.protocols") }
func (u *URL) MinSendAsCompressedSize() Setting { return u.setting("minSendAsCompressedSize") }
func (u *URL) SoTimeout() Setting               { return u.setting("soTimeout") }
func (u *URL) TransportSoTimeout() Setting      { return u.setting("transport.soTimeout") }
func (u *URL) UseCompression() Setting          { return u.setting("useCompression") }
func (u *URL) WaitForStart() Setting            { return u.setting("waitForStart") }
func (u *URL) MaxInactivityDuration() Setting   { return u.setting("wireFormat.maxInactivityDuration") }

func (b *ArtemisBroker) ClusterPassword() Setting { return b.setting("cluster-password") }
func (b *ArtemisBroker) ClusterUser() Setting     { return b.setting("cluster-user") }
func (b *ArtemisBroker) HAPolicy() Setting        { return b.setting("ha-policy") }
func (b *ArtemisBroker) SecurityEnabled() Setting { return b.setting("security-enabled") }

func (c *ArtemisCluster) ConnectorRef() Setting      { return c.Bean().setting("connector-ref") }
func (c *ArtemisCluster) DiscoveryGroupRef() Setting { return c.Bean().setting("discovery-group-ref") }

func (b *ArtemisBridge) User() Setting     { return b.Bean().setting("user") }
func (b *ArtemisBridge) Password() Setting { return b.Bean().setting("password") }

func (u *CoreURL) HA() Setting                { return u.setting("ha") }
func (u *CoreURL) KeyStorePath() Setting      { return u.setting("keyStorePath") }
func (u *CoreURL) Protocols() Setting         { return u.setting("protocols") }
func (u *CoreURL) SSLEnabled() Setting        { return u.setting("sslEnabled") }
func (u *CoreURL) TrustAll() Setting          { return u.setting("trustAll") }
func (u *CoreURL) TrustStorePath() Setting    { return u.setting("trustStorePath") }
func (u *CoreURL) VerifyHost() Setting        { return u.setting("verifyHost") }
func (u *CoreURL) ReconnectAttempts() Setting { return u.setting("reconnectAttempts") }
func (u *CoreURL) FailoverAttempts() Setting  { return u.setting("failoverAttempts") }
