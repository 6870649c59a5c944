<beans xmlns="http://www.springframework.org/schema/beans" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
       xsi:schemaLocation="http://www.springframework.org/schema/beans http://www.springframework.org/schema/beans/spring-beans-2.0.xsd
       http://activemq.apache.org/schema/core http://activemq.apache.org/schema/core/activemq-core-5.6.0.xsd">
  <bean id="policy" class="org.apache.activemq.RedeliveryPolicy" dependency-check="none"/>
  <bean id="factory" class="org.apache.activemq.ActiveMQConnectionFactory">
    <property name="redeliveryPolicy"><ref local="policy"/></property>
  </bean>
  <broker xmlns="http://activemq.apache.org/schema/core" brokerName="slave" destroyApplicationContextOnStop="true" shutdownOnMasterFailure="true">
    <destinationPolicy>
      <policyMap>
        <policyEntries>
          <policyEntry queue=">" advisdoryForFastProducers="true" inactiveTimoutBeforeGC="30000"/>
        </policyEntries>
      </policyMap>
    </destinationPolicy>
    <persistenceFactory>
      <journalPersistenceAdapterFactory journalLogFiles="5" dataDirectory="data"/>
    </persistenceFactory>
    <services>
      <!-- a pure slave -->
      <masterConnector remoteURI="tcp://localhost:62001"/>
    </services>
    <tempDataStore>
      <pListStore directory="data/tmp"/>
    </tempDataStore>
    <transportConnectors>
      <transportConnector name="openwire" uri="tcp://localhost:61616"/>
      <transportConnector name="stomp" uri="stomp://localhost:61613"/>
    </transportConnectors>
  </broker>
</beans>
