package artemis

import (
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/xmldoc"
)

// editor writes each setting as a child element.
type editor struct{ element *xmldoc.Element }

func (e editor) Add(settings []model.Assignment) source.Change {
	var nodes []xmldoc.Node
	for _, s := range settings {
		nodes = append(nodes, xmldoc.Node{Name: s.Name, Text: s.Value})
	}
	return e.element.AppendChildren(nodes...)
}

func (editor) Append(model.Property, []model.Draft) source.Change {
	return source.Refuse("a list in broker.xml cannot be extended")
}

func (editor) Remove(model.Property) source.Change {
	return source.Refuse("a setting in broker.xml cannot be removed")
}
