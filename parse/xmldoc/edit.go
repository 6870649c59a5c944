package xmldoc

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/source"
)

const notInPlace = "the element comes from an entity or is not complete"

func (e *Element) editable() bool { return !e.fromEntity && (e.EndTag.Valid() || e.selfClosing()) }

// AddAttrs adds attributes after the last one. It refuses a name that the
// start tag already has.
func (e *Element) AddAttrs(attrs ...NodeAttr) source.Change {
	if len(attrs) == 0 {
		return source.Change{}
	}
	if e.inView != nil {
		return e.addition(e.inView.AddAttrs(attrs...))
	}
	if !e.editable() {
		return source.Refuse(notInPlace)
	}
	taken := map[string]bool{}
	for _, a := range e.written {
		taken[a.qualifiedName()] = true
	}
	w := newWriter(e)
	for _, a := range attrs {
		if taken[a.Name] {
			return source.Refuse(fmt.Sprintf("<%s> already has the attribute %s", e.qualifiedName(), a.Name))
		}
		taken[a.Name] = true
		w.attribute(e.attributeGap(), a)
	}
	return w.insert(e.attributesEnd())
}

// RemoveAttr removes an attribute with the white space before it.
func (e *Element) RemoveAttr(a *Attr) source.Change {
	if e.inView != nil {
		return e.removeAttrInView(a)
	}
	if !e.editable() {
		return source.Refuse(notInPlace)
	}
	i := slices.Index(e.written, a)
	if i < 0 {
		return source.Refuse(fmt.Sprintf("the attribute is not written in the start tag of <%s>", e.qualifiedName()))
	}
	start := e.NameAt.End
	if i > 0 {
		start = e.written[i-1].At.End
	}
	return e.deletion(start, a.At.End)
}

// AppendChildren adds nodes after the last child and any comment that trails
// it on its line. It opens a self-closing element, so two such changes to one
// element overlap: pass all the nodes at once.
func (e *Element) AppendChildren(nodes ...Node) source.Change {
	switch {
	case len(nodes) == 0:
		return source.Change{}
	case e.inView != nil:
		return e.appendInView(nodes)
	case !e.editable():
		return source.Refuse(notInPlace)
	case len(e.Children) == 0:
		return e.addFirstChildren(nodes)
	}
	last := e.Children[len(e.Children)-1]
	w := newWriter(last)
	offset := e.doc.trailEnd(last.At.End)
	for _, child := range slices.Backward(e.Children) {
		if indent, startsLine := child.indent(); startsLine {
			w.useLines(offset)
			return w.after(offset, nodes, indent)
		}
	}
	w.following(nodes, "")
	return w.insert(offset)
}

// after puts nodes on the lines after offset. Where it can, it inserts whole
// lines, which does not collide with the removal of the line before.
func (w *writer) after(offset int, nodes []Node, indent string) source.Change {
	if next, endsLine := nextLineStart(w.near.doc.File, offset); endsLine {
		w.wholeLines(nodes, indent)
		return w.insert(next)
	}
	w.following(nodes, indent)
	return w.insert(offset)
}

func (e *Element) addFirstChildren(nodes []Node) source.Change {
	f, w := e.doc.File, newWriter(e)
	outer, multiLine := e.indent()
	if e.Parent == nil {
		multiLine = strings.ContainsAny(strings.TrimSpace(f.Text), "\r\n")
	}
	if e.EndTag.Valid() {
		if indent, startsLine := indentAt(f, e.EndTag.Start); startsLine {
			w.useLines(e.StartTag.End)
			return w.after(len(strings.TrimRight(f.Text[:e.EndTag.Start], whiteSpace)), nodes, indent+w.unit)
		}
	}
	if multiLine {
		w.useLines(e.StartTag.End)
	} else {
		outer = ""
	}

	if e.selfClosing() {
		w.WriteString(">")
	}
	w.following(nodes, outer+w.unit)
	w.WriteString(w.lineEnd + outer)
	if e.selfClosing() {
		w.WriteString("</" + e.qualifiedName() + ">")
		return w.replace(e.attributesEnd(), e.StartTag.End)
	}
	padding, _ := indentAt(f, e.EndTag.Start)
	return w.replace(e.EndTag.Start-len(padding), e.EndTag.Start)
}

// InsertBefore adds nodes as earlier siblings of e, above the comment lines
// that lead into it.
func (e *Element) InsertBefore(nodes ...Node) source.Change {
	switch {
	case len(nodes) == 0:
		return source.Change{}
	case e.inView != nil && e.inView.Parent != nil:
		return e.insertInView(nodes)
	case !e.editable():
		return source.Refuse(notInPlace)
	case e.Parent == nil || e.inView != nil:
		return source.Refuse("the root element cannot have siblings")
	}
	w := newWriter(e)
	indent, startsLine := e.indent()
	if !startsLine {
		w.following(nodes, "")
		return w.insert(e.At.Start)
	}
	lead := e.doc.leadStart(e.At.Start, 1)
	leadIndent, _ := indentAt(e.doc.File, lead)
	w.useLines(lead)
	w.wholeLines(nodes, indent)
	return w.insert(lead - len(leadIndent))
}

// Remove removes e, and its lines when it stands alone on them.
func (e *Element) Remove() source.Change {
	switch {
	case e.inView != nil:
		return e.doc.rendered.view.Change(e.inView.Remove())
	case !e.editable():
		return source.Refuse(notInPlace)
	case e.Parent == nil:
		return source.Refuse("the root element cannot be removed")
	}
	f, start, end := e.doc.File, e.At.Start, e.At.End
	indent, startsLine := indentAt(f, start)
	next, endsLine := nextLineStart(f, end)
	after := strings.TrimLeft(f.Text[end:], blanks)
	switch {
	case startsLine && endsLine:
		start, end = start-len(indent), next
	case endsLine:
		start -= len(indent)
	case startsLine && strings.HasPrefix(after, "<!--"):
		end = len(f.Text) - len(after)
	}
	return e.deletion(start, end)
}

func (e *Element) deletion(start, end int) source.Change {
	return source.Do(source.Edit{At: e.doc.File.Span(start, end)})
}
