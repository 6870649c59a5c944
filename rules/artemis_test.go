package rules_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/rules"
)

const include = `<xi:include xmlns:xi="http://www.w3.org/2001/XInclude" href="more.xml"/>`

func brokerXML(inside ...string) []lint.Example {
	return []lint.Example{{
		Name: "broker.xml",
		Text: `<configuration xmlns="urn:activemq"><core xmlns="urn:activemq:core">` + strings.Join(inside, "") + "</core></configuration>",
	}}
}

func leaf(name string, inside ...string) string {
	return "<" + name + ">" + strings.Join(inside, "") + "</" + name + ">"
}

func addressSettings(settings ...string) string  { return leaf("address-settings", settings...) }
func securitySettings(settings ...string) string { return leaf("security-settings", settings...) }
func forAll(inside ...string) string             { return addressSettings(matching("#", inside...)) }

func matching(match string, inside ...string) string {
	return `<address-setting match="` + match + `">` + strings.Join(inside, "") + "</address-setting>"
}

func granting(match, permissions, roles string) string {
	text := `<security-setting match="` + match + `">`
	for permission := range strings.FieldsSeq(permissions) {
		text += `<permission type="` + permission + `" roles="` + roles + `"/>`
	}
	return text + "</security-setting>"
}

func acceptor(options string) string {
	return `<acceptors><acceptor name="main">tcp://0.0.0.0:61616` + options + "</acceptor></acceptors>"
}

func cluster(own, peer string, inside ...string) string {
	others := leaf("static-connectors", leaf("connector-ref", "peer"))
	if peer == "" {
		others = `<discovery-group-ref discovery-group-name="g"/>`
	}
	return `<connectors><connector name="self">tcp://` + own + `:61616</connector><connector name="peer">tcp://` + peer + `:61617</connector></connectors>
		<cluster-connections><cluster-connection name="c"><connector-ref>self</connector-ref>` + strings.Join(inside, "") + others +
		"</cluster-connection></cluster-connections>"
}

// artemisCase is the inside of <core>, and a finding a line without the rule's id.
type artemisCase struct{ name, core, want string }

func expectArtemis(t *testing.T, rule string, cases []artemisCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(rule+"/"+c.name, func(t *testing.T) {
			expect(t, openExample(t, brokerXML(c.core)), []string{rule}, lines(strings.ReplaceAll(c.want, " ‹", " "+rule+" ‹"))...)
		})
	}
}

func TestArtemisAddressSettings(t *testing.T) {
	dlq, expiry := leaf("dead-letter-address", "DLQ"), leaf("expiry-address", "Old")
	creates := leaf("auto-create-dead-letter-resources", "true")
	expectArtemis(t, "artemis-dead-letter-lost", []artemisCase{
		{"none", "", "warning ‹core› delivery 10 fails"},
		{"some", addressSettings(matching("a.#", dlq, creates)), "info ‹core› only some"},
		{"endless", forAll(leaf("max-delivery-attempts", "-1")), ""},
		{"empty", forAll("<dead-letter-address/>"), ""},
		{"created by a wider match", addressSettings(matching("a.#", leaf("dead-letter-address", "X")), matching("#", dlq, creates)), ""},
		{"address without a queue", forAll(dlq) + `<addresses><address name="DLQ"><anycast/></address></addresses>`, "warning ‹DLQ› no queue"},
		{"old queues", forAll(dlq) + `<queues><queue name="q"><address>DLQ</address></queue></queues>`, ""},
		{"divert", forAll(dlq) + `<diverts><divert name="d"><address>DLQ</address></divert></diverts>`, ""},
		{"a backup has its primary's queues", forAll(dlq) + leaf("ha-policy", leaf("shared-store", leaf("backup"))), ""},
		{"included addresses", forAll(dlq) + leaf("addresses", include), ""},
		{"included sections", include, ""},
		{"included setting", addressSettings(include), ""},
		{"a build fills in", "${settings}", ""},
		{"unknown", forAll(leaf("dead-letter-address", "${dlq}")), ""},
		{"default", forAll(leaf("dead-letter-address", "${dlq:Dead}")), "warning ‹Dead› no queue"},
	})
	expectArtemis(t, "artemis-expiry-lost", []artemisCase{
		{"none", "", "info ‹core› no expiry-address"},
		{"some", addressSettings(matching("a", expiry, leaf("auto-create-expiry-resources", "true"))), ""},
		{"empty", forAll("<expiry-address/>"), ""},
		{"no expiry", forAll(expiry, leaf("no-expiry", "true")), ""},
	})
	twice, delay := leaf("redelivery-delay-multiplier", "2.0"), leaf("redelivery-delay", "1000")
	expectArtemis(t, "artemis-backoff-inert", []artemisCase{
		{"cap", forAll(twice, delay), "info ‹2.0› 10 s"},
		{"cap not reached", forAll(twice, delay, leaf("max-delivery-attempts", "5")), ""},
		{"inherited delay", addressSettings(matching("a.*", twice), matching("#", delay, leaf("max-redelivery-delay", "9000"))), ""},
		{"serves a narrower match", addressSettings(matching("#", twice), matching("a", delay)), ""},
		{"delay elsewhere", addressSettings(matching("b.#", twice), matching("a", delay)), "warning ‹2.0› does nothing"},
		{"reset", forAll(leaf("redelivery-delay-multiplier", "1")), ""},
		{"unknown", forAll(twice, leaf("redelivery-delay", "${delay}")), ""},
	})
	limit, drop := leaf("page-limit-messages", "9"), leaf("page-full-policy", "DROP")
	expectArtemis(t, "artemis-page-limit", []artemisCase{
		{"stock", forAll(leaf("page-limit-bytes", "-1")), ""},
		{"inherited policy", addressSettings(matching("a", limit), matching("#", leaf("page-full-policy", "FAIL"))), ""},
		{"policy alone", forAll(drop), "info ‹DROP› is ignored"},
		{"drops pages", forAll(drop, limit), "info ‹DROP› dropped"},
		{"drops", forAll(leaf("address-full-policy", "DROP")), "info ‹DROP› dropped"},
	})
}

func TestArtemisMatches(t *testing.T) {
	classic := leaf("wildcard-addresses", leaf("any-words", ">"))
	expectArtemis(t, "artemis-match-wildcard", []artemisCase{
		{"security", securitySettings(granting(">", "send", "a")), "warning ‹>› plain character"},
		{"part of a word", addressSettings(matching("orders*")), ""},
		{"not last", addressSettings(matching("a.#.b")), "error ‹a.#.b› will not start"},
		{"own signs", classic + addressSettings(matching("a.>"), matching("b.#")), "warning ‹b.#› the wildcard is >"},
		{"signs may be included", include + addressSettings(matching("a.>")), ""},
		{"literal markers", leaf("literal-match-markers", "()") + addressSettings(matching("(a.#)")), ""},
		{"unknown", addressSettings(matching("${a}.#.b")), ""},
	})
	expectArtemis(t, "artemis-match-repeated", []artemisCase{
		{"security", securitySettings(granting("a", "send", "x"), granting("a", "send", "y")), "warning ‹a› a later"},
		{"copies", securitySettings(granting("a", "send", "x"), granting("a", "send consume", "x")), ""},
		{"unknown", securitySettings(granting("${a}", "send", "x"), granting("${a}", "send", "y")), ""},
	})
}

func TestArtemisSecurity(t *testing.T) {
	off, all := leaf("security-enabled", "false"), granting("#", "send consume", "admins")
	expectArtemis(t, "artemis-security-shadowed", []artemisCase{
		{"nearest wider", securitySettings(all, granting("a.#", "send", "admins,x"), granting("a.*", "send", "admins")), "info ‹a.*› a.# grants to x"},
		{"fewer permissions", securitySettings(all, granting("a", "consume", "admins")), ""},
		{"closed", securitySettings(all, granting("a", "", "")), ""},
		{"management", securitySettings(all, granting("activemq.management.#", "manage", "ops")), ""},
		{"unknown role", securitySettings(all, granting("a", "send", "${role}")), ""},
		{"off", off + securitySettings(all, granting("a", "send", "x")), ""},
	})
	expectArtemis(t, "artemis-open-broker", []artemisCase{
		{"loopback", off + `<acceptors><acceptor>tcp://localhost:1</acceptor><acceptor>vm://0</acceptor></acceptors>`, ""},
		{"unknown", leaf("security-enabled", "${on}") + acceptor(""), ""},
		{"guests manage", acceptor("") + securitySettings(granting("#", "send manage", "guest")), "info ‹guest› management messages"},
		{"guests manage elsewhere", acceptor("") + securitySettings(granting("#", "send manage", "guest"), granting("activemq.#", "send manage", "ops")), ""},
	})
	expectArtemis(t, "artemis-default-cluster-login", []artemisCase{
		{"no cluster", "", ""},
		{"off", off + cluster("a", "b"), ""},
		{"own password", leaf("cluster-password", "x") + cluster("a", "b"), ""},
		{"included", include + cluster("a", "b"), ""},
		{"spelt out", leaf("cluster-password", "CHANGE ME!!") + cluster("a", "b"), "warning ‹cluster-password› default login"},
		{"bridges", leaf("bridges", leaf("bridge"), leaf("bridge", leaf("user", "u"))), "info ‹bridge› refuses"},
	})
	expectArtemis(t, "artemis-tls-unsafe", []artemisCase{
		{"off on purpose", acceptor("?sslEnabled=false;keyStorePath=k"), ""},
		{"misspelt", acceptor("?sslenabled=true;keyStorePath=k"), ""},
		{"more may follow", acceptor("?keyStorePath=k;${more}"), ""},
		{"acceptor", acceptor("?sslEnabled=true;verifyHost=false"), ""},
		{"connectors", leaf("connectors", leaf("connector", "tcp://a:1?sslEnabled=true;trustAll=true"), leaf("connector", "tcp://localhost:1?sslEnabled=true;trustAll=true"),
			leaf("connector", "tcp://a:1?\n sslEnabled=true;\n verifyHost=false\n")), "warning ‹trustAll› any certificate\nwarning ‹verifyHost› host name"},
	})
}

func TestArtemisClusters(t *testing.T) {
	replicating := func(side string, inside ...string) string {
		return leaf("ha-policy", leaf("replication", leaf(side, inside...)))
	}
	expectArtemis(t, "artemis-no-redistribution", []artemisCase{
		{"no settings", cluster("a", "b"), "warning ‹cluster-connection› messages stay"},
		{"strict", cluster("a", "b", leaf("message-load-balancing", "STRICT")), ""},
		{"old strict", cluster("a", "b", leaf("forward-when-no-consumers", "true")), ""},
		{"no hops", cluster("a", "b", leaf("max-hops", "0")), ""},
		{"off on purpose", cluster("a", "b") + forAll(leaf("redistribution-delay", "-1")), ""},
		{"pair", cluster("a", "b") + replicating("primary"), ""},
	})
	expectArtemis(t, "artemis-cluster-connector-local", []artemisCase{
		{"remote peer", cluster("localhost", "b"), "warning ‹localhost› dial their own"},
		{"one machine", cluster("localhost", "127.0.0.1") + acceptor(""), ""},
		{"unknown peer", cluster("localhost", "${peer}"), ""},
		{"placeholder", cluster("${host:localhost}", "b"), ""},
		{"discovered", cluster("localhost", "") + acceptor(""), "info ‹localhost› dial their own"},
		{"discovered on loopback", cluster("localhost", ""), ""},
	})
	expectArtemis(t, "artemis-split-brain", []artemisCase{
		{"old names", replicating("master"), "warning ‹master› check-for-live-server is off"},
		{"old name on", replicating("primary", leaf("check-for-live-server", "true")), ""},
		{"manager", replicating("primary", leaf("manager", leaf("properties"))) + cluster("a", "b"), ""},
		{"lone pair", replicating("backup") + cluster("a", "b"), "info ‹cluster-connection› one peer"},
		{"pings", replicating("backup") + cluster("a", "b") + leaf("network-check-list", "router"), ""},
		{"shared store", leaf("ha-policy", leaf("shared-store", leaf("primary"))) + cluster("a", "b"), ""},
	})
}

func TestArtemisAcceptors(t *testing.T) {
	const option = "?virtualTopicConsumerWildcards=C.*.%3E"
	expectArtemis(t, "artemis-virtual-topic-escape", []artemisCase{
		{"count", acceptor(option + ";2;protocols=OPENWIRE"), "error ‹C.*.%3E› acceptor will not start"},
		{"flag", acceptor(option + "%3B2;selectorAware=true"), "warning ‹C.*.%3E%3B2› is ignored"},
		{"next option", acceptor(option + "%3B2;protocols=OPENWIRE"), ""},
		{"no OpenWire", acceptor(option + ";2;protocols=CORE"), ""},
	})
	expectArtemis(t, "artemis-bad-url", []artemisCase{
		{"Classic's", acceptor("?maximumConnections=9&amp;wireFormat.maxFrameSize=9"), "warning ‹maximumConnections› connectionsAllowed\nwarning ‹wireFormat.maxFrameSize› Classic"},
		{"misspelt", acceptor("?sslenabled=true;supportAdvisories=false"), "warning ‹sslenabled› sslEnabled?\nwarning ‹supportAdvisories› supportAdvisory?"},
		{"a plugin's", acceptor("?tenantHeader=x;amqpCredits=1;anycastPrefix=q."), ""},
		{"scheme", leaf("acceptors", leaf("acceptor", "nio://a:1"), leaf("acceptor", "${url}")), "error ‹nio› will not start"},
	})
}

func TestCoreClientsAreFoundAndLeftToArtemisRules(t *testing.T) {
	const (
		class    = "org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory"
		jndi     = "java.naming.factory.initial=org.apache.activemq.artemis.jndi.ActiveMQInitialContextFactory\n"
		noRetry  = "warning artemis-bad-url ‹ha› does not fail over"
		failover = "error artemis-bad-url ‹failover› cannot be made"
	)
	bean := func(inside string) string { return `<beans><bean class="` + class + `">` + inside + "</bean></beans>" }
	code := func(body string) string { return "import " + class + "; class A { void a() { " + body + " } }" }
	var everyRule []string
	for _, rule := range rules.All() {
		everyRule = append(everyRule, rule.ID)
	}
	for _, c := range []struct{ name, file, text, want string }{
		{"Boot through a key", "application.properties", "mq.url=failover:(tcp://a:61616)\nspring.artemis.broker-url=${mq.url}", failover},
		{"YAML", "application.yml", "spring:\n  artemis:\n    brokerUrl: tcp://a:61616?ha=true", noRetry},
		{"failoverAttempts", "application.properties", "spring.artemis.broker-url=tcp://a:1?ha=true&failoverAttempts=3", ""},
		{"misspelt attempts", "application.properties", "spring.artemis.broker-url=tcp://a:1?ha=true&reconectAttempts=3",
			"warning artemis-bad-url ‹reconectAttempts› reconnectAttempts?"},
		{"options of a member", "application.properties", "spring.artemis.broker-url=(tcp://a:1?trustStorePath=t,tcp://b:1)?sslEnabled=true", ""},
		{"discovery", "application.properties", "spring.artemis.broker-url=udp://231.7.7.7:9876?localPort=1", ""},
		{"JNDI", "jndi.properties", jndi + "connectionFactory.cf=tcp://a:61616?ha=true\nqueue.q=a:b", noRetry},
		{"bean", "a.xml", bean(`<constructor-arg value="failover:(tcp://a:61616)"/>`), failover},
		{"bean with a setter", "a.xml", bean(`<property name="brokerURL" value="tcp://a:1?ha=true"/><property name="reconnectAttempts" value="3"/>`), ""},
		{"code", "A.java", code(`String url = "tcp://a:1"; new ActiveMQConnectionFactory(url + "?ha=true", "u", "p");`), noRetry},
		{"code with a setter", "A.java", code(`new ActiveMQConnectionFactory("tcp://a:1?ha=true").setReconnectAttempts(3);`),
			"info not-read ‹setReconnectAttempts› Artemis client"},
		{"included part", "part.xml", `<acceptors xmlns="urn:activemq:core"><acceptor>ssl://a:1</acceptor></acceptors>`, "error artemis-bad-url ‹ssl› sslEnabled"},
		{"template", "broker.xml.j2", brokerXML("{% if a %}", leaf("name", "a"), "{% else %}", forAll(), "{% endif %}")[0].Text,
			"info not-read ‹<address-settings› a branch of this template"},
	} {
		t.Run(c.name, func(t *testing.T) {
			expect(t, openExample(t, []lint.Example{{Name: c.file, Text: c.text}}), everyRule, lines(c.want)...)
		})
	}
}

func TestBrokerPropertiesMayAddAnySetting(t *testing.T) {
	files := append(brokerXML(), lint.Example{Name: "broker.properties", Text: "addressSettings.#.deadLetterAddress=DLQ"})
	expect(t, openExample(t, files), []string{"artemis-dead-letter-lost"})
}

func TestEachProductHasItsOwnRules(t *testing.T) {
	isArtemis := func(r *lint.Rule) bool { return strings.HasPrefix(r.ID, "artemis-") }
	for _, rule := range rules.All() {
		others := slices.DeleteFunc(rules.All(), func(r *lint.Rule) bool { return isArtemis(r) == isArtemis(rule) })
		for _, f := range lint.Run(openExample(t, rule.Doc().Bad).Project, lint.Options{Rules: others}).Findings {
			t.Errorf("%s fires on the example of %s", f.Rule.ID, rule.ID)
		}
	}
}

func TestMalformedArtemisFileNeverLooksClean(t *testing.T) {
	expect(t, openExample(t, brokerXML(acceptor("?useEpoll=true&amqpCredits=1"))), []string{"url-raw-ampersand"}, "error url-raw-ampersand ‹&› will not load")
	for _, core := range []string{"<name>", leaf("name", "&&TOKEN&&")} {
		result := lint.Run(openExample(t, brokerXML(core)).Project, lint.Options{Rules: rules.All()})
		if result.NotChecked != 1 || len(result.Findings) != 1 || result.Findings[0].Rule.ID != "xml-syntax" {
			t.Errorf("%s: %d not checked, findings %v", core, result.NotChecked, result.Findings)
		}
	}
}
