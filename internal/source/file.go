package source

import (
	"sync"

	"golang.org/x/text/encoding"
)

// File is one decoded input.
type File struct {
	// Path is the name shown to the user, with forward slashes.
	Path string
	// Abs is the place on disk, empty for standard input and --url.
	Abs string
	// Raw holds the bytes as they were read.
	Raw []byte
	// Text is Raw as UTF-8, without a byte order mark. Spans index it.
	Text string
	// Encoding names the encoding that Raw was read in, such as "UTF-8".
	Encoding string
	// Undecodable is set when Java's XML parser would refuse the bytes. Text
	// is then a best guess. It says nothing about a file that is not XML.
	Undecodable *SyntaxError
	// Tags are the template tags that the file's reader found. Splice leaves them alone.
	Tags []Span

	markLen int               // bytes of Raw taken by the byte order mark
	codec   encoding.Encoding // nil when Text is the rest of Raw, byte for byte

	indexOnce sync.Once
	index     lineIndex
}

// NewFile decodes raw, which must not change afterwards, and never fails.
// A byte order mark or an XML
// declaration decides the encoding; without one it is the first of UTF-16,
// UTF-8, GBK and Latin-1 that fits.
func NewFile(path, abs string, raw []byte) *File {
	f := &File{Path: path, Abs: abs, Raw: raw}
	if wide, markLen := detectUTF16(raw); wide != nil {
		f.decodeUTF16(*wide, markLen)
	} else {
		f.decodeBytes()
	}
	return f
}

// Span returns a byte range of the file's text.
func (f *File) Span(start, end int) Span { return Span{File: f, Start: start, End: end} }
