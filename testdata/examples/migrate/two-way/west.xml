<?xml version="1.0" encoding="UTF-8"?>
<!-- Each of two brokers forwards to the other. -->
<beans xmlns="http://www.springframework.org/schema/beans"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
       xsi:schemaLocation="http://www.springframework.org/schema/beans http://www.springframework.org/schema/beans/spring-beans.xsd
                           http://activemq.apache.org/schema/core http://activemq.apache.org/schema/core/activemq-core.xsd">
  <broker xmlns="http://activemq.apache.org/schema/core" brokerName="west">
    <networkConnectors>
      <networkConnector name="to-east" uri="static:(tcp://localhost:62041)"/>
    </networkConnectors>
    <transportConnectors>
      <transportConnector name="openwire" uri="tcp://0.0.0.0:62042"/>
    </transportConnectors>
  </broker>
</beans>
