package source

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/mqlint/mqlint/parse/lazy"
)

var (
	validUTF8 = charset{"UTF-8", nil}
	unnamed   = charset{"an unknown encoding", keeping{}}
	utf16LE   = charset{"UTF-16LE", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)}
	utf16BE   = charset{"UTF-16BE", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)}
	utf32LE   = charset{"UTF-32LE", utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)}
	utf32BE   = charset{"UTF-32BE", utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)}
	ebcdic    = charset{"EBCDIC", charmap.CodePage037}
)

const utf8Mark = "\xef\xbb\xbf"

// opening is how a file starts whose encoding does not write ASCII as ASCII.
type opening struct {
	start string
	charset
	isMark bool
	// declarable is what else than its name the declaration may say.
	declarable []string
}

// openings is appendix F of the XML specification.
var openings = []opening{
	{"\x00\x00\xfe\xff", utf32BE, true, nil},
	{"\xff\xfe\x00\x00", utf32LE, true, nil},
	{"\xfe\xff", utf16BE, true, []string{"UTF-16", "ISO-10646-UCS-2"}},
	{"\xff\xfe", utf16LE, true, []string{"UTF-16", "ISO-10646-UCS-2"}},
	{"\x00\x00\x00<", utf32BE, false, []string{"UTF-32", "ISO-10646-UCS-4"}},
	{"<\x00\x00\x00", utf32LE, false, []string{"ISO-10646-UCS-4"}},
	{"\x00<\x00?", utf16BE, false, []string{"UTF-16", "ISO-10646-UCS-2"}},
	{"<\x00?\x00", utf16LE, false, []string{"UTF-16", "ISO-10646-UCS-2"}},
	{"\x4c\x6f\xa7\x94", ebcdic, false, nil},
}

func openingOf(raw []byte) (opening, bool) {
	for _, o := range openings {
		if bytes.HasPrefix(raw, []byte(o.start)) {
			return o, true
		}
	}
	return opening{}, false
}

// Searchable returns a file's content such that ASCII words can be found in it.
// For nearly all files that is raw itself, so it lasts only while raw is unchanged.
func Searchable(raw []byte) string {
	if _, found := openingOf(raw); found {
		return NewFile("", "", raw).Text
	}
	return decode(nil, raw)
}

var encodingDeclaration = lazy.MustCompile(`^<\?xml\s[^<>]*?\bencoding\s*=\s*["']([^"'<>]*)["']`)

// declaration returns the XML declaration up to its encoding, and that name.
func declaration(text string) (written, name string) {
	if !strings.HasPrefix(text, "<?xml") {
		return "", ""
	}
	if usual := `<?xml version="1.0" encoding="UTF-8"`; strings.HasPrefix(text, usual) {
		return usual, "UTF-8"
	}
	if match := encodingDeclaration.FindStringSubmatch(text); match != nil {
		return match[0], match[1]
	}
	return "", ""
}

// Saved returns the bytes that an editor saves a text as: in the encoding that it declares, or else in UTF-8.
func Saved(text string) []byte {
	_, declared := declaration(text)
	if c, _ := charsetNamed(declared); declared != "" && c.codec != nil {
		if raw, err := c.codec.NewEncoder().Bytes([]byte(text)); err == nil {
			return raw
		}
	}
	return append([]byte{}, text...)
}

func (f *File) body() []byte { return f.Raw[f.markLen:] }

func (f *File) decodeAs(c charset) {
	f.Encoding, f.codec, f.Text = c.name, c.codec, decode(c.codec, f.body())
}

func decode(codec encoding.Encoding, raw []byte) string {
	if codec == nil {
		// A file's bytes never change, and a copy would double a project's memory.
		return unsafe.String(unsafe.SliceData(raw), len(raw))
	}
	// Decoders write U+FFFD for what they cannot read instead of failing.
	text, _ := codec.NewDecoder().Bytes(raw)
	return string(text)
}

func (f *File) decodeOpened(o opening) {
	if o.isMark {
		f.markLen = len(o.start)
	}
	f.decodeAs(o.charset)
	_, declared := declaration(f.Text)
	switch name := strings.ToUpper(declared); {
	case o.charset == ebcdic:
		if declared != "" {
			f.decodeDeclared()
		}
		if f.Undecodable == nil && strings.ContainsRune(f.Text, '\u0085') {
			// Java reads that byte as a line feed.
			f.Undecodable = PastLimit(f.Span(0, 0), "mqlint cannot read EBCDIC whose lines end in NL (0x15)")
		}
	case o.isMark && len(o.start) == 4:
		f.refuse(0, 0, "the file is saved as "+o.name+" with a byte order mark, which Java's XML parser does not read")
	case name != "" && name != o.name && !slices.Contains(o.declarable, name):
		f.refuseDeclaration("the file declares the encoding %q but is saved as " + o.name)
	case len(f.Raw)%2 != 0:
		f.refuse(len(f.Text), len(f.Text), "the file ends in the middle of a "+o.name+" character")
	}
}

// decodeBytes reads a file whose encoding writes ASCII as ASCII.
func (f *File) decodeBytes() {
	if bytes.HasPrefix(f.Raw, []byte(utf8Mark)) {
		f.markLen = len(utf8Mark)
	}
	f.decodeAs(validUTF8)
	valid := utf8.ValidString(f.Text)
	if !valid {
		f.decodeAs(unnamed)
	}
	switch _, declared := declaration(f.Text); {
	case declared != "" && !strings.EqualFold(declared, "UTF-8"):
		f.decodeDeclared()
	case valid:
	case declared != "":
		f.refuseFirst(isKept, "the file declares UTF-8, but these bytes are not UTF-8")
	default:
		f.refuseFirst(isKept, "the file declares no encoding, so it must be UTF-8, but these bytes are not UTF-8")
	}
}

// decodeDeclared reads the file again, as its declaration says.
func (f *File) decodeDeclared() {
	written, declared := declaration(f.Text)
	beyondASCII := func(r rune) bool { return r >= utf8.RuneSelf }
	switch c, known := charsetNamed(declared); {
	case !known:
		f.refuseDeclaration("the declared encoding %q is not known")
	case c.codec == nil:
		f.refuseDeclaration("mqlint cannot read the declared encoding %q")
		f.Undecodable.Limit = true
	case !strings.HasPrefix(decode(c.codec, f.body()[:min(len(written), len(f.body()))]), written[:len("<?xml")]):
		f.refuseDeclaration("the file declares the encoding %q but is saved as " + f.Encoding)
	case c.name == "US-ASCII" && strings.ContainsFunc(f.Text, beyondASCII):
		f.refuseFirst(beyondASCII, "the file declares US-ASCII, but this character is not ASCII")
	default:
		// Java reads any other encoding leniently, even UTF-8 spelled "UTF8".
		f.decodeAs(c)
	}
}

func (f *File) refuse(start, end int, cause string) {
	f.Undecodable = &SyntaxError{At: f.Span(start, end), Cause: cause}
}

func (f *File) refuseFirst(wrong func(rune) bool, cause string) {
	start := strings.IndexFunc(f.Text, wrong)
	_, size := utf8.DecodeRuneInString(f.Text[start:])
	f.refuse(start, start+size, cause)
}

func (f *File) refuseDeclaration(format string) {
	written, declared := declaration(f.Text)
	end := len(written) - len(`"`)
	f.refuse(end-len(declared), end, fmt.Sprintf(format, declared))
}
