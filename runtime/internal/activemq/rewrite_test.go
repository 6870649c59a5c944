package activemq

import (
	"errors"
	"testing"

	"github.com/mqlint/mqlint/runtime/internal/stage"
)

func toPortNine(string, string) (string, error) { return "127.0.0.1:9", nil }

func TestRewriteURLChangesOnlyAddresses(t *testing.T) {
	for text, want := range map[string]string{
		"failover:(tcp://a:1,ssl://[::1]:2?x=1)?priorityURIs=tcp://a:1": "failover:(tcp://127.0.0.1:9,ssl://127.0.0.1:9?x=1)?priorityURIs=tcp://127.0.0.1:9",
		"failover://tcp://a:1, tcp://b:2":                               "failover://tcp://127.0.0.1:9, tcp://127.0.0.1:9",
		"Failover:(tcp://a:1;tcp://b:2":                                 "Failover:(tcp://127.0.0.1:9;tcp://127.0.0.1:9",
		"tcp://user:secret@${host}:${port}":                             "tcp://127.0.0.1:9",
		"http://a/tunnel?proxyHost=p&soTimeout=1":                       "http://127.0.0.1:9/tunnel?soTimeout=1",
		"http://a:1?proxyHost=p":                                        "http://127.0.0.1:9",
		"http://a:80x":                                                  "http://127.0.0.1:9x",
		"tcp://a:99999":                                                 "tcp://127.0.0.1:99999",
		"tcp://a":                                                       "tcp://127.0.0.1",
		"tcp://my_host:1":                                               "tcp://127.0.0.1",
		"tcp://discovery:1":                                             "tcp://127.0.0.1:9",
		"vm://a?create=false":                                           "vm://a?create=false",
	} {
		if got, err := rewriteURL(text, toPortNine); got != want || err != nil {
			t.Errorf("%s: got %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestRewriteURLRefusesWhatLeavesTheMachine(t *testing.T) {
	for _, text := range []string{
		"discovery:(multicast://default)", "peer://group/a", "fanout:(static:(tcp://a:1))", "failover:(zeroconf:x)", "ldap://a:389",
		"failover:()?updateURIsURL=file:/list", "vm://a?brokerConfig=xbean:a.xml", "vm://a?broker%43onfig=xbean:a.xml",
		"vm:(broker:(network:static:tcp://a:1))", "tcp://a:1/b:2", "failover:(tcp://a:1)?priorityURIs=tcp%3A%2F%2F127.0.0.1%3A1",
	} {
		if got, err := rewriteURL(text, toPortNine); !errors.As(err, new(stage.Unsupported)) {
			t.Errorf("%s: got %s, %v", text, got, err)
		}
	}
}
