package graph

import (
	"strings"
	"testing"
)

func TestLabelsStayPlainText(t *testing.T) {
	for _, c := range []struct{ text, dot, mermaid string }{
		{`a"b`, `a\"b`, `a#34;b`},
		{`a\N\`, `a\\N\\`, `a#92;N#92;`},
		{`<b>&lt;`, `<b>&amp;lt;`, `#60;b#62;#38;lt#59;`},
		{"`**a**`", "`**a**`", `#96;#42;#42;a#42;#42;#96;`},
		{`%%{a}:::b`, `%%{a}:::b`, `#37;#37;#123;a#125;#58;#58;#58;b`},
		{`$$x$$`, `$$x$$`, `#36;#36;x#36;#36;`},
		{`1. www.a`, `1. www.a`, `#49;. www#46;a`},
		{`direction TB`, `direction TB`, `direction#32;TB`},
		{`Zürich-1`, `Zürich-1`, `Zürich-1`},
	} {
		if got := dotLabel(c.text); got != `"`+c.dot+`"` {
			t.Errorf("dotLabel(%q) = %s, want %s", c.text, got, c.dot)
		}
		if got := mermaidLabel(c.text); got != `"`+c.mermaid+`"` {
			t.Errorf("mermaidLabel(%q) = %s, want %s", c.text, got, c.mermaid)
		}
	}
}

func TestManyGapsBecomeOneNote(t *testing.T) {
	n := &network{brokers: []*node{{name: "hub"}}}
	for range mostItems + 2 {
		spoke := &node{name: "spoke"}
		n.brokers = append(n.brokers, spoke)
		n.gaps = append(n.gaps, gap{from: n.brokers[0], to: spoke})
	}
	var out strings.Builder
	(&Graph{networks: []*network{n}}).DOT(&out)
	if got := out.String(); strings.Contains(got, "->") || !strings.Contains(got, `\nand 2 others"`) {
		t.Errorf("want a note in place of arrows, got\n%s", got)
	}
}
