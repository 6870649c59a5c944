package parse_test

import (
	"testing"

	"github.com/mqlint/mqlint/parse"
)

func TestPlaceholders(t *testing.T) {
	with := func(url, properties string) files {
		return files{"app.xml": beans(loads("classpath:mq.properties"), factory(url)), "mq.properties": properties}
	}
	expect(t, parse.Options{}, urls, []reading{
		{"whole value", with("${url}", "#url=tcp://b:1\nurl=tcp://a:1"), are("tcp://a:1 in mq.properties")},
		{"escapes", with("${url}", "url : tcp\\://a\\\n   \\:1"), are("tcp://a:1 in mq.properties as tcp\\://a\\\n   \\:1")},
		{"last key wins", with("${url}", "url=tcp://b:1\nurl=tcp://a:1"), are("tcp://a:1 in mq.properties")},
		{"nested", with("${url}", "url=tcp://${host.${n}}:1\nn=1\nhost.1=a"), are("tcp://a:1 in mq.properties as tcp://${host.${n}}:1")},
		{"default", with("${url:tcp://a:1}", ""), are("tcp://a:1 in app.xml")},
		{"default not needed", with("${url:tcp://b:61616}", "url=tcp://a:1"), are("tcp://a:1 in mq.properties")},
		{"missing", with("${url}", ""), are("unknown ${url} in app.xml")},
		{"cycle", with("${a}", "a=${b}\nb=${a}"), are("unknown ${a} in mq.properties")},
		{"Maven filter", with("${url}", "url=@mq.url@"), are("unknown @mq.url@ in mq.properties")},
		{"deployment token", with("${url}", "url=__BROKER_URL__"), are("unknown __BROKER_URL__ in mq.properties")},
		{"doubled marks", with("@@URL@@", ""), are("unknown @@URL@@ in app.xml")},
		{"other delimiters", with("#[url]", ""), are("unknown #[url] in app.xml")},
		{"trailing space", with("${url}", "url=tcp://a:1 "), are("tcp://a:1  in mq.properties")},
		{"trimmed", files{
			"app.xml": beans(`<context:property-placeholder location="mq.properties" trim-values="true"/>`, factory("${url}")), "mq.properties": "url=tcp://a:1 ",
		}, are("tcp://a:1 in mq.properties")},
		{"Maven key for key", files{
			"src/main/resources/app.xml":       beans(loads("classpath:mq.properties"), factory("${url}")),
			"src/main/resources/mq.properties": "url=${url}",
			"src/main/filters/dev.properties":  "url=tcp://d:1", "src/main/filters/prod.properties": "url=tcp://p:1",
		}, are("dev: tcp://d:1 in src/main/filters/dev.properties", "prod: tcp://p:1 in src/main/filters/prod.properties")},
		{"file for each profile", files{
			"app.xml": beans(loads("classpath:mq-${env}.properties"), factory("${url}")), "mq-dev.properties": "url=tcp://d:1", "mq-prod.properties": "url=tcp://p:1",
		}, are("dev: tcp://d:1 in mq-dev.properties", "prod: tcp://p:1 in mq-prod.properties")},
		{"later location wins", files{
			"app.xml": beans(loads("a.properties,b.properties"), factory("${url}")), "a.properties": "url=tcp://a:1", "b.properties": "url=tcp://b:1",
		}, are("tcp://b:1 in b.properties")},
	})
}

func TestBootFiles(t *testing.T) {
	const documents = "spring.activemq.brokerUrl: tcp://a:1\n---\nspring:\n  config.activate.on-profile: prod\n  activemq:\n    broker-url: 'tcp://p:1'\n"
	expect(t, parse.Options{}, urls, []reading{
		{"relaxed key", files{"application.properties": "spring.activemq.broker_url=tcp://a:1"}, are("tcp://a:1 in application.properties")},
		{"documents", files{"application.yml": documents}, are("tcp://a:1 in application.yml", "prod: tcp://p:1 in application.yml")},
		{"profile file", files{
			"application.yml": "spring.activemq.broker-url: tcp://${host}:1", "application-dev.properties": "host=d",
		}, are("dev: tcp://d:1 in application.yml as tcp://${host}:1")},
		{"Artemis", files{"application.properties": "spring.artemis.broker-url=tcp://a:61616"}, nil},
	})
	expect(t, parse.Options{Profiles: are("prod")}, urls, []reading{
		{"chosen profile", files{"application.yml": documents}, are("prod: tcp://p:1 in application.yml")},
	})
}

func TestURLsUnderAnyKey(t *testing.T) {
	line := func(text string) files { return files{"x.properties": text} }
	expect(t, parse.Options{}, urls, []reading{
		{"failover", line("x=failover:(tcp://a:1)"), are("guessed failover:(tcp://a:1) in x.properties")},
		{"usual port", line("x=tcp://a:61616"), are("guessed tcp://a:61616 in x.properties")},
		{"telling key", line("jms.url=ssl://a:1"), are("guessed ssl://a:1 in x.properties")},
		{"Kubernetes", files{"pod.yaml": "env:\n- name: BROKER_URL\n  value: tcp://a:1"}, are("guessed tcp://a:1 in pod.yaml")},
		{"Docker", line("host=tcp://a:2375"), nil},
		{"MQTT", line("broker=tcp://a:1883"), nil},
		{"Artemis", line("broker=tcp://a:61616?ha=true"), nil},
		{"Qpid", line("broker=failover:(amqp://a:5672,amqp://b:5672)"), nil},
		{".NET", files{"x.yaml": "broker: failover:(tcp://a:61616)?transport.timeout=1"}, nil},
		{"prefix", line("prefix=failover:("), nil},
		{"list for code to split", line("brokers=tcp://a:61616, tcp://b:61616"), nil},
		{"sample", line("hint=failover:(tcp://host1:port,tcp://host2:port)"), nil},
		{"sentence", line("help=tcp://a:61616 is the usual address"), nil},
		{"other JNDI provider", line("java.naming.factory.initial=com.example.Factory\njava.naming.provider.url=tcp://a:61616"), nil},
	})
}
