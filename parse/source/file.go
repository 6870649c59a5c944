package source

import (
	"errors"
	"strings"
	"sync"
	"unicode/utf8"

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
	// Undecodable is set when Java's XML parser would refuse the bytes, or
	// as a Limit when only Java can read them. It says nothing about a file that
	// is not XML.
	Undecodable *SyntaxError
	// Tags are the template tags that the file's reader found. Splice leaves them alone.
	Tags []Span

	markLen int               // bytes of Raw taken by the byte order mark
	codec   encoding.Encoding // nil when Text is the rest of Raw, byte for byte
	given   string            // the encoding that In was given

	indexOnce sync.Once
	index     lineIndex
}

// NewFile decodes raw, which must not change afterwards, and never fails. A
// byte order mark or an XML declaration decides the encoding. Without one it is
// UTF-8, and bytes that are not UTF-8 are kept as they are.
func NewFile(path, abs string, raw []byte) *File {
	f := &File{Path: path, Abs: abs, Raw: raw}
	if o, found := openingOf(raw); found {
		f.decodeOpened(o)
	} else {
		f.decodeBytes()
	}
	return f
}

// LacksEncoding reports whether the file is not UTF-8, and does not say what it is.
func (f *File) LacksEncoding() bool { return f.codec == unnamed.codec && f.markLen == 0 }

// In returns a file that lacks an encoding as read in the named one. It returns
// f itself if that is not known, or if the bytes are not in it.
func (f *File) In(name string) *File {
	c, _ := charsetNamed(name)
	if !f.LacksEncoding() || c.codec == nil || decode(c.codec, []byte("a=")) != "a=" {
		return f
	}
	named := &File{Path: f.Path, Abs: f.Abs, Raw: f.Raw, given: name}
	if named.decodeAs(c); strings.ContainsRune(named.Text, utf8.RuneError) {
		return f
	}
	return named
}

// With returns the file with other content, decoded in the same way.
func (f *File) With(raw []byte) *File {
	changed := NewFile(f.Path, f.Abs, raw)
	if f.given != "" {
		return changed.In(f.given)
	}
	return changed
}

// CanEncode reports whether the file's encoding can hold text.
func (f *File) CanEncode(text string) bool {
	_, err := f.encode(text)
	return err == nil
}

func (f *File) encode(text string) (string, error) {
	if !utf8.ValidString(text) {
		return "", encoding.ErrInvalidUTF8
	}
	if f.codec == nil {
		return text, nil
	}
	// Of an unknown encoding, only the characters that the file has are known.
	if f.codec == unnamed.codec && strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf && !strings.ContainsRune(f.Text, r) }) {
		return "", errors.ErrUnsupported
	}
	return f.codec.NewEncoder().String(text)
}

// Span returns a byte range of the file's text.
func (f *File) Span(start, end int) Span { return Span{File: f, Start: start, End: end} }
