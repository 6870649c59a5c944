package xmldoc

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mqlint/mqlint/parse/source"
)

var seeds = []string{
	"<?xml version=\"1.0\"?>\n<a xmlns='u' xmlns:p='v'>\r\n\t<!-- c -->\n\t<p:b k=\"x&amp;&#65;\"\n\t     p:l='队' /> <!-- d -->\n</a>",
	"<a>x<![CDATA[<]]>&lt;<?pi y?><b></b>& z</a>",
	`<!DOCTYPE a SYSTEM "a" [<!ENTITY e "<b k='&f;'/>"><!ENTITY % p "<!ENTITY f 'x'>">%p;<!ATTLIST b l (x|y) "x">]><a>&e;&g;</a>`,
	"<?xml version='1.1'?><!DOCTYPE a [<!ELEMENT a (#PCDATA|b)*><!NOTATION n PUBLIC 'n'>]><a>\u0085&#1;</a>",
}

// FuzzAgainstStandardLibrary checks that encoding/xml, which is the more
// lenient, reads the same from whatever Parse accepts.
func FuzzAgainstStandardLibrary(f *testing.F) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		doc, syntaxErr := Parse(file(text))
		if syntaxErr != nil {
			_ = syntaxErr.At.Text()
			return
		}
		// encoding/xml knows no DTD, XML 1.1 or other encoding.
		if len(doc.BareAmpersands) > 0 || doc.version11 || doc.File.Text != text ||
			strings.Contains(text, "<!DOCTYPE") || strings.Contains(text, "encoding") {
			return
		}
		want, err := standardOutline(text)
		if err != nil && strings.Contains(err.Error(), "invalid XML name") && strings.ContainsFunc(text, func(r rune) bool { return r > 0xff }) {
			return // its table of letters is older
		}
		if err != nil {
			t.Fatalf("encoding/xml refuses it: %v", err)
		}
		if diff := cmp.Diff(want, outline(doc.Root)); diff != "" {
			t.Fatal(diff)
		}
	})
}

// squeeze hides that encoding/xml does not normalise attribute values.
func squeeze(value string) string { return strings.Join(strings.Fields(value), " ") }

func outline(e *Element) []string {
	items := []string{"<" + squeeze(e.Space) + " " + e.Name}
	for _, a := range e.written {
		items = append(items, a.Name+"="+squeeze(a.Value.String()))
	}
	for _, child := range e.Children {
		items = append(items, outline(child)...)
	}
	return append(items, ">"+e.Text.String())
}

func standardOutline(text string) (items []string, err error) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	texts := []string{""}
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return items, nil
		} else if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			items = append(items, "<"+squeeze(token.Name.Space)+" "+token.Name.Local)
			for _, a := range token.Attr {
				items = append(items, a.Name.Local+"="+squeeze(a.Value))
			}
			texts = append(texts, "")
		case xml.CharData:
			texts[len(texts)-1] += string(token)
		case xml.EndElement:
			items, texts = append(items, ">"+texts[len(texts)-1]), texts[:len(texts)-1]
		}
	}
}

// FuzzEdits checks that each edit leaves a document with the elements it should have.
func FuzzEdits(f *testing.F) {
	for _, seed := range seeds {
		f.Add(seed, uint(1), "'\"&\t队")
	}
	f.Fuzz(func(t *testing.T, text string, index uint, value string) {
		doc, err := Parse(file(text))
		if err != nil || doc.File.Text != text || strings.Contains(text, "added") {
			return
		}
		all := descendants(doc.Root)
		e := all[index%uint(len(all))]
		attr := NodeAttr{"added", value}
		node := Node{Name: "added", Attrs: []NodeAttr{attr}}
		for _, edit := range []struct {
			change           source.Change
			elements, values int
		}{
			{e.AddAttrs(attr), 0, 1},
			{e.AppendChildren(node, node), 2, 2},
			{e.InsertBefore(node), 1, 1},
			{e.Remove(), -len(descendants(e)), 0},
		} {
			if edit.change.Refusal() != "" {
				continue
			}
			raw, spliceErr := doc.File.Splice(edit.change.Edits())
			if spliceErr != nil {
				t.Fatal(spliceErr)
			}
			after, err := Parse(file(string(raw)))
			if err != nil && !err.Limit {
				t.Fatalf("%q: %v", raw, err)
			}
			values := 0
			after.Root.Walk(func(e *Element) {
				if a := e.Attr("added"); a != nil && a.Value.String() == value {
					values++
				}
			})
			if err == nil && (len(descendants(after.Root)) != len(all)+edit.elements || values != edit.values) {
				t.Fatalf("%q is not the edit that was asked for", raw)
			}
		}
	})
}

func descendants(root *Element) (all []*Element) {
	root.Walk(func(e *Element) { all = append(all, e) })
	return all
}
