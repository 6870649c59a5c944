package appserver

import (
	"strings"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/xmldoc"
)

const (
	referenceFactory = "org.apache.activemq.jndi.JNDIReferenceFactory"
	policyPrefix     = "redeliveryPolicy."
)

// tomcat follows JNDIReferenceFactory, which hands the factory its URL and then
// every attribute. Those that it has no setter for are dropped.
func tomcat(e *xmldoc.Element) Resource {
	url, class := e.Attr("brokerURL"), e.Value("type")
	if url == nil || !isClassic(class) {
		return Resource{}
	}
	r := Resource{
		Name: e.Value("name"), At: e.NameAt, URL: Setting{url.Name, url.NameAt, url.Value},
		Open: e.Value("factory") != referenceFactory || !(&model.Object{Class: class}).Is(model.ClassFactory),
	}
	if r.Open {
		return r
	}
	r.PolicyEditor = attributeEditor{e}
	for _, a := range e.Attrs {
		_, known := catalog.LookupClass(model.ClassFactory).Property(a.Name)
		if name, ok := strings.CutPrefix(a.Name, policyPrefix); ok {
			r.Policy = append(r.Policy, Setting{name, a.NameAt, a.Value})
		} else if known && a != url || strings.HasPrefix(a.Name, "prefetchPolicy.") {
			r.Factory = append(r.Factory, Setting{a.Name, a.NameAt, a.Value})
		}
	}
	return r
}

func isClassic(class string) bool {
	return strings.HasPrefix(class, "org.apache.activemq.") && !strings.Contains(class, ".artemis.")
}

// attributeEditor writes a policy's settings as attributes of a Resource.
type attributeEditor struct{ resource *xmldoc.Element }

func (ed attributeEditor) Add(settings []model.Assignment) source.Change {
	var attrs []xmldoc.NodeAttr
	for _, s := range settings {
		if s.Ref != "" || len(s.Objects) > 0 {
			return ed.Append(model.Property{}, nil)
		}
		attrs = append(attrs, xmldoc.NodeAttr{Name: policyPrefix + s.Name, Value: s.Value})
	}
	return ed.resource.AddAttrs(attrs...)
}

func (attributeEditor) Append(model.Property, []model.Draft) source.Change {
	return source.Refuse("a Resource takes only plain values")
}

func (ed attributeEditor) Remove(p model.Property) source.Change {
	if a := ed.resource.Attr(policyPrefix + p.Name); a != nil {
		return ed.resource.RemoveAttr(a)
	}
	return source.Refuse(p.Name + " is not written on the Resource")
}
