// Package redact decides which of a user's text may be printed. It does not look
// for passwords: it shows structure, names, addresses and the values of settings
// that are known to be harmless, and hides all else.
package redact

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/lazy"
)

// Mask stands for hidden text, and says nothing of its length.
const Mask = "****"

// Stretch is a range of bytes that may not be printed.
type Stretch struct {
	Start, End int
	// Password is set when a name or the place in a URL says that it is one. Of
	// the other stretches nothing is known.
	Password bool
}

// Overlaps reports whether the stretch shares a byte with a range.
func (s Stretch) Overlaps(start, end int) bool { return s.Start < end && start < s.End }

// Apply returns text[from:to] with a mask for each run of hidden bytes.
func Apply(text string, from, to int, hidden []Stretch) string {
	var b strings.Builder
	masked := false
	for _, s := range slices.SortedFunc(slices.Values(hidden), func(a, b Stretch) int { return cmp.Compare(a.Start, b.Start) }) {
		if !s.Overlaps(from, to) {
			continue
		}
		if s.Start > from || !masked {
			b.WriteString(text[from:max(from, s.Start)] + Mask)
		}
		from, masked = min(s.End, to), true
	}
	return b.String() + text[from:to]
}

// longMask would tell the length of what a model.URL conceals.
var longMask = lazy.MustCompile(`\*{5,}`)

// Message returns a sentence of mqlint's own, or a URL, without what may not be
// printed of the URLs and settings that it quotes.
func Message(text string) string {
	if strings.ContainsAny(text, "=:") {
		s := newScanner(text)
		s.prose = true
		s.plain(len(text))
		text = Apply(text, 0, len(text), s.hidden)
	}
	if strings.Contains(text, Mask+"*") {
		return longMask.ReplaceAllString(text, Mask)
	}
	return text
}

// InURL returns what may not be printed of a URL.
func InURL(url string) []Stretch {
	s := newScanner(url)
	s.plain(len(url))
	return s.hidden
}

func wordsIn(text string, start, end int) []Stretch {
	var found []Stretch
	for ; start < end; start++ {
		if word := run(text[start:end], inWord); word != "" {
			found = append(found, Stretch{Start: start, End: start + len(word)})
			start += len(word)
		}
	}
	return found
}
