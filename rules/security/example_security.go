package security

import (
	"strings"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/rules/internal/example"
)

// securedExample is a broker with one user, and with authorization if entries are given.
func securedExample(user string, entries ...string) []lint.Example {
	return example.Files(example.Broker("mq", "<plugins>\n"+loginXML(user)+authorizationXML(entries...)+"</plugins>"))
}

func loginXML(user string) string {
	return "  <simpleAuthenticationPlugin>\n    <users>\n      <authenticationUser " + user + "/>\n    </users>\n  </simpleAuthenticationPlugin>\n"
}

func authorizationXML(entries ...string) string {
	if len(entries) == 0 {
		return ""
	}
	const opening, closing = "          <authorizationEntry ", "/>\n"
	return "  <authorizationPlugin>\n    <map>\n      <authorizationMap>\n        <authorizationEntries>\n" +
		opening + strings.Join(entries, closing+opening) + closing +
		"        </authorizationEntries>\n      </authorizationMap>\n    </map>\n  </authorizationPlugin>\n"
}

const (
	exampleUser       = `username="shop" password="example-only" groups="apps"`
	exampleQueueGrant = `queue=">" read="apps" write="apps" admin="apps"`
	exampleTopicGrant = `topic="ActiveMQ.Advisory.>" read="apps" admin="apps"`
)
