package rules_test

import (
	"strings"
	"testing"

	"github.com/mqlint/mqlint/lint"
)

func securedBroker(uri string, plugins ...string) string {
	return `<broker xmlns="http://activemq.apache.org/schema/core"><plugins>` + strings.Join(plugins, "") +
		`</plugins><transportConnectors><transportConnector uri="` + uri + `"/></transportConnectors></broker>`
}

const securedEverywhere = "tcp://0.0.0.0:61616"

func securedUsers(users ...string) string {
	return "<simpleAuthenticationPlugin><users><authenticationUser " + strings.Join(users, "/><authenticationUser ") + "/></users></simpleAuthenticationPlugin>"
}

func securedGrants(entries ...string) string {
	return "<authorizationPlugin><map><authorizationMap><authorizationEntries><authorizationEntry " + strings.Join(entries, "/><authorizationEntry ") +
		"/></authorizationEntries></authorizationMap></map></authorizationPlugin>"
}

func TestAuthentication(t *testing.T) {
	const custom = `<bean xmlns="http://www.springframework.org/schema/beans" class="com.example.Login"/>`
	grants := securedGrants(`queue=">" read="a"`)
	expectFiles(t, "auth-missing,default-credentials", []fileCase{
		{"open", in(securedBroker(securedEverywhere, "<statisticsBrokerPlugin/>")), "info auth-missing ‹broker› tcp://0.0.0.0:61616"},
		{"loopback", in(securedBroker("tcp://localhost:61616")), ""},
		{"unknown host", in(securedBroker("tcp://${host}:61616")), ""},
		{"mutual TLS", in(securedBroker("ssl://0.0.0.0:61617?needClientAuth=true")), ""},
		{"one-way TLS", in(securedBroker("ssl://0.0.0.0:61617")), "info auth-missing ‹broker› anyone"},
		{"custom plugin", in(securedBroker(securedEverywhere, custom, grants)), ""},
		{"JAAS", in(securedBroker(securedEverywhere, "<jaasAuthenticationPlugin/>", grants)), ""},
		{"authorization alone", in(securedBroker("tcp://localhost:61616", grants)), "error auth-missing ‹authorizationPlugin› refused"},
		{"Amazon MQ", in(strings.Replace(securedBroker("", grants), `uri=""`, `name="openwire"`, 1)), ""},
		{
			"stock and empty", in(securedBroker(securedEverywhere, securedUsers(`username="a" password="admin"`, `username="b" password=""`, `username="c" password="x1"`))),
			"warning default-credentials ‹authenticationUser› a and b have",
		},
		{"stock on loopback", in(securedBroker("tcp://127.0.0.1:61616", securedUsers(`username="a" password="admin"`))), ""},
		{"fallbacks", in(securedBroker(securedEverywhere, securedUsers(`username="a" password="${PW:admin}"`, `username="b" password="${PW:}"`))), ""},
	})
}

func TestAccessRights(t *testing.T) {
	const queues, advisories = `queue=">" read="apps,admins"`, `topic="ActiveMQ.Advisory.>" read="admins" admin="*"`
	const everyTopic = `topic=">" read="*" admin="*"`
	both := securedUsers(`username="shop" groups="apps"`, `username="root" groups="admins"`)
	expectFiles(t, "acl-advisory,acl-group-unknown", []fileCase{
		{"nobody reads", in(securedBroker(securedEverywhere, "<jaasAuthenticationPlugin/>", securedGrants(queues))), "error acl-advisory ‹authorizationMap› no user may read"},
		{"one user", in(securedBroker(securedEverywhere, both, securedGrants(queues, advisories))), "warning acl-advisory ‹authorizationMap› user shop may not read"},
		{"may speak STOMP", in(securedBroker("auto://0.0.0.0:61616", both, securedGrants(queues, advisories))), ""},
		{"wildcards", in(securedBroker(securedEverywhere, both, securedGrants(queues, everyTopic))), ""},
		{"client opts out", in(securedBroker(securedEverywhere, both, securedGrants(queues, advisories)) + factory("A?jms.watchTopicAdvisories=false")), ""},
		{"advisories off", in(strings.Replace(securedBroker(securedEverywhere, both, securedGrants(queues)), "<broker ", `<broker advisorySupport="false" `, 1)), ""},
		{"cannot create", in(securedBroker(securedEverywhere, both, securedGrants(queues, `topic=">" read="*"`))), "info acl-advisory ‹authorizationMap› before 5.19.8"},
		{"unknown entry", in(securedBroker(securedEverywhere, both, securedGrants(queues, `topic="${topics}" read="apps"`))), ""},
		{"LDAP", in(securedBroker(securedEverywhere, both, "<authorizationPlugin><map><cachedLDAPAuthorizationMap/></map></authorizationPlugin>")), ""},
		{
			"slip", in(securedBroker(securedEverywhere, securedUsers(`username="root" groups="apps, admin"`), securedGrants(queues, everyTopic))),
			"warning acl-group-unknown ‹admin› nobody is in admins",
		},
		{"spare group", in(securedBroker(securedEverywhere, securedUsers(`username="shop" groups="apps"`), securedGrants(queues, everyTopic))), "info acl-group-unknown ‹admins› no user is in admins"},
		{"unknown groups", in(securedBroker(securedEverywhere, securedUsers(`username="shop" groups="${groups}"`), securedGrants(queues, everyTopic))), ""},
	})
}

func TestTrustedPackages(t *testing.T) {
	trusting := func(attribute string, packages ...string) []string {
		return in(`<bean class="org.apache.activemq.ActiveMQConnectionFactory" p:brokerURL="A" ` + attribute +
			`><property name="trustedPackages"><list><value>` + strings.Join(packages, "</value><value>") + `</value></list></property></bean>`)
	}
	expectFiles(t, "trust-all,trust-never-matches", []fileCase{
		{"star alone", trusting("", "*"), "warning trust-all ‹*› every class"},
		{"star among others", trusting("", "*", "com.x"), "warning trust-never-matches ‹*› whole list"},
		{"in the URL", in(factory("A?jms.trustAllPackages=true")), "warning trust-all ‹true› every class"},
		{"list in the URL", in(factory("A?jms.trustedPackages=*")), ""},
		{"wildcard", trusting("", "com.x.*", "com.xy"), "error trust-never-matches ‹com.x.*› a class of com.x"},
		{"covered", trusting("", "com.x.*", "com"), ""},
		{"all are trusted", trusting(`p:trustAllPackages="true"`, "com.x.*"), "warning trust-all ‹true› every class"},
		{"unknown entry", trusting("", "com.x.*", "${more}"), ""},
	})
}

func TestHostNamesAndLimits(t *testing.T) {
	expectFiles(t, "tls-no-hostname,listener-unbounded", []fileCase{
		{"nested", in(factory("failover:(ssl://a:1,ssl://b:1)?nested.verifyHostName=false")), "warning tls-no-hostname ‹false› pose as"},
		{"loopback", in(factory("ssl://localhost:1?verifyHostName=false") + securedBroker("tcp://localhost:1")), ""},
		{"listener", in(securedBroker("ssl://0.0.0.0:1?transport.verifyHostName=false&amp;maximumConnections=9&amp;wireFormat.maxFrameSize=9")), ""},
		{"one limit", in(securedBroker("tcp://0.0.0.0:1?wireformat.maxFrameSize=9")), "info listener-unbounded ‹tcp://0.0.0.0:1?wireformat.maxFrameSize=9› maximumConnections is not"},
		{"vm", in(securedBroker("vm://a")), ""},
	})
}

// versionCase is a module with Spring beans, jars as artifact:version, and other files.
type versionCase struct {
	name, jars, beans, want string
	more                    []lint.Example
}

func expectVersions(t *testing.T, selected string, cases []versionCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			pom := `<project xmlns="http://maven.apache.org/POM/4.0.0"><dependencies>`
			for jar := range strings.FieldsSeq(c.jars) {
				parts := append(strings.Split(jar, ":"), "compile")
				pom += "<dependency><groupId>org.apache.activemq</groupId><artifactId>" + parts[0] + "</artifactId><version>" + parts[1] +
					"</version><scope>" + parts[2] + "</scope></dependency>"
			}
			files := append([]lint.Example{
				{Name: "pom.xml", Text: pom + "</dependencies></project>"},
				{Name: "activemq.xml", Text: `<beans xmlns:amq="http://activemq.apache.org/schema/core">` + spelt(c.beans) + "</beans>"},
			}, c.more...)
			expect(t, openExample(t, files), strings.Split(selected, ","), lines(c.want)...)
		})
	}
}

func TestAdvisoriesByVersion(t *testing.T) {
	openWire := securedBroker(securedEverywhere)
	expectVersions(t, "cve-by-version,tls-no-hostname", []versionCase{
		{name: "client", jars: "activemq-client:5.16.6", beans: factory("A"), want: "warning cve-by-version ‹5.16.6› through OpenWire); 5.16.7 mends it"},
		{name: "mended on an older line", jars: "activemq-client:5.15.16", beans: factory("A")},
		{name: "in one JVM", jars: "activemq-client:5.16.6", beans: factory("vm://a")},
		{name: "once for all", jars: "activemq-broker:5.18.2", beans: openWire + factory("A"), want: "warning cve-by-version ‹5.18.2› 5.19.8 mends them all"},
		{name: "feature in use", jars: "activemq-broker:6.2.7", beans: securedBroker("amqp+nio://0.0.0.0:1"), want: "warning cve-by-version ‹6.2.7› CVE-2026-59878"},
		{name: "feature not in use", jars: "activemq-broker:6.2.7", beans: securedBroker("amqp://0.0.0.0:1")},
		{name: "stock console", jars: "activemq-broker:6.1.1", beans: openWire + `<import resource="jetty.xml"/>`, want: "warning cve-by-version ‹6.1.1› CVE-2024-32114"},
		{name: "newer line", jars: "activemq-broker:6.3.0", beans: openWire},
		{name: "vendor", jars: "activemq-broker:5.11.0.redhat-630187", beans: openWire},
		{name: "tests only", jars: "activemq-broker:5.18.2:test", beans: openWire},
		{name: "unknown", beans: openWire},
		{
			name: "image", beans: factory("vm://a"), want: "warning cve-by-version ‹5.19.6› CVE-2026-42588",
			more: []lint.Example{{Name: "compose.yaml", Text: "services:\n  mq:\n    image: apache/activemq-classic:5.19.6\n"}},
		},
		{
			name: "old TLS client", jars: "activemq-client:5.15.5", beans: factory("ssl://a:1"),
			want: "warning tls-no-hostname ‹ssl://a:1› CVE-2018-11775\nwarning cve-by-version ‹5.15.5› 5.15.16 mends it",
		},
	})
}

func TestRemovedFeatures(t *testing.T) {
	const levelDB = `<amq:broker><amq:persistenceAdapter><amq:levelDB/></amq:persistenceAdapter></amq:broker>`
	const console, xbean = `<amq:broker/><import resource="jetty.xml"/>`, "vm://a?brokerConfig=xbean:a.xml"
	camel := factory("A") + `<bean class="org.apache.activemq.camel.component.ActiveMQComponent"/>`
	expectVersions(t, "removed-feature,vm-xbean-blocked", []versionCase{
		{name: "once a file", jars: "activemq-broker:5.17.0", beans: levelDB + levelDB, want: "error removed-feature ‹amq:levelDB› removed in 5.17"},
		{name: "still there", jars: "activemq-broker:5.16.8", beans: levelDB},
		{name: "unknown version", beans: levelDB, want: "info removed-feature ‹amq:levelDB› removed in 5.17"},
		{name: "next major", jars: "activemq-broker:6.0.0", beans: "<amq:broker/><amq:journaledJDBC/>", want: "error removed-feature ‹amq:journaledJDBC› removed in 6.0"},
		{name: "Camel", jars: "activemq-client:5.18.7", beans: camel, want: "error removed-feature ‹org.apache.activemq.camel.component.ActiveMQComponent› camel-activemq"},
		{name: "old jar added", jars: "activemq-client:5.18.7 activemq-camel:5.16.8", beans: camel},
		{name: "stock Jetty", jars: "activemq-broker:6.3.0", beans: console, want: "error removed-feature ‹jetty.xml› jetty-spring.xml"},
		{name: "own Jetty", jars: "activemq-broker:6.3.0", beans: console, more: []lint.Example{{Name: "jetty.xml", Text: "<beans/>"}}},
		{name: "xbean", jars: "activemq-broker:5.19.7", beans: factory(xbean), want: "error vm-xbean-blocked ‹brokerConfig=xbean:a.xml› 5.19.7"},
		{name: "xbean on an older line", jars: "activemq-broker:6.1.8", beans: factory(xbean)},
		{name: "broker declared", jars: "activemq-broker:6.3.3", beans: `<amq:broker brokerName="a"/>` + factory(xbean)},
	})
}

func TestCodeAgainstVersion(t *testing.T) {
	code := func(namespace, payload string) []lint.Example {
		return []lint.Example{{Name: "Reader.java", Text: "import " + namespace + ".jms.ObjectMessage;\nclass Reader {\n  Object read(ObjectMessage m) {\n    return (" + payload + ") m.getObject();\n  }\n}\n"}}
	}
	client := factory("A")
	expectVersions(t, "jms-namespace,trust-default-shrank", []versionCase{
		{name: "jakarta on 5", jars: "activemq-client:5.18.7", beans: client, more: code("jakarta", "String"), want: "error jms-namespace ‹jakarta.jms› implements javax.jms"},
		{name: "jakarta client", jars: "activemq-client-jakarta:5.18.7 activemq-broker:5.18.7", beans: client, more: code("jakarta", "String")},
		{name: "no jar", beans: client, more: code("javax", "String")},
		{name: "map", jars: "activemq-client:5.15.12", beans: client, more: code("javax", "Map<K, V>"), want: "warning trust-default-shrank ‹amq:connectionFactory› java.util"},
		{name: "map while trusted", jars: "activemq-client:5.15.11", beans: client, more: code("javax", "Map<K, V>")},
		{name: "all trusted", jars: "activemq-client:5.18.7", beans: factory("A?jms.trustAllPackages=true"), more: code("javax", "List")},
	})
}
