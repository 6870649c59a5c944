package java

import (
	"testing"

	"github.com/mqlint/mqlint/parse/source"
)

func TestWhatIsNotClosedBreaksTheFile(t *testing.T) {
	for code, want := range map[string]bool{
		"class A { String t = \"\x95\x5c\";\n int i; }": true,
		"class A { char c = '\x95\x5c';\n int i; }":     true,
		`class A {} """`: true,
		"class A {} /*":  true,
		"class A { String t = \"\x95\x5b\"; /* ' */ }": false,
	} {
		if got := summarise(source.NewFile("A.java", "", []byte(code)), false).broken; got != want {
			t.Errorf("%q: broken is %v", code, got)
		}
	}
}
