// Package words phrases counts, lists and durations the same way everywhere.
package words

import (
	"cmp"
	"fmt"
	"math/bits"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/agnivade/levenshtein"
)

// Count returns "1 file" or "2 files".
func Count[N int | int64](n N, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "ry"):
		noun = strings.TrimSuffix(noun, "y") + "ies"
	case strings.HasSuffix(noun, "x"):
		noun += "es"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// List returns "a, b and c".
func List(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// Some lists at most limit items and counts the rest.
func Some(items []string, limit int) string {
	if len(items) <= limit {
		return List(items)
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:limit], ", "), len(items)-limit)
}

// Duration returns d in the largest unit that keeps it readable.
func Duration(d time.Duration) string {
	in := func(unit time.Duration, name string) string {
		amount := strconv.FormatFloat(float64(d)/float64(unit), 'f', 1, 64)
		return strings.TrimSuffix(amount, ".0") + " " + name
	}
	switch {
	case d < time.Second:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	case d < 3*time.Minute:
		return in(time.Second, "s")
	case d < 2*time.Hour:
		return in(time.Minute, "min")
	case d < 72*time.Hour:
		return in(time.Hour, "h")
	}
	return in(24*time.Hour, "days")
}

// Millis is Duration for a count of milliseconds.
func Millis(ms int64) string {
	const longest = int64(1<<63-1) / int64(time.Millisecond)
	return Duration(time.Duration(min(ms, longest)) * time.Millisecond)
}

// Nearest returns the one candidate that name is most likely a slip for. It
// returns false when none is close or two are equally close. A name is no slip
// for its opposite.
func Nearest(name string, candidates []string) (string, bool) {
	// One slip in a short word already makes another word.
	best, bestDistance, tied := "", min(3, 1+len(name)/8)+1, false
	lower := strings.ToLower(name)
	for _, candidate := range candidates {
		if gap := len(candidate) - len(name); gap > 3 || gap < -3 || lettersApart(name, candidate) > bestDistance {
			continue
		}
		switch distance := slips(lower, strings.ToLower(candidate)); {
		case distance <= bestDistance && opposed(name, candidate):
		case distance < bestDistance:
			best, bestDistance, tied = candidate, distance, false
		case distance == bestDistance && candidate != best:
			tied = true
		}
	}
	return best, best != "" && !tied
}

// lettersApart counts the letters of ASCII that one name has and the other lacks. They cannot be fewer slips apart.
func lettersApart(a, b string) int {
	ours, theirs := lettersOf(a), lettersOf(b)
	return max(bits.OnesCount32(ours&^theirs), bits.OnesCount32(theirs&^ours))
}

func lettersOf(name string) (set uint32) {
	for _, r := range name {
		if r = unicode.ToLower(r); 'a' <= r && r <= 'z' {
			set |= 1 << (r - 'a')
		}
	}
	return set
}

// slips is the edit distance, with two swapped neighbours counted as one.
func slips(a, b string) int {
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] {
			if a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:] {
				return 1
			}
			break
		}
	}
	return levenshtein.ComputeDistance(a, b)
}

// Verb returns the form of a verb that agrees with a count.
func Verb(count int, one, many string) string {
	if count == 1 {
		return one
	}
	return many
}

// LowerFirst spells a name as Java's setter lookup takes it.
func LowerFirst(name string) string {
	return strings.ToLower(name[:min(len(name), 1)]) + name[min(len(name), 1):]
}

// YAMLTrap names what an editor or an input method may have left in the line
// that a YAML parser refuses, or in the one before, where the fault often begins.
// It is a clause to follow the parser's own words, or empty.
func YAMLTrap(line, before string) string {
	return cmp.Or(trapIn(line, "the line"), trapIn(before, "the line before"))
}

func trapIn(line, where string) string {
	line, _, _ = strings.Cut(line, " #")
	key, _, _ := strings.Cut(line, ": ")
	switch {
	case strings.HasPrefix(strings.TrimSpace(line), "#"):
	case strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
		return "; a tab indents " + where + ", and YAML takes only spaces"
	case strings.Contains(key, "\u00a0"):
		return "; a no-break space (U+00A0) stands for a space in " + where
	case strings.Contains(key, "\u3000"):
		return "; a full-width space (U+3000) stands for a space in " + where
	case strings.Contains(key, "\uff1a"):
		return "; a full-width colon (U+FF1A) stands for a colon in " + where
	}
	return ""
}
