package versions_test

import (
	"testing"

	"github.com/mqlint/mqlint/lint"
	. "github.com/mqlint/mqlint/rules/internal/ruletest"
)

func TestCodeAgainstVersion(t *testing.T) {
	code := func(namespace, payload string) []lint.Example {
		return []lint.Example{{Name: "Reader.java", Text: "import " + namespace + ".jms.ObjectMessage;\nclass Reader {\n  Object read(ObjectMessage m) {\n    return (" + payload + ") m.getObject();\n  }\n}\n"}}
	}
	client := Factory("A")
	ExpectVersions(t, "jms-namespace,trust-default-shrank", []VersionCase{
		{Name: "jakarta on 5", Jars: "activemq-client:5.18.7", Beans: client, More: code("jakarta", "String"), Want: "error jms-namespace ‹jakarta.jms› implements javax.jms"},
		{Name: "jakarta client", Jars: "activemq-client-jakarta:5.18.7 activemq-broker:5.18.7", Beans: client, More: code("jakarta", "String")},
		{Name: "no jar", Beans: client, More: code("javax", "String")},
		{Name: "map", Jars: "activemq-client:5.15.12", Beans: client, More: code("javax", "Map<K, V>"), Want: "warning trust-default-shrank ‹amq:connectionFactory› java.util"},
		{Name: "map while trusted", Jars: "activemq-client:5.15.11", Beans: client, More: code("javax", "Map<K, V>")},
		{Name: "all trusted", Jars: "activemq-client:5.18.7", Beans: Factory("A?jms.trustAllPackages=true"), More: code("javax", "List")},
	})
}
