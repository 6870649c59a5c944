<beans xmlns="http://www.springframework.org/schema/beans" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
       xsi:schemaLocation="http://www.springframework.org/schema/beans http://www.springframework.org/schema/beans/spring-beans-2.0.xsd
       http://activemq.apache.org/schema/core http://activemq.apache.org/schema/core/activemq-core-5.15.0.xsd">
  <bean id="logQuery" class="io.fabric8.insight.log.log4j.Log4jLogQuery" init-method="start" destroy-method="stop"/>
  <broker xmlns="http://activemq.apache.org/schema/core" brokerName="level">
    <ioExceptionHandler>
      <jDBCIOExceptionHandler/>
    </ioExceptionHandler>
    <persistenceAdapter>
      <levelDB directory="data/leveldb" logSize="107374182">
        <locker><shared-file-locker/></locker>
      </levelDB>
    </persistenceAdapter>
    <plugins>
      <partitionBrokerPlugin/>
    </plugins>
    <transportConnectors>
      <transportConnector name="openwire" uri="tcp://localhost:61616"/>
    </transportConnectors>
  </broker>
  <import resource="jetty.xml"/>
</beans>
