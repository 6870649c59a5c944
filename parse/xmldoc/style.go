package xmldoc

import (
	"sort"
	"strings"

	"github.com/mqlint/mqlint/parse/source"
)

const (
	blanks = " \t"
	// defaultIndentUnit is that of the activemq.xml that ActiveMQ ships.
	defaultIndentUnit = "    "
)

// indentAt returns the blanks before offset, and whether they start a line.
func indentAt(f *source.File, offset int) (indent string, startsLine bool) {
	before := strings.TrimRight(f.Text[:offset], blanks)
	return f.Text[len(before):offset], before == "" || strings.HasSuffix(before, "\n") || strings.HasSuffix(before, "\r")
}

// nextLineStart returns where the next line starts, if only blanks lie between
// offset and the end of its line.
func nextLineStart(f *source.File, offset int) (int, bool) {
	after := strings.TrimLeft(f.Text[offset:], blanks)
	for _, end := range []string{"\r\n", "\n", "\r"} {
		if strings.HasPrefix(after, end) {
			return len(f.Text) - len(after) + len(end), true
		}
	}
	return offset, false
}

// indent returns the indentation of e, if e or a comment before it starts a line.
func (e *Element) indent() (string, bool) {
	if e.fromEntity {
		return "", false
	}
	return indentAt(e.At.File, e.doc.leadStart(e.At.Start, 0))
}

// leadStart returns the start of the comments that lead into offset, each at
// most gap line ends away from what follows it. They count from the earliest
// that starts a line: one before that trails something else.
func (d *Document) leadStart(offset, gap int) int {
	lead := offset
	before := sort.Search(len(d.Comments), func(i int) bool { return d.Comments[i].Start >= offset })
	for i := before - 1; i >= 0; i-- {
		start, end := d.Comments[i].Start-len("<!--"), d.Comments[i].End+len("-->")
		if strings.TrimLeft(d.File.Text[end:offset], whiteSpace) != "" ||
			d.File.Position(offset).Line-d.File.Position(end).Line > gap {
			break
		}
		if _, startsLine := indentAt(d.File, start); startsLine {
			lead = start
		}
		offset = start
	}
	return lead
}

// trailEnd returns the end of the comments that follow offset on its line.
func (d *Document) trailEnd(offset int) int {
	for {
		after := strings.TrimLeft(d.File.Text[offset:], blanks)
		body, opened := strings.CutPrefix(after, "<!--")
		if !opened {
			return offset
		}
		_, rest, _ := strings.Cut(body, "-->")
		offset = len(d.File.Text) - len(rest)
	}
}

// nearest returns what probe finds on the element closest to e: e itself, then
// the children of e and of each ancestor, then the rest of the document.
func nearest[T any](e *Element, fallback T, probe func(*Element) (T, bool)) T {
	result, found := fallback, false
	try := func(candidate *Element) {
		if found || candidate.fromEntity {
			return
		}
		if v, ok := probe(candidate); ok {
			result, found = v, true
		}
	}
	for scope := e; scope != nil && !found; scope = scope.Parent {
		try(scope)
		for _, child := range scope.Children {
			try(child)
		}
	}
	if !found {
		e.doc.Root.Walk(try)
	}
	return result
}

func (e *Element) quoteStyle() byte {
	return nearest(e, '"', func(near *Element) (byte, bool) {
		if len(near.written) == 0 {
			return 0, false
		}
		return near.written[len(near.written)-1].Quote, true
	})
}

func (e *Element) emptyTagStyle() string {
	return nearest(e, "/>", func(near *Element) (string, bool) {
		if strings.HasSuffix(near.StartTag.Text(), " />") && !strings.HasSuffix(near.StartTag.Text(), "  />") {
			return " />", true
		}
		return "/>", near.selfClosing()
	})
}

func (e *Element) indentUnit() string {
	flat := false
	unit := nearest(e, "", func(near *Element) (string, bool) {
		if near.Parent == nil {
			return "", false
		}
		inner, innerStarts := near.indent()
		outer, outerStarts := near.Parent.indent()
		unit, nested := strings.CutPrefix(inner, outer)
		flat = flat || innerStarts && inner == ""
		return unit, innerStarts && outerStarts && nested && unit != ""
	})
	if unit == "" && !flat {
		return defaultIndentUnit
	}
	return unit
}

// attributeGap returns the white space to put before a further attribute.
func (e *Element) attributeGap() string {
	if len(e.written) > 0 && !e.fromEntity {
		last := e.written[len(e.written)-1].At
		if indent, startsLine := indentAt(last.File, last.Start); startsLine {
			return last.File.LineEnd(last.Start) + indent
		}
	}
	return " "
}

func (e *Element) selfClosing() bool { return strings.HasSuffix(e.StartTag.Text(), "/>") }

// attributesEnd returns the offset after the last attribute, or after the name.
func (e *Element) attributesEnd() int {
	if len(e.written) == 0 {
		return e.NameAt.End
	}
	return e.written[len(e.written)-1].At.End
}
