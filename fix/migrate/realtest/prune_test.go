package realtest

import (
	"archive/zip"
	"cmp"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/beevik/etree"
)

// classicClasses holds the names of the classes in Classic's jars.
var classicClasses = sync.OnceValues(func() (map[string]bool, error) {
	jars, err := filepath.Glob(filepath.Join(classicJVM.jars(), "*.jar"))
	classes := map[string]bool{}
	for _, jar := range jars {
		archive, err := zip.OpenReader(jar)
		if err != nil {
			return nil, err
		}
		for _, file := range archive.File {
			classes[strings.ReplaceAll(strings.TrimSuffix(file.Name, ".class"), "/", ".")] = true
		}
		_ = archive.Close() // It was only read.
	}
	return classes, err
})

var (
	// neverPruned are the classes that came with Java or with a Classic release.
	// If one is gone, that is for the migration to mend.
	neverPruned     = regexp.MustCompile(`^(javax?|org\.apache\.activemq|org\.fusesource\.insight|io\.fabric8\.insight)\.`)
	springNamespace = regexp.MustCompile(`^(http://www\.springframework\.org/schema/(beans|context|util|jms))?$`)
	// beanReference is XBean's #name or an expression's #{name.property}.
	beanReference = regexp.MustCompile(`^#\{?([\w-]+)`)
)

func isActiveMQ(e *etree.Element) bool {
	return strings.HasPrefix(e.NamespaceURI(), "http://activemq.")
}

// prune takes out of a Spring file what needs something beyond Classic's jars.
func (s *site) prune(project, file string, root *etree.Element) {
	for _, store := range root.FindElements("//persistenceAdapter/jdbcPersistenceAdapter") {
		s.note("<jdbcPersistenceAdapter>: a database; the default store stands in")
		remove(store.Parent())
	}
	for _, e := range root.ChildElements() {
		if reason := s.outsideNeed(e, filepath.Dir(file)); reason != "" {
			s.note("%s", reason)
			remove(e)
		}
	}
	for s.pruneDependent(root) {
	}
	for _, e := range root.FindElements("//broker[@depends-on]") {
		if name := e.SelectAttrValue("depends-on", ""); !defines(root, name) {
			s.note("depends-on %s: a bean of the application", name)
			e.RemoveAttr("depends-on")
		}
	}
	s.findPropertyFiles(project, file, root)
	pruneSchemaLocations(root)
}

func remove(e *etree.Element) { e.Parent().RemoveChild(e) }

// outsideNeed says why a top-level element cannot run here, if it cannot.
func (s *site) outsideNeed(top *etree.Element, dir string) string {
	if top.Tag == "import" {
		return s.importNeed(top.SelectAttrValue("resource", ""), dir)
	}
	if top.Tag == "broker" && isActiveMQ(top) {
		return ""
	}
	classes, err := classicClasses()
	must(s.t, err)
	for _, e := range append([]*etree.Element{top}, top.FindElements(".//*")...) {
		switch class := e.SelectAttrValue("class", ""); {
		case !isActiveMQ(e) && !springNamespace.MatchString(e.NamespaceURI()):
			return "elements of " + e.NamespaceURI() + ": another product"
		case strings.Contains(class, ".jndi."):
			return "bean " + class + ": a naming service"
		case class != "" && !classes[class] && !neverPruned.MatchString(class):
			return "bean " + class + ": a class of the application or of its libraries"
		}
	}
	return ""
}

func (s *site) importNeed(resource, dir string) string {
	_, err := os.Stat(filepath.Join(dir, resource))
	switch name := path.Base(resource); {
	case name == "jetty.xml" && err != nil:
		return "" // No 6.3 installation has it, so the broker must fail.
	case strings.HasPrefix(name, "jetty"):
		return "import " + name + ": the web console"
	case err == nil:
		s.t.Fatalf("the imported %s cannot be kept to loopback", resource)
	}
	return "import " + resource + ": the application's class path"
}

// pruneDependent takes out one bean that refers to a bean which is not there.
func (s *site) pruneDependent(root *etree.Element) bool {
	for _, top := range root.ChildElements() {
		if top.Tag == "broker" {
			continue
		}
		if slices.ContainsFunc(references(top), func(name string) bool { return !defines(root, name) }) {
			s.note("bean %s: needs a bean of the application", cmp.Or(top.SelectAttrValue("class", ""), top.Tag))
			remove(top)
			return true
		}
	}
	return false
}

func references(e *etree.Element) []string {
	var names []string
	for _, a := range e.Attr {
		if match := beanReference.FindStringSubmatch(a.Value); match != nil {
			names = append(names, match[1])
		} else if e.Tag == "ref" || strings.HasSuffix(a.Key, "-ref") ||
			slices.Contains([]string{"ref", "parent", "depends-on", "factory-bean"}, a.Key) {
			names = append(names, strings.FieldsFunc(a.Value, func(r rune) bool { return r == ',' || r == ' ' })...)
		}
	}
	for _, child := range e.ChildElements() {
		names = append(names, references(child)...)
	}
	return names
}

func defines(root *etree.Element, name string) bool {
	return slices.ContainsFunc(root.ChildElements(), func(e *etree.Element) bool {
		return e.SelectAttrValue("id", "") == name || e.SelectAttrValue("name", "") == name
	})
}

// findPropertyFiles points classpath: locations at the project's nearest file
// of that name.
func (s *site) findPropertyFiles(project, file string, root *etree.Element) {
	for _, value := range root.FindElements("//value") {
		name, onClassPath := strings.CutPrefix(strings.TrimSpace(value.Text()), "classpath:")
		if !onClassPath || !strings.HasSuffix(name, ".properties") {
			continue
		}
		found := filepath.Join(filepath.Dir(file), name)
		if _, err := os.Stat(found); err != nil {
			found = ""
			for other := range contents(s.t, project) {
				if path.Base(other) == path.Base(name) {
					found = max(found, filepath.Join(project, other))
				}
			}
		}
		if found == "" {
			s.note("%s: the application's class path", name)
			remove(value)
			continue
		}
		value.SetText("file:" + found)
	}
}

// pruneSchemaLocations drops those of other products, which Spring would fetch.
func pruneSchemaLocations(root *etree.Element) {
	locations := root.SelectAttr("xsi:schemaLocation")
	if locations == nil {
		return
	}
	var kept []string
	for pair := range slices.Chunk(strings.Fields(locations.Value), 2) {
		if springNamespace.MatchString(pair[0]) || strings.HasPrefix(pair[0], "http://activemq.") {
			kept = append(kept, pair...)
		}
	}
	locations.Value = strings.Join(kept, " ")
}
