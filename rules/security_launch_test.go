package rules_test

import (
	"testing"

	"github.com/mqlint/mqlint/lint"
)

func TestSystemProperties(t *testing.T) {
	script := func(line string) []lint.Example { return []lint.Example{{Name: "run.sh", Text: line + "\n"}} }
	const packages = "java -Dorg.apache.activemq.SERIALIZABLE_PACKAGES="
	expectVersions(t, "trust-all,trust-never-matches,vm-xbean-blocked", []versionCase{
		{name: "all", beans: factory("A"), more: script(packages + `"*" -jar app.jar`), want: "warning trust-all ‹*› every class"},
		{name: "wildcard", beans: factory("A"), more: script(packages + "java.util,com.x.*"), want: "error trust-never-matches ‹com.x.*› matches no package"},
		{name: "comment", beans: factory("A"), more: script("# " + packages + "*")},
		{name: "variable", beans: factory("A"), more: script(packages + "com.x.*,$MORE")},
		{
			name: "xbean allowed", jars: "activemq-broker:6.3.3", beans: factory("vm://a?brokerConfig=xbean:a.xml"),
			more: script("java -Dorg.apache.activemq.transport.VM_TRANSPORT_FACTORY_SCHEMES_ENABLED=xbean"),
		},
	})
}

func TestOwnConsole(t *testing.T) {
	console := func(port, beans string) []lint.Example {
		return []lint.Example{
			{Name: "compose.yaml", Text: "services:\n  mq:\n    image: apache/activemq-classic:5.19.10\n    ports: [\"" + port + "\"]\n    volumes: [\".:/opt/apache-activemq/conf\"]\n"},
			{Name: "jetty.xml", Text: `<beans xmlns:p="http://www.springframework.org/schema/p">
				<bean class="org.apache.activemq.web.WebConsolePort" p:host="127.0.0.1" p:port="8161"/>` + beans + "</beans>"},
		}
	}
	admit := func(address string) string {
		return `<bean class="org.springframework.beans.factory.config.MethodInvokingFactoryBean" p:targetObject-ref="filter" p:targetMethod="include">
			<property name="arguments"><list><value>` + address + `</value></list></property></bean>`
	}
	filter := `<bean id="filter" class="org.eclipse.jetty.server.handler.InetAccessHandler"/>` + admit("::1")
	imports := `<amq:broker useJmx="false"/><import resource="jetty.xml"/>`
	expectVersions(t, "console-loopback,cve-by-version", []versionCase{
		{name: "the image sets the host", beans: imports, more: console("8161:8161", "")},
		{name: "allow-list", beans: imports, more: console("8161:8161", filter), want: "info console-loopback ‹::1› 403"},
		{name: "wider allow-list", beans: imports, more: console("8161:8161", filter+admit("172.16.0.0/12"))},
		{name: "not published", beans: imports, more: console("61616:61616", filter)},
		{
			name: "fileserver", jars: "activemq-broker:5.13.5", beans: imports, want: "warning cve-by-version ‹5.13.5› CVE-2016-3088",
			more: console("", `<bean class="org.eclipse.jetty.webapp.WebAppContext" p:contextPath="/fileserver"/>`)[1:],
		},
	})
}
