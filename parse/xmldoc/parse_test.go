package xmldoc

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mqlint/mqlint/parse/source"
)

func file(text string) *source.File { return source.NewFile("a.xml", "", []byte(text)) }

func mustParse(t *testing.T, text string) *Document {
	t.Helper()
	doc, err := Parse(file(text))
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return doc
}

func TestSpans(t *testing.T) {
	doc := mustParse(t, `<?xml version="1.0"?><!-- 队 --><a xmlns="u" xmlns:p='v'><p:b p:k = '1' k="2" /><c></c ></a>`)
	a := doc.Root
	b, c := a.Children[0], a.Children[1]
	for _, pair := range [][2]string{
		{doc.Comments[0].Text(), " 队 "},
		{a.StartTag.Text(), `<a xmlns="u" xmlns:p='v'>`},
		{a.Namespaces[1].At.Text(), "v"},
		{b.At.Text(), `<p:b p:k = '1' k="2" />`},
		{b.NameAt.Text(), "p:b"},
		{b.Space + b.Prefix + b.Name, "vpb"},
		{b.Attrs[0].At.Text(), "p:k = '1'"},
		{b.Attrs[0].NameAt.Text(), "p:k"},
		{b.Attrs[0].Space + string(b.Attrs[0].Quote), "v'"},
		{b.Value("k") + b.Value("absent"), "2"},
		{c.At.Text(), "<c></c >"},
		{c.EndTag.Text(), "</c >"},
		{c.Space, "u"},
	} {
		if pair[0] != pair[1] {
			t.Errorf("got %q, want %q", pair[0], pair[1])
		}
	}
	if len(a.Attrs) != 0 || b.Parent != a || b.EndTag.Valid() || b.Text.Span().Valid() || c.Text.Span().Start != c.StartTag.End {
		t.Errorf("a = %+v\nb = %+v\nc = %+v", a, b, c)
	}
}

func TestValues(t *testing.T) {
	// The value is that of v or, without it, the root's text. "?" is an unknown byte.
	tests := []struct{ name, text, value, written string }{
		{"references", `<a v="x&amp;&#65;&#x1F600;"/>`, "x&A😀", "x&amp;&#65;&#x1F600;"},
		{"white space in an attribute", "<a v='x\r\n\ty&#10;'/>", "x  y\n", "x\r\n\ty&#10;"},
		{"line ends in text", "<a>x\r\ny\rz</a>", "x\ny\nz", "x\r\ny\rz"},
		{"own text only", "<a>x<b>y</b><!--c--><![CDATA[<&]]></a>", "x<&", "x<b>y</b><!--c--><![CDATA[<&"},
		{"entity", `<!DOCTYPE a [<!ENTITY h "'&p;"><!ENTITY p "&#9;1"><!ENTITY p "2">]><a v='&h;'/>`, "' 1", "&h;"},
		{"entity with markup", `<!DOCTYPE a [<!ENTITY e "x<b>y</b>">]><a>&e;</a>`, "x", "&e;"},
		{"parameter entity", `<!DOCTYPE a [<!ENTITY % p "<!ENTITY e 'x'>">%p;]><a>&e;</a>`, "x", "&e;"},
		{"external entity", `<!DOCTYPE a [<!ENTITY e SYSTEM "e.xml">]><a>x&e;</a>`, "x???", "x&e;"},
		{"external DTD", `<!DOCTYPE a PUBLIC "-//A" "a.dtd"><a v="x&e;"/>`, "x???", "x&e;"},
		{"attribute default", `<!DOCTYPE a [<!ELEMENT a (b,(c|d)*)?><!ATTLIST a v CDATA "x">]><a/>`, "x", "x"},
		{"token attribute", `<!DOCTYPE a [<!ATTLIST a v NMTOKENS #IMPLIED>]><a v=" x  y "/>`, "x y", "x  y"},
		{"XML 1.1", "<?xml version='1.1'?><a\u0085v='&#1;\u2028'/>", "\x01 ", "&#1;\u2028"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			value := subject(mustParse(t, tt.text).Root)
			got := strings.ReplaceAll(value.Masked(), string(source.Hole), "?")
			if got != tt.value || value.Span().Text() != tt.written {
				t.Errorf("got %q written as %q, want %q written as %q", got, value.Span().Text(), tt.value, tt.written)
			}
		})
	}
}

func subject(e *Element) source.Text {
	if a := e.Attr("v"); a != nil {
		return a.Value
	}
	return e.Text
}

func TestBareAmpersands(t *testing.T) {
	doc := mustParse(t, `<a v="h?a=1&timeout=3&amp;b&x;">R & D<!-- & --><![CDATA[&]]></a>`)
	var got []string
	for _, bare := range doc.BareAmpersands {
		got = append(got, fmt.Sprint(bare.At.Start, bare.At.Text(), " in ", bare.Value.String()))
	}
	want := []string{"11& in h?a=1&timeout=3&b&x;", "27& in h?a=1&timeout=3&b&x;", "34& in R & D&"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestErrors(t *testing.T) {
	tests := []struct{ text, cause, at string }{
		{"", "no root element", ""},
		{"<beans>\n<bean>\n</beans>", "<bean> opened on line 2 is closed by </beans>", "</beans"},
		{"<a>\n<b>", "<b> opened on line 2 is never closed", "b"},
		{"<a/><b/>", "one root element", "<"},
		{"<a/></a>", "no start tag", "<"},
		{"<a/>x", "after the end of the root", "x"},
		{"x<?xml version='1.0'?><a/>", "before the XML declaration", "x"},
		{"\n<?xml version='1.0'?><a/>", "very start", "<?xml"},
		{"<?xml version='2.0'?><a/>", "1.0 or 1.1", "'2.0'"},
		{"<?xml encoding='UTF-8'?><a/>", "expected the version", "e"},
		{"<a><!-- a -- b --></a>", `"--" is not allowed`, "--"},
		{"<a><!-- <!-- b --> --></a>", "cannot start inside", "--"},
		{"<a><!-- b", "never closed", "<!--"},
		{"<a><![CDATA[", "never closed", "<![CDATA["},
		{"<a>]]></a>", "end of a CDATA", "]]>"},
		{"<a k='1' k='2'/>", "already has the attribute k", "k"},
		{"<a xmlns:p='u' xmlns:q='u' p:k='' q:k=''/>", "already has the attribute p:k", "q:k"},
		{"<a k='1'l='2'/>", "white space is missing", "l"},
		{"<a k=1/>", "in quotes", "1"},
		{"<a k/>", `"=" after k`, "/"},
		{"<a k='<'/>", "&lt;", "<"},
		{"<a\u00a0k='1'/>", "invisible character U+00A0", "\u00a0"},
		{"<amq:a/>", "prefix amq is not declared", "amq:a"},
		{"<a><b xmlns:p='u'/><b p:k=''/></a>", "prefix p is not declared", "p:k"},
		{"<a xmlns:p=''/>", "is empty", "xmlns:p=''"},
		{"<a:b:c/>", "not a valid name", "a:b:c"},
		{"<a>\x01</a>", "U+0001", "\x01"},
		{"<a>&#1;</a>", "does not stand for", "&#1;"},
		{"<a>&#xD800;</a>", "does not stand for", "&#xD800;"},
		{"<a>&#xZ;</a>", "does not stand for", "&#xZ;"},
		{"<a>\xb6\xd3\xc1\xd0</a>", "are not UTF-8", "\uf7b6"},
		{`<!DOCTYPE a [<!ENTITY e "&e;">]><a>&e;</a>`, "refers to itself", "&e;"},
		{`<!DOCTYPE a [<!ENTITY e "</a>">]><a>&e;`, "did not open", "&e;"},
		{`<!DOCTYPE a [<!ENTITY e "<b>">]><a>&e;</b></a>`, "never closed", "&e;"},
		{`<!DOCTYPE a [<!ENTITY e SYSTEM "e">]><a v="&e;"/>`, "in an attribute", "&e;"},
		{"<!DOCTYPEa><a/>", "white space and a name", "a"},
		{`<!DOCTYPE a [<!ELEMENT a (b,c|d)>]><a/>`, "end the group", "|"},
	}
	for _, tt := range tests {
		_, err := Parse(file(tt.text))
		if err == nil {
			t.Errorf("%q is accepted", tt.text)
		} else if !strings.Contains(err.Cause, tt.cause) || err.At.Text() != tt.at || err.Limit {
			t.Errorf("%q: %q at %q, want %q at %q", tt.text, err, err.At.Text(), tt.cause, tt.at)
		}
	}
}

func TestErrorKeepsWhatWasRead(t *testing.T) {
	doc, err := Parse(file(`<a xmlns="u"><b k="1" l=></a>`))
	if b := doc.Root.Children[0]; err == nil || b.Space != "u" || b.Value("k") != "1" {
		t.Errorf("b = %+v, error %v", b, err)
	}
}

func TestLimits(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("<a>", depth) + strings.Repeat("</a>", depth) }
	entities := func(levels, copies int) string {
		text := `<!DOCTYPE a [<!ENTITY e0 "">`
		for i := range levels {
			text += fmt.Sprintf(`<!ENTITY e%d "%s">`, i+1, strings.Repeat(fmt.Sprintf("&e%d;", i), copies))
		}
		return text + fmt.Sprintf("]><a>&e%d;</a>", levels)
	}
	mustParse(t, nested(256))
	for text, cause := range map[string]string{
		nested(257):      "limit of 256",
		entities(40, 1):  "limit of 32",
		entities(10, 10): "limit of 1048576 bytes",
		"<!DOCTYPE a [<!ELEMENT a " + strings.Repeat("(", 300): "limit of 256",
	} {
		if _, err := Parse(file(text)); err == nil || !err.Limit || !strings.Contains(err.Cause, cause) {
			t.Errorf("got %+v, want %q", err, cause)
		}
	}
}

func TestPrefixFor(t *testing.T) {
	b := mustParse(t, `<a xmlns="u" xmlns:p="v" xmlns:q="w"><b xmlns="x" xmlns:q="y"/></a>`).Root.Children[0]
	for uri, want := range map[string]string{"x": " true", "v": "p true", "y": "q true", "u": " false", "w": " false", "": " false"} {
		if prefix, ok := b.PrefixFor(uri); fmt.Sprint(prefix, " ", ok) != want {
			t.Errorf("PrefixFor(%q) = %q, %v", uri, prefix, ok)
		}
	}
}
