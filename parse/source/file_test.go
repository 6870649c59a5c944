package source

import (
	"strings"
	"sync"
	"testing"
)

const (
	gbkQueue       = "\xb6\xd3\xc1\xd0" // 队列
	declaresUTF8   = `<?xml version="1.0" encoding="UTF-8"?>`
	declaresGB2312 = `<?xml version='1.0' encoding='gb2312'?>`
)

func encodedAs(c charset, text string) string {
	raw, _ := c.codec.NewEncoder().String(text)
	return raw
}

func TestNewFile(t *testing.T) {
	declares := func(name string) string { return `<?xml version="1.0" encoding="` + name + `"?>` }
	tests := []struct {
		name, raw, text, encoding string
		refusal, refusedAt        string
	}{
		{name: "empty", encoding: "UTF-8"},
		{name: "UTF-8", raw: "a=队列", text: "a=队列", encoding: "UTF-8"},
		{name: "UTF-8 with a mark", raw: utf8Mark + "a=1", text: "a=1", encoding: "UTF-8"},
		{"damaged after a mark", utf8Mark + "é\xff!", "é\uf7ff!", unnamed.name, "not UTF-8", "\uf7ff"},
		{name: "UTF-16LE with a mark", raw: "\xff\xfe" + encodedAs(utf16LE, "<a>😀</a>"), text: "<a>😀</a>", encoding: "UTF-16LE"},
		{name: "UTF-16BE with a mark", raw: "\xfe\xff" + encodedAs(utf16BE, "队列"), text: "队列", encoding: "UTF-16BE"},
		{name: "declared UTF-16", raw: encodedAs(utf16BE, declares("UTF-16")), text: declares("UTF-16"), encoding: "UTF-16BE"},
		{"UTF-16 that declares UTF-8", "\xff\xfe" + encodedAs(utf16LE, declaresUTF8), declaresUTF8, "UTF-16LE", "saved as UTF-16LE", "UTF-8"},
		{"UTF-8 that declares UTF-16", declares("UTF-16"), declares("UTF-16"), "UTF-8", "saved as UTF-8", "UTF-16"},
		{name: "UTF-32BE", raw: encodedAs(utf32BE, declares("UTF-32")), text: declares("UTF-32"), encoding: "UTF-32BE"},
		{name: "UTF-32LE", raw: encodedAs(utf32LE, "<a>队</a>"), text: "<a>队</a>", encoding: "UTF-32LE"},
		{"UTF-32LE that declares big-endian", encodedAs(utf32LE, declares("UTF-32")), declares("UTF-32"), "UTF-32LE", "saved as UTF-32LE", "UTF-32"},
		{"UTF-32 with a mark", encodedAs(utf32LE, "\ufeff<a/>"), "<a/>", "UTF-32LE", "Java's XML parser does not read", ""},
		{name: "EBCDIC", raw: encodedAs(ebcdic, declares("cp037")+"\né"), text: declares("cp037") + "\né", encoding: "IBM037"},
		{name: "another EBCDIC", raw: encodedAs(ebcdic, declares("IBM1047")) + "\xad", text: declares("IBM1047") + "[", encoding: "IBM1047"},
		{"EBCDIC that declares UTF-8", encodedAs(ebcdic, declaresUTF8), declaresUTF8, "EBCDIC", "saved as EBCDIC", "UTF-8"},
		{"EBCDIC with NL", encodedAs(ebcdic, declares("IBM037")+"\u0085"), declares("IBM037") + "\u0085", "IBM037", "mqlint cannot read", ""},
		{name: "declared GB2312", raw: declaresGB2312 + gbkQueue, text: declaresGB2312 + "队列", encoding: "GBK"},
		{name: "declared Cyrillic", raw: declares("Cp1251") + "\xe4\xe0", text: declares("Cp1251") + "да", encoding: "windows-1251"},
		{name: "Java's name for Korean", raw: declares("x-windows-949") + "\xc1\xd6", text: declares("x-windows-949") + "주", encoding: "EUC-KR"},
		{name: "its alias", raw: declares("MS949") + "\xc1\xd6", text: declares("MS949") + "주", encoding: "EUC-KR"},
		{name: "the declaration beats valid UTF-8", raw: declares("ISO-8859-1") + "é", text: declares("ISO-8859-1") + "Ã©", encoding: "ISO-8859-1"},
		{"declared ASCII", declares("ASCII") + "é", declares("ASCII") + "é", "UTF-8", "not ASCII", "é"},
		{"unknown encoding", declares("UFT-8"), declares("UFT-8"), "UTF-8", "not known", "UFT-8"},
		{"an encoding that only Java has", declares("x-EUC-TW"), declares("x-EUC-TW"), "UTF-8", "mqlint cannot read", "x-EUC-TW"},
		{"GBK that declares UTF-8", declaresUTF8 + "\xc1\xd0", declaresUTF8 + "\uf7c1\uf7d0", unnamed.name, "not UTF-8", "\uf7c1"},
		{"Latin-1 is not guessed", "d\xe9lai=1", "d\uf7e9lai=1", unnamed.name, "declares no encoding", "\uf7e9"},
		{"bytes that happen to end a line", "\xff\xc2\x85", "\uf7ff\uf7c2\uf785", unnamed.name, "not UTF-8", "\uf7ff"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			f := NewFile("f", "", []byte(tt.raw))
			if f.Text != tt.text || f.Encoding != tt.encoding {
				t.Errorf("read %q as %s, want %q as %s", f.Text, f.Encoding, tt.text, tt.encoding)
			}
			switch err := f.Undecodable; {
			case (err == nil) != (tt.refusal == ""):
				t.Errorf("Undecodable = %v, want %q", err, tt.refusal)
			case err != nil && err.Limit != strings.HasPrefix(err.Cause, "mqlint cannot"):
				t.Errorf("Undecodable = %q with Limit %v", err, err.Limit)
			case err != nil && (!strings.Contains(err.Cause, tt.refusal) || err.At.Text() != tt.refusedAt):
				t.Errorf("Undecodable = %q at %q, want %q at %q", err, err.At.Text(), tt.refusal, tt.refusedAt)
			}
		})
	}
}

func TestAGivenEncodingIsForFilesThatLackOne(t *testing.T) {
	for _, c := range []struct{ raw, given, want string }{
		{gbkQueue, "GBK", "队列"},
		{"\x95\x5c", "MS932", "表"},
		{"队列", "GBK", "队列"},
		{utf8Mark + "\xc1\xd0", "GBK", "\uf7c1\uf7d0"},
		{"\xe9=", "GBK", "\uf7e9="},
		{"\xe9=", "UTF-8", "\uf7e9="},
		{"\xe9=", "UTF-16", "\uf7e9="},
		{"\xe9=", "", "\uf7e9="},
	} {
		f := NewFile("f", "", []byte(c.raw)).In(c.given)
		if edited := f.With([]byte(c.raw + "1")); f.Text != c.want || edited.Text != c.want+"1" {
			t.Errorf("%q in %s is %q, and edited %q; want %q", c.raw, c.given, f.Text, edited.Text, c.want)
		}
	}
}

func TestPosition(t *testing.T) {
	f := NewFile("f", "", []byte("a\n队😀b\r\nc\rd"))
	for offset, want := range map[int]Position{
		-1: {1, 1}, 0: {1, 1}, 1: {1, 2}, 2: {2, 1}, 9: {2, 3}, 12: {3, 1}, 14: {4, 1}, 15: {4, 2}, 99: {4, 2},
	} {
		if got := f.Position(offset); got != want {
			t.Errorf("Position(%d) = %v, want %v", offset, got, want)
		}
	}
	for n, want := range []string{"", "a", "队😀b", "c", "d", ""} {
		if got := f.Line(n).Text(); got != want {
			t.Errorf("Line(%d) = %q, want %q", n, got, want)
		}
	}
	for offset, want := range map[int]string{0: "\n", 2: "\r\n", 12: "\r", 15: "\r"} {
		if got := f.LineEnd(offset); got != want {
			t.Errorf("LineEnd(%d) = %q, want %q", offset, got, want)
		}
	}
	if got := NewFile("f", "", []byte("a")).LineEnd(0); got != "\n" {
		t.Errorf("LineEnd without any = %q", got)
	}
}

func TestPositionInLongLine(t *testing.T) {
	const columns = 200_000
	f := NewFile("f", "", []byte("\n"+strings.Repeat("队", columns)))
	var readers sync.WaitGroup
	for range 2 {
		readers.Go(func() {
			for i := range columns {
				if got := f.Position(1 + i*len("队")); got != (Position{2, i + 1}) {
					t.Errorf("character %d is at %v", i, got)
					return
				}
			}
		})
	}
	readers.Wait()
}

func TestSameWords(t *testing.T) {
	whole := func(text string) Span { return NewFile("", "", []byte(text)).Span(0, len(text)) }
	for other, want := range map[string]bool{"a bc": true, " a\r\n\tbc ": true, "abc": false, "a b c": false, "a bcd": false, "a bc d": false, "a": false, "": false} {
		if whole("a bc").SameWords(whole(other)) != want || whole(other).SameWords(whole("a bc")) != want {
			t.Errorf("%q: want %t", other, want)
		}
	}
}
