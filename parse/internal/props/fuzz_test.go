package props

import (
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/mqlint/mqlint/parse/source"
)

// FuzzReadAndInsert checks the reader against a plainer one, and that text put
// into a value reads back and leaves the rest alone.
func FuzzReadAndInsert(f *testing.F) {
	for _, text := range []string{"a=1\nb", "a : tcp\\://h,\\\r\n  x \r\n#---\n", `k\ =\u961f\uD83D\uDE00\`, "a \\\n\n\\\n#c"} {
		f.Add(text, uint(0), uint(2), " =é\\")
	}
	f.Fuzz(func(t *testing.T, text string, index, position uint, add string) {
		before := file(text)
		doc, err := Parse(before)
		if before.Text != text || !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
			return
		}
		if want := plainReading(text); (err != nil) != (want == "refused") || err == nil && listed(pairs(doc)) != want {
			t.Fatalf("got %q, %v; want %q", pairs(doc), err, want)
		}
		if err != nil || len(doc.Entries) == 0 {
			return
		}
		edited := int(index % uint(len(doc.Entries)))
		value := doc.Entries[edited].Value
		offset := int(position % uint(value.Len()+1))
		if !utf8.ValidString(add) || !utf8.ValidString(value.String()[:offset]) {
			return
		}
		change := value.Insert(offset, add)
		raw, spliceErr := before.Splice(change.Edits())
		if spliceErr != nil || change.Refusal() != "" {
			t.Fatal(spliceErr, change.Refusal())
		}

		want := pairs(doc)
		want[edited][1] = value.String()[:offset] + add + value.String()[offset:]
		after, _ := Parse(&source.File{Text: string(raw)})
		if diff := cmp.Diff(want, pairs(after)); diff != "" {
			t.Fatalf("%q\n%s", raw, diff)
		}
	})
}

var (
	physicalLine = regexp.MustCompile(`[ \t\f]*([^\r\n]*)(\r\n|\r|\n|$)`)
	oddBackslash = regexp.MustCompile(`(?:^|[^\\])(?:\\\\)*\\$`)
	keyAndValue  = regexp.MustCompile(`^((?:\\.|[^\\=: \t\f])*)[ \t\f]*[=:]?[ \t\f]*(.*)$`)
	character    = regexp.MustCompile(`\\u[[:xdigit:]]{4}|\\?.`)
)

// plainReading keeps no places. TestAgreesWithJava holds it to Java too.
func plainReading(text string) string {
	var all [][2]string
	logical, rest := "", text
	for rest != "" {
		match := physicalLine.FindStringSubmatch(rest)
		line := match[1]
		rest = rest[len(match[0]):]
		if logical == "" && (line == "" || line[0] == '#' || line[0] == '!') {
			continue
		}
		if logical += line; oddBackslash.MatchString(line) {
			if logical = logical[:len(logical)-1]; rest != "" || logical == "" && match[2] == "\r\n" {
				continue
			}
		}
		var pair [2]string
		for i, written := range keyAndValue.FindStringSubmatch(logical)[1:] {
			var ok bool
			if pair[i], ok = plainUnescape(written); !ok {
				return "refused"
			}
		}
		all, logical = append(all, pair), ""
	}
	return listed(all)
}

func plainUnescape(written string) (string, bool) {
	var units []uint16
	for _, c := range character.FindAllString(written, -1) {
		switch {
		case c == `\u`:
			return "", false
		case strings.HasPrefix(c, `\u`):
			unit, _ := strconv.ParseUint(c[2:], 16, 16)
			units = append(units, uint16(unit))
			continue
		case c == `\t` || c == `\n` || c == `\r` || c == `\f`:
			c, _ = strconv.Unquote(`"` + c + `"`)
		default:
			c = strings.TrimPrefix(c, `\`)
		}
		units = append(units, utf16.Encode([]rune(c))...)
	}
	return string(utf16.Decode(units)), true
}
