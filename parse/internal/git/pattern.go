package git

import (
	"slices"
	"strings"
)

// Glob libraries differ from git's wildmatch in what "a/**", brackets, braces
// and escapes mean, and any difference can hide a file.

// rule is one line of an ignore file.
type rule struct {
	// base is the folder that an anchored pattern starts from.
	base     string
	segments []string
	// suffix ends every name that matches, which turns nearly all away at once.
	suffix                        string
	anchored, negated, folderOnly bool
}

const anyFolders = "**"

// parseRule returns false for a line that can match nothing.
func parseRule(line string) (r rule, ok bool) {
	line = trimSpaces(strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"))
	if line == "" || line[0] == '#' {
		return r, false
	}
	line, r.negated = strings.CutPrefix(line, "!")
	line, r.folderOnly = strings.CutSuffix(line, "/")
	r.anchored = strings.Contains(line, "/")
	line = strings.TrimPrefix(line, "/")
	start := 0
	for at := 0; at <= len(line); {
		escaped := strings.HasPrefix(line[at:], `\/`)
		if at < len(line) && line[at] != '/' && !escaped {
			length, _ := matchByte(line[at:], 0)
			if length == 0 {
				return r, false
			}
			at += length
			continue
		}
		segment := line[start:at]
		if len(segment) > 1 && strings.Trim(segment, "*") == "" {
			segment = anyFolders
		}
		r.segments = append(r.segments, segment)
		if at++; escaped {
			at++
		}
		start = at
	}
	last := r.segments[len(r.segments)-1]
	if r.anchored && last == anyFolders {
		// "a/**" is what lies in a, and not a itself.
		r.segments = append(r.segments, "*")
	}
	r.suffix = last[strings.LastIndexAny(last, `*?]\`)+1:]
	return r, true
}

// trimSpaces keeps a space at the end that is escaped.
func trimSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	if escapes := len(trimmed) - len(strings.TrimRight(trimmed, `\`)); escapes%2 == 1 && trimmed != line {
		return trimmed + " "
	}
	return trimmed
}

// matchPath and matchName only ever go back to the last wildcard, so that no
// pattern takes more than quadratic time.
func matchPath(segments []string, path string) bool {
	names := slices.AppendSeq(make([]string, 0, 16), strings.SplitSeq(path, "/"))
	at, retryAt, retryName := 0, -1, 0
	for i := 0; i < len(names); {
		switch {
		case at < len(segments) && segments[at] == anyFolders:
			at++
			retryAt, retryName = at, i
		case at < len(segments) && matchName(segments[at], names[i]):
			at, i = at+1, i+1
		case retryAt < 0:
			return false
		default:
			retryName++
			at, i = retryAt, retryName
		}
	}
	return at == len(segments)
}

func matchName(pattern, name string) bool {
	at, retryAt, retryByte := 0, -1, 0
	for i := 0; i < len(name); {
		if at < len(pattern) && pattern[at] == '*' {
			at++
			retryAt, retryByte = at, i
			continue
		}
		switch length, matches := matchByte(pattern[at:], name[i]); {
		case matches:
			at, i = at+length, i+1
		case retryAt < 0:
			return false
		default:
			retryByte++
			at, i = retryAt, retryByte
		}
	}
	return strings.Trim(pattern[at:], "*") == ""
}

// matchByte tries the first item of a pattern. Its length is 0 if it is malformed.
func matchByte(pattern string, c byte) (length int, matches bool) {
	switch {
	case pattern == "":
		return 0, false
	case pattern[0] == '?':
		return 1, true
	case pattern[0] == '[':
		return matchBracket(pattern, c)
	}
	want, length := literal(pattern)
	return length, length > 0 && want == c
}

func literal(pattern string) (c byte, length int) {
	switch {
	case pattern[0] != '\\':
		return pattern[0], 1
	case len(pattern) > 1:
		return pattern[1], 2
	}
	return 0, 0
}

// classes holds the ranges of POSIX's classes, each as its first and last byte.
var classes = []struct{ name, ranges string }{
	{"[:alnum:]", "09AZaz"}, {"[:alpha:]", "AZaz"}, {"[:blank:]", "  \t\t"}, {"[:cntrl:]", "\x00\x1f\x7f\x7f"},
	{"[:digit:]", "09"}, {"[:graph:]", "!~"}, {"[:lower:]", "az"}, {"[:print:]", " ~"},
	{"[:punct:]", "!/:@[`{~"}, {"[:space:]", "  \t\n\r\r"}, {"[:upper:]", "AZ"}, {"[:xdigit:]", "09AFaf"},
}

func matchClass(pattern string, c byte) (length int, matches bool) {
	for _, class := range classes {
		if strings.HasPrefix(pattern, class.name) {
			for i := 0; i < len(class.ranges); i += 2 {
				matches = matches || class.ranges[i] <= c && c <= class.ranges[i+1]
			}
			return len(class.name), matches
		}
	}
	return 0, false
}

func matchBracket(pattern string, c byte) (length int, matches bool) {
	first := 1
	negated := strings.HasPrefix(pattern, "[!") || strings.HasPrefix(pattern, "[^")
	if negated {
		first++
	}
	for at := first; at < len(pattern); {
		if pattern[at] == ']' && at > first {
			return at + 1, matches != negated
		}
		if n, inClass := matchClass(pattern[at:], c); n > 0 {
			at, matches = at+n, matches || inClass
			continue
		}
		low, n := literal(pattern[at:])
		high := low
		if at += n; n > 0 && at+1 < len(pattern) && pattern[at] == '-' && pattern[at+1] != ']' {
			high, n = literal(pattern[at+1:])
			at += 1 + n
		}
		if n == 0 {
			break
		}
		matches = matches || c == low || low <= c && c <= high
	}
	return 0, false
}
