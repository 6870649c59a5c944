package yamldoc

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/mqlint/mqlint/parse/source"
)

// Strings returns the values of a YAML or JSON file that hold mark, apart from
// block scalars that stand alone. CloudFormation's Fn::Join gives one value, in
// which the result of any other function is unknown.
func Strings(f *source.File, mark string) []source.Text {
	flat := newFlattener(f, maskedText{text: f.Text})
	var found []source.Text
	var visit func(n *yaml.Node)
	visit = func(n *yaml.Node) {
		if arguments := joinArguments(n); arguments != nil {
			if text := flat.joined(arguments); strings.Contains(text.Masked(), mark) {
				found = append(found, text)
			}
			return
		}
		if n.Kind == yaml.ScalarNode && n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) == 0 && strings.Contains(n.Value, mark) {
			found = append(found, flat.scalar(n))
		}
		for _, child := range n.Content {
			visit(child)
		}
	}
	for decoder := yaml.NewDecoder(strings.NewReader(f.Text)); ; {
		var root yaml.Node
		if decoder.Decode(&root) != nil {
			return found
		}
		flat.survey(&root, false)
		visit(&root)
	}
}

// call returns the argument of a function in either of its spellings, or nil.
func call(n *yaml.Node, function string) *yaml.Node {
	switch {
	case n.Tag == "!"+function:
		return n
	case n.Kind == yaml.MappingNode && len(n.Content) == 2 && n.Content[0].Value == "Fn::"+function:
		return n.Content[1]
	}
	return nil
}

// joinArguments returns the delimiter and the list of an Fn::Join, or nil.
func joinArguments(n *yaml.Node) []*yaml.Node {
	join := call(n, "Join")
	if join == nil || len(join.Content) != 2 || join.Content[0].Kind != yaml.ScalarNode || join.Content[1].Tag != "!!seq" {
		return nil
	}
	return join.Content
}

func (f *flattener) joined(arguments []*yaml.Node) source.Text {
	var b source.Builder
	for i, item := range arguments[1].Content {
		if delimiter := arguments[0].Value; i > 0 && delimiter != "" {
			at := f.places.start(item)
			b.Escaped(delimiter, f.places.file.Span(at, at), nil)
		}
		sub := call(item, "Sub")
		if sub != nil && len(sub.Content) > 0 {
			sub = sub.Content[0]
		}
		switch inner := joinArguments(item); {
		case inner != nil:
			b.Append(f.joined(inner))
		case sub != nil && sub.Kind == yaml.ScalarNode:
			b.Append(f.scalar(sub))
		case item.Kind == yaml.ScalarNode && strings.HasPrefix(item.Tag, "!!"):
			b.Append(f.scalar(item))
		default:
			b.Unknown(readOnly("${…}", f.nodeAt(item)))
		}
	}
	return b.Text()
}
