package benchmark

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// project is generated files, by their paths.
type project map[string]string

func (p project) write(b *testing.B, dir string) string {
	for name, content := range p {
		path := filepath.Join(dir, filepath.FromSlash(name))
		must(b, os.MkdirAll(filepath.Dir(path), 0o755))
		must(b, os.WriteFile(path, []byte(content), 0o644))
	}
	return dir
}

func repeat(n int, part func(i int) string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(part(i))
	}
	return all.String()
}

func beans(content string) string {
	return `<beans xmlns="http://www.springframework.org/schema/beans" xmlns:context="http://www.springframework.org/schema/context">` + "\n" + content + "</beans>\n"
}

func factory(id, url string) string {
	return fmt.Sprintf(`  <bean id=%q class="org.apache.activemq.ActiveMQConnectionFactory">
    <property name="brokerURL" value=%q/>
  </bean>
`, id, url)
}

// standbyURL has a finding whose fix must be verified. No two are alike, so no run is shared.
func standbyURL(i int) string {
	return fmt.Sprintf("failover:(tcp://master%d:61616,tcp://slave%d:61616)", i, i)
}

func manyFiles(n int) project {
	p := project{}
	for i := range n {
		p[fmt.Sprintf("context%d.xml", i)] = beans(factory(fmt.Sprint("factory", i), fmt.Sprintf("tcp://mq%d:61616", i)))
	}
	return p
}

func manyBeans(n int) project {
	return project{"context.xml": beans(repeat(n, func(i int) string {
		return factory(fmt.Sprint("factory", i), "tcp://mq:61616") + fmt.Sprintf(`  <bean class="org.springframework.jms.listener.DefaultMessageListenerContainer">
    <property name="connectionFactory" ref="factory%d"/><property name="destinationName" value="queue%[1]d"/>
  </bean>
`, i)
	}))}
}

func manyFindings(n int) project {
	return project{"context.xml": beans(repeat(n, func(i int) string { return factory(fmt.Sprint("factory", i), standbyURL(i)) }))}
}

func manyPlaceholders(n int) project {
	return project{
		"context.xml": beans(`  <context:property-placeholder location="mq.properties"/>` + "\n" +
			repeat(n, func(i int) string { return factory(fmt.Sprint("factory", i), fmt.Sprintf("${url%d}", i)) })),
		"mq.properties": repeat(n, func(i int) string { return fmt.Sprintf("host%d=mq%[1]d\nurl%[1]d=tcp://${host%[1]d}:61616\n", i) }),
	}
}

// network has n brokers, each with a bridge to the brokers that peers returns.
func network(n int, peers func(i int) []int) project {
	p := project{}
	for i := range n {
		var urls []string
		for _, peer := range peers(i) {
			urls = append(urls, fmt.Sprintf("tcp://broker%d:61616", peer))
		}
		p[fmt.Sprintf("broker%d.xml", i)] = beans(fmt.Sprintf(`  <broker xmlns="http://activemq.apache.org/schema/core" brokerName="broker%d">
    <networkConnectors><networkConnector uri="static:(%s)"/></networkConnectors>
    <transportConnectors><transportConnector uri="tcp://0.0.0.0:61616"/></transportConnectors>
  </broker>
`, i, strings.Join(urls, ",")))
	}
	return p
}

func ring(n int) project {
	return network(n, func(i int) []int { return []int{(i + 1) % n, (i + n - 1) % n} })
}

func mesh(n int) project {
	return network(n, func(i int) (peers []int) {
		for step := 1; step < n; step++ {
			peers = append(peers, (i+step)%n)
		}
		return peers
	})
}

// module is a Maven module of n files, of which a fifth are XML or properties and
// a fifth are Java that uses JMS.
func module(n int) project {
	p := project{"pom.xml": "<project><artifactId>shop</artifactId></project>\n"}
	for i := range n - 1 {
		switch i % 10 {
		case 0:
			p[fmt.Sprintf("src/main/resources/context%d.xml", i)] = beans(factory(fmt.Sprint("factory", i), standbyURL(i)) +
				repeat(20, func(j int) string { return fmt.Sprintf("  <bean id=\"service%d-%d\" class=\"shop.Service\"/>\n", i, j) }))
		case 1:
			p[fmt.Sprintf("src/main/resources/texts%d.properties", i)] = repeat(50, func(j int) string { return fmt.Sprintf("text.%d=Some words\n", j) })
		default:
			imports := "java.util.List"
			if i%10 < 4 {
				imports = "jakarta.jms.Message"
			}
			p[fmt.Sprintf("src/main/java/shop/part%d/Service%d.java", i/50, i)] = fmt.Sprintf("package shop;\n\nimport %s;\n\nclass Service%d {\n%s}\n", imports, i,
				repeat(30, func(j int) string {
					return fmt.Sprintf("  /** Adds it up. */\n  int total%d(int price) {\n    return price * %[1]d + 1;\n  }\n", j)
				}))
		}
	}
	return p
}

func bootURL(url string) string { return "spring.activemq.broker-url=" + url + "\n" }

func manyProfiles(n int) project {
	p := project{"application.properties": bootURL("tcp://mq:61616")}
	for i := range n {
		p[fmt.Sprintf("application-site%d.properties", i)] = bootURL(standbyURL(i))
	}
	return p
}

// manyServices are modules that share two profiles, and have one more each.
func manyServices(n int) project {
	p := project{}
	for i := range n {
		resources := fmt.Sprintf("service%d/src/main/resources/", i)
		p[resources+"application.properties"] = bootURL("tcp://mq:61616")
		for _, profile := range []string{"dev", "prod", fmt.Sprint("site", i)} {
			p[resources+"application-"+profile+".properties"] = bootURL(standbyURL(i))
		}
	}
	return p
}

// step is code that consumes the queue of one team and sends to that of another.
func step(from, to int) string {
	return fmt.Sprintf(`import org.springframework.jms.annotation.JmsListener;
import org.springframework.jms.core.JmsTemplate;

@org.springframework.stereotype.Component
class Step {
    @org.springframework.beans.factory.annotation.Autowired JmsTemplate jms;

    @JmsListener(destination = "team%d.work")
    void handle(String work) { jms.convertAndSend("team%d.work", work); }
}
`, from, to)
}

// mavenModules are applications, each with code, a deployment and a broker of its own.
func mavenModules(n int) project {
	p := network(n, func(i int) []int { return []int{i ^ 1} })
	p["pom.xml"] = `<project><parent><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId><version>2.7.18</version></parent>
  <groupId>shop</groupId><artifactId>all</artifactId><version>1</version><modules>` + repeat(n, func(i int) string { return fmt.Sprintf("<module>app%d</module>\n", i) }) + "</modules></project>\n"
	for i := range n {
		dir := fmt.Sprintf("app%d/", i)
		p[dir+"pom.xml"] = fmt.Sprintf(`<project><parent><groupId>shop</groupId><artifactId>all</artifactId><version>1</version></parent><artifactId>app%d</artifactId>
  <dependencies><dependency><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-activemq</artifactId></dependency></dependencies></project>`, i)
		p[dir+"src/main/resources/application.properties"] = bootURL(fmt.Sprintf("tcp://broker%d:61616", i))
		p[dir+"src/main/java/Step.java"] = step(i, i+1)
		p[dir+"k8s/deployment.yaml"] = fmt.Sprintf(`apiVersion: apps/v1
kind: Deployment
metadata: {name: app%d}
spec:
  template:
    spec:
      containers:
        - image: shop/app%[1]d:1
          env: [{name: SPRING_ACTIVEMQ_BROKER_URL, value: "failover:(tcp://broker%[1]d:61616)"}]
`, i)
	}
	return p
}

// gradleModules are applications that share a library and a broker.
func gradleModules(n int) project {
	p := brokerOf(`<transportConnectors><transportConnector uri="tcp://0.0.0.0:61616"/></transportConnectors>`)
	p["settings.gradle"] = "include 'common'\n" + repeat(n, func(i int) string { return fmt.Sprintf("include 'app%d'\n", i) })
	p["common/build.gradle"] = "dependencies { implementation 'org.apache.activemq:activemq-client:6.1.4' }\n"
	p["common/src/main/java/Audit.java"] = "class Audit { jakarta.jms.Message last; }\n"
	for i := range n {
		dir := fmt.Sprintf("app%d/", i)
		p[dir+"build.gradle"] = `plugins { id 'org.springframework.boot' version '3.4.1' }
dependencies {
  implementation 'org.springframework.boot:spring-boot-starter-activemq'
  implementation project(':common')
}
`
		p[dir+"src/main/resources/application.properties"] = bootURL("tcp://mq:61616")
		p[dir+"src/main/java/Step.java"] = step(i, i+1)
	}
	return p
}

func brokerOf(inside string) project {
	return project{"activemq.xml": beans(`<broker xmlns="http://activemq.apache.org/schema/core" brokerName="mq">` + inside + "</broker>\n")}
}

func manyPolicies(n int) project {
	return brokerOf("<destinationPolicy><policyMap><policyEntries>\n" + repeat(n, func(i int) string {
		return fmt.Sprintf("<policyEntry queue=\"team%d.>\" memoryLimit=\"%dmb\"/>\n", i, i+2)
	}) + "</policyEntries></policyMap></destinationPolicy>")
}

func manyRights(n int) project {
	return brokerOf("<plugins><simpleAuthenticationPlugin><users>\n" + repeat(n, func(i int) string {
		return fmt.Sprintf("<authenticationUser username=\"user%d\" password=\"own-%[1]d\" groups=\"team%[1]d\"/>\n", i)
	}) + "</users></simpleAuthenticationPlugin><authorizationPlugin><map><authorizationMap><authorizationEntries>\n" + repeat(n, func(i int) string {
		return fmt.Sprintf("<authorizationEntry queue=\"team%d.>\" read=\"team%[1]d\" write=\"team%[1]d\" admin=\"team%[1]d\"/>\n", i)
	}) + "</authorizationEntries></authorizationMap></map></authorizationPlugin></plugins>")
}

// landscape has 5 brokers in a ring and 20 services, each of which consumes a queue and sends to the
// next one. It has 50 expectations. What is changed in its second edition bears on all of them.
func landscape(second bool) project {
	p, expectations := project{}, "expect:\n"
	for i := range 5 {
		p[fmt.Sprintf("brokers/mq%d.xml", i)] = beans(fmt.Sprintf(`  <broker xmlns="http://activemq.apache.org/schema/core" brokerName="mq%d">
    <destinationPolicy><policyMap><policyEntries>%s</policyEntries></policyMap></destinationPolicy>
    <networkConnectors><networkConnector uri="static:(tcp://mq%d:61616)" networkTTL="%d" userName="bridge" password="x"/></networkConnectors>
    <plugins>
      <simpleAuthenticationPlugin><users><authenticationUser username="bridge" password="x" groups="admins"/>%s</users></simpleAuthenticationPlugin>
      <authorizationPlugin><map><authorizationMap><authorizationEntries>
        <authorizationEntry queue=">" read="admins" write="*" admin="*"/><authorizationEntry topic=">" read="*" write="*" admin="*"/>%s
      </authorizationEntries></authorizationMap></map></authorizationPlugin>
    </plugins>
    <transportConnectors><transportConnector uri="tcp://0.0.0.0:61616"/></transportConnectors>
  </broker>
`, i, repeat(20, func(j int) string {
			return fmt.Sprintf(`<policyEntry queue="team%d.>" memoryLimit="%dmb"><deadLetterStrategy><individualDeadLetterStrategy queuePrefix="DLQ."/></deadLetterStrategy></policyEntry>`+"\n", j, j+1)
		}), (i+1)%5, map[bool]int{false: 4, true: 3}[second], repeat(20, func(j int) string {
			return fmt.Sprintf(`<authenticationUser username="app%d" password="x" groups="team%[1]d"/>`+"\n", j)
		}), repeat(20, func(j int) string {
			return fmt.Sprintf(`<authorizationEntry queue="team%d.>" read="team%[1]d"/>`+"\n", j)
		})))
		expectations += fmt.Sprintf("  - {stop: mq%d, profile: prod, recoversWithin: 10s}\n", i)
	}
	for i := range 20 {
		dir := fmt.Sprintf("app%d/", i)
		p[dir+"pom.xml"] = "<project><dependencies><dependency><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-activemq</artifactId></dependency></dependencies></project>"
		p[dir+"src/main/resources/application.properties"] = bootURL(fmt.Sprintf("tcp://mq%d:61616", i%5)) + fmt.Sprintf("spring.activemq.user=app%d\nspring.activemq.password=x\n", i)
		p[dir+"src/main/resources/application-prod.properties"] = bootURL(fmt.Sprintf(
			"failover:(tcp://mq%d:61616,tcp://mq%d:61616)?jms.redeliveryPolicy.maximumRedeliveries=%d", i%5, (i+1)%5, 400+i+map[bool]int{true: 100}[second]))
		p[dir+"src/main/java/Step.java"] = step(i, (i+1)%20)
		expectations += fmt.Sprintf("  - {queue: team%d.work, profile: prod, outage: 5m, lost: 0, deadLettered: 0}\n", i)
		expectations += fmt.Sprintf([]string{"  - {queue: team%d.work, from: mq0, to: mq3, arrives: once}\n", "  - {queue: team%d.>, user: app0, may: [write, admin]}\n"}[i%2], i)
	}
	p[".mqlint.yaml"] = expectations + `  - {setting: scheme, oneOf: [tcp]}
  - {setting: acknowledge, oneOf: [transacted]}
  - {setting: prefetch, atMost: 1000}
  - {setting: deadLetters, noneOf: [dropped]}
  - {setting: logins, oneOf: [required]}
`
	return p
}
