package xmldoc

import (
	"strings"
	"testing"

	"github.com/mqlint/mqlint/parse/source"
)

const refused = "refused"

func apply(t *testing.T, doc *Document, change source.Change) string {
	t.Helper()
	if change.Refusal() != "" {
		return refused
	}
	raw, err := doc.File.Splice(change.Edits())
	if err != nil {
		t.Fatal(err)
	}
	mustParse(t, string(raw))
	return string(raw)
}

func TestEscapers(t *testing.T) {
	const latin1 = `<?xml version="1.0" encoding="ISO-8859-1"?>`
	tests := []struct{ text, add, want string }{
		{`<a v=""/>`, "&<>\"'\n", `<a v="&amp;&lt;>&quot;'&#10;"/>`},
		{`<a v='x'/>`, `"'队`, `<a v='x"&apos;队'/>`},
		{`<a></a>`, "&]]>\r\n", "<a>&amp;]]&gt;&#13;\n</a>"},
		{`<a><![CDATA[x]]></a>`, "&]]>", `<a><![CDATA[x&]]]]><![CDATA[>]]></a>`},
		{latin1 + `<a v=""/>`, "é队", latin1 + "<a v=\"\xe9&#38431;\"/>"},
		{latin1 + `<a><![CDATA[x]]></a>`, "队", latin1 + `<a><![CDATA[x]]>&#38431;<![CDATA[]]></a>`},
		{`<!DOCTYPE a [<!ENTITY e "x">]><a v="&e;"/>`, "&", `<!DOCTYPE a [<!ENTITY e "x">]><a v="&e;&amp;"/>`},
		{`<!DOCTYPE a [<!ATTLIST a v CDATA "x">]><a/>`, "y", refused},
		{`<a v=""/>`, "\x00", refused},
		{`<a/>`, "x", refused},
	}
	for _, tt := range tests {
		doc := mustParse(t, tt.text)
		if got := apply(t, doc, subject(doc.Root).Append(tt.add)); got != tt.want {
			t.Errorf("%q with %q is %q, want %q", tt.text, tt.add, got, tt.want)
		}
	}
}

func TestEdits(t *testing.T) {
	leaf := Node{Name: "n", Attrs: []NodeAttr{{"k", "&"}}}
	addAttr := func(e *Element) source.Change { return e.AddAttrs(NodeAttr{"k", "&"}) }
	removeAttr := func(e *Element) source.Change { return e.RemoveAttr(e.Attr("k")) }
	appendLeaf := func(e *Element) source.Change { return e.AppendChildren(leaf) }
	appendTree := func(e *Element) source.Change { return e.AppendChildren(Node{Name: "m", Children: []Node{leaf}}) }
	insert := func(e *Element) source.Change { return e.InsertBefore(leaf) }
	remove := (*Element).Remove

	// Each edit is made on the element named e.
	tests := []struct {
		name       string
		edit       func(*Element) source.Change
		text, want string
	}{
		{"first attribute", addAttr, `<a x='1'><e /></a>`, `<a x='1'><e k='&amp;' /></a>`},
		{"attribute after xmlns", addAttr, `<e x="1" xmlns="u"></e>`, `<e x="1" xmlns="u" k="&amp;"></e>`},
		{"one attribute a line", addAttr, "<e x='1'\n   y='2'/>", "<e x='1'\n   y='2'\n   k='&amp;'/>"},
		{"attribute exists", addAttr, `<e k="1"/>`, refused},
		{"remove attribute", removeAttr, "<e x='1'\n   k='2' />", "<e x='1' />"},
		{"remove absent attribute", removeAttr, "<e/>", refused},

		{"open with tabs", appendTree, "<a>\n\t<e x='1' />\n</a>",
			"<a>\n\t<e x='1'>\n\t\t<m>\n\t\t\t<n k='&amp;' />\n\t\t</m>\n\t</e>\n</a>"},
		{"open on one line", appendTree, "<a><e/></a>\n", "<a><e><m><n k=\"&amp;\"/></m></e></a>\n"},
		{"open a one-line root", appendLeaf, "<e/>\n", "<e><n k=\"&amp;\"/></e>\n"},
		{"empty pair", appendLeaf, "<a>\n  <e></e>\n</a>", "<a>\n  <e>\n    <n k=\"&amp;\"/>\n  </e>\n</a>"},
		{"only a comment inside", appendLeaf, "<a>\n  <e>\n    <!-- c -->\n\n  </e>\n</a>",
			"<a>\n  <e>\n    <!-- c -->\n    <n k=\"&amp;\"/>\n\n  </e>\n</a>"},
		{"after a trailing comment", appendLeaf, "<e>\n   <b/> <!-- b --> \n   <!-- end -->\n</e>",
			"<e>\n   <b/> <!-- b --> \n   <n k=\"&amp;\"/>\n   <!-- end -->\n</e>"},
		{"inline children", appendLeaf, "<a>\n <e><b/></e>\n</a>", "<a>\n <e><b/><n k=\"&amp;\"/></e>\n</a>"},
		{"no indentation", appendLeaf, "<a>\n<e/>\n</a>", "<a>\n<e>\n<n k=\"&amp;\"/>\n</e>\n</a>"},
		{"wrapped like its sibling", func(e *Element) source.Change {
			return e.AppendChildren(Node{Name: "b", Attrs: []NodeAttr{{"x", "3"}, {"y", "4"}}})
		}, "<e>\n <b x='1'\n    y='2'/>\n</e>", "<e>\n <b x='1'\n    y='2'/>\n <b x='3'\n    y='4'/>\n</e>"},
		{"bad name", func(e *Element) source.Change { return e.AppendChildren(Node{Name: "a b"}) }, "<e/>", refused},

		{"above leading comments", insert, "<a>\n  <!-- far -->\n\n  <!-- 1 -->\n  <!-- 2\n  -->\n  <e/>\n</a>",
			"<a>\n  <!-- far -->\n\n  <n k=\"&amp;\"/>\n  <!-- 1 -->\n  <!-- 2\n  -->\n  <e/>\n</a>"},
		{"below a trailing comment", insert, "<a>\n  <b/><!-- b -->\n  <e/>\n</a>", "<a>\n  <b/><!-- b -->\n  <n k=\"&amp;\"/>\n  <e/>\n</a>"},
		{"before, on one line", insert, "<a><e/></a>", `<a><n k="&amp;"/><e/></a>`},
		{"before the root", insert, "<e/>", refused},

		{"remove lines", remove, "<a>\n  <e>\n  </e> \n  <b/>\n</a>", "<a>\n  <b/>\n</a>"},
		{"remove at a line's end", remove, "<a>\n  <b/> <e/>\n</a>", "<a>\n  <b/>\n</a>"},
		{"remove before a comment", remove, "<a>\n  <e/> <!-- c -->\n</a>", "<a>\n  <!-- c -->\n</a>"},
		{"remove the root", remove, "<e/>", refused},
		{"from an entity", remove, `<!DOCTYPE a [<!ENTITY x "<e/>">]><a>&x;</a>`, refused},

		{"replace the last child", func(e *Element) source.Change { return remove(e).And(appendLeaf(e.Parent)) },
			"<a>\n  <e/>\n</a>", "<a>\n  <n k=\"&amp;\"/>\n</a>"},
		{"open and add an attribute", func(e *Element) source.Change { return appendLeaf(e).And(addAttr(e)) },
			"<e />", `<e k="&amp;"><n k="&amp;" /></e>`},
	}
	for _, tt := range tests {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			t.Run(tt.name, func(t *testing.T) {
				doc := mustParse(t, strings.ReplaceAll(tt.text, "\n", lineEnd))
				var change source.Change
				doc.Root.Walk(func(e *Element) {
					if e.Name == "e" {
						change = tt.edit(e)
					}
				})
				if got, want := apply(t, doc, change), strings.ReplaceAll(tt.want, "\n", lineEnd); got != want {
					t.Errorf("got  %q\nwant %q", got, want)
				}
			})
		}
	}
}
