package source

import "bytes"

// sniffLen is how much of a file is searched for NUL bytes; Git uses the same.
const sniffLen = 8000

// Binary reports whether raw is not text in any encoding that NewFile reads.
func Binary(raw []byte) bool {
	head := raw[:min(len(raw), sniffLen)]
	if wide, _ := detectUTF16(head); wide == nil {
		return bytes.IndexByte(head, 0) >= 0
	}
	for i := 0; i+1 < len(head); i += 2 {
		if head[i] == 0 && head[i+1] == 0 {
			return true
		}
	}
	return false
}

// detectUTF16 returns nil for any other encoding. Without a byte order mark it
// relies on configuration being mostly ASCII.
func detectUTF16(raw []byte) (c *charset, markLen int) {
	switch {
	case bytes.HasPrefix(raw, []byte{0xff, 0xfe}):
		return &utf16LE, 2
	case bytes.HasPrefix(raw, []byte{0xfe, 0xff}):
		return &utf16BE, 2
	case bytes.HasPrefix(raw, []byte("<\x00?\x00")):
		return &utf16LE, 0
	case bytes.HasPrefix(raw, []byte("\x00<\x00?")):
		return &utf16BE, 0
	case bytes.IndexByte(raw[:min(len(raw), sniffLen)], 0) < 0:
		return nil, 0
	}
	units := min(len(raw), sniffLen) / 2
	little, big := 0, 0
	for i := range units {
		switch first, second := raw[2*i], raw[2*i+1]; {
		case second == 0 && isASCIIText(first):
			little++
		case first == 0 && isASCIIText(second):
			big++
		}
	}
	switch {
	case 2*little > units:
		return &utf16LE, 0
	case 2*big > units:
		return &utf16BE, 0
	}
	return nil, 0
}

// plausiblyChinese tells GBK from Latin-1 and Cyrillic text, much of which
// also decodes as GBK. Nearly all Chinese text is punctuation and level 1 of
// GB 2312; lower-case accented and Cyrillic letters lie above those rows.
func plausiblyChinese(raw []byte) bool {
	frequent, other := 0, 0
	for i := 0; i+1 < len(raw); i++ {
		lead, trail := raw[i], raw[i+1]
		if lead < 0x80 {
			continue
		}
		frequentRow := 0xa1 <= lead && lead <= 0xa3 || 0xb0 <= lead && lead <= 0xd7
		// Two capitals with accents, as in CONFIGURAÇÃO, fall in those rows too.
		insideWord := i > 0 && i+2 < len(raw) && isCapital(raw[i-1]) && isCapital(raw[i+2])
		if frequentRow && trail >= 0xa1 && !insideWord {
			frequent++
		} else {
			other++
		}
		i++
	}
	return frequent > other
}

func isASCIIText(b byte) bool { return ' ' <= b && b <= '~' || b == '\t' || b == '\n' || b == '\r' }

func isCapital(b byte) bool { return 'A' <= b && b <= 'Z' }
