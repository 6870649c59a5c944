package graph

import (
	"fmt"
	"io"
	"strings"
	"unicode"
)

const mermaidClasses = `  classDef broker fill:#dbeafe,stroke:#1d4ed8,color:#000
  classDef unseen fill:#fff,stroke:#737373,stroke-dasharray:4,color:#444
  classDef client fill:#dcfce7,stroke:#15803d,color:#000
  classDef fault fill:#fff,stroke:#b91c1c,color:#b91c1c
  classDef note fill:none,stroke:none,color:#777
`

// Mermaid writes the graph as a Mermaid flowchart.
func (g *Graph) Mermaid(w io.Writer) {
	p := g.picture()
	fmt.Fprintln(w, "flowchart LR")
	p.mermaid(w, "  ")
	for i, a := range p.arrows {
		line := map[role]string{roleBridge: "==>", roleClient: "-->", roleFault: "-.->"}[a.role]
		if a.both {
			line = "<" + line
		}
		if len(a.lines) > 0 {
			line += "|" + mermaidLabel(a.lines...) + "|"
		}
		fmt.Fprintf(w, "  %s %s %s\n", a.from, line, a.to)
		if a.role == roleFault {
			fmt.Fprintf(w, "  linkStyle %d stroke:#b91c1c,stroke-width:2px,color:#b91c1c\n", i)
		}
	}
	fmt.Fprint(w, mermaidClasses)
}

func (f *frame) mermaid(w io.Writer, indent string) {
	for _, inner := range f.frames {
		fmt.Fprintf(w, "%ssubgraph %s[%s]\n%[1]s  direction LR\n", indent, inner.id, mermaidLabel(inner.title))
		inner.mermaid(w, indent+"  ")
		fmt.Fprintf(w, "%send\n%[1]sstyle %s fill:none,stroke:#b3b3b3\n", indent, inner.id)
	}
	for _, b := range f.boxes {
		shape := "[" + mermaidLabel(b.lines...) + "]"
		if b.role == roleClient {
			shape = "(" + mermaidLabel(b.lines...) + ")"
		}
		fmt.Fprintf(w, "%s%s%s:::%s\n", indent, b.id, shape, b.role)
	}
}

// mermaidLabel writes all but harmless characters as entities: Mermaid finds
// HTML, Markdown, icons, formulas and directives even between quotes.
func mermaidLabel(lines ...string) string {
	var b strings.Builder
	for n, line := range lines {
		if n > 0 {
			b.WriteString("<br>")
		}
		for i, r := range line {
			if mermaidPlain(line[:i], r) {
				b.WriteRune(r)
			} else {
				fmt.Fprintf(&b, "#%d;", r)
			}
		}
	}
	return `"` + b.String() + `"`
}

func mermaidPlain(before string, r rune) bool {
	switch {
	case unicode.IsLetter(r), r == '…':
		return true
	case before == "": // would start a Markdown list or rule
		return false
	case r == ' ': // "direction TB" is a statement wherever it stands
		return !strings.HasSuffix(before, "direction")
	case r == '.': // would make a link
		return !strings.HasSuffix(strings.ToLower(before), "www")
	}
	return unicode.IsDigit(r) || strings.ContainsRune(",-/()", r)
}
