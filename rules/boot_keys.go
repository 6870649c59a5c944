package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
)

const bootPrefix = "spring.activemq"

// bootKey is a key below spring.activemq that some Spring Boot binds.
type bootKey struct {
	name string
	// since and until are the first version that reads it and the first that does not.
	since, until model.Version
	successor    string
}

func bootLine(major, minor int) model.Version { return model.Version{Major: major, Minor: minor} }

// bootKeys follows ActiveMQProperties and JmsPoolConnectionFactoryProperties.
var bootKeys = []bootKey{
	{name: "broker-url"}, {name: "user"}, {name: "password"},
	{name: "close-timeout"}, {name: "send-timeout"}, {name: "non-blocking-redelivery"},
	{name: "packages.trust-all"}, {name: "packages.trusted"},
	{name: "embedded.enabled", since: bootLine(3, 4)},
	{name: "in-memory", until: bootLine(3, 0)},
	{name: "pooled", until: bootLine(1, 4), successor: "pool.enabled"},
	{name: "pool.enabled"}, {name: "pool.max-connections"}, {name: "pool.idle-timeout"},
	{name: "pool.block-if-full"}, {name: "pool.block-if-full-timeout"},
	{name: "pool.time-between-expiration-check"}, {name: "pool.use-anonymous-producers"},
	{name: "pool.max-sessions-per-connection", since: bootLine(2, 1)},
	{name: "pool.maximum-active-session-per-connection", until: bootLine(2, 2), successor: "pool.max-sessions-per-connection"},
	{name: "pool.expiry-timeout", until: bootLine(2, 1)},
	{name: "pool.create-connection-on-startup", until: bootLine(2, 1)},
	{name: "pool.reconnect-on-exception", until: bootLine(2, 1)},
}

func lookupBootKey(k model.Key) (bootKey, bool) {
	if k.IsUnder(bootPrefix + ".pool.configuration") {
		return bootKey{name: "pool.configuration", until: bootLine(2, 1)}, true
	}
	if i := slices.IndexFunc(bootKeys, func(b bootKey) bool { return k.Is(bootPrefix + "." + b.name) }); i >= 0 {
		return bootKeys[i], true
	}
	return bootKey{}, false
}

// keysLeftToBoot returns the keys below spring.activemq that the project does not read itself.
func keysLeftToBoot(a *model.BootApplication) []model.Key {
	return slices.DeleteFunc(slices.Clone(a.Keys), func(k model.Key) bool { return !k.IsUnder(bootPrefix) || k.ReadByProject })
}

// autoConfigured returns the applications whose factory Boot builds.
func autoConfigured(m *model.Model) []*model.BootApplication {
	return slices.DeleteFunc(slices.Clone(m.Keys.Applications), func(a *model.BootApplication) bool { return a.MayOwnFactory })
}

// bootRuntimeJar returns the first of the artifacts that is declared outside the tests.
func bootRuntimeJar(facts *model.Facts, artifacts ...string) (model.Dependency, bool) {
	for _, d := range facts.Dependencies {
		if !d.Test && slices.Contains(artifacts, d.Artifact) {
			return d, true
		}
	}
	return model.Dependency{}, false
}

const bootURLLine = "spring.activemq.broker-url=tcp://mq:61616\n"

// bootProject is an application.properties, and a pom.xml with ActiveMQ's
// starter and the other "group:artifact" jars.
func bootProject(version, properties string, jars ...string) []lint.Example {
	var dependencies strings.Builder
	for _, jar := range append([]string{"org.springframework.boot:spring-boot-starter-activemq"}, jars...) {
		group, artifact, _ := strings.Cut(jar, ":")
		fmt.Fprintf(&dependencies, "    <dependency>\n      <groupId>%s</groupId>\n      <artifactId>%s</artifactId>\n    </dependency>\n", group, artifact)
	}
	return files(fileExample("application.properties", properties), fileExample("pom.xml", `
		<project>
		  <parent>
		    <groupId>org.springframework.boot</groupId>
		    <artifactId>spring-boot-starter-parent</artifactId>
		    <version>`+version+`</version>
		  </parent>
		  <dependencies>
		`+dependencies.String()+`  </dependencies>
		</project>`))
}
