package source

import (
	"bytes"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestSplice(t *testing.T) {
	type edit struct {
		start, end int
		text       string
	}
	const n = len(declaresGB2312)
	tests := []struct {
		name, raw     string
		edits         []edit
		want, failure string
	}{
		{"no edits", utf8Mark + "a\xff", nil, utf8Mark + "a\xff", ""},
		{"any order", "abcd", []edit{{3, 4, "D"}, {0, 1, ""}, {1, 2, "B"}}, "BcD", ""},
		{"insertions keep their order", "ab", []edit{{1, 2, "B"}, {1, 1, "1"}, {2, 2, "3"}, {1, 1, "2"}}, "a12B3", ""},
		{"invalid bytes stay", utf8Mark + "\xff\xc3=1\xfe", []edit{{7, 8, "2"}}, utf8Mark + "\xff\xc3=2\xfe", ""},
		{"no encoding is guessed for new text", "\xe9=1", []edit{{4, 5, "ü"}}, "", "cannot be written in an unknown encoding"},
		{"GBK", declaresGB2312 + gbkQueue + "=1", []edit{{n + 7, n + 8, "队"}, {n, n + 3, ""}}, declaresGB2312 + "\xc1\xd0=\xb6\xd3", ""},
		{"kept bytes can be moved", "\xe9=1", []edit{{0, 3, "a"}, {4, 5, "\uf7e9"}}, "a=\xe9", ""},
		{"a character like a kept byte stays", "\xe9\uf7e9", []edit{{0, 0, "a"}}, "a\xe9\uf7e9", ""},
		{"UTF-16", "\xff\xfe" + encodedAs(utf16LE, "😀=1"), []edit{{5, 6, "队"}}, "\xff\xfe" + encodedAs(utf16LE, "😀=队"), ""},
		{"a lone surrogate stays", "\xfe\xff\xd8\x00\x00=\x001", []edit{{4, 5, "2"}}, "\xfe\xff\xd8\x00\x00=\x002", ""},
		{"not encodable", declaresGB2312, []edit{{n, n, "😀"}}, "", "f:1:40: the new text cannot be written in GBK"},
		{"overlap", "abcd", []edit{{0, 2, ""}, {1, 3, ""}}, "", "overlap"},
		{"insertion inside a replacement", "abcd", []edit{{1, 1, "x"}, {0, 2, ""}}, "", "overlap"},
		{"inside a character", "队", []edit{{1, 1, "x"}}, "", "whole characters"},
		{"beyond the end", "a", []edit{{1, 2, ""}}, "", "whole characters"},
		{"joins a broken sequence", declaresGB2312 + "\xb6", []edit{{len(declaresGB2312) + 3, len(declaresGB2312) + 3, "a"}}, "", "read back"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			f := NewFile("f", "", []byte(tt.raw))
			var edits []Edit
			for _, e := range tt.edits {
				edits = append(edits, Edit{At: f.Span(e.start, e.end), New: e.text})
			}
			got, err := f.Splice(edits)
			if string(got) != tt.want || (err == nil) != (tt.failure == "") || err != nil && !strings.Contains(err.Error(), tt.failure) {
				t.Errorf("got %q, %v; want %q, %q", got, err, tt.want, tt.failure)
			}
		})
	}
}

func TestSpliceRefusesEditsOfAnotherFile(t *testing.T) {
	f, other := NewFile("f", "", []byte("a")), NewFile("g", "", []byte("a"))
	for _, at := range []Span{other.Span(0, 1), {}} {
		if _, err := f.Splice([]Edit{{At: at}}); err == nil {
			t.Errorf("an edit at %v was made", at)
		}
	}
}

func FuzzSplice(f *testing.F) {
	for _, raw := range []string{
		"a=1\r\n", utf8Mark + "a\xff", gbkQueue + "=1", "d\xe9lai", declaresGB2312 + gbkQueue,
		"\xff\xfea\x00=\x00", `<?xml encoding="Shift_JIS"?>` + "\x83\x5c", "<\x00\x00\x00", encodedAs(ebcdic, declaresGB2312),
	} {
		f.Add([]byte(raw), uint(1), uint(2), "é")
	}
	f.Fuzz(func(t *testing.T, raw []byte, from, size uint, text string) {
		file := NewFile("f", "", raw)
		if !utf8.ValidString(file.Text) {
			t.Fatalf("Text %q is not UTF-8", file.Text)
		}
		if err := file.Undecodable; err != nil && !file.Span(0, len(file.Text)).Contains(err.At) {
			t.Fatalf("Undecodable lies outside the file: %v", err.At)
		}
		if same, err := file.Splice(nil); err != nil || !bytes.Equal(same, raw) {
			t.Fatalf("no edits gave %q, %v", same, err)
		}

		start := int(from % uint(len(file.Text)+1))
		end := start + int(size%uint(len(file.Text)-start+1))
		got, err := file.Splice([]Edit{{At: file.Span(start, end), New: text}})
		if err != nil {
			intact := file.codec != unnamed.codec && !strings.ContainsRune(file.Text, utf8.RuneError) && !bytes.ContainsAny(raw, "\x1b~")
			if intact && file.isBoundary(start) && file.isBoundary(end) && file.CanEncode(text) && !strings.ContainsAny(text, "\x1b\u20ac") {
				t.Fatalf("a sound edit failed: %v", err)
			}
			return
		}
		if want := file.Text[:start] + text + file.Text[end:]; decode(file.codec, got[file.markLen:]) != want {
			t.Fatalf("%q does not read as %q", got, want)
		}
	})
}
