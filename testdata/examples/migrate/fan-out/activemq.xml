<?xml version="1.0" encoding="UTF-8"?>
<!-- Virtual topics and composite destinations. -->
<beans xmlns="http://www.springframework.org/schema/beans"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
       xsi:schemaLocation="http://www.springframework.org/schema/beans http://www.springframework.org/schema/beans/spring-beans.xsd
                           http://activemq.apache.org/schema/core http://activemq.apache.org/schema/core/activemq-core.xsd">
  <broker xmlns="http://activemq.apache.org/schema/core" brokerName="fanning">
    <destinationInterceptors>
      <virtualDestinationInterceptor>
        <virtualDestinations>
          <virtualTopic name="VirtualTopic.>" prefix="Consumer.*."/>
          <virtualTopic name="events.>" prefix="app.*.reads."/>
          <compositeQueue name="orders">
            <forwardTo>
              <queue physicalName="orders.billing"/>
              <topic physicalName="orders.seen"/>
            </forwardTo>
          </compositeQueue>
          <compositeQueue name="payments" forwardOnly="false">
            <forwardTo>
              <queue physicalName="payments.audit"/>
            </forwardTo>
          </compositeQueue>
          <compositeQueue name="parcels">
            <forwardTo>
              <filteredDestination selector="body = 'one'" queue="parcels.first"/>
              <filteredDestination selector="body LIKE 't%'" topic="parcels.later"/>
            </forwardTo>
          </compositeQueue>
          <compositeTopic name="alerts">
            <forwardTo>
              <queue physicalName="alerts.pager"/>
              <queue physicalName="alerts.log"/>
            </forwardTo>
          </compositeTopic>
          <compositeTopic name="quotes" forwardOnly="false">
            <forwardTo>
              <filteredDestination selector="body = 'two'" queue="quotes.kept"/>
            </forwardTo>
          </compositeTopic>
        </virtualDestinations>
      </virtualDestinationInterceptor>
    </destinationInterceptors>
    <transportConnectors>
      <transportConnector name="openwire" uri="tcp://0.0.0.0:62031"/>
    </transportConnectors>
  </broker>
</beans>
