<?xml version="1.0" encoding="UTF-8"?>
<beans xmlns="http://www.springframework.org/schema/beans"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
       xsi:schemaLocation="http://www.springframework.org/schema/beans http://www.springframework.org/schema/beans/spring-beans.xsd
                           http://activemq.apache.org/schema/core http://activemq.apache.org/schema/core/activemq-core.xsd">

  <bean class="org.springframework.context.support.PropertySourcesPlaceholderConfigurer"/>

  <!-- The elements that most broker files have. The real broker is started on it too. -->
  <broker xmlns="http://activemq.apache.org/schema/core" brokerName="typical" dataDirectory="${activemq.data}">
    <destinationPolicy>
      <policyMap>
        <policyEntries>
          <policyEntry topic=">">
            <pendingMessageLimitStrategy>
              <constantPendingMessageLimitStrategy limit="500"/>
            </pendingMessageLimitStrategy>
          </policyEntry>
          <policyEntry queue=">" producerFlowControl="true" memoryLimit="64 mb">
            <deadLetterStrategy>
              <individualDeadLetterStrategy queuePrefix="DLQ." useQueueForQueueMessages="true"/>
            </deadLetterStrategy>
          </policyEntry>
        </policyEntries>
      </policyMap>
    </destinationPolicy>

    <managementContext>
      <managementContext createConnector="false"/>
    </managementContext>

    <persistenceAdapter>
      <kahaDB directory="${activemq.data}/store"/>
    </persistenceAdapter>

    <systemUsage>
      <systemUsage>
        <memoryUsage>
          <memoryUsage percentOfJvmHeap="60"/>
        </memoryUsage>
        <storeUsage>
          <storeUsage limit="8 gb"/>
        </storeUsage>
        <tempUsage>
          <tempUsage limit="4 gb"/>
        </tempUsage>
      </systemUsage>
    </systemUsage>

    <transportConnectors>
      <transportConnector name="openwire" uri="tcp://127.0.0.1:0?maximumConnections=500&amp;wireFormat.maxFrameSize=10485760"/>
      <transportConnector name="amqp" uri="amqp://127.0.0.1:0?maximumConnections=500&amp;wireFormat.maxFrameSize=10485760"/>
      <transportConnector name="stomp" uri="stomp://127.0.0.1:0?maximumConnections=500&amp;wireformat.maxFrameSize=10485760"/>
      <transportConnector name="mqtt" uri="mqtt://127.0.0.1:0?maximumConnections=500&amp;wireFormat.maxFrameSize=10485760"/>
    </transportConnectors>

    <shutdownHooks>
      <bean xmlns="http://www.springframework.org/schema/beans" class="org.apache.activemq.hooks.SpringContextHook"/>
    </shutdownHooks>
  </broker>
</beans>
