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

// Syntax is how placeholders are written. An empty Separator allows no default.
type Syntax struct {
	Prefix, Suffix, Separator string
	// dashed is set where ${a:-b} has the default b, as in the shell, Tomcat and Karaf.
	dashed bool
}

// Spring is its usual syntax, and Lenient that of a file whose reader may be another.
var (
	Spring  = Syntax{Prefix: "${", Suffix: "}", Separator: ":"}
	Lenient = Syntax{Prefix: "${", Suffix: "}", Separator: ":", dashed: true}
)

// Expand resolves the placeholders of text. What has neither a value nor a
// default stays as it is written, marked unknown.
func Expand(text source.Text, lookup Lookup) (source.Text, *source.SyntaxError) {
	return new(Budget).Expand(text, Lenient, lookup)
}

// Expand is like the function, and draws on the budget. The syntax is Spring or Lenient.
func (budget *Budget) Expand(text source.Text, syntax Syntax, lookup Lookup) (source.Text, *source.SyntaxError) {
	return (&expander{Syntax: syntax, lookup: lookup, budget: budget}).run(text)
}

// Fill is the pass of one of several configurers, which touches only its own placeholders. If
// tentative is given, it answers those without a default, and what it lacks is left for the next pass.
func (budget *Budget) Fill(text source.Text, syntax Syntax, lookup, tentative Lookup) (source.Text, *source.SyntaxError) {
	return (&expander{Syntax: syntax, lookup: lookup, tentative: tentative, onlyOwn: true, budget: budget}).run(text)
}

func (e *expander) run(text source.Text) (source.Text, *source.SyntaxError) {
	switch {
	case text.Len() > MaxBytes:
		e.passed = fmt.Sprintf("the value is longer than the limit of %d MiB", MaxBytes>>20)
	case e.plain(text.String()):
		return text, nil
	default:
		e.open = []source.Span{text.Span()}
		expanded := e.expand(text, 0)
		e.budget.steps += max(e.steps-freeSteps, 0)
		e.budget.bytes += max(e.bytes-freeBytes, 0)
		if e.passed == "" {
			return expanded, nil
		}
	}
	var b source.Builder
	b.Unknown(text)
	return b.Text(), &source.SyntaxError{At: text.Span(), Cause: e.passed, Limit: true}
}

type expander struct {
	Syntax
	lookup, tentative Lookup
	// onlyOwn leaves other tools' expressions as they are.
	onlyOwn bool
	budget  *Budget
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

// firstExpression needs no pattern where a placeholder comes first, as it does in most values.
func firstExpression(s string) []int {
	mark := strings.IndexAny(s, expressionMarks)
	switch {
	case mark < 0 && isPlain(s):
		return nil
	case mark >= 0 && isPlain(s[:mark]) && strings.HasPrefix(s[mark:], "${"):
		return []int{mark, mark + len("${")}
	}
	return expression.FindStringIndex(s)
}

const expressionMarks = "${@%<#"

func isPlain(s string) bool {
	return !strings.ContainsAny(s, expressionMarks) && !strings.Contains(s, "__") && !strings.Contains(s, "ENC(")
}

func (e *expander) plain(s string) bool {
	if e.onlyOwn {
		return !strings.Contains(s, e.Prefix)
	}
	return isPlain(s)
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
	if e.within(depth) && e.plain(text.String()) {
		return text
	}
	var b source.Builder
	masked := text.Masked()
	searched, at := withoutUnclosed(masked), 0
	for e.within(depth) {
		start, end, own := e.next(masked, searched, at)
		if start < 0 {
			break
		}
		b.Append(text.Slice(at, start))
		if e.steps++; own {
			e.substitute(&b, text.Slice(start, end), depth)
		} else {
			b.Unknown(text.Slice(start, end))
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

// next finds the first expression from an offset on, and tells whether it is a whole placeholder.
func (e *expander) next(masked, searched string, from int) (start, end int, own bool) {
	if e.onlyOwn {
		if start = strings.Index(masked[from:], e.Prefix); start < 0 {
			return -1, -1, false
		}
		end, own = e.closing(masked, from+start+len(e.Prefix))
		return from + start, end, own
	}
	match := firstExpression(searched[from:])
	if match == nil {
		return -1, -1, false
	}
	start, end = from+match[0], from+match[1]
	if opener := masked[start:end]; opener == "${" || opener == "#{" {
		end, own = e.closing(masked, end)
		own = own && opener == "${"
	}
	return start, end, own
}

// opener is what nests inside a placeholder: any bracket of its kind, as in Spring's PlaceholderParser.
func (s Syntax) opener() string {
	if i := strings.Index("}])", s.Suffix); len(s.Suffix) == 1 && i >= 0 && strings.HasSuffix(s.Prefix, "{[("[i:i+1]) {
		return "{[("[i : i+1]
	}
	return s.Prefix
}

// closing returns the offset after the suffix that closes an expression, or else the length.
func (s Syntax) closing(text string, from int) (end int, closed bool) {
	opener := s.opener()
	for i, nesting := from, 1; i < len(text); {
		switch {
		case strings.HasPrefix(text[i:], s.Suffix):
			if i, nesting = i+len(s.Suffix), nesting-1; nesting == 0 {
				return i, true
			}
		case strings.HasPrefix(text[i:], opener):
			i, nesting = i+len(opener), nesting+1
		default:
			i++
		}
	}
	return len(text), false
}

// split returns what is inside a placeholder as its key and its default.
func (s Syntax) split(inside source.Text) (key, fallback source.Text, hasDefault bool) {
	text, opener := inside.Masked(), s.opener()
	for i := 0; i < len(text) && s.Separator != ""; {
		switch {
		case strings.HasPrefix(text[i:], s.Separator):
			return inside.Slice(0, i), inside.From(i + len(s.Separator)), true
		case strings.HasPrefix(text[i:], opener):
			i, _ = s.closing(text, i+len(opener))
		default:
			i++
		}
	}
	return inside, source.Text{}, false
}

func (e *expander) substitute(b *source.Builder, whole source.Text, depth int) {
	key, fallback, hasDefault := e.split(whole.Slice(len(e.Prefix), whole.Len()-len(e.Suffix)))
	written := key
	if key = e.expand(key, depth+1); !key.Known() {
		b.Unknown(whole)
		return
	}
	lookup, postpones := e.lookup, e.tentative != nil && !hasDefault
	if postpones {
		lookup = e.tentative
	}
	definitions := lookup(key.String())
	for _, definition := range definitions {
		if at := definition.Span(); !at.Valid() || !slices.Contains(e.open, at) {
			e.bytes += definition.Len()
			e.open = append(e.open, at)
			b.Expansion(whole, e.expand(definition, depth+1))
			e.open = e.open[:len(e.open)-1]
			return
		}
	}
	// ${a:?b} is the shell's, but a default such as ?jms.useCompression=true is a URL's options. ${env:A} is a lookup.
	foreign := strings.HasPrefix(fallback.String(), "?") && !strings.Contains(fallback.String(), "=") || key.String() == "env" || key.String() == "sys"
	if rest, dashed := strings.CutPrefix(fallback.String(), "-"); dashed && e.dashed && strings.Trim(rest, "0123456789") != "" {
		fallback = fallback.From(1)
	}
	switch {
	case postpones && len(definitions) == 0:
		b.Append(whole.Slice(0, len(e.Prefix)))
		b.Append(key)
		b.Append(whole.From(len(e.Prefix) + written.Len()))
	case !hasDefault || foreign || len(definitions) > 0:
		b.Unknown(whole)
	default:
		b.Expansion(whole, e.expand(fallback, depth+1))
	}
}
