<?xml version="1.0" encoding="UTF-8"?>
<!-- Receives from plant. -->
<beans xmlns="http://www.springframework.org/schema/beans"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
       xsi:schemaLocation="http://www.springframework.org/schema/beans http://www.springframework.org/schema/beans/spring-beans.xsd
                           http://activemq.apache.org/schema/core http://activemq.apache.org/schema/core/activemq-core.xsd">
  <broker xmlns="http://activemq.apache.org/schema/core" brokerName="store">
    <transportConnectors>
      <transportConnector name="openwire" uri="tcp://0.0.0.0:62072"/>
    </transportConnectors>
  </broker>
</beans>
