package source

import (
	"strings"

	"github.com/mqlint/mqlint/parse/lazy"
)

var (
	// branchTag finds the control tags of ERB, Jinja, Go, Mustache, Terraform and FreeMarker.
	branchTag  = lazy.MustCompile(`<%[^=]|\{%|%\{|</?#|\{\{[-~\s]*(?:[#/^]|(?:if|else|end|range|with)\b)`)
	xmlComment = lazy.MustCompile(`(?s)<!--.*?-->`)
)

// HasBranches reports whether the span has a template's control tag, so that what it
// holds may never be rendered together. A tag in a comment counts only in a template.
func (s Span) HasBranches() bool {
	text := s.Text()
	if !strings.ContainsAny(text, "%#{") || !branchTag.MatchString(text) {
		return false
	}
	return len(s.File.Tags) > 0 || branchTag.MatchString(xmlComment.ReplaceAllString(text, ""))
}

// MayExclude reports whether a template's control tag stands between two places.
func (s Span) MayExclude(other Span) bool {
	return s.Valid() && s.File == other.File && s.File.Span(min(s.Start, other.Start), max(s.End, other.End)).HasBranches()
}

// HasPlaceholder reports whether the span has one, or an expression, of Spring's.
func (s Span) HasPlaceholder() bool {
	return strings.Contains(s.Text(), "${") || strings.Contains(s.Text(), "#{")
}
