package words

import (
	"slices"
	"strings"
	"unicode"
)

// Misspelt reports whether written can only be a misspelling of meant, which is
// one of the names. It may be near and mean something else: useSyncSend is one
// letter from useAsyncSend, and minDelay two from maxDelay.
func Misspelt(written, meant string, names []string) bool {
	lower := strings.ToLower(written)
	if lower == strings.ToLower(meant) {
		return true
	}
	rival := func(name string) bool { return name != meant && slips(lower, strings.ToLower(name)) <= 1 }
	if slips(lower, strings.ToLower(meant)) > 1 || slices.ContainsFunc(names, rival) {
		return false
	}
	typed, right := wordsOf(written), wordsOf(meant)
	if len(typed) != len(right) {
		// The slip is in a capital or a separator, so the words cannot be told apart.
		return len(written) > longWord
	}
	for i, word := range typed {
		if word != right[i] && !misspeltWord(word, right[i], names) {
			return false
		}
	}
	return true
}

// longWord is the length from which one slip seldom makes another word.
const longWord = 6

func misspeltWord(word, right string, names []string) bool {
	switch swapped := len(word) == len(right) && slices.Equal(slices.Sorted(slices.Values([]byte(word))), slices.Sorted(slices.Values([]byte(right)))); {
	case swapped, len(right) >= 4 && (word+"s" == right || word == right+"s"):
		return true
	case word[0] != right[0], len(right) < 4, strings.ContainsFunc(word+right, unicode.IsDigit):
		return false
	}
	return !slices.ContainsFunc(names, func(name string) bool { return slices.Contains(wordsOf(name), word) })
}

var opposites = [][2]string{
	{"sync", "async"}, {"min", "max"}, {"minimum", "maximum"}, {"enable", "disable"}, {"enabled", "disabled"},
	{"included", "excluded"}, {"inbound", "outbound"}, {"input", "output"}, {"active", "inactive"}, {"lock", "unlock"},
}

// opposed reports whether one name has a word whose opposite only the other has.
func opposed(a, b string) bool {
	ours, theirs := wordsOf(a), wordsOf(b)
	only := func(word string, in, notIn []string) bool {
		return slices.Contains(in, word) && !slices.Contains(notIn, word)
	}
	return only("non", ours, theirs) && len(ours) > len(theirs) || only("non", theirs, ours) && len(theirs) > len(ours) ||
		slices.ContainsFunc(opposites, func(pair [2]string) bool {
			return only(pair[0], ours, theirs) && only(pair[1], theirs, ours) || only(pair[1], ours, theirs) && only(pair[0], theirs, ours)
		})
}

// wordsOf splits a name at its capitals and separators, and lowers the parts.
func wordsOf(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && !unicode.IsUpper(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
