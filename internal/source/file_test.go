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
		{"damaged after a mark", utf8Mark + "é\xff!", "é\ufffd!", "UTF-8", "not UTF-8", "\ufffd"},
		{name: "UTF-16LE with a mark", raw: "\xff\xfe" + encodedAs(utf16LE, "<a>😀</a>"), text: "<a>😀</a>", encoding: "UTF-16LE"},
		{name: "UTF-16BE with a mark", raw: "\xfe\xff" + encodedAs(utf16BE, "队列"), text: "队列", encoding: "UTF-16BE"},
		{name: "declared UTF-16", raw: encodedAs(utf16BE, declares("UTF-16")), text: declares("UTF-16"), encoding: "UTF-16BE"},
		{"unmarked UTF-16", encodedAs(utf16LE, "a=é1"), "a=é1", "UTF-16LE", "without a byte order mark", ""},
		{"UTF-16 that declares UTF-8", "\xff\xfe" + encodedAs(utf16LE, declaresUTF8), declaresUTF8, "UTF-16LE", "saved as UTF-16LE", "UTF-8"},
		{"UTF-8 that declares UTF-16", declares("UTF-16"), declares("UTF-16"), "UTF-8", "saved as UTF-8", "UTF-16"},
		{name: "declared GB2312", raw: declaresGB2312 + gbkQueue, text: declaresGB2312 + "队列", encoding: "GBK"},
		{name: "declared Cyrillic", raw: declares("windows-1251") + "\xe4\xe0", text: declares("windows-1251") + "да", encoding: "windows-1251"},
		{name: "the declaration beats valid UTF-8", raw: declares("ISO-8859-1") + "é", text: declares("ISO-8859-1") + "Ã©", encoding: "ISO-8859-1"},
		{"declared ASCII", declares("ASCII") + "é", declares("ASCII") + "é", "UTF-8", "not ASCII", "é"},
		{"unknown encoding", declares("UFT-8"), declares("UFT-8"), "UTF-8", "not known", "UFT-8"},
		{"GBK that declares UTF-8", declaresUTF8 + gbkQueue, declaresUTF8 + "队列", "GBK", "look like GBK", "队"},
		{"GBK with a backslash byte", gbkQueue + "\xd5\x5c", "队列誠", "GBK", "declares no encoding", "队"},
		{"GB18030", gbkQueue + gbkQueue + "\x94\x39\xfc\x36", "队列队列😀", "GB18030", "GB18030", "队"},
		{"Latin-1 before a letter", "d\xe9lai=1", "délai=1", "ISO-8859-1", "ISO-8859-1", "é"},
		{"Latin-1 before a backslash", "a=caf\xe9\\\n b", "a=café\\\n b", "ISO-8859-1", "ISO-8859-1", "é"},
		{"Latin-1 pair", "Gr\xf6\xdfe", "Größe", "ISO-8859-1", "ISO-8859-1", "ö"},
		{"Latin-1 capitals", "A\xc7\xc3O", "AÇÃO", "ISO-8859-1", "ISO-8859-1", "Ç"},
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
			case err != nil && (!strings.Contains(err.Cause, tt.refusal) || err.At.Text() != tt.refusedAt):
				t.Errorf("Undecodable = %q at %q, want %q at %q", err, err.At.Text(), tt.refusal, tt.refusedAt)
			}
		})
	}
}

func TestBinary(t *testing.T) {
	for raw, want := range map[string]bool{
		"":                               false,
		gbkQueue:                         false,
		"\xff\xfea\x00":                  false,
		encodedAs(utf16BE, "key=value"):  false,
		"PK\x03\x04\x14\x00\x00\x00\x08": true,
		"\xca\xfe\xba\xbe\x00\x00\x00=":  true,
		"\xff\xfe\x00\x00a\x00\x00\x00":  true,
	} {
		if got := Binary([]byte(raw)); got != want {
			t.Errorf("Binary(%q) = %v, want %v", raw, got, want)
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
