package source

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/mqlint/mqlint/internal/lazy"
)

type charset struct {
	name  string
	codec encoding.Encoding
}

var (
	validUTF8   = charset{"UTF-8", nil}
	damagedUTF8 = charset{"UTF-8", unicode.UTF8}
	utf16LE     = charset{"UTF-16LE", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)}
	utf16BE     = charset{"UTF-16BE", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)}
	gbk         = charset{"GBK", simplifiedchinese.GBK}
	gb18030     = charset{"GB18030", simplifiedchinese.GB18030}
	latin1      = charset{"ISO-8859-1", charmap.ISO8859_1}
)

const utf8Mark = "\xef\xbb\xbf"

var encodingDeclaration = lazy.MustCompile(`^<\?xml\s[^<>]*?\bencoding\s*=\s*["']([^"'<>]*)["']`)

// javaAliases holds the names that Java knows and the registries do not, or
// know as something else.
var javaAliases = map[string]string{
	"ASCII": "US-ASCII", "ISO8859_1": "ISO-8859-1", "ISO8859-1": "ISO-8859-1",
	"MS932": "Shift_JIS", "MS949": "EUC-KR", "MS950": "Big5", "CP950": "Big5",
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
	return f.codec.NewEncoder().String(text)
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

func (f *File) decodeUTF16(c charset, markLen int) {
	f.markLen = markLen
	f.decodeAs(c)
	declared := ""
	if match := encodingDeclaration.FindStringSubmatch(f.Text); match != nil {
		declared = match[1]
	}
	switch name := strings.ToUpper(declared); {
	case name != "" && name != "UTF-16" && name != c.name && name != "ISO-10646-UCS-2":
		f.refuseDeclaration(declared, "the file declares the encoding %q but is saved as "+c.name)
	case markLen == 0 && !strings.HasPrefix(f.Text, "<?"):
		f.refuse(0, 0, "the file is saved as "+c.name+" without a byte order mark or an XML declaration")
	case len(f.Raw)%2 != 0:
		f.refuse(len(f.Text), len(f.Text), "the file ends in the middle of a UTF-16 character")
	}
}

// decodeBytes reads a file whose encoding writes ASCII as ASCII.
func (f *File) decodeBytes() {
	if bytes.HasPrefix(f.Raw, []byte(utf8Mark)) {
		f.markLen = len(utf8Mark)
	}
	match := encodingDeclaration.FindSubmatch(f.body())
	if match == nil {
		f.expectUTF8("the file declares no encoding, so it must be UTF-8")
		return
	}
	declared := string(match[1])
	if strings.EqualFold(declared, "UTF-8") {
		f.expectUTF8("the file declares UTF-8")
		return
	}
	c, known := lookupCharset(declared)
	switch {
	case !known:
		f.decodeAs(f.guess())
		f.refuseDeclaration(declared, "the declared encoding %q is not known")
	case decode(c.codec, match[0]) != string(match[0]):
		f.decodeAs(f.guess())
		f.refuseDeclaration(declared, "the file declares the encoding %q but is saved as "+f.Encoding)
	case c.name == "US-ASCII" && firstNonASCII(f.body()) >= 0:
		f.decodeAs(f.guess())
		f.refuseCharacter(firstNonASCII(f.body()), "the file declares US-ASCII, but this character is not ASCII")
	default:
		// Java reads any other encoding leniently, even UTF-8 spelled "UTF8".
		f.decodeAs(c)
	}
}

func (f *File) expectUTF8(reason string) {
	c := f.guess()
	f.decodeAs(c)
	switch c.codec {
	case validUTF8.codec:
	case damagedUTF8.codec:
		f.refuseCharacter(firstInvalidUTF8(f.body()), reason+", but these bytes are not UTF-8")
	default:
		valid := decode(c.codec, f.body()[:firstInvalidUTF8(f.body())])
		f.refuseCharacter(len(valid), reason+", but these bytes are not UTF-8; they look like "+c.name)
	}
}

func (f *File) guess() charset {
	body := f.body()
	if utf8.Valid(body) {
		return validUTF8
	}
	if f.markLen > 0 {
		return damagedUTF8
	}
	if plausiblyChinese(body) {
		for _, c := range []charset{gbk, gb18030} {
			if !strings.ContainsRune(decode(c.codec, body), utf8.RuneError) {
				return c
			}
		}
	}
	return latin1
}

func lookupCharset(name string) (charset, bool) {
	if alias, ok := javaAliases[strings.ToUpper(name)]; ok {
		name = alias
	}
	// The web's index comes second, as it reads ISO-8859-1 as windows-1252.
	codec, _ := ianaindex.IANA.Encoding(name)
	if codec == nil {
		codec, _ = htmlindex.Get(name)
	}
	if codec == nil || codec == encoding.Replacement {
		return charset{}, false
	}
	if preferred, _ := ianaindex.MIME.Name(codec); preferred != "" {
		name = preferred
	}
	return charset{name, codec}, true
}

func (f *File) refuse(start, end int, cause string) {
	f.Undecodable = &SyntaxError{At: f.Span(start, end), Cause: cause}
}

func (f *File) refuseCharacter(offset int, cause string) {
	offset = min(offset, len(f.Text))
	for offset > 0 && offset < len(f.Text) && !utf8.RuneStart(f.Text[offset]) {
		offset--
	}
	_, size := utf8.DecodeRuneInString(f.Text[offset:])
	f.refuse(offset, offset+size, cause)
}

func (f *File) refuseDeclaration(declared, format string) {
	start, end := 0, 0
	if match := encodingDeclaration.FindStringSubmatchIndex(f.Text); match != nil {
		start, end = match[2], match[3]
	}
	f.refuse(start, end, fmt.Sprintf(format, declared))
}

func firstNonASCII(raw []byte) int {
	return bytes.IndexFunc(raw, func(r rune) bool { return r >= utf8.RuneSelf })
}

func firstInvalidUTF8(raw []byte) int {
	offset := 0
	for offset < len(raw) {
		r, size := utf8.DecodeRune(raw[offset:])
		if r == utf8.RuneError && size == 1 {
			break
		}
		offset += size
	}
	return offset
}
