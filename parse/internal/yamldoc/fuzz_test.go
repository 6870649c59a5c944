package yamldoc

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/mqlint/mqlint/parse/source"
)

// FuzzAppend checks that an edit that is not refused changes the one value and
// nothing else.
func FuzzAppend(f *testing.F) {
	for _, text := range []string{
		"a:\n  b: tcp://h # c\n  c: [x1, {d: y2}]\n  e:\n", "a: 'x''\n  y'\r\nb: \"\\u00e9\\\n z\"",
		"a: |+\n  x\n   y\n\nb: >-\n  x\n  y\n", "a: &x !t @v@\nb: *x\n---\n- x\n  y\n", "a: &x {k: 1}\n<<: *x",
	} {
		f.Add(text, uint(0), "?a=1&b")
		f.Add(text, uint(1), "'\"é")
	}
	f.Fuzz(func(t *testing.T, text string, index uint, add string) {
		before := file(text)
		documents, err := Parse(before)
		if err != nil {
			_ = err.At.Text()
			return
		}
		entries := allEntries(documents)
		if len(entries) == 0 || before.Text != text || !utf8.ValidString(add) {
			return
		}
		value := entries[index%uint(len(entries))].Value
		change := value.Append(add)
		// An aliased value may be a key as well.
		if change.Refusal() != "" || strings.Contains(text, "*") {
			return
		}
		raw, spliceErr := before.Splice(change.Edits())
		if spliceErr != nil {
			t.Fatal(spliceErr)
		}
		edited, err := Parse(&source.File{Text: string(raw)})
		if err != nil {
			t.Fatalf("%q: %v", raw, err)
		}
		want := values(entries)
		want[index%uint(len(entries))] += add
		if diff := cmp.Diff(want, values(allEntries(edited))); diff != "" {
			t.Fatalf("%q\n%s", raw, diff)
		}
	})
}

// allEntries leaves out documents that are a bare scalar, which an edit can
// turn into a marker or into nothing.
func allEntries(documents []Document) (all []Entry) {
	for _, document := range documents {
		for _, e := range document.Entries {
			if e.Key != "document" {
				all = append(all, e)
			}
		}
	}
	return all
}

func values(entries []Entry) (all []string) {
	for _, e := range entries {
		all = append(all, e.Key+"="+e.Value.String())
	}
	return all
}
