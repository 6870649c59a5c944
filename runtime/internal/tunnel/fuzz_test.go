package tunnel

import (
	"bytes"
	"encoding/xml"
	"reflect"
	"strings"
	"testing"

	"github.com/mqlint/mqlint/runtime/internal/wire"
)

// FuzzDecode checks that a body has the elements that encoding/xml finds in it,
// and that whatever is read can be passed on and means the same to the next reader.
func FuzzDecode(f *testing.F) {
	for _, c := range javaCommands {
		f.Add(qualified(c.xml))
	}
	for text := range badCommands {
		f.Add(qualified(text))
	}
	f.Add(qualified(looseProperties))
	f.Fuzz(func(t *testing.T, body []byte) {
		var want standardElement
		// encoding/xml cuts off prefixes, and changes line ends and halves of surrogate pairs.
		if root, err := parse(string(body)); err == nil && !bytes.ContainsAny(body, ":\r?") && xml.Unmarshal(body, &want) == nil && !want.matches(root) {
			t.Fatalf("encoding/xml reads %+v", want)
		}
		command, err := decode(body)
		if _, unsupported := command.(*wire.Unsupported); err != nil || unsupported {
			return
		}
		passedOn, err := encodeAnswer(command)
		if err != nil {
			t.Fatal(err)
		}
		again, err := decodeAnswer(passedOn)
		if err != nil || reflect.TypeOf(again) != reflect.TypeOf(command) {
			t.Fatalf("%q is read as %T, %v", passedOn, again, err)
		}
		if final, _ := encodeAnswer(again); !bytes.Equal(passedOn, final) {
			t.Fatalf("%q\nbecame\n%q", passedOn, final)
		}
	})
}

type standardElement struct {
	XMLName   xml.Name
	Class     string            `xml:"class,attr"`
	Reference string            `xml:"reference,attr"`
	Text      string            `xml:",chardata"`
	Children  []standardElement `xml:",any"`
}

func (s standardElement) matches(e *element) bool {
	if s.XMLName.Local != e.name || len(s.Children) != len(e.children) {
		return false
	}
	for i, child := range s.Children {
		if !child.matches(e.children[i]) {
			return false
		}
	}
	same := func(standard, ours string) bool { return standard == ours || strings.Contains(standard, "\uFFFD") }
	return same(s.Class, e.class) && same(s.Reference, e.reference) && (len(e.children) > 0 || same(s.Text, e.text))
}
