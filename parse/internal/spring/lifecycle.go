package spring

import (
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/xmldoc"
)

func (ed editor) MayBeDestroyed() bool {
	e := ed.element
	for outer := e.Parent; outer != nil; outer = outer.Parent {
		if outer.Attr("default-destroy-method") != nil {
			return true
		}
	}
	return e.Name != "bean" || e.Attr("destroy-method") != nil || e.Attr("parent") != nil || e.Value("scope") == "prototype"
}

func (ed editor) DestroyWith(method string) source.Change {
	return ed.element.AddAttrs(xmldoc.NodeAttr{Name: "destroy-method", Value: method})
}
