<?xml version="1.0" encoding="UTF-8"?>
<!-- Authorization entries that overlap, wholly and in part. Every entry that matches grants. -->
<beans xmlns="http://www.springframework.org/schema/beans"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
       xsi:schemaLocation="http://www.springframework.org/schema/beans http://www.springframework.org/schema/beans/spring-beans.xsd
                           http://activemq.apache.org/schema/core http://activemq.apache.org/schema/core/activemq-core.xsd">
  <broker xmlns="http://activemq.apache.org/schema/core" brokerName="guarded">
    <plugins>
      <simpleAuthenticationPlugin>
        <users>
          <authenticationUser username="root" password="example-1" groups="admins,all"/>
          <authenticationUser username="ann" password="example-2" groups="sales,all"/>
          <authenticationUser username="bob" password="example-3" groups="stock,all"/>
          <authenticationUser username="cy" password="example-4" groups="audit,all"/>
          <authenticationUser username="dee" password="example-5" groups="all"/>
        </users>
      </simpleAuthenticationPlugin>
      <authorizationPlugin>
        <map>
          <authorizationMap>
            <authorizationEntries>
              <authorizationEntry queue=">" read="admins" write="admins" admin="admins"/>
              <authorizationEntry topic=">" read="admins" write="admins" admin="admins"/>
              <authorizationEntry queue="a.b.>" read="sales" write="sales" admin="sales"/>
              <authorizationEntry queue="a.*.c" read="audit" write="stock" admin="stock"/>
              <authorizationEntry queue="a.b.open" read="all" write="audit" admin="admins"/>
              <authorizationEntry queue="*.x" read="stock" write="audit" admin="audit"/>
              <authorizationEntry topic="news.>" read="sales,stock" write="sales" admin="sales"/>
              <authorizationEntry topic="news.*.eu" read="audit" write="stock" admin="audit"/>
              <authorizationEntry topic="ActiveMQ.Advisory.>" read="all" write="all" admin="all"/>
            </authorizationEntries>
          </authorizationMap>
        </map>
      </authorizationPlugin>
    </plugins>
    <transportConnectors>
      <transportConnector name="openwire" uri="tcp://0.0.0.0:62021"/>
    </transportConnectors>
  </broker>
</beans>
