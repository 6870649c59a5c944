package spring

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/syntax"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
	"github.com/mqlint/mqlint/parse/xmldoc"
)

// builtInBeans are in every context.
const builtInBeans = "environment systemProperties systemEnvironment messageSource applicationEventMulticaster lifecycleProcessor applicationStartup"

// loadsAlone finds code that makes a context of one file, without a parent.
var loadsAlone = lazy.MustCompile(`\b(?:ClassPath|FileSystem|Generic)XmlApplicationContext\(\s*"(?:classpath:)?/?([^"*]+)"\s*\)`)

// isWholeContext reports whether the document is certainly loaded by itself, and has every bean in plain sight.
func (in *inspection) isWholeContext() bool {
	d := in.document
	whole := d.namesSchemas() && len(d.imports) == 0 && len(in.importers[d]) == 0 &&
		!slices.ContainsFunc(d.XML.Comments, func(comment source.Span) bool { return model.Blanks(comment.Text()) != nil })
	d.XML.Root.Walk(func(e *xmldoc.Element) {
		// Any other handler, a post-processor or a script may add beans.
		known := schemas[e.Space] != "" && e.Name != "annotation-driven" || e.Name == "property-placeholder"
		scripted := !grammar[e.Space][e.Name].text && holdsMarker(e)
		whole = whole && known && !scripted && !words.Any(e.Value("class"), "Processor", "Configurer", "Scan") || whole && fillsPlaceholders(e)
	})
	return whole && (in.isStandaloneBroker() || in.isLoadedAlone())
}

// isStandaloneBroker is true of the file that a distribution's launcher reads.
func (in *inspection) isStandaloneBroker() bool {
	f := in.document.File
	return path.Base(f.Path) == "activemq.xml" && !strings.Contains("/"+f.Path+"/"+strings.ReplaceAll(f.Abs, `\`, "/"), "/src/") &&
		!strings.Contains(f.Path, "WEB-INF") && slices.ContainsFunc(in.document.definitions, func(e *xmldoc.Element) bool { return isActiveMQ(e) && e.Name == "broker" }) &&
		!slices.ContainsFunc(in.tree.In(f.Module), func(other *scan.File) bool {
			return other != f && (other.Kind == scan.Code || other.Kind == scan.XML) && strings.Contains(other.Text, "activemq.xml")
		})
}

func (in *inspection) isLoadedAlone() bool {
	f := in.document.File
	for _, code := range in.tree.In(f.Module) {
		if code.Kind != scan.Code || !strings.Contains(code.Text, path.Base(f.Path)) {
			continue
		}
		for _, match := range loadsAlone.FindAllStringSubmatch(code.Text, -1) {
			meant := func(other *scan.File) bool { return strings.HasSuffix("/"+other.Path, "/"+match[1]) }
			rival := func(other *scan.File) bool { return other != f && meant(other) }
			if meant(f) && syntax.Index(code.Text, match[0]) >= 0 && !slices.ContainsFunc(in.tree.In(f.Module), rival) {
				return true
			}
		}
	}
	return false
}

// definedNames returns all that the document registers, under any profile.
func (d *Document) definedNames() map[string]bool {
	names := map[string]bool{}
	d.XML.Root.Walk(func(e *xmldoc.Element) {
		if !isRegistered(e) && e.Parent != nil || isSpring(e, "alias") {
			return
		}
		for _, name := range append(splitNames(e.Value("name")), e.Value("id"), e.Value("factory-id"), e.Value("class")) {
			names[name] = true
		}
	})
	for alias, name := range d.aliases {
		if names[name] || d.aliases[name] != "" {
			names[alias] = true
		}
	}
	delete(names, "")
	return names
}

const (
	beanReferences     = "ref parent factory-bean key-ref value-ref"
	listenerReferences = "ref connection-factory transaction-manager destination-resolver message-converter error-handler task-executor back-off"
)

// referencesOf returns the names of beans in an element's attributes.
func referencesOf(e *xmldoc.Element) (names []source.Text) {
	for _, a := range e.Attrs {
		switch value := a.Value.String(); {
		case a.Space == pNamespace || a.Space == cNamespace:
			if strings.HasSuffix(a.Name, "-ref") && isSpring(e, "bean") {
				names = append(names, a.Value)
			}
		case a.Space != "":
		case isActiveMQ(e):
			if strings.HasPrefix(value, "#") && value != "#null" && a.Name != "id" && isLiteral(a.Value) {
				names = append(names, a.Value.From(len("#")))
			}
		case e.Space == jmsNamespace && lists(listenerReferences, a.Name) && (e.Name == "listener" || len(e.Children) > 0),
			isSpring(e, "ref") && a.Name == "bean",
			e.Space == beansNamespace && e.Name != "ref" && lists(beanReferences, a.Name):
			names = append(names, a.Value)
		case isSpring(e, "bean") && a.Name == "depends-on" && isLiteral(a.Value):
			for _, name := range splitNames(value) {
				start := strings.Index(value, name)
				names = append(names, a.Value.Slice(start, start+len(name)))
			}
		}
	}
	return names
}

// checkReferences is sure of a missing bean only in a whole context. Elsewhere it doubts a near miss.
func (in *inspection) checkReferences() {
	defined := in.document.definedNames()
	missing := func(name string) bool {
		return !defined[name] && !lists(builtInBeans, name) && !strings.ContainsAny(name, "#&") && !in.projectMentions(`"`+name+`"`)
	}
	in.document.XML.Root.Walk(func(e *xmldoc.Element) {
		for _, name := range referencesOf(e) {
			if name.Len() > 0 && isLiteral(name) && missing(name.String()) && in.isNeeded(e, name) {
				in.refuseReference(name, slices.Sorted(maps.Keys(defined)))
			}
		}
		usesDefault := e.Space == jmsNamespace && e.Name == "listener-container" && len(e.Children) > 0 && e.Attr("connection-factory") == nil
		if usesDefault && missing("connectionFactory") && in.isCreated(e) && in.isWholeContext() {
			in.refuse(model.MissingBean, e.NameAt, "%s has no connection-factory, and no bean has the default name connectionFactory", tagOf(e))
		}
	})
}

// isNeeded reports whether Spring follows a reference on e: its bean is made, or one that inherits the reference.
func (in *inspection) isNeeded(e *xmldoc.Element, name source.Text) bool {
	for outer := e; outer != nil; outer = outer.Parent {
		// XBean passes over what is no property.
		if in.document.isObject(outer.Parent) && !isActiveMQ(outer) && !isSpring(outer, "property") {
			return false
		}
	}
	return in.isCreated(e) || slices.ContainsFunc(in.document.definitions, func(heir *xmldoc.Element) bool {
		return heir.Attr("parent") != nil && in.isCreated(heir) &&
			slices.ContainsFunc(in.object(heir).Properties, func(p model.Property) bool { return p.At.Contains(name.Span()) })
	})
}

func (in *inspection) refuseReference(name source.Text, defined []string) {
	whole := in.isWholeContext()
	if meant, near := words.Nearest(name.String(), defined); !whole && (!near || !words.Misspelt(name.String(), meant, defined)) {
		return
	}
	f := in.refuse(model.MissingBean, name.Span(), "no bean is called %s", name)
	if suggest(f, name.String(), defined, name.Replace); !whole {
		f.Doubt = "the file loads only if one comes from outside the project"
	}
}
