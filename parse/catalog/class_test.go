package catalog

import (
	"slices"
	"strings"
	"sync"
	"testing"
)

// find resolves "element@property" or ".Class@property".
func find(t *testing.T, path string) Property {
	t.Helper()
	owner, name, _ := strings.Cut(path, "@")
	c := LookupElement(owner)
	if c == nil {
		c = LookupClass(expand(owner))
	}
	p, ok := c.Property(name)
	if !ok {
		t.Fatalf("no property %s", path)
	}
	return p
}

func TestDefaults(t *testing.T) {
	for _, c := range []struct{ path, version, want string }{
		{"networkConnector@networkTTL", "", "1"},
		{"networkConnector@networkTTL", "5.1", "1"},
		{"networkConnector@decreaseNetworkConsumerPriority", "5.17", "false"},
		{"networkConnector@decreaseNetworkConsumerPriority", "5.18.0", "true"},
		{"networkConnector@messageTTL", "5.4", "1"}, // borrowed from 5.9
		{"networkConnector@name", "6.9.0", "NC"},
		{"redeliveryPolicy@maximumRedeliveries", "", "6"},
		{"redeliveryPolicy@backOffMultiplier", "", "5.0"},
		{"redeliveryPolicy@collisionAvoidancePercent", "", "15"},
		{"broker@schedulerSupport", "5.4.1", "true"},
		{"broker@schedulerSupport", "5.4.2", "false"},
		{"managementContext@createConnector", "5.15", "true"},
		{"managementContext@createConnector", "5.16", "false"},
		{"individualDeadLetterStrategy@processNonPersistent", "5.1", "true"},
		{"individualDeadLetterStrategy@processNonPersistent", "5.2", "false"},
		{"jdbcPersistenceAdapter@useLock", "5.19", "true"},
		{"masterConnector@remoteURI", "", ""},
		{"abortSlowConsumerStrategy@name", "", ""}, // holds an identity hash
		{".openwire.OpenWireFormatFactory@platformDetails", "5.14", ""},
	} {
		got, ok := find(t, c.path).Default(release(t, c.version))
		if got != c.want || ok != (c.want != "") {
			t.Errorf("%s in %q defaults to %q, %t; want %q", c.path, c.version, got, ok, c.want)
		}
	}
}

func TestPropertyVersions(t *testing.T) {
	for path, want := range map[string]string{
		"networkConnector@messageTTL":                       "5.9.0 and later",
		"networkConnector@autoStart":                        "5.19, and 6.2 and later",
		"networkConnector@conduitNetworkQueueSubscriptions": "5.15.3 and later",
		"policyEntry@advisdoryForFastProducers":             "5.2 to 5.6",
		"broker@masterConnectorURI":                         "up to 5.7",
		"connectionFactory@trustAllPackages":                "5.12.2 and later 5.12.x, and 5.13.1 and later",
		"oracleJDBCAdapter@prioritizedMessages":             "5.4.0 to 5.4.1",
		"authorizationEntry@read":                           "every version", // its class changed in 5.9
		"levelDB@directory":                                 "5.6 to 5.16",
	} {
		if got := find(t, path).Versions.String(); got != want {
			t.Errorf("%s is in %s, want %s", path, got, want)
		}
	}
}

func TestKinds(t *testing.T) {
	for path, want := range map[string]Kind{
		"storeUsage@limit":                   Size, // inherited from Usage
		"kahaDB@journalMaxFileLength":        Size,
		"kahaDB@directory":                   Text,
		"broker@persistent":                  Bool,
		"broker@transportConnectors":         List,
		"networkConnector@networkTTL":        Int,
		"redeliveryPolicy@backOffMultiplier": Float,
		"connectionFactory@redeliveryPolicy": Object,
		"connectionFactory@properties":       Map,
	} {
		if got := find(t, path).Kind; got != want {
			t.Errorf("%s is %s, want %s", path, got, want)
		}
	}
	if p := find(t, "connectionFactory@redeliveryPolicy"); p.Class != "org.apache.activemq.RedeliveryPolicy" {
		t.Errorf("redeliveryPolicy takes a %q", p.Class)
	}
	if !find(t, "policyEntry@inactiveTimoutBeforeGC").Deprecated || find(t, "policyEntry@inactiveTimeoutBeforeGC").Deprecated {
		t.Error("only the misspelt inactiveTimoutBeforeGC is deprecated")
	}
	if !find(t, "queue@name").Constructor || find(t, "queue@physicalName").Constructor {
		t.Error("only name is a queue's constructor parameter")
	}
}

func TestOnlyTheFirstLetterIsFree(t *testing.T) {
	factory := LookupClass("org.apache.activemq.ActiveMQConnectionFactory")
	if p, _ := factory.Property("BrokerURL"); p.Name != "brokerURL" {
		t.Errorf("BrokerURL gives %q", p.Name)
	}
	for _, name := range []string{"brokerUrl", "brokerurl", ""} {
		if _, ok := factory.Property(name); ok {
			t.Errorf("%q is accepted", name)
		}
	}
}

func TestElements(t *testing.T) {
	for name, want := range map[string]string{
		"broker":                "every version",
		"levelDB":               "5.6 to 5.16",
		"journaledJDBC":         "up to 5.19",
		"lease-database-locker": "5.7.0 and later",
		"jpaPersistenceAdapter": "up to 5.2",
		"Broker":                "no version",
	} {
		if got := ElementVersions(name).String(); got != want {
			t.Errorf("%s is in %s, want %s", name, got, want)
		}
	}
	broker := LookupElement("broker")
	if broker.Element() != "broker" || !broker.Is("org.apache.activemq.broker.BrokerService") || broker.Is("java.lang.Object") {
		t.Errorf("broker is %+v", broker.Name)
	}
	if !LookupElement("redeliveryPlugin").Is("org.apache.activemq.broker.BrokerPlugin") {
		t.Error("interfaces of a superclass are missing")
	}
	if names := ElementNames(); !slices.IsSorted(names) || !slices.Contains(names, "kahaDB") {
		t.Errorf("ElementNames() = %v", names)
	}
}

func TestSchemes(t *testing.T) {
	for name, want := range map[string]string{"tcp": "every version", "auto+nio": "5.13.0 and later", "xmpp": "up to 5.8", "static": "no version"} {
		if got, ok := TransportScheme(name); got.String() != want || ok != slices.Contains(TransportSchemes(), name) {
			t.Errorf("transport %s is in %s, want %s", name, got, want)
		}
	}
	for name, want := range map[string]string{"masterslave": "5.6.0 and later", "rendezvous": "up to 5.5", "tcp": "no version"} {
		if got, ok := DiscoveryScheme(name); got.String() != want || ok != slices.Contains(DiscoverySchemes(), name) {
			t.Errorf("discovery agent %s is in %s, want %s", name, got, want)
		}
	}
}

func TestUnknownClass(t *testing.T) {
	for _, name := range []string{"", "com.example.Broker", ".RedeliveryPolicy", "org.apache.activemq.Redelivery", "org.apache.activemq.RedeliveryPolicy\t*\nxbean"} {
		c := LookupClass(name)
		_, hasProperty := c.Property("name")
		if c != nil || hasProperty || c.Element() != "" || c.Properties() != nil || c.Is(name) {
			t.Errorf("LookupClass(%q) finds something", name)
		}
	}
}

func TestEveryClassDecodes(t *testing.T) {
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for r := range rows(generated, "class") {
				c := LookupClass(expand(r[0]))
				for _, p := range c.Properties() {
					if found, _ := c.Property(p.Name); found.Name != p.Name || !p.Versions.Has(Version{}) {
						t.Errorf("%s@%s is out of reach", c.Name, p.Name)
					}
				}
			}
			for r := range rows(generated, "element") {
				if c := LookupElement(r[0]); c == nil || c.Versions.intersect(ElementVersions(r[0])).String() != ElementVersions(r[0]).String() {
					t.Errorf("element %s lacks its class in some release", r[0])
				}
			}
		})
	}
	group.Wait()
}

func TestEveryPatchHasATarget(t *testing.T) {
	for _, section := range []string{"missed", "property", "default"} {
		for r := range rows(patches, section) {
			find(t, r[0]+"@"+r[1])
		}
	}
}
