// Package appserver reads the connection factories and resource adapters that
// Tomcat, TomEE, WildFly and ra.xml declare.
package appserver

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/xmldoc"
)

// Resource is one declaration that leads to an ActiveMQConnectionFactory.
type Resource struct {
	Name string
	At   source.Span
	URL  Setting
	// Factory and Policy have the names that ActiveMQConnectionFactory and
	// RedeliveryPolicy give them.
	Factory, Policy []Setting
	// Open is set when something else may configure the factory, and OpenPolicy
	// when the written policy may not start from RedeliveryPolicy's defaults.
	Open, OpenPolicy bool
	// PolicyEditor adds to Policy, where the syntax allows it.
	PolicyEditor model.Editor
}

// Setting is a name and its value, with placeholders not yet resolved.
type Setting struct {
	Name  string
	Key   source.Span
	Value source.Text
}

// Read returns the resources of a document that have a URL.
func Read(document *xmldoc.Document) []Resource {
	var found []Resource
	document.Root.Walk(func(e *xmldoc.Element) {
		var r Resource
		switch e.Name {
		case "Resource":
			if r = tomcat(e); r.URL.Name == "" {
				r = tomEE(e)
			}
		case "resourceadapter":
			r = descriptor(e)
		case "resource-adapter", "ironjacamar", "connection-definition":
			r = wildFly(e)
		}
		if r.URL.Value.Len() > 0 {
			found = append(found, r)
		}
	})
	return found
}

// last returns the setting in force. Servers are lenient about the case of names.
func last(settings []Setting, name string) (Setting, bool) {
	for _, s := range slices.Backward(settings) {
		if strings.EqualFold(s.Name, name) {
			return s, true
		}
	}
	return Setting{}, false
}

func child(e *xmldoc.Element, name string) *xmldoc.Element {
	if i := slices.IndexFunc(e.Children, func(c *xmldoc.Element) bool { return c.Name == name }); i >= 0 {
		return e.Children[i]
	}
	return &xmldoc.Element{}
}
