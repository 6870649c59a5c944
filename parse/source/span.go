// Package source holds decoded files and text that remembers where each of
// its bytes was written, so that findings and edits land on the right place.
package source

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/mqlint/mqlint/parse/lazy"
)

// Span is a byte range of a file's decoded text. The zero Span is nowhere.
type Span struct {
	File       *File
	Start, End int
}

// Valid reports whether the span is in a file.
func (s Span) Valid() bool { return s.File != nil }

// Text returns the span as it is written, escapes included.
func (s Span) Text() string {
	if s.File == nil {
		return ""
	}
	return s.File.Text[s.Start:s.End]
}

// Contains reports whether inner lies within s.
func (s Span) Contains(inner Span) bool {
	return s.File == inner.File && s.Start <= inner.Start && inner.End <= s.End
}

// Or returns s, or fallback when s is nowhere.
func (s Span) Or(fallback Span) Span {
	if s.Valid() {
		return s
	}
	return fallback
}

// Edit replaces a span with New, which is already escaped for that place.
type Edit struct {
	At  Span
	New string
}

// SyntaxError says why a file could not be read, and where.
type SyntaxError struct {
	At    Span
	Cause string
	// Limit is set when the input may be valid but is too large or too deep.
	Limit bool
}

func (e *SyntaxError) Error() string { return e.Cause }

// SameWords reports whether two spans hold the same text but for white space.
func (s Span) SameWords(other Span) bool {
	rest := other.Text()
	for word := range strings.FieldsSeq(s.Text()) {
		after, same := strings.CutPrefix(strings.TrimSpace(rest), word)
		if rest = after; !same || after != "" && strings.TrimLeftFunc(after, unicode.IsSpace) == after {
			return false
		}
	}
	return strings.TrimSpace(rest) == ""
}

var (
	// branchTag finds the control tags of ERB, Jinja, Go, Mustache, Terraform and FreeMarker.
	branchTag  = lazy.MustCompile(`<%[^=]|\{%|%\{|</?#|\{\{[-~\s]*(?:[#/^]|(?:if|else|end|range|with)\b)`)
	xmlComment = lazy.MustCompile(`(?s)<!--.*?-->`)
)

// HasBranches reports whether the span has a template's control tag, so that what it
// holds may never be rendered together. A tag in a comment counts only in a template.
func (s Span) HasBranches() bool {
	text := s.Text()
	opens := func(start string) bool { return strings.Contains(text, start) }
	if !slices.ContainsFunc([]string{"<%", "{%", "%{", "<#", "</#", "{{"}, opens) || !branchTag.MatchString(text) {
		return false
	}
	return len(s.File.Tags) > 0 || branchTag.MatchString(xmlComment.ReplaceAllString(text, ""))
}

func (s Span) holdsTag() bool {
	return s.Valid() && slices.ContainsFunc(s.File.Tags, func(tag Span) bool { return tag.Start < s.End && s.Start < tag.End })
}

// MayExclude reports whether a template's control tag stands between two places.
func (s Span) MayExclude(other Span) bool {
	return s.Valid() && s.File == other.File && s.File.Span(min(s.Start, other.Start), max(s.End, other.End)).HasBranches()
}

// HasPlaceholder reports whether the span has one, or an expression, of Spring's.
func (s Span) HasPlaceholder() bool {
	return strings.Contains(s.Text(), "${") || strings.Contains(s.Text(), "#{")
}

// Line returns the number of the line that the span starts on.
func (s Span) Line() int { return s.File.lineAt(s.Start) }

// Place returns path:line.
func (s Span) Place() string { return s.File.Path + ":" + strconv.Itoa(s.Line()) }
