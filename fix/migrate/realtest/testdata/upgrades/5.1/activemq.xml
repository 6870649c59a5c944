<beans xmlns="http://www.springframework.org/schema/beans">
  <broker xmlns="http://activemq.org/config/1.0" brokerName="oldest" useJmx="false" supportFailOver="true">
    <destinationPolicy>
      <policyMap>
        <policyEntry queue="orders.>" memoryLimit="5mb"/>
      </policyMap>
    </destinationPolicy>
    <persistenceAdapter>
      <amqPersistenceAdapter directory="data/amq" syncOnWrite="false" maxFileLength="20 mb"/>
    </persistenceAdapter>
    <plugins>
      <loggingBrokerPlugin/>
    </plugins>
    <transportConnectors>
      <transportConnector name="openwire" uri="tcp://localhost:61616" brokerName="oldest"/>
    </transportConnectors>
  </broker>
  <commandAgent xmlns="http://activemq.org/config/1.0" brokerUrl="vm://oldest"/>
  <jetty xmlns="http://mortbay.com/schemas/jetty/1.0">
    <connectors><nioConnector port="8161"/></connectors>
  </jetty>
</beans>
