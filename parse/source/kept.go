package source

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"
)

// keptBase plus a byte is the private-use character that stands for it in the
// text of a file whose encoding nothing names. Readers thus get valid UTF-8,
// different bytes stay different, and an edit writes them back as they were.
const keptBase = 0xf700

func isKept(r rune) bool { return keptBase+utf8.RuneSelf <= r && r <= keptBase+0xff }

// Printable is unicode.IsPrint, and also true of a byte that was kept as it is.
// What is printable needs no escape for its own sake.
func Printable(r rune) bool { return unicode.IsPrint(r) || isKept(r) }

// keeping is UTF-8 that keeps the bytes it cannot read. It also keeps those
// that only happen to spell a control or a line separator.
type keeping struct{}

func (keeping) NewDecoder() *encoding.Decoder {
	return &encoding.Decoder{Transformer: byCharacter(func(out, in []byte) ([]byte, int) {
		r, size := utf8.DecodeRune(in)
		if r >= utf8.RuneSelf && (size == 1 || !unicode.IsPrint(r)) {
			r, size = keptBase+rune(in[0]), 1
		}
		return utf8.AppendRune(out, r), size
	})}
}

func (keeping) NewEncoder() *encoding.Encoder {
	return &encoding.Encoder{Transformer: byCharacter(func(out, in []byte) ([]byte, int) {
		r, size := utf8.DecodeRune(in)
		if isKept(r) {
			return append(out, byte(r-keptBase)), size
		}
		return append(out, in[:size]...), size
	})}
}

// byCharacter is a Transformer without state: it appends what the first
// character of in becomes, and returns how many bytes that took.
type byCharacter func(out, in []byte) ([]byte, int)

func (byCharacter) Reset() {}

func (convert byCharacter) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	buffer := make([]byte, 0, utf8.UTFMax)
	for nSrc < len(src) {
		if !atEOF && !utf8.FullRune(src[nSrc:]) {
			return nDst, nSrc, transform.ErrShortSrc
		}
		out, size := convert(buffer, src[nSrc:])
		if len(out) > len(dst)-nDst {
			return nDst, nSrc, transform.ErrShortDst
		}
		nDst, nSrc = nDst+copy(dst[nDst:], out), nSrc+size
	}
	return nDst, nSrc, nil
}
