package classic

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/mqlint/mqlint/fix/migrate"
	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/parse/boundary"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

var (
	// javaEE finds the packages that Jakarta renamed and ActiveMQ's classes use. The
	// JDK keeps javax.transaction.xa, and a placeholder's name is not a class.
	javaEE = lazy.MustCompile(`(?:^|[^\w.{])(javax)\.(jms\b|resource\.|transaction\.[A-Z])`)
	// jmsClass finds a class or all classes of the API, and no key or jar of that name.
	jmsClass = lazy.MustCompile(`(?:^|[^\w.])(javax)\.jms\.(?:[A-Z*{]|_\b)`)
	// tiedToJavax finds code that hands JMS objects to something that stays on javax.
	tiedToJavax = lazy.MustCompile(`(?m)^\s*import\s+(?:static\s+)?(javax\.(?:ejb|resource)|com\.ibm\.(?:mq|msg)|com\.tibco|com\.solacesystems|oracle\.jms|weblogic)\.`)
	// ownProvider finds a class that JMS 2 gives more methods to implement.
	ownProvider = lazy.MustCompile(`\b(?:implements\s[^{;]*?|new\s+)\b((?:XA)?(?:Queue|Topic)?(?:ConnectionFactory|Connection|Session)|MessageProducer|(?:Text|Bytes|Map|Object|Stream)?Message)\s*(?:[,{]|\(\)\s*\{)`)
	// mayUseJMS finds the libraries whose own classes may name those of JMS.
	mayUseJMS = lazy.MustCompile(`(?i)jms|activemq|javaee|j2ee|jakartaee|allclient|camel-amqp|aqapi|sqs-java-messaging|^btm$|^mule|^openejb|^spring-(?:integration-jms|messaging-jms)`)
	// jmsAPI finds the jars that hold nothing but the interfaces.
	jmsAPI = lazy.MustCompile(`^(?:javax\.jms(?:-api)?|jms(?:-api)?|(?:geronimo|jboss)-jms.*_spec|geronimo-spec-jms)$`)
)

// firstWithJakarta returns the major version from which a library is built on jakarta.jms, or 0.
func firstWithJakarta(name string) int {
	switch name {
	case "spring-jms", "spring-integration-jms":
		return 6
	case "camel-jms", "camel-sjms", "camel-sjms2", "camel-amqp", "camel-activemq6", "cxf-rt-transports-jms":
		return 4
	case "pooled-jms":
		return 3
	case "qpid-jms-client", "amazon-sqs-java-messaging-lib":
		return 2
	case "jakarta.jakartaee-api":
		return 9
	}
	return 0
}

func majorOf(a model.Artifact) int {
	digits, _, _ := strings.Cut(versionOf(a), ".")
	major, _ := strconv.Atoi(digits)
	return major
}

// changePackages follows ActiveMQ 6 from javax to jakarta in the files that do not move with a build.
func changePackages(p *pass) {
	if p.To.Major < 6 {
		return
	}
	files := slices.Clone(p.withJavax())
	if len(files) == 0 {
		return
	}
	inBuild := map[*source.File]bool{}
	for _, m := range movesOf(p.workspace, p.Options) {
		for _, b := range m.builds {
			for _, f := range b.Files {
				inBuild[f] = true
			}
		}
	}
	files = slices.DeleteFunc(files, func(f *source.File) bool { return inBuild[f] })
	// Code that stays on javax.jms needs the class names of its module as they are.
	held := map[*source.File]bool{}
	for _, module := range modulesOf(p.Model) {
		own := p.workspace.FilesOf(module)
		for _, f := range list.Filter(files, func(f *source.File) bool { return isCode(f) && slices.Contains(own, f) }) {
			if match := jmsClass.FindStringSubmatchIndex(f.Text); match != nil {
				p.note(item(f.Span(match[2], match[3]), "javax.jms", migrate.Manual, notEdited+", as no build that brings ActiveMQ was found; with the jars of "+p.target()+", write jakarta.jms"))
				for _, other := range own {
					held[other] = true
				}
			}
		}
	}
	for _, f := range files {
		for _, r := range renamedValues(p.workspace, f) {
			if held[f] {
				r.change = source.Refuse("the code beside it is still on javax.jms")
			}
			p.propose(r.Item, r.change)
		}
	}
}

func isCode(f *source.File) bool {
	return slices.Contains([]string{".java", ".kt", ".groovy", ".scala"}, path.Ext(f.Path))
}

// modulesOf returns those that have some of Classic's objects.
func modulesOf(m *model.Model) []*model.Module {
	var modules []*model.Module
	for _, o := range objectsOf(m) {
		if !slices.Contains(modules, o.Module) {
			modules = append(modules, o.Module)
		}
	}
	return modules
}

// renamedValues returns the edits for the class names in bean XML, properties and YAML.
func renamedValues(w *parse.Workspace, f *source.File) []rewrite {
	var rewrites []rewrite
	for _, value := range w.Values(f) {
		for _, match := range javaEE.FindAllStringSubmatchIndex(value.String(), -1) {
			name, _, _ := strings.Cut(value.String()[match[4]:match[5]], ".")
			if prefix := value.Slice(match[2], match[3]); name == "jms" || slices.Contains(w.Project.Files, f) {
				rewrites = append(rewrites, rewrite{Item: item(prefix.Span(), "javax."+name, migrate.Converted, "now jakarta."+name), change: prefix.Replace("jakarta")})
			}
		}
	}
	return rewrites
}

// planJakarta adds the move from javax.jms, and all that stands in its way.
func (m *move) planJakarta() {
	onFive := slices.ContainsFunc(m.builds, func(b *model.Build) bool {
		return b.Client.Before(6, 0, 0) || slices.ContainsFunc(b.Artifacts, func(a model.Artifact) bool { return isClassic(a) && majorOf(a) == 5 })
	})
	raised := len(m.steps)
	for _, b := range m.builds {
		for _, f := range list.Filter(b.Files, func(f *source.File) bool { return strings.Contains(f.Text, "javax.") }) {
			if slices.Contains(b.Code, f) {
				m.renameInCode(b, f)
			} else {
				m.steps = append(m.steps, renamedValues(m.workspace, f)...)
			}
		}
	}
	if !onFive && len(m.steps) == raised {
		return
	}
	for _, b := range m.builds {
		m.checkFrameworks(b)
		m.checkLibraries(b)
		m.checkDescriptors(b)
		for _, problem := range m.workspace.Project.Problems {
			if problem.Kind != model.BareAmpersand && slices.Contains(b.Files, problem.At.File) && (problem.At.File.Text == "" || strings.Contains(problem.At.File.Text, "javax.jms")) {
				m.block(problem.At, "file", "it could not be read, and may name javax.jms")
			}
		}
		if outside := slices.IndexFunc(b.Artifacts, func(a model.Artifact) bool { return a.At.Valid() && !m.workspace.Project.Concerns(a.At.File) }); outside >= 0 {
			m.block(b.Artifacts[outside].At.File.Span(0, 0), "build", "it is not among the paths given, and its other modules may use javax.jms too; give the folder of the whole build")
		}
	}
}

func (m *move) renameInCode(b *model.Build, f *source.File) {
	var edits []source.Edit
	for _, match := range jmsClass.FindAllStringSubmatchIndex(f.Text, -1) {
		edits = append(edits, source.Edit{At: f.Span(match[2], match[3]), New: "jakarta"})
	}
	if len(edits) == 0 {
		return
	}
	at := edits[0].At
	m.steps = append(m.steps, rewrite{Item: item(at, "javax.jms", migrate.Converted, "now jakarta.jms, "+words.Count(len(edits), "time")+" in this file"), change: source.Do(edits...)})
	if match := tiedToJavax.FindStringSubmatchIndex(f.Text); match != nil {
		name := f.Text[match[2]:match[3]]
		m.block(f.Span(match[2], match[3]), name, "this code uses it together with javax.jms; move it to its Jakarta release first")
	}
	if i := strings.Index(f.Text, "import jakarta.jms."); i >= 0 {
		m.block(f.Span(i, i+len("import jakarta.jms")), "jakarta.jms", "this file uses both packages, so the move would merge classes that it tells apart")
	}
	if i := strings.Index(f.Text, "org.springframework.jms."); i >= 0 && !b.UsesBoot() && !m.names("spring-jms", "spring-integration-jms") {
		m.block(f.Span(i, i+len("org.springframework.jms")), "spring-jms", "its version is not in the build files that were read, and jakarta.jms needs Spring 6 or later")
	}
	match := ownProvider.FindStringSubmatchIndex(f.Text)
	if match != nil && words.Any(f.Text, "javax.jms.*", "javax.jms."+f.Text[match[2]:match[3]]+";") && b.Client.Before(5, 18, 0) {
		m.block(f.Span(match[2], match[3]), f.Text[match[2]:match[3]], "this class implements an interface of JMS 1.1, which has more methods in jakarta.jms; add them")
	}
	hasAPI := func(d model.Dependency) bool {
		return (!d.Test || m.workspace.Project.IsTest(f)) && (bringsClassic(d) || d.Artifact == jakartaAPI)
	}
	if !slices.ContainsFunc(slices.Concat(b.Dependencies, b.Inherited), hasAPI) {
		m.block(b.File.Span(0, 0), jakartaAPI, "this module uses JMS and declares no jar of ActiveMQ that would bring the new API; add jakarta.jms:"+jakartaAPI+":"+jakartaAPI3)
	}
}

func (m *move) names(artifacts ...string) bool {
	return slices.ContainsFunc(m.builds, func(b *model.Build) bool {
		return slices.ContainsFunc(b.Artifacts, func(a model.Artifact) bool { return slices.Contains(artifacts, a.Name) })
	})
}

// checkFrameworks covers Spring Boot, which manages the API's version, and Spring under an embedded broker.
func (m *move) checkFrameworks(b *model.Build) {
	const needed = "ActiveMQ 6 needs Spring Boot 3.1 or later, with Spring 6 and Java 17, and this build has "
	at := b.File.Span(0, 0)
	if i := slices.IndexFunc(b.Artifacts, func(a model.Artifact) bool { return strings.HasPrefix(a.Name, "spring-boot") }); i >= 0 {
		at = b.Artifacts[i].At.Or(at)
	}
	switch {
	case b.Boot.Before(3, 1, 0):
		m.block(at, "Spring Boot", needed+b.Boot.String())
	case b.UsesBoot() && !b.Boot.Known():
		m.block(at, "Spring Boot", needed+"a version that was not found")
	}
	if !m.names("activemq-spring", "activemq-all", "xbean-spring") {
		return
	}
	switch i := slices.IndexFunc(b.Artifacts, func(a model.Artifact) bool { return a.Group == "org.springframework" && majorOf(a) > 0 }); {
	case i < 0:
	case majorOf(b.Artifacts[i]) < 6:
		m.block(b.Artifacts[i].At, "Spring", "an embedded broker of ActiveMQ 6 needs Spring 6 or later, and this build has "+versionOf(b.Artifacts[i]))
	case majorOf(b.Artifacts[i]) == 6 && m.reaches("6.3-"):
		m.remarks = append(m.remarks, item(b.Artifacts[i].At, "Spring", migrate.Approximated, m.target()+" is built with Spring 7, and this build has "+versionOf(b.Artifacts[i])))
	}
}

func (m *move) checkLibraries(b *model.Build) {
	own := func(a model.Artifact) bool {
		return slices.ContainsFunc(m.all, func(other model.Artifact) bool { return other.Role == model.Product && other.Name == a.Name })
	}
	for _, a := range b.Artifacts {
		switch major, first := m.managedMajor(b, a), firstWithJakarta(a.Name); {
		case a.Role != model.Library || !mayUseJMS.MatchString(a.Name) || isClassic(a) || a.Name == bootStarter || a.Group == "org.testcontainers" || own(a):
		case a.Name == jakartaAPI && majorOf(a) == 2:
			m.setVersion(a, jakartaAPI3, func(other model.Artifact) bool { return other.Name == jakartaAPI })
		case jmsAPI.MatchString(a.Name):
			m.remarks = append(m.remarks, item(a.At, a.Name, migrate.Manual, "it holds javax.jms, which ActiveMQ 6 does not use; replace it with jakarta.jms:"+jakartaAPI+":"+jakartaAPI3))
		case !a.Stated && b.Boot.Major >= 3 && (first > 0 || a.Name == jakartaAPI || a.Group == "org.springframework.boot"):
		case first > 0 && major >= first, a.Name == jakartaAPI && major >= 3, first == 0 && a.Name != jakartaAPI && strings.Contains(a.Name, "jakarta"):
		case first > 0:
			m.block(a.At, a.Name, fmt.Sprintf("it is built on jakarta.jms from version %d; move to that or a later one", first))
		default:
			m.block(a.At, a.Name, "it may be built on javax.jms, and would then not take the classes of ActiveMQ 6; move to its Jakarta release")
		}
	}
}

// managedMajor also looks at the entry or the BOM that manages a library. It is 0 if unknown.
func (m *move) managedMajor(b *model.Build, a model.Artifact) int {
	i := slices.IndexFunc(b.Artifacts, func(other model.Artifact) bool {
		return other.Stated && other.Group == a.Group && (other.Name == a.Name || strings.HasSuffix(other.Name, "-bom"))
	})
	if a.Stated || i < 0 {
		return majorOf(a)
	}
	return majorOf(b.Artifacts[i])
}

// checkDescriptors finds the classes of JMS in files that a server reads, such as web.xml, and in pages.
func (m *move) checkDescriptors(b *model.Build) {
	for _, abs := range m.workspace.Listed() {
		if !slices.Contains([]string{".xml", ".jsp"}, filepath.Ext(abs)) || filepath.Base(abs) == "pom.xml" || !boundary.Within(filepath.Join(filepath.Dir(b.File.Abs), "src"), abs) {
			continue
		}
		if f := m.workspace.Peek(abs); f != nil && m.workspace.XML(f) == nil && strings.Contains(f.Text, "javax.jms.") {
			if match := jmsClass.FindStringSubmatchIndex(f.Text); match != nil {
				m.block(f.Span(match[2], match[3]), "javax.jms", "a server reads this file, and must itself be on Jakarta EE 9 or later; move the server and this file first")
			}
		}
	}
}
