package graph

import (
	"fmt"
	"io"
	"strings"
)

const dotHeader = `digraph mqlint {
  graph [rankdir=LR, nodesep=0.5, pad=0.2, fontname=Helvetica, fontsize=11, labeljust=l, style=rounded, color=gray70, fontcolor=gray35]
  node [shape=box, fontname=Helvetica, fontsize=11, margin="0.15,0.08"]
  edge [fontname=Helvetica, fontsize=10]
`

var (
	dotBoxes = map[role]string{
		roleBroker: `style=filled, fillcolor="#dbeafe", color="#1d4ed8"`,
		roleUnseen: `style=dashed, color=gray45, fontcolor=gray30`,
		roleClient: `style="rounded,filled", fillcolor="#dcfce7", color="#15803d"`,
		roleFault:  `shape=note, color="#b91c1c", fontcolor="#b91c1c"`,
		roleNote:   `shape=plaintext, fontsize=10, fontcolor=gray40`,
	}
	dotArrows = map[role]string{
		roleBridge: `penwidth=1.5, color="#1d4ed8"`,
		roleClient: `color="#15803d", arrowhead=vee`,
		roleFault:  `style=dashed, color="#b91c1c", fontcolor="#b91c1c"`,
	}
	// Graphviz expands backslash escapes and entities even in a quoted label.
	dotEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`)
)

// DOT writes the graph for Graphviz.
func (g *Graph) DOT(w io.Writer) {
	p := g.picture()
	fmt.Fprint(w, dotHeader)
	p.dot(w, "  ")
	for _, a := range p.arrows {
		style := dotArrows[a.role]
		if a.both {
			style += ", dir=both"
		}
		fmt.Fprintf(w, "  %s -> %s [label=%s, %s]\n", a.from, a.to, dotLabel(a.lines...), style)
	}
	fmt.Fprintln(w, "}")
}

func (f *frame) dot(w io.Writer, indent string) {
	for _, inner := range f.frames {
		fmt.Fprintf(w, "%ssubgraph cluster_%s {\n%[1]s  label=%[3]s\n", indent, inner.id, dotLabel(inner.title))
		inner.dot(w, indent+"  ")
		fmt.Fprintf(w, "%s}\n", indent)
	}
	for _, b := range f.boxes {
		fmt.Fprintf(w, "%s%s [label=%s, %s]\n", indent, b.id, dotLabel(b.lines...), dotBoxes[b.role])
	}
}

func dotLabel(lines ...string) string {
	return `"` + dotEscaper.Replace(strings.Join(lines, "\n")) + `"`
}
