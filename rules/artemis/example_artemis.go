package artemis

import (
	"strings"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/rules/internal/example"
)

// artemisExample is the inside of a broker.xml's <core>.
func artemisExample(parts ...string) []lint.Example {
	file := example.File("broker.xml", strings.Join(parts, "\n"))
	file.Text = "<configuration xmlns=\"urn:activemq\">\n  <core xmlns=\"urn:activemq:core\">\n" +
		"  " + strings.ReplaceAll(indented(file.Shown), "\n", "\n  ") + "\n  </core>\n</configuration>\n"
	return example.Files(file)
}

func indented(text string) string {
	return "  " + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n  ")
}

// xmlBlock is an element whose start tag is given without its brackets.
func xmlBlock(tag string, inside ...string) string {
	name, _, _ := strings.Cut(tag, " ")
	return "<" + tag + ">\n" + indented(strings.Join(inside, "\n")) + "\n</" + name + ">"
}

func xmlLeaf(name, text string) string { return "<" + name + ">" + text + "</" + name + ">" }

func addressSettingXML(match string, inside ...string) string {
	return xmlBlock(`address-setting match="`+match+`"`, inside...)
}

func allAddressesXML(inside ...string) string {
	return xmlBlock("address-settings", addressSettingXML("#", inside...))
}

func artemisQueueXML(name string) string {
	return xmlBlock("addresses", xmlBlock(`address name="`+name+`"`, xmlLeaf("anycast", `<queue name="`+name+`"/>`)))
}

func acceptorXML(options string) string {
	return xmlBlock("acceptors", `<acceptor name="main">tcp://0.0.0.0:61616`+options+`</acceptor>`)
}

// artemisClusterXML joins the broker at a host to the one at mq2.
func artemisClusterXML(host string) string {
	return xmlBlock("connectors", `<connector name="self">tcp://`+host+`:61616</connector>`, `<connector name="peer">tcp://mq2:61616</connector>`) +
		"\n" + xmlBlock("cluster-connections", xmlBlock(`cluster-connection name="cluster"`,
		xmlLeaf("connector-ref", "self"), xmlLeaf("static-connectors", xmlLeaf("connector-ref", "peer"))))
}
