package parse_test

import (
	"testing"

	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// broker is a file whose root is the broker, bridged to an address if one is given.
func broker(name, listens, bridge string) string {
	if bridge != "" {
		bridge = `<networkConnectors><networkConnector uri="static:(tcp://` + bridge + `)"/></networkConnectors>`
	}
	return `<broker xmlns="http://activemq.apache.org/schema/core" brokerName="` + name + `">` + bridge +
		`<transportConnectors><transportConnector uri="tcp://` + listens + `"/></transportConnectors></broker>`
}

func links(m *model.Model) []string {
	var lines []string
	for _, l := range m.Network.Links {
		lines = append(lines, l.From.Label+" → "+l.To.Label)
	}
	return lines
}

func TestBrokersFindEachOther(t *testing.T) {
	towards := func(address string) files {
		return files{"1.xml": broker("a", "0.0.0.0:1", address), "2.xml": broker("b", "0.0.0.0:2", ""), "3.xml": broker("c", "node:2", "")}
	}
	mapped := &parse.Settings{Hosts: map[string]string{"mq7": "c", "mq8:9": "2.xml"}}
	expect(t, parse.Options{Settings: func(*source.File) *parse.Settings { return mapped }}, links, []reading{
		{"by name", towards("b.example.com:2"), are("a → b")},
		{"by host", towards("node:2"), are("a → c")},
		{"by local port", towards("localhost:2"), are("a → b")},
		{"mapped to a name", towards("mq7:9"), are("a → c")},
		{"mapped to a file", towards("mq8:9"), are("a → b")},
		{"other port", towards("b:3"), nil},
		{"other host", towards("far:2"), nil},
		{"ambiguous", files{"1.xml": broker("a", "0.0.0.0:1", "localhost:2"), "2.xml": broker("b", "0.0.0.0:2", ""), "3.xml": broker("c", "0.0.0.0:2", "")}, nil},
	})
}

func TestLabelsAreShort(t *testing.T) {
	first, second := broker("mq", "0.0.0.0:1", "localhost:2"), broker("mq", "0.0.0.0:2", "")
	expect(t, parse.Options{}, links, []reading{
		{"by file", files{"conf/1.xml": first, "conf/2.xml": second}, are("mq (1.xml) → mq (2.xml)")},
		{"by folder", files{"x/east/conf/mq.xml": first, "x/west/conf/mq.xml": second}, are("mq (east) → mq (west)")},
		{"by number", app(first, second), are("mq #1 → mq #2")},
		{"unrelated namesake", files{"1.xml": first, "2.xml": broker("b", "0.0.0.0:2", ""), "old/1.xml": broker("mq", "0.0.0.0:3", "")}, are("mq → b")},
	})
}
