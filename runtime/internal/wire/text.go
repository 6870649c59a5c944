package wire

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"io"
	"sync"
	"unicode/utf16"
	"unicode/utf8"
)

// AppendJavaText appends text in Java's modified UTF-8, which has two bytes for
// a zero and writes each half of a surrogate pair by itself.
func AppendJavaText(b []byte, text string) []byte {
	unit := func(u rune) { b = append(b, 0xE0|byte(u>>12), 0x80|byte(u>>6)&0x3F, 0x80|byte(u)&0x3F) }
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		switch {
		case r == 0:
			b = append(b, 0xC0, 0x80)
		case r > 0xFFFF:
			high, low := utf16.EncodeRune(r)
			unit(high)
			unit(low)
		default:
			b = append(b, text[i:i+size]...)
		}
		i += size
	}
	return b
}

// JavaText decodes modified UTF-8. What is not valid stays as it is, so that it
// reaches the next Java peer unchanged.
func JavaText(b []byte) string {
	if bytes.IndexByte(b, 0xC0) < 0 && bytes.IndexByte(b, 0xED) < 0 {
		return string(b)
	}
	unit := func(b []byte) rune { return 0xD000 | rune(b[1]&0x3F)<<6 | rune(b[2]&0x3F) }
	text := make([]byte, 0, len(b))
	for len(b) > 0 {
		switch {
		case bytes.HasPrefix(b, []byte{0xC0, 0x80}):
			text, b = append(text, 0), b[2:]
		case len(b) >= 6 && b[0] == 0xED && b[1]&0xF0 == 0xA0 && b[2]&0xC0 == 0x80 && b[3] == 0xED && b[4]&0xF0 == 0xB0 && b[5]&0xC0 == 0x80:
			text, b = utf8.AppendRune(text, utf16.DecodeRune(unit(b), unit(b[3:]))), b[6:]
		default:
			text, b = append(text, b[0]), b[1:]
		}
	}
	return string(text)
}

// TextBody returns the body of a TextMessage.
func TextBody(text string) []byte {
	body := AppendJavaText(make([]byte, 4, 4+len(text)), text)
	binary.BigEndian.PutUint32(body, uint32(len(body)-4))
	return body
}

// maxInflated is ActiveMQ's default for maxInflatedDataSize.
const maxInflated = 100 << 20

// Text returns the text of a TextMessage.
func (m *Message) Text() (string, error) {
	body := m.Body
	if m.Compressed && body != nil {
		inflater, err := zlib.NewReader(bytes.NewReader(body))
		if err != nil {
			return "", err
		}
		if body, err = io.ReadAll(io.LimitReader(inflater, maxInflated)); err != nil {
			return "", err
		}
	}
	switch {
	case m.Kind == TextMessage && body == nil:
		return "", nil
	case m.Kind != TextMessage || len(body) < 4 || int(binary.BigEndian.Uint32(body)) != len(body)-4:
		return "", errors.New("the message holds no text")
	}
	return JavaText(body[4:]), nil
}

var deflaters = sync.Pool{New: func() any { return zlib.NewWriter(nil) }}

// Compress deflates the body as the Java client does with useCompression.
func (m *Message) Compress() {
	if m.Compressed || m.Body == nil {
		return
	}
	var packed bytes.Buffer
	if m.Kind == BytesMessage {
		packed.Write(binary.BigEndian.AppendUint32(nil, uint32(len(m.Body))))
	}
	deflater := deflaters.Get().(*zlib.Writer)
	defer deflaters.Put(deflater)
	deflater.Reset(&packed)
	// A buffer does not fail.
	_, _ = deflater.Write(m.Body)
	_ = deflater.Close()
	m.Body, m.Compressed = packed.Bytes(), true
}
