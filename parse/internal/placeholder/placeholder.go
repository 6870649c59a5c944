// Package placeholder resolves ${name} as Spring does, and marks what other
// tools fill in (SpEL, Maven, templates, the shell) as unknown.
package placeholder

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/source"
)

// The bounds on the expansion of one value.
const (
	MaxDepth = 64
	MaxSteps = 10_000
	MaxBytes = 1 << 20
)

// What a value may take without drawing on its file's Budget, and the size of that.
const (
	freeSteps, fileSteps = 100, 10_000
	freeBytes, fileBytes = 4 << 10, 16 << 20
)

// Budget bounds the expansion of all values of a file, as each of many could
// stay just within the bounds on one.
type Budget struct{ steps, bytes int }

// Lookup returns the definitions of a key, the one that wins first.
type Lookup func(key string) []source.Text

// Expand resolves the placeholders of text. What has neither a value nor a
// default stays as it is written, marked unknown.
func Expand(text source.Text, lookup Lookup) (source.Text, *source.SyntaxError) {
	return new(Budget).Expand(text, lookup)
}

// Expand is like the function, and draws on the budget.
func (budget *Budget) Expand(text source.Text, lookup Lookup) (source.Text, *source.SyntaxError) {
	e := expander{lookup: lookup, budget: budget}
	switch {
	case text.Len() > MaxBytes:
		e.passed = fmt.Sprintf("the value is longer than the limit of %d MiB", MaxBytes>>20)
	case plain(text.String()):
		return text, nil
	default:
		e.open = []source.Span{text.Span()}
		expanded := e.expand(text, 0)
		budget.steps += max(e.steps-freeSteps, 0)
		budget.bytes += max(e.bytes-freeBytes, 0)
		if e.passed == "" {
			return expanded, nil
		}
	}
	var b source.Builder
	b.Unknown(text)
	return b.Text(), &source.SyntaxError{At: text.Span(), Cause: e.passed, Limit: true}
}

type expander struct {
	lookup Lookup
	budget *Budget
	// open holds the definitions being expanded. Passing over them ends cycles,
	// and lets Maven's key=${key} reach the filter file's value.
	open   []source.Span
	steps  int
	bytes  int
	passed string
}

var expression = lazy.MustCompile(`(?s)[$#]\{` +
	`|\{\{.*?\}\}|\{%.*?%\}|<%.*?%>` + // Jinja, Go templates and ERB
	`|@@[A-Za-z_][\w.-]*@@|__[A-Z]\w*__` + // tokens that a deployment replaces
	`|@[A-Za-z_][\w.-]*@` + // Maven resource filtering
	`|[$#]\[[^\]]*\]|\$\([^)]*\)|\$[A-Za-z_]\w*` + // Blueprint, Kubernetes and the shell
	`|%[A-Za-z_][\w.]{2,}%|%[sd]\b|\{[\w.-]*\}|<[\w.-]+>` + // scripts, format strings, blanks to fill in
	`|^ENC\(.*\)$`) // Jasypt

func plain(s string) bool {
	return !strings.ContainsAny(s, "${@%<#") && !strings.Contains(s, "__") && !strings.Contains(s, "ENC(")
}

// withoutUnclosed blanks the openers in a long text that nothing closes, as
// every search would follow them to its end.
func withoutUnclosed(s string) string {
	if len(s) <= freeBytes {
		return s
	}
	for _, marks := range [][2]string{{"{{", "}}"}, {"{%", "%}"}, {"<%", "%>"}, {"$[", "]"}, {"#[", "]"}, {"$(", ")"}} {
		closed := strings.LastIndex(s, marks[1]) + 1
		s = s[:closed] + strings.ReplaceAll(s[closed:], marks[0], marks[0][:1]+" ")
	}
	return s
}

func (e *expander) expand(text source.Text, depth int) source.Text {
	if e.within(depth) && plain(text.String()) {
		return text
	}
	var b source.Builder
	masked := text.Masked()
	searched, at := withoutUnclosed(masked), 0
	for e.within(depth) {
		match := expression.FindStringIndex(searched[at:])
		if match == nil {
			break
		}
		start, end := at+match[0], at+match[1]
		opener := masked[start:end]
		if opener == "${" || opener == "#{" {
			end = closingBrace(masked, end)
		}
		b.Append(text.Slice(at, start))
		if whole := text.Slice(start, end); opener == "${" && masked[end-1] == '}' {
			e.substitute(&b, whole, depth)
		} else {
			e.steps++
			b.Unknown(whole)
		}
		at = end
	}
	if e.passed != "" {
		return source.Text{}
	}
	b.Append(text.From(at))
	return b.Text()
}

func (e *expander) within(depth int) bool {
	switch {
	case e.passed != "":
	case depth > MaxDepth:
		e.passed = fmt.Sprintf("placeholders nest deeper than the limit of %d", MaxDepth)
	case e.steps > MaxSteps:
		e.passed = fmt.Sprintf("one value takes more than the limit of %d placeholders", MaxSteps)
	case e.bytes > MaxBytes:
		e.passed = fmt.Sprintf("placeholders expand past the limit of %d MiB", MaxBytes>>20)
	case e.budget.steps+max(e.steps-freeSteps, 0) > fileSteps:
		e.passed = fmt.Sprintf("the long values of this file take more than the limit of %d placeholders", fileSteps)
	case e.budget.bytes > fileBytes:
		e.passed = fmt.Sprintf("the long values of this file expand past the limit of %d MiB", fileBytes>>20)
	}
	return e.passed == ""
}

// closingBrace returns the offset after the brace that closes an expression.
func closingBrace(s string, from int) int {
	for i, nesting := from, 1; i < len(s); i++ {
		switch s[i] {
		case '{':
			nesting++
		case '}':
			if nesting--; nesting == 0 {
				return i + 1
			}
		}
	}
	return len(s)
}

func (e *expander) substitute(b *source.Builder, whole source.Text, depth int) {
	e.steps++
	inside := whole.Slice(2, whole.Len()-1)
	colon := separator(inside.Masked())
	key := e.expand(inside.Slice(0, colon), depth+1)
	if !key.Known() {
		b.Unknown(whole)
		return
	}
	definitions := e.lookup(key.String())
	for _, definition := range definitions {
		if at := definition.Span(); !at.Valid() || !slices.Contains(e.open, at) {
			e.bytes += definition.Len()
			e.open = append(e.open, at)
			b.Expansion(whole, e.expand(definition, depth+1))
			e.open = e.open[:len(e.open)-1]
			return
		}
	}
	// ${a:-b} and ${a:?b} are the shell's, and ${env:A} is a lookup.
	fallback := inside.From(min(colon+1, inside.Len()))
	// A default such as ?jms.useCompression=true is a URL's options, not the shell's message.
	shell := strings.HasPrefix(fallback.String(), "?") && !strings.Contains(fallback.String(), "=") || key.String() == "env" || key.String() == "sys"
	if rest, dashed := strings.CutPrefix(fallback.String(), "-"); dashed && strings.Trim(rest, "0123456789") != "" {
		fallback = fallback.From(1)
	}
	if colon == inside.Len() || shell || len(definitions) > 0 {
		b.Unknown(whole)
		return
	}
	b.Expansion(whole, e.expand(fallback, depth+1))
}

// separator returns the offset of the ":" before the default, or the length.
func separator(s string) int {
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '{':
			i = closingBrace(s, i+1) - 1
		case ':':
			return i
		}
	}
	return len(s)
}
