package ruletest

import (
	"strings"

	"github.com/mqlint/mqlint/lint"
)

func BrokerXML(inside ...string) []lint.Example {
	return []lint.Example{{
		Name: "broker.xml",
		Text: `<configuration xmlns="urn:activemq"><core xmlns="urn:activemq:core">` + strings.Join(inside, "") + "</core></configuration>",
	}}
}

func Leaf(name string, inside ...string) string {
	return "<" + name + ">" + strings.Join(inside, "") + "</" + name + ">"
}

func AddressSettings(settings ...string) string { return Leaf("address-settings", settings...) }

func SecuritySettings(settings ...string) string { return Leaf("security-settings", settings...) }

func ForAll(inside ...string) string { return AddressSettings(Matching("#", inside...)) }

func Matching(match string, inside ...string) string {
	return `<address-setting match="` + match + `">` + strings.Join(inside, "") + "</address-setting>"
}

func Granting(match, permissions, roles string) string {
	text := `<security-setting match="` + match + `">`
	for permission := range strings.FieldsSeq(permissions) {
		text += `<permission type="` + permission + `" roles="` + roles + `"/>`
	}
	return text + "</security-setting>"
}

func Acceptor(options string) string {
	return `<acceptors><acceptor name="main">tcp://0.0.0.0:61616` + options + "</acceptor></acceptors>"
}

func Cluster(own, peer string, inside ...string) string {
	others := Leaf("static-connectors", Leaf("connector-ref", "peer"))
	if peer == "" {
		others = `<discovery-group-ref discovery-group-name="g"/>`
	}
	return `<connectors><connector name="self">tcp://` + own + `:61616</connector><connector name="peer">tcp://` + peer + `:61617</connector></connectors>
		<cluster-connections><cluster-connection name="c"><connector-ref>self</connector-ref>` + strings.Join(inside, "") + others +
		"</cluster-connection></cluster-connections>"
}
