package classic

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/fix/migrate"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/xmldoc"
)

const (
	springSchemas     = "http://www.springframework.org/schema/"
	beansNamespace    = springSchemas + "beans"
	instanceNamespace = "http://www.w3.org/2001/XMLSchema-instance"
	coreNamespace     = "http://activemq.apache.org/schema/core"
	camelNamespace    = "http://camel.apache.org/schema/spring"
	oldCoreNamespace  = "http://activemq.org/config/1.0"
	oldCamelNamespace = "http://activemq.apache.org/camel/schema/spring"
)

// schemaOf returns the location that the jars answer by themselves, on every
// release. For any other, Spring goes to the network.
func schemaOf(namespace string) string {
	switch name, ofSpring := strings.CutPrefix(namespace, springSchemas); {
	case namespace == coreNamespace:
		return namespace + "/activemq-core.xsd"
	case namespace == camelNamespace:
		return namespace + "/camel-spring.xsd"
	case ofSpring && name != "p" && name != "c":
		return namespace + "/spring-" + name + ".xsd"
	}
	return ""
}

func changeNamespaces(p *pass) {
	for _, document := range p.documents() {
		document.Root.Walk(func(e *xmldoc.Element) {
			for _, ns := range e.Namespaces {
				i := item(ns.At, e.Name+"@"+namespaceAttribute(ns), migrate.Converted, "")
				to := p.namespaceFor(ns.URI)
				if i.Note = "now " + to; to == camelNamespace {
					i.Outcome, i.Note = migrate.Manual, i.Note+"; these routes were written for Camel 1, so check them against the Camel that you run"
				}
				if to != ns.URI {
					p.propose(i, source.Do(source.Edit{At: ns.At, New: to}))
				}
			}
		})
	}
}

func namespaceAttribute(ns xmldoc.Namespace) string {
	return strings.TrimSuffix("xmlns:"+ns.Prefix, ":")
}

func (p *pass) namespaceFor(uri string) string {
	switch {
	case uri == oldCoreNamespace && p.reaches("5.1-"):
		return coreNamespace
	case uri == oldCamelNamespace && p.reaches("5.3-"):
		return camelNamespace
	}
	return uri
}

func changeSchemas(p *pass) {
	for _, document := range p.documents() {
		located := map[string]bool{}
		document.Root.Walk(func(e *xmldoc.Element) {
			if a := schemaLocation(e); a != nil {
				p.changeLocations(e, a, located)
			}
		})
		if p.holdsBroker(document.File) && p.reaches("5.4-") {
			p.addLocations(document, located)
		}
	}
}

func schemaLocation(e *xmldoc.Element) *xmldoc.Attr {
	for _, a := range e.Attrs {
		if a.Space == instanceNamespace && a.Name == "schemaLocation" {
			return a
		}
	}
	return nil
}

var locationPair = lazy.MustCompile(`(\S+)\s+(\S+)`)

func (p *pass) changeLocations(e *xmldoc.Element, a *xmldoc.Attr, located map[string]bool) {
	var change source.Change
	var schemas []string
	for _, pair := range locationPair.FindAllStringSubmatchIndex(a.Value.String(), -1) {
		written, location := a.Value.Slice(pair[2], pair[3]), a.Value.Slice(pair[4], pair[5])
		namespace := p.namespaceFor(written.String())
		located[namespace] = true
		schema := schemaOf(namespace)
		moved := namespace != written.String() && (namespace == coreNamespace || declares(e, namespace))
		versioned := namespace == coreNamespace && p.reaches("5.1-") && strings.HasPrefix(location.String(), "http") && location.String() != schema
		if moved || versioned {
			change, schemas = change.And(written.Replace(namespace), location.Replace(schema)), append(schemas, schema)
		}
	}
	if len(schemas) > 0 {
		p.propose(item(a.NameAt, attributeLabel(e, a), migrate.Converted, "now "+strings.Join(schemas, " and ")+", which the jars hold"), change)
	}
}

func declares(root *xmldoc.Element, namespace string) bool {
	found := false
	root.Walk(func(e *xmldoc.Element) {
		found = found || slices.ContainsFunc(e.Namespaces, func(ns xmldoc.Namespace) bool { return ns.URI == namespace })
	})
	return found
}

// addLocations is for a broker's file that names no schema. From 5.4 the broker validates it.
func (p *pass) addLocations(document *xmldoc.Document, located map[string]bool) {
	root := document.Root
	if root.Name != "beans" || root.StartTag.Text() == "" || strings.Contains(document.File.Text[:root.At.Start], "<!DOCTYPE") {
		return
	}
	var pairs []string
	var attrs []xmldoc.NodeAttr
	root.Walk(func(e *xmldoc.Element) {
		namespace := e.Space
		if e == root && namespace == "" {
			namespace, attrs = beansNamespace, []xmldoc.NodeAttr{{Name: "xmlns", Value: beansNamespace}}
		}
		if schema := schemaOf(namespace); schema != "" && !located[namespace] {
			located[namespace], pairs = true, append(pairs, namespace+" "+schema)
		}
	})
	if len(pairs) == 0 || !declares(root, coreNamespace) {
		return
	}
	var change source.Change
	if a := schemaLocation(root); a != nil {
		change = a.Value.TrimSpace().Append(" " + strings.Join(pairs, " "))
	} else {
		prefix, declared := root.PrefixFor(instanceNamespace)
		if !declared {
			prefix, attrs = "xsi", append(attrs, xmldoc.NodeAttr{Name: "xmlns:xsi", Value: instanceNamespace})
		}
		attrs = append(attrs, xmldoc.NodeAttr{Name: prefix + ":schemaLocation", Value: strings.Join(pairs, " ")})
	}
	p.propose(item(root.NameAt, "schema locations", migrate.Converted, "added, as from 5.4 the broker validates its file"), root.AddAttrs(attrs...).And(change))
}
