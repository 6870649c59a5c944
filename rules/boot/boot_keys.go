package boot

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/history"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/rules/internal/example"
)

const bootPrefix = history.BootPrefix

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

// bootProject is an application.properties, and a pom.xml with ActiveMQ's
// starter and the other "group:artifact" jars.
func bootProject(version, properties string, jars ...string) []lint.Example {
	var dependencies strings.Builder
	for _, jar := range append([]string{"org.springframework.boot:spring-boot-starter-activemq"}, jars...) {
		group, artifact, _ := strings.Cut(jar, ":")
		fmt.Fprintf(&dependencies, "    <dependency>\n      <groupId>%s</groupId>\n      <artifactId>%s</artifactId>\n    </dependency>\n", group, artifact)
	}
	return example.Files(example.File("application.properties", properties), example.File("pom.xml", `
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
