package model

import (
	"path"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

// The jars that Classic has been split into since 5.8, and the client of Artemis.
const (
	JarClient        = "activemq-client"
	JarBroker        = "activemq-broker"
	JarKahaDB        = "activemq-kahadb-store"
	JarJDBC          = "activemq-jdbc-store"
	JarSpring        = "activemq-spring"
	JarHTTP          = "activemq-http"
	JarStomp         = "activemq-stomp"
	JarMQTT          = "activemq-mqtt"
	JarAMQP          = "activemq-amqp"
	JarArtemisClient = "artemis-jms-client"
)

// Spring Boot's starters for the two products.
const (
	ClassicStarter = "spring-boot-starter-activemq"
	ArtemisStarter = "spring-boot-starter-artemis"
)

// Packaging is how a module's jars reach its process.
type Packaging struct {
	// Provided is set when a container is to supply some of ActiveMQ's jars, and so may supply more.
	Provided bool
	// Flattened is the plugin that unpacks all jars into one, and keeps one META-INF/spring.handlers.
	Flattened source.Span
	// KeepsFirst is set when it keeps that of the first jar, as the shade plugin does. The assembly plugin has an order of its own.
	KeepsFirst bool
	// Order holds the jars of the main code in the order of the class path. It is empty if that is not known.
	Order []Dependency
	// BuildsName reports whether any build file of the project has a word. It may be nil.
	BuildsName func(word string) bool
}

// groupsWithoutActiveMQ publish nothing that depends on an ActiveMQ jar at run time.
var groupsWithoutActiveMQ = []string{
	"org.springframework", "org.slf4j", "ch.qos.logback", "log4j", "org.apache.logging.log4j", "commons-logging", "commons-io",
	"org.apache.commons", "javax.jms", "jakarta.jms", "org.apache.geronimo.specs", "com.fasterxml.jackson.core", "com.google.guava",
	"com.google.code.gson", "org.projectlombok", "junit", "org.junit.jupiter", "org.mockito", "org.assertj",
	"com.h2database", "org.postgresql", "mysql", "com.mysql", "org.apache.derby", "com.zaxxer", "commons-dbcp", "org.messaginghub",
	"io.micrometer", "org.jetbrains.kotlin", "com.fasterxml.jackson.module", "com.fasterxml.jackson.datatype", "org.apache.xbean",
	"javax.servlet", "jakarta.servlet", "javax.annotation", "jakarta.annotation", "org.springframework.security", "org.springframework.data",
}

// jarsBrought follows the release POMs. Where releases differ, it has all that any of them brings.
var jarsBrought = map[string][]string{
	"activemq-jms-pool": nil, "activemq-jaas": nil, "activemq-openwire-legacy": {JarClient},
	JarClient: nil, "activemq-client-jakarta": {JarClient}, "activemq-pool": {JarClient},
	JarBroker: {JarClient},
	JarKahaDB: {JarClient, JarBroker}, JarJDBC: {JarClient, JarBroker}, JarSpring: {JarClient, JarBroker},
	JarStomp: {JarClient, JarBroker}, JarMQTT: {JarClient, JarBroker}, JarAMQP: {JarClient, JarBroker},
	JarHTTP: {JarClient, JarBroker, JarSpring, JarStomp, JarMQTT},
}

// mayBring is true of any dependency that is not known.
func (f *Facts) mayBring(d Dependency, jar string) bool {
	switch {
	case d.Artifact == ClassicStarter:
		return jar == JarClient || jar == JarBroker && f.Boot.Major < 3
	case d.Artifact == ArtemisStarter, slices.Contains([]string{"artemis-jms-server", "artemis-jakarta-server", "artemis-jakarta-client"}, d.Artifact):
		return jar == JarArtemisClient
	case d.Group == "org.springframework.boot":
		return !strings.HasPrefix(d.Artifact, "spring-boot") || words.Any(d.Artifact, "activemq", "artemis")
	case d.Group != "org.apache.activemq":
		return !slices.Contains(groupsWithoutActiveMQ, d.Group)
	}
	brought, known := jarsBrought[d.Artifact]
	// Before 5.8 each of them brings activemq-core, which has everything.
	return !known || d.Artifact == jar || slices.Contains(brought, jar) || f.Release.Before(5, 8, 0)
}

// Lacks reports whether the whole build was read, and none of its dependencies can bring a jar.
func (f *Facts) Lacks(jar string) bool {
	return f.AllDependencies && !slices.ContainsFunc(f.Dependencies, func(d Dependency) bool { return f.mayBring(d, jar) })
}

// RunsWithout is Lacks for a jar that whatever hosts the module might add: a container, a
// plugin or another module.
func (f *Facts) RunsWithout(jar string) bool {
	suppliers := []string{jar, "activemq-all", "activemq-core", "activemq-osgi", "apache-activemq", "activemq-maven-plugin"}
	if slices.Contains(jarsBrought[JarHTTP], jar) {
		suppliers = append(suppliers, JarHTTP)
	}
	return f.Lacks(jar) && !f.Packaging.Provided && !slices.ContainsFunc(suppliers, f.BuildsName)
}

// BuildsName reports whether any build file of the project has a word.
func (f *Facts) BuildsName(word string) bool {
	return f.Packaging.BuildsName != nil && f.Packaging.BuildsName(word)
}

// Bringer returns the first dependency that is sure to bring activemq-client or activemq-broker.
func (f *Facts) Bringer(jar string) (Dependency, bool) {
	for _, d := range f.Dependencies {
		_, known := jarsBrought[d.Artifact]
		if (known || d.Artifact == ClassicStarter && f.Boot.Known()) && f.mayBring(d, jar) {
			return d, true
		}
	}
	return Dependency{}, false
}

// OldJMSAPI returns the jar of JMS 1.1 that hides any later API on the class path.
func (f *Facts) OldJMSAPI() (Dependency, bool) {
	for _, d := range f.Packaging.Order {
		if strings.Contains(d.Artifact, "_1.1_spec") && strings.Contains(d.Artifact, "jms") || d.Group == "javax.jms" && strings.HasPrefix(d.Version, "1.1") {
			return d, true
		}
		// Spring's own jars leave the API to the application.
		if d.Group != "org.springframework" && (words.Any(d.Artifact, "jms", "activemq", "artemis") || f.mayBring(d, JarClient)) {
			break
		}
	}
	return Dependency{}, false
}

// HandlersBeforeActiveMQs returns the jar of Spring's whose namespaces a flattened jar keeps in place of ActiveMQ's.
func (f *Facts) HandlersBeforeActiveMQs() (Dependency, bool) {
	for _, d := range f.Packaging.Order {
		if f.mayBring(d, JarSpring) || !f.Packaging.KeepsFirst {
			break
		}
		if slices.Contains([]string{"spring-beans", "spring-context", "spring-jms", "spring-tx", "spring-aop"}, d.Artifact) {
			return d, true
		}
	}
	return Dependency{}, false
}

var (
	springPrefix = lazy.MustCompile(`xmlns:(\w+)\s*=\s*["']http://www\.springframework\.org/schema/(\w+)["']`)
	xmlComment   = lazy.MustCompile(`(?s)<!--.*?-->`)
)

// SpringNamespaceIn returns the name of one that a file has elements of and that needs a handler, or "".
func SpringNamespaceIn(file *source.File) string {
	text := xmlComment.ReplaceAllString(file.Text, "")
	for _, declared := range springPrefix.FindAllStringSubmatch(text, -1) {
		if declared[2] != "beans" && strings.Contains(text, "<"+declared[1]+":") {
			return declared[2]
		}
	}
	return ""
}

// Jar returns the one that has a URL's transport, or "" for activemq-client and for one that is not known.
func (u *URL) Jar() string {
	base, _, _ := strings.Cut(u.Scheme, "+")
	switch {
	case base == "http", base == "https":
		return JarHTTP
	case u.Role == ListenerURL:
		return map[string]string{"ws": JarHTTP, "wss": JarHTTP, "stomp": JarStomp, "mqtt": JarMQTT, "amqp": JarAMQP}[base]
	case base == "vm":
		return JarBroker
	}
	return ""
}

// LoadedByModule reports whether what is defined at a place is known to run on its module's
// class path: it is code, or a file that the code or a URL names, or one that holds a client. Any
// other broker's file may be meant for an installation.
func (m *Model) LoadedByModule(module *Module, at source.Span) bool {
	if !at.Valid() {
		return false
	}
	name := path.Base(at.File.Path)
	if extension := path.Ext(name); extension != ".xml" {
		return extension == ".java" || extension == ".kt"
	}
	code := m.Facts(module).Code
	return code.NamesXML != nil && code.NamesXML(name) || len(m.indexed().clientsIn[at.File]) > 0 ||
		slices.ContainsFunc(m.indexed().xbeanURLs, func(u *URL) bool {
			return u.Owner.Module == module && strings.HasSuffix(u.VM().BrokerConfig.Decoded(), ":"+name)
		})
}

// LoadedElements returns the first element of ActiveMQ's namespace in each file that its module loads.
func (m *Model) LoadedElements() []Bean {
	var first []Bean
	positions := map[*source.File]int{}
	for _, b := range m.Beans {
		if !b.XBean || !b.At.Valid() {
			continue
		}
		if i, seen := positions[b.At.File]; !seen {
			positions[b.At.File], first = len(first), append(first, b)
		} else if b.At.Start < first[i].At.Start {
			first[i] = b
		}
	}
	return slices.DeleteFunc(first, func(b Bean) bool { return !m.LoadedByModule(b.Module, b.At) })
}

// XBeanConfig returns where a vm: URL has its broker made from a Spring file, if it does.
func (u *URL) XBeanConfig() source.Span {
	if u.Scheme != "vm" || len(u.Options) == 0 {
		return source.Span{}
	}
	if vm := u.VM(); vm.Creates() && strings.HasPrefix(vm.BrokerConfig.Decoded(), "xbean:") {
		return vm.BrokerConfig.Value.Span()
	}
	return source.Span{}
}

// HasDefaultStore reports whether a broker is known to be persistent in the store that it makes by itself.
// Where only a part of its code was followed, that holds if the module's code has no word of persistence.
func (b *Broker) HasDefaultStore(code Code) bool {
	if b.Open && !b.Element.Valid() && !b.Persistent().IsWritten() {
		_, mayChoose := code.Mentions("persisten", "Persisten", "ConfigurationProperties", "IntrospectionSupport", "BrokerFactory")
		return code.Mention != nil && !mayChoose
	}
	return b.Persistent().IsTrue() && b.Store() == nil && b.Child("persistenceFactory") == nil
}

// HasOwnTempStore reports whether a tempDataStore is written, or may be. The default one is KahaDB's.
func (b *Broker) HasOwnTempStore() bool { return b.Child("tempDataStore") != nil }
