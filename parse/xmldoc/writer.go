package xmldoc

import (
	"fmt"
	"strings"

	"github.com/mqlint/mqlint/parse/source"
)

// Node is an element to be written. Its Name is qualified.
type Node struct {
	Name     string
	Attrs    []NodeAttr
	Children []Node
	// Text is the plain content of a node without children.
	Text string
}

// NodeAttr is an attribute to be written. Its Value is plain text.
type NodeAttr struct{ Name, Value string }

// writer spells new markup like the markup around it.
type writer struct {
	strings.Builder
	near     *Element
	quote    byte
	emptyTag string
	// lineEnd and unit are empty when everything goes on one line.
	lineEnd, unit string
	refusal       string
}

func newWriter(near *Element) *writer {
	return &writer{near: near, quote: near.quoteStyle(), emptyTag: near.emptyTagStyle()}
}

func (w *writer) useLines(offset int) {
	w.lineEnd, w.unit = w.near.doc.File.LineEnd(offset), w.near.indentUnit()
}

// wholeLines writes nodes for a place at the start of a line.
func (w *writer) wholeLines(nodes []Node, indent string) {
	for _, n := range nodes {
		w.WriteString(indent)
		w.node(n, indent)
		w.WriteString(w.lineEnd)
	}
}

// following writes nodes for a place after other markup.
func (w *writer) following(nodes []Node, indent string) {
	for _, n := range nodes {
		w.WriteString(w.lineEnd + indent)
		w.node(n, indent)
	}
}

func (w *writer) node(n Node, indent string) {
	w.WriteString("<")
	w.name(n.Name)
	for i, a := range n.Attrs {
		w.attribute(w.gap(n, i, indent), a)
	}
	if n.Text != "" {
		written, ok := newEscapers(w.near.doc).text(n.Text)
		if !ok {
			w.refusal = fmt.Sprintf("the text of <%s> holds a character that XML does not allow", n.Name)
		}
		w.WriteString(">" + written + "</" + n.Name + ">")
		return
	}
	if len(n.Children) == 0 {
		w.WriteString(w.emptyTag)
		return
	}
	w.WriteString(">")
	w.following(n.Children, indent+w.unit)
	w.WriteString(w.lineEnd + indent + "</" + n.Name + ">")
}

// gap returns the white space before attribute i of n. A node copies the
// wrapping of a neighbour of its own kind, with which it then lines up.
func (w *writer) gap(n Node, i int, indent string) string {
	model := w.near
	if own, _ := model.indent(); w.lineEnd == "" || own != indent || model.qualifiedName() != n.Name || len(model.written) == 0 {
		return " "
	}
	if _, wrapped := indentAt(model.At.File, model.written[0].At.Start); i == 0 && !wrapped {
		return " "
	}
	return model.attributeGap()
}

func (w *writer) attribute(gap string, a NodeAttr) {
	written, ok := newEscapers(w.near.doc).attribute(w.quote)(a.Value)
	if !ok {
		w.refusal = fmt.Sprintf("the value of %s holds a character that XML does not allow", a.Name)
	}
	w.WriteString(gap)
	w.name(a.Name)
	fmt.Fprintf(w, "=%c%s%[1]c", w.quote, written)
}

func (w *writer) name(name string) {
	doc := w.near.doc
	if _, _, ok := doc.splitName(name); !ok || name == "" || doc.nameLen(name) != len(name) || !doc.File.CanEncode(name) {
		w.refusal = fmt.Sprintf("%q cannot be written as a name in this file", name)
	}
	w.WriteString(name)
}

// replace returns the change that puts what was written in place of a range.
func (w *writer) replace(start, end int) source.Change {
	if w.refusal != "" {
		return source.Refuse(w.refusal)
	}
	return source.Do(source.Edit{At: w.near.doc.File.Span(start, end), New: w.String()})
}

func (w *writer) insert(offset int) source.Change { return w.replace(offset, offset) }
