package catalog

import (
	"slices"
	"testing"
)

func TestOptionNames(t *testing.T) {
	for _, c := range []struct {
		side           Side
		scheme         string
		known, unknown []string
	}{
		{Client, "tcp",
			[]string{"soTimeout", "SoTimeout", "soWriteTimeout", "socket.tcpNoDelay", "useInactivityMonitor", "wireFormat.maxInactivityDurationInitalDelay", "wireFormat.MaxFrameSize", "auto.anything"},
			[]string{"", "randomize", "transport.soTimeout", "wireformat.maxFrameSize", "WireFormat.maxFrameSize", "wireFormat.maxInactivityDurationInitialDelay", "wireFormat.", "auto.", "SoWriteTimeout", "socketOptions", "verifyHostName", "jms.useAsyncSend"}},
		{Client, "ssl", []string{"verifyHostName", "socket.verifyHostName", "socket.enabledProtocols"}, []string{"transport.verifyHostName"}},
		{Client, "failover", []string{"Randomize", "priorityURIs", "reconnectDelayExponent"}, []string{"backOffMultiplier", "maxreconnectattempts", "nested.soTimeout", "wireFormat.maxFrameSize"}},
		{Client, "vm", []string{"create", "waitForStart", "async", "broker.persistent", "broker.UseJmx"}, []string{"Create", "persistent", "broker.bogus", "broker.tmpDataDirectory"}},
		{Client, "http", []string{"useCompression", "proxyHost", "readCheckTime"}, []string{"requestTimeout", "wireFormat.maxInactivityDuration"}},
		{Client, "peer", []string{"persistent"}, []string{"broker.persistent"}},
		{Client, "discovery", []string{"initialReconnectDelay", "discovered.soTimeout"}, []string{"soTimeout"}},
		{Listener, "tcp", []string{"maximumConnections", "wireFormat.maxFrameSize", "transport.soTimeout", "transport.soWriteTimeout", "transport.reuseAddress"}, []string{"soWriteTimeout", "needClientAuth", "updateClusterClients", "wireformat.maxFrameSize"}},
		{Listener, "nio+ssl", []string{"needClientAuth", "transport.needClientAuth", "transport.enabledProtocols"}, nil},
		{Listener, "stomp+ssl", []string{"transport.hbGracePeriodMultiplier", "transport.enabledCipherSuites"}, []string{"wireFormat.tightEncodingEnabled"}},
		{Listener, "amqp", []string{"transport.transformer", "transport.wireFormat.idleTimeout", "wireFormat.maxAmqpFrameSize"}, nil},
		{Listener, "mqtt+nio", []string{"transport.defaultKeepAlive"}, []string{"transport.transformer"}},
		{Listener, "auto", []string{"auto.protocols", "protocolDetectionTimeOut", "wireFormat.maxFrameSize", "wireFormat.amqp.maxAmqpFrameSize"}, []string{"auto.bogus", "wireFormat.stomp.maxAmqpFrameSize"}},
		{Listener, "http", []string{"http.enableTrace", "jetty.config", "wireFormat.maxFrameSize", "transport.idleTimeout"}, []string{"trace"}},
		{Listener, "https", []string{"http.enableTrace"}, []string{"jetty.config", "wireFormat.maxFrameSize"}},
		{Listener, "ws", []string{"maximumConnections", "wireFormat.maxFrameSize", "websocket.maxTextMessageSize"}, []string{"bogus"}},
		{Listener, "udp", []string{"datagramSize"}, []string{"port"}},
		{Bridge, "static", []string{"maxReconnectDelay", "useExponentialBackOff", "discovered.soTimeout"}, []string{"networkTTL", "duplex", "randomize"}},
		{Bridge, "multicast", []string{"group"}, nil},
	} {
		options := Options(c.side, c.scheme)
		for _, name := range slices.Concat(c.known, c.unknown) {
			if _, ok := options.Lookup(name); ok != slices.Contains(c.known, name) {
				t.Errorf("side %d, %s: Lookup(%q) = %t", c.side, c.scheme, name, ok)
			}
		}
	}
}

func TestClientOptionDefaults(t *testing.T) {
	for _, c := range []struct{ scheme, name, version, want string }{
		{"failover", "maxReconnectAttempts", "5.5", "0"},
		{"failover", "maxReconnectAttempts", "5.6", "-1"},
		{"failover", "randomize", "", "true"},
		{"failover", "timeout", "", "-1"},
		{"http", "soTimeout", "5.15.9", "30000"},
		{"https", "soTimeout", "5.15.9", "30000"},
		{"http", "soTimeout", "5.15.10", "90000"},
		{"http", "useCompression", "", "false"},
		{"tcp", "wireFormat.maxInactivityDuration", "", "30000"},
		{"tcp", "wireFormat.maxFrameSize", "5.6", "104857600"},
		{"vm", "broker.persistent", "", "true"},
		{"peer", "persistent", "", "false"},
	} {
		p, _ := Options(Client, c.scheme).Lookup(c.name)
		if got, _ := p.Default(release(t, c.version)); got != c.want {
			t.Errorf("%s %s in %q defaults to %q, want %q", c.scheme, c.name, c.version, got, c.want)
		}
	}
}

func TestClientOptionVersions(t *testing.T) {
	for _, c := range []struct{ scheme, name, want string }{
		{"failover", "priorityBackup", "5.6.0 and later"},
		{"failover", "warnAfterReconnectAttempts", "5.9.1 and later"},
		{"ssl", "socket.verifyHostName", "5.15.6 and later"},
		{"auto", "soTimeout", "5.13.0 and later"},
		{"https", "nonProxyHosts", "5.17.3 and later"},
	} {
		if p, _ := Options(Client, c.scheme).Lookup(c.name); p.Versions.String() != c.want {
			t.Errorf("%s %s is in %s, want %s", c.scheme, c.name, p.Versions, c.want)
		}
	}
	if nested := NestedPrefixVersions(); nested.Has(Version{5, 8, 0}) || !nested.Has(Version{5, 9, 0}) {
		t.Errorf("nested. is in %s", nested)
	}
}

func TestOptionsThatNeedAnother(t *testing.T) {
	if p, _ := Options(Client, "vm").Lookup("wireFormat.maxInactivityDuration"); p.Needs != "marshal" {
		t.Errorf("on vm it needs %q", p.Needs)
	}
	if p, _ := Options(Client, "tcp").Lookup("wireFormat.maxInactivityDuration"); p.Needs != "" {
		t.Errorf("on tcp it needs %q", p.Needs)
	}
}

func TestFactoryOptions(t *testing.T) {
	for name, want := range map[string]string{
		"jms.UseAsyncSend":                         "jms.useAsyncSend",
		"jms.redeliveryPolicy.maximumRedeliveries": "jms.redeliveryPolicy.maximumRedeliveries",
		"jms.prefetchPolicy.all":                   "jms.prefetchPolicy.all",
		"jms.blobTransferPolicy.uploadUrl":         "jms.blobTransferPolicy.uploadUrl",
		"jms.RedeliveryPolicy.maximumRedeliveries": "",
		"jms.redeliveryPolicy":                     "",
		"jms.trustedPackages":                      "", // a List, which a URL cannot give
		"useAsyncSend":                             "",
	} {
		if p, _ := FactoryOptions().Lookup(name); p.Name != want {
			t.Errorf("Lookup(%q) gives %q, want %q", name, p.Name, want)
		}
	}
}

func TestEveryListedOptionIsFound(t *testing.T) {
	for _, side := range []Side{Client, Listener, Bridge} {
		for _, scheme := range slices.Concat(TransportSchemes(), DiscoverySchemes()) {
			options := Options(side, scheme)
			for _, name := range options.Names() {
				if p, ok := options.Lookup(name); !ok || p.Name != name || p.Kind == Size {
					t.Errorf("side %d, %s: Lookup(%q) = %+v", side, scheme, name, p)
				}
			}
		}
	}
}

func TestUncataloguedSchemes(t *testing.T) {
	for _, options := range []*OptionSet{Options(Client, "mock"), Options(Client, "stomp"), Options(Listener, "failover"), Options(Listener, "tcp+bogus"), Options(Bridge, "tcp")} {
		if _, ok := options.Lookup("trace"); options != nil || ok || options.Names() != nil || options.RefusesUnknown() {
			t.Errorf("got options %v", options.Names())
		}
	}
}
