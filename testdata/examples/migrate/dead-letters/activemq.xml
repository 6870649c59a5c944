<?xml version="1.0" encoding="UTF-8"?>
<!-- Dead-letter strategies in policy entries that overlap. One entry applies to a queue. -->
<beans xmlns="http://www.springframework.org/schema/beans"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
       xsi:schemaLocation="http://www.springframework.org/schema/beans http://www.springframework.org/schema/beans/spring-beans.xsd
                           http://activemq.apache.org/schema/core http://activemq.apache.org/schema/core/activemq-core.xsd">
  <broker xmlns="http://activemq.apache.org/schema/core" brokerName="letters">
    <destinationPolicy>
      <policyMap>
        <policyEntries>
          <policyEntry queue="own.>">
            <deadLetterStrategy>
              <individualDeadLetterStrategy queuePrefix="DLQ." useQueueForQueueMessages="true"/>
            </deadLetterStrategy>
          </policyEntry>
          <policyEntry queue="own.small.>" memoryLimit="8mb"/>
          <policyEntry queue="named.>">
            <deadLetterStrategy>
              <sharedDeadLetterStrategy processExpired="false">
                <deadLetterQueue>
                  <queue physicalName="failed"/>
                </deadLetterQueue>
              </sharedDeadLetterStrategy>
            </deadLetterStrategy>
          </policyEntry>
          <policyEntry queue="named.*.audit" memoryLimit="4mb"/>
          <policyEntry queue="dropped.>">
            <deadLetterStrategy>
              <discarding/>
            </deadLetterStrategy>
          </policyEntry>
        </policyEntries>
      </policyMap>
    </destinationPolicy>
    <destinations>
      <queue physicalName="orders"/>
      <topic physicalName="prices"/>
    </destinations>
    <transportConnectors>
      <transportConnector name="openwire" uri="tcp://0.0.0.0:62001"/>
    </transportConnectors>
  </broker>
</beans>
