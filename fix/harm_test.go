package fix_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mqlint/mqlint/fix"
	"github.com/mqlint/mqlint/internal/report"
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/rules"
	"github.com/mqlint/mqlint/runtime"
	"github.com/mqlint/mqlint/runtime/observe"
)

// project holds files by name. XML is given without its root element.
type project map[string]string

func (p project) open(t *testing.T, o parse.Options) *parse.Workspace {
	t.Helper()
	o.Dir = t.TempDir()
	for name, text := range p {
		if strings.HasSuffix(name, ".xml") {
			text = `<beans xmlns:amq="http://activemq.apache.org/schema/core" xmlns:p="http://www.springframework.org/schema/p">` + text + "</beans>"
		}
		path := filepath.Join(o.Dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if o.Paths == nil {
		o.Paths = []string{"."}
	}
	w, err := parse.Open(o)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func optionsFor(t *testing.T, selected string) fix.Options {
	t.Helper()
	chosen, err := lint.Select(rules.All(), strings.Split(selected, ","), nil)
	if err != nil {
		t.Fatal(err)
	}
	return fix.Options{Lint: lint.Options{Rules: chosen}, Guards: rules.All(), Runner: runtime.Bundled()}
}

func factory(url string) string {
	return `<amq:connectionFactory id="cf" brokerURL="` + strings.ReplaceAll(url, "&", "&amp;") + `"/>`
}

func listener(attributes string) string {
	return `<bean class="org.springframework.jms.listener.DefaultMessageListenerContainer"
		p:connectionFactory-ref="cf" p:destinationName="orders" p:sessionTransacted="true" ` + attributes + "/>"
}

func template(attributes string) string {
	return `<bean class="org.springframework.jms.core.JmsTemplate"
		p:connectionFactory-ref="cf" p:defaultDestinationName="orders" p:explicitQosEnabled="true" ` + attributes + "/>"
}

// broker has a bridge for each "host attributes".
func broker(name, inside string, bridges ...string) string {
	var connectors string
	for _, bridge := range bridges {
		host, attributes, _ := strings.Cut(bridge, " ")
		connectors += fmt.Sprintf(`<networkConnector name="%s-%s" uri="static:(tcp://%[2]s:61616)" %s/>`, name, host, attributes)
	}
	return fmt.Sprintf(`<broker xmlns="http://activemq.apache.org/schema/core" brokerName=%q>%s<networkConnectors>%s</networkConnectors>
		<transportConnectors><transportConnector uri="tcp://0.0.0.0:61616"/></transportConnectors></broker>`, name, inside, connectors)
}

func boot(url string) project {
	return project{"application.properties": "spring.activemq.broker-url=" + url + "\n"}
}

// fate is what becomes of a fix.
type fate int

const (
	applied      fate = iota // by default
	whenAskedFor             // only with --suggested
	neverApplied
)

func TestWhatEachFixNeedsToBeApplied(t *testing.T) {
	const (
		ranked    = "failover:(tcp://master:61616,tcp://slave:61616)"
		connects  = `<bean factory-bean="cf" factory-method="createConnection"/>`
		anonymous = `<amq:broker brokerName="orders" persistent="false"/>`
		named     = `<amq:broker id="broker" brokerName="orders" persistent="false"/>`
		oldName   = `<destinationPolicy><policyMap><policyEntries><policyEntry queue=">" inactiveTimoutBeforeGC="9"/></policyEntries></policyMap></destinationPolicy>`
		replay    = `<destinationPolicy><policyMap><policyEntries><policyEntry queue=">"><networkBridgeFilterFactory>
			<conditionalNetworkBridgeFilterFactory replayWhenNoConsumers="true"/></networkBridgeFilterFactory></policyEntry></policyEntries></policyMap></destinationPolicy>`
		pushesOrders = `<networkConnectors><networkConnector uri="static:(tcp://b:61616)"><staticallyIncludedDestinations>
			<queue physicalName="orders"/></staticallyIncludedDestinations></networkConnector></networkConnectors>`
	)
	chain := func(first, second string) project {
		return project{"a.xml": broker("a", "", "b "+first), "b.xml": broker("b", "", "c "+second), "c.xml": broker("c", "")}
	}
	app := func(beans ...string) project { return project{"app.xml": strings.Join(beans, "\n")} }
	pair := broker("a", "", `b duplex="true"`) + broker("b", "")
	twoURLs := project{
		"application.properties":      "spring.activemq.broker-url=tcp://mq:61616?jms.sendTimeout=200\n",
		"application-prod.properties": "spring.activemq.broker-url=tcp://prod:61616\n",
	}
	for _, c := range []struct {
		name, rule string
		files      project
		options    parse.Options
		noVersion  bool
		want       fate
		// says is part of what the user is told, with --suggested.
		says string
	}{
		{name: "back-off is a trade-off", rule: "redelivery-default-limit", files: app(factory("tcp://mq:61616"), listener("")),
			want: whenAskedFor, says: "10 handled within 6 s before, 10 handled within 63 s after"},
		{name: "back-off lets good messages expire", rule: "redelivery-default-limit",
			files: app(factory("tcp://mq:61616"), listener(""), template(`p:timeToLive="40000"`)), want: neverApplied, says: "0 handled and 10 expired after"},
		{name: "so it does under Boot's template", rule: "backoff-inert", want: neverApplied, says: "10 expired after", files: project{
			"application.properties": "spring.activemq.broker-url=tcp://mq:61616?jms.redeliveryPolicy.backOffMultiplier=2\nspring.jms.template.time-to-live=PT40S\n",
		}},
		{name: "messages expire within the outage", rule: "redelivery-default-limit",
			files: app(factory("tcp://mq:61616"), listener(""), template(`p:timeToLive="20000"`)), want: neverApplied, says: "messages live for 20 s"},
		{name: "delays cannot slow a consumer that closes", rule: "backoff-inert", want: neverApplied, says: "closes its consumer",
			files: app(factory("tcp://mq:61616?jms.redeliveryPolicy.backOffMultiplier=2"), listener(`p:cacheLevelName="CACHE_NONE"`))},
		{name: "dead letters take space", rule: "dlq-drops-non-persistent", want: whenAskedFor, says: "then ActiveMQ.DLQ",
			files: app(factory("tcp://a:61616"), template(`p:deliveryPersistent="false"`), broker("a", ""))},
		{name: "expired ones would fill the store", rule: "dlq-drops-non-persistent", want: neverApplied, says: "fill the store",
			files: app(factory("tcp://a:61616"), template(`p:deliveryPersistent="false" p:timeToLive="1000"`), broker("a", ""))},

		{name: "names show a preferred broker", rule: "failover-randomize-default", files: app(factory(ranked)), want: applied},
		{name: "placeholders show it", rule: "failover-randomize-default", want: applied, files: project{
			"application.properties": "mq.primary=a\nmq.backup=b\nspring.activemq.broker-url=failover:(tcp://${mq.primary}:1,tcp://${mq.backup}:1)\n",
		}},
		{name: "the reserve stands first", rule: "failover-randomize-default", files: boot("failover:(tcp://slave:1,tcp://master:1)"), want: whenAskedFor},
		{name: "peers lose their consumers", rule: "failover-randomize-default", want: whenAskedFor, says: "10 of 10 on a and 0 of 10 on b",
			files: app(factory("failover:(tcp://a:61616,tcp://b:61616)"), listener(""), broker("a", ""), broker("b", ""))},
		{name: "a slave that runs by itself would too", rule: "failover-randomize-default", want: neverApplied, says: "0 of 10 on slave",
			files: app(factory(ranked), listener(""), broker("master", ""), broker("slave", ""))},
		{name: "the URL alone decides", rule: "failover-randomize-default", files: project{"mq.properties": "mq.url=" + ranked}, want: applied},
		{name: "code that was not read", rule: "failover-randomize-default", want: whenAskedFor, says: "it was not read", files: project{
			"application.properties": "spring.activemq.broker-url=" + ranked,
			"Tuning.kt":              "import org.springframework.boot.autoconfigure.jms.activemq.*\n@Bean fun tune() = ActiveMQConnectionFactoryCustomizer { tuning(it) }\n",
		}},
		{name: "a placeholder's default", rule: "failover-randomize-default", files: boot("${MQ_URL:" + ranked + "}"),
			want: whenAskedFor, says: "only the default of MQ_URL"},
		{name: "one that a deployment overrides", rule: "failover-randomize-default", want: neverApplied, says: "replaced in compose.yaml:4", files: project{
			"application.properties": "spring.activemq.broker-url=${MQ_URL:" + ranked + "}",
			"compose.yaml":           "services:\n  app:\n    environment:\n      MQ_URL: tcp://mq:61616\n",
		}},

		{name: "an unwritten TTL", rule: "network-ttl-short", files: chain("", ""), want: applied},
		{name: "a written TTL", rule: "network-ttl-short", files: chain(`networkTTL="1"`, ""), want: whenAskedFor, says: "on purpose"},
		{name: "a setting that is not modelled", rule: "network-ttl-short", files: chain("", `useVirtualDestSubs="true"`),
			want: whenAskedFor, says: "not verified: useVirtualDestSubs"},
		{name: "a filter that lets the demand for one queue in", rule: "network-ttl-short", files: chain("", `destinationFilter="Queue.x"`),
			want: applied, says: "queue x: 0 of 10 messages before, 10 of 10 after"},
		{name: "a bridge that the next broker turns down", rule: "network-ttl-short", want: neverApplied, says: "not-cured",
			files: app(broker("a", "", "b"), broker("b", "", "c"), broker("c", `<plugins><simpleAuthenticationPlugin><users>`+
				`<authenticationUser username="app" password="secret" groups="all"/></users></simpleAuthenticationPlugin></plugins>`))},
		{name: "a broker that is not among the files", rule: "network-ttl-short", want: whenAskedFor, says: "not among the files",
			files: app(broker("a", "", "b"), broker("b", "", "c"), broker("c", "", "unseen"))},
		{name: "topic messages double in a mesh", rule: "network-ttl-short", want: neverApplied, says: "doubled on b and c",
			files: app(broker("edge", "", "a"), broker("a", "", "b", "c"), broker("b", "", "a", "c"), broker("c", "", "a", "b"))},
		{name: "replay for a consumer that moves", rule: "network-no-replay", want: applied,
			files: app(pair, factory("failover:(tcp://a:61616,tcp://b:61616)"), listener(""))},
		{name: "replay where none is known to", rule: "network-no-replay", files: app(pair), want: whenAskedFor},
		{name: "a message would circle", rule: "network-stale-demand", want: neverApplied, says: "go round without end",
			files: app(strings.Replace(broker("a", replay+pushesOrders), "<networkConnectors></networkConnectors>", "", 1), broker("b", ""))},

		{name: "a slip with one meaning", rule: "url-unknown-option", files: boot("failover:(tcp://a:1)?timout=1"), want: applied},
		{name: "a guess at a name", rule: "url-unknown-option", files: boot("failover:(tcp://a:1)?maxReconnectAtemps=1"), want: whenAskedFor},
		{name: "a name near its opposite", rule: "url-unknown-option", files: boot("tcp://a:1?jms.useSyncSend=true"), want: neverApplied},
		{name: "a scheme that asks for TLS", rule: "url-bad-scheme", files: boot("tcps://a:1"), want: whenAskedFor, says: "write ssl:"},
		{name: "a slip that would wipe the store", rule: "url-unknown-option", files: boot("vm://a?broker.deleteAllMessageOnStartup=true"),
			want: neverApplied, says: "store-discarded"},
		{name: "a slip that would trust everything", rule: "unknown-property", want: neverApplied, says: "trust-all",
			files: app(`<bean class="org.apache.activemq.ActiveMQConnectionFactory" p:brokerURL="tcp://a:1" p:trustAllPackage="true"/>`)},
		{name: "a slip that would end failover", rule: "url-parens", files: boot("failover:(tcp://a:1,tcp://b:1)&maxReconnectAttempts=0"),
			want: neverApplied, says: "the connection dies"},
		{name: "a limit that was ignored", rule: "connector-unknown-option", want: whenAskedFor, says: "over 1024 bytes is refused",
			files: app(strings.Replace(broker("a", ""), "61616", "61616?wireFormat.maxFramSize=1024", 1))},

		{name: "a newer name on a known version", rule: "deprecated-setting", files: app(broker("a", oldName)), want: applied},
		{name: "on an unknown one", rule: "deprecated-setting", files: app(broker("a", oldName)), noVersion: true, want: neverApplied, says: "5.11.0 or later"},
		{name: "where the file shows it to be new enough", rule: "deprecated-setting", noVersion: true, want: applied,
			files: app(broker("a", oldName, `b useVirtualDestSubs="true"`))},
		{name: "a newer option on an unknown version", rule: "failover-startup-hang", files: app(factory("failover:(tcp://a:1)")), noVersion: true,
			want: neverApplied, says: "5.3.0 or later"},

		{name: "a key that reaches another profile", rule: "boot-url-overridden", files: withBoot(twoURLs), want: neverApplied, says: "profile prod"},
		{name: "even one that was not chosen", rule: "boot-url-overridden", files: withBoot(twoURLs), options: parse.Options{Profiles: []string{"default"}},
			want: neverApplied, says: "profile prod"},

		{name: "a broker that can be depended on", rule: "vm-accidental-broker", want: applied,
			files: app(`<bean id="cf" class="org.apache.activemq.ActiveMQConnectionFactory" p:brokerURL="vm://orders"/>`, connects, named)},
		{name: "but not from an element of ActiveMQ's schema", rule: "vm-accidental-broker", files: app(factory("vm://orders"), named),
			want: whenAskedFor, says: "waitForStart"},
		{name: "waiting for one that cannot", rule: "vm-accidental-broker", files: app(factory("vm://orders"), anonymous), want: whenAskedFor},
		{name: "while a bean connects at start-up", rule: "vm-accidental-broker", files: app(factory("vm://orders"), connects, anonymous),
			want: neverApplied, says: "the application does not start"},

		{name: "a test's fixture", rule: "url-unknown-option", files: project{"src/test/resources/app.xml": factory("failover:(tcp://a:1)?timout=1")},
			want: neverApplied, says: "Name such a file"},
		{name: "one that is named", rule: "url-unknown-option", files: project{"src/test/resources/app.xml": factory("failover:(tcp://a:1)?timout=1")},
			options: parse.Options{Paths: []string{"src/test/resources/app.xml"}}, want: applied},
	} {
		t.Run(c.name, func(t *testing.T) {
			if !c.noVersion {
				c.options.Target = catalog.Newest()
			}
			w, options := c.files.open(t, c.options), optionsFor(t, c.rule)
			var told strings.Builder
			for _, options.Suggested = range []bool{false, true} {
				plan, err := fix.Repair(t.Context(), w, options)
				if err != nil || len(plan.Before.Findings) == 0 {
					t.Fatalf("no finding to fix: %v", err)
				}
				told.Reset()
				report.Outcomes(&told, plan.Outcomes, report.Palette{})
				told.WriteString(report.FixSummary(plan, false, true))
				if edited := len(plan.Files) > 0; edited != (c.want == applied || c.want == whenAskedFor && options.Suggested) {
					t.Errorf("suggested %t: edited %t:\n%s", options.Suggested, edited, &told)
				}
			}
			if !strings.Contains(told.String(), c.says) {
				t.Errorf("the user is not told %q:\n%s", c.says, &told)
			}
		})
	}
}

func withBoot(p project) project {
	p["build.gradle"] = "plugins { id 'org.springframework.boot' version '3.3.0' }\n" +
		"dependencies { implementation 'org.springframework.boot:spring-boot-starter-activemq' }\n"
	return p
}

func TestEachFixOfABatchIsChargedItsOwnHarm(t *testing.T) {
	files := project{}
	for i, timeToLive := range []int{0, 0, 40_000, 0, 50_000} {
		beans := factory(fmt.Sprintf("tcp://mq%d:61616", i)) + listener("") + template(fmt.Sprintf(`p:timeToLive="%d"`, timeToLive))
		files[fmt.Sprintf("%d/app.xml", i)] = strings.ReplaceAll(beans, "orders", fmt.Sprint("orders", i))
	}
	options := optionsFor(t, "redelivery-default-limit")
	options.Suggested = true
	plan, err := fix.Repair(t.Context(), files.open(t, parse.Options{}), options)
	if err != nil {
		t.Fatal(err)
	}
	var edited []string
	for _, e := range plan.Files {
		edited = append(edited, e.File.Path)
	}
	if want := []string{"0/app.xml", "1/app.xml", "3/app.xml"}; !slices.Equal(edited, want) {
		t.Errorf("edited %v, want %v", edited, want)
	}
	for _, o := range plan.Outcomes {
		if folder := filepath.Dir(o.Finding.At.File.Path); o.Applied && (len(o.Costs) != 1 || !strings.Contains(o.Costs[0].Before.Subject, "orders"+folder)) {
			t.Errorf("the fix in %s is charged with %+v", folder, o.Costs)
		}
	}
}

// Without a version, an option may be too new.
func TestFixesThatAreTooNewAreHeldBackTogether(t *testing.T) {
	options := []struct{ name, value, needs string }{
		{"randomize", "false", ""}, {"startupMaxReconnectAttempts", "10", "5.3.0"}, {"warnAfterReconnectAttempts", "5", "5.9.1"},
	}
	readings := func(factories int) (count int) {
		var beans strings.Builder
		for i := range factories {
			fmt.Fprintf(&beans, `<amq:connectionFactory id="cf%d" brokerURL="failover:(tcp://a:%[1]d1)"/>`+"\n", i)
		}
		rule := &lint.Rule{ID: "option", Severity: lint.Warning, Run: func(p *lint.Pass) {
			count++
			for i, f := range p.Model.Factories {
				if o := options[i%len(options)]; !f.URL.Get(o.name).IsSet() {
					change := f.URL.Set(model.Assignment{Name: o.name, Value: o.value})
					p.Report(lint.Finding{At: f.URL.Span(), Message: o.needs, Fix: &lint.Fix{Class: lint.Safe, Change: change}})
				}
			}
		}}
		plan, err := fix.Repair(t.Context(), project{"app.xml": beans.String()}.open(t, parse.Options{}), fix.Options{
			Lint: lint.Options{Rules: []*lint.Rule{rule}}, Runner: withoutRuns{runtime.Bundled()},
		})
		if err != nil || len(plan.Outcomes) != factories {
			t.Fatalf("got %d outcomes and error %v", len(plan.Outcomes), err)
		}
		for _, o := range plan.Outcomes {
			if needs := o.Finding.Message; o.Applied != (needs == "") || !strings.Contains(o.Reason, needs) {
				t.Errorf("a fix that needs %q: applied %t, because %s", needs, o.Applied, o.Reason)
			}
		}
		return count
	}
	if few, many := readings(3), readings(30); many != few {
		t.Errorf("%d readings for 3 fixes, and %d for 30", few, many)
	}
}

// withoutRuns leaves only the harms that show in the text.
type withoutRuns struct{ fix.Runner }

func (withoutRuns) Affected(_, _ *model.Model) []observe.Case { return nil }

func TestAPersonIsAskedNothingTwice(t *testing.T) {
	files := project{"a.xml": factory("tcp://a:1") + listener(""), "b/b.xml": factory("tcp://b:1") + listener("")}
	answers := []fix.Answer{fix.No, fix.Yes}
	options := optionsFor(t, "redelivery-default-limit")
	options.Person = &fix.Person{Ask: func(fix.Question) (answer fix.Answer, _ error) {
		answer, answers = answers[0], answers[1:]
		return answer, nil
	}}
	for range 2 {
		plan, err := fix.Repair(t.Context(), files.open(t, parse.Options{}), options)
		if err != nil || len(plan.Files) != 1 || plan.Files[0].File.Path != "b/b.xml" {
			t.Fatalf("got %v and error %v", plan.Files, err)
		}
	}
}
