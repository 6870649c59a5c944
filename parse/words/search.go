package words

import (
	"iter"
	"strings"
)

// commonBytes are those of source code, the most frequent first.
const commonBytes = " etnrsoaic\nl.udpmg()h;f*S,vbC/yTEM=\"A{}IRPDkxwLNOqB-1F0Q_U:@<>"

// commonness is 0 for a byte that is not among them.
var commonness = func() (of [256]uint8) {
	for i := range len(commonBytes) {
		of[commonBytes[i]] = uint8(len(commonBytes) - i)
	}
	return of
}()

// Index is strings.Index for a short word in a whole file. That stops at every byte
// that is the word's first; this stops at its rarest, and is several times as fast.
func Index(text, word string) int {
	if len(text) < 256 || word == "" || len(word) > 64 {
		return strings.Index(text, word)
	}
	rarest := 0
	for i := range len(word) {
		if commonness[word[i]] < commonness[word[rarest]] {
			rarest = i
		}
	}
	for start := 0; start+len(word) <= len(text); start++ {
		next := strings.IndexByte(text[start+rarest:], word[rarest])
		if next < 0 {
			break
		}
		if start += next; text[start] == word[0] && strings.HasPrefix(text[start:], word) {
			return start
		}
	}
	return -1
}

// Any reports whether a text has one of the words.
func Any(text string, words ...string) bool {
	const longText, severalWords = 2048, 3
	sampled := len(text) >= longText && len(words) >= severalWords && len(words) <= mostSampled
	if sampled && anySampled(text, words) {
		return true
	}
	for _, word := range words {
		if (!sampled || len(word) < shortestSampled) && Index(text, word) >= 0 {
			return true
		}
	}
	return false
}

// Indexes yields the offset of each occurrence of a word, which must not be empty.
func Indexes(text, word string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; ; from += len(word) {
			next := Index(text[from:], word)
			if from += next; next < 0 || !yield(from) {
				return
			}
		}
	}
}
