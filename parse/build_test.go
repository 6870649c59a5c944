package parse_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/parse/catalog"
)

func TestVersionsFromBuildFiles(t *testing.T) {
	dependency := func(artifact, rest string) string {
		return "<dependencies><dependency><groupId>org.apache.activemq</groupId><artifactId>" + artifact + "</artifactId>" + rest + "</dependency></dependencies>"
	}
	pom := func(inside string) string { return "<project>" + inside + "</project>" }
	const (
		bootParent = "<parent><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId><version>2.7.18</version></parent>"
		ownParent  = "<parent><groupId>com.example</groupId><artifactId>all</artifactId></parent>"
	)
	for _, c := range []struct {
		name  string
		files []string
		want  string
	}{
		{"client jar", []string{"app/pom.xml", pom(dependency("activemq-client", "<version>5.15.9</version>"))}, "client 5.15.9 broker - boot - complete"},
		{"broker jar by property", []string{"app/pom.xml", pom("<properties><v>5.17.3</v></properties>" + dependency("activemq-all", "<version>${v}</version>"))},
			"client 5.17.3 broker 5.17.3 boot - complete"},
		{"managed by a parent", []string{
			"app/pom.xml", pom(ownParent + dependency("activemq-client", "")),
			"pom.xml", pom("<artifactId>all</artifactId>" + bootParent + "<dependencyManagement>" + dependency("activemq-client", "<version>5.16.7</version>") + "</dependencyManagement>"),
		}, "client 5.16.7 broker - boot 2.7.18 complete"},
		{"parent not in the project", []string{"app/pom.xml", pom(ownParent + dependency("activemq-client", "<version>${v}</version>"))}, "client - broker - boot -"},
		{"Boot's property", []string{"app/pom.xml", pom(bootParent + "<properties><activemq.version>5.18.3</activemq.version></properties>" + dependency("activemq-broker", ""))},
			"client 5.18.3 broker 5.18.3 boot 2.7.18 complete"},
		{"a range", []string{"app/pom.xml", pom(dependency("activemq-client", "<version>[5.15.0,)</version>"))}, "client - broker - boot - complete"},
		{"Artemis", []string{"app/pom.xml", pom(dependency("artemis-jms-client", "<version>5.15.0</version>"))}, "client - broker - boot - complete"},
		{"Gradle", []string{"app/build.gradle", "plugins { id 'org.springframework.boot' version '3.4.1' }\n" +
			"// implementation 'org.apache.activemq:activemq-client:5.8.0'\ndependencies { implementation \"org.apache.activemq:activemq-client:$amq\" }",
			"app/gradle.properties", "amq=6.1.4"}, "client 6.1.4 broker - boot 3.4.1 complete"},
		{"Gradle's long form", []string{"app/build.gradle.kts", `implementation(group = "org.apache.activemq", name = "activemq-broker", version = "5.19.0"); api(libs.x)`},
			"client 5.19.0 broker 5.19.0 boot -"},
		{"image", []string{"app/pom.xml", pom(""), "app/compose.yaml", "services:\n  mq:\n    image: apache/activemq-classic:5.18.3\n  other:\n    image: apache/activemq-artemis:5.1.1\n"},
			"client - broker 5.18.3 boot - complete"},
		{"images that differ", []string{"app/pom.xml", pom(""), "app/Dockerfile", "FROM rmohr/activemq:5.15.9-alpine\n", "app/compose.yaml", "image: apache/activemq-classic:6.1.0\n"},
			"client - broker - boot - complete"},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			files := append(slices.Clone(c.files),
				"app/src/main/resources/client.xml", `<beans><bean class="org.apache.activemq.ActiveMQConnectionFactory"/></beans>`,
				"app/src/main/resources/broker.xml", `<broker xmlns="http://activemq.apache.org/schema/core"/>`)
			for i := 0; i < len(files); i += 2 {
				path := filepath.Join(dir, files[i])
				if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, []byte(files[i+1]), 0o644) != nil {
					t.Fatal("cannot write", path)
				}
			}
			w, err := parse.Open(parse.Options{Dir: dir, Paths: []string{"."}})
			if err != nil {
				t.Fatal(err)
			}
			m := w.Project.Models[0]
			facts := m.Facts(m.Factories[0].Module)
			shown := func(v catalog.Version) string {
				if !v.Known() {
					return "-"
				}
				return v.String()
			}
			got := fmt.Sprintf("client %s broker %s boot %s", shown(m.Factories[0].Release.Version), shown(m.Brokers[0].Release.Version), shown(facts.Boot))
			if facts.AllDependencies {
				got += " complete"
			}
			if got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
