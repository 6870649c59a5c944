// Package template reads ERB, Jinja, Go and Terraform templates that have no values, so
// that every expression is unknown. The packages below it evaluate those that have.
package template

import (
	"strings"

	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/source"
)

const maxNesting = 256

type role uint8

const (
	prints  role = iota // an expression or an include
	silent              // a comment or an assignment
	opens               // a condition or a loop
	defines             // opens a block that is not rendered where it stands
	divides             // else and its kin
	closes
)

type tag struct {
	start, end int
	role       role
	// code is the inside, without the marks that trim white space.
	code                    string
	trimsBefore, trimsAfter bool
}

// Dialect says which marks open a tag.
type Dialect struct {
	// Braces is for ERB, Jinja and Go, and Dollars for the ${…} of Terraform and
	// CloudFormation, which elsewhere is a Spring placeholder.
	Braces, Dollars bool
}

var (
	directive = lazy.MustCompile(`^%\{~?\s*(?:if|for|else|endif|endfor)\b`)
	closer    = lazy.MustCompile(`(?:%>|[%#}]?\})$`)

	jinjaOpens   = lazy.MustCompile(`^(?:if|for|block|with|filter|call|raw|autoescape|unless)\b`)
	jinjaDefines = lazy.MustCompile(`^(?:macro\b|set\s+\w+\s*(?:$|\|))`)
	goOpens      = lazy.MustCompile(`^(?:(?:if|range|with|block|define)\s|if\(|#\w)`)
	goSilent     = lazy.MustCompile(`^(?:/\*|!|\$\w*\s*:?=)`)
	goCloses     = lazy.MustCompile(`^(?:end$|/\w+$)`)
	otherBranch  = lazy.MustCompile(`^(?:\}\s*)?(?:else|elif|elsif|when)\b`)
	rubyOpens    = lazy.MustCompile(`^(?:[@\w]+\s*=\s*)?(?:if|unless|case|for|while|until|begin|def)\b|(?:\bdo|\{)\s*(?:\|[^|]*\|)?$`)
	rubyCloses   = lazy.MustCompile(`^(?:end\b|\})|\send$`)
	rubyComment  = lazy.MustCompile(`(?m)(?:^|\s)#(?:[^{\n].*)?$`)
)

// nextOpener returns the place of the first mark from an offset on that may open a tag, or -1.
func nextOpener(text string, from int) (start, end int) {
	if strings.HasPrefix(text[from:], "#jinja2:") {
		return from, from + len("#jinja2:")
	}
	for start = from; ; start++ {
		next := strings.IndexAny(text[start:], "<{$#%")
		if next < 0 {
			return -1, -1
		}
		start += next
		for _, mark := range []string{"<%", "{{", "{%", "{#", "${#", "#{#", "$${", "${"} {
			if strings.HasPrefix(text[start:], mark) {
				return start, start + len(mark)
			}
		}
		if strings.HasPrefix(text[start:], "%{") && directive.MatchString(text[start:]) {
			return start, start + len("%{")
		}
	}
}

// findTags returns the tags that lie in a span, in order.
func findTags(in source.Span, dialect Dialect) ([]tag, *source.SyntaxError) {
	text := in.File.TextLF()[:in.End]
	lastCommentEnd := strings.LastIndex(text[in.Start:], "#}") + in.Start
	var tags []tag
	for at, depth := in.Start, 0; ; {
		start, inside := nextOpener(text, at)
		if start < 0 {
			return tags, nil
		}
		mark := text[start:inside]
		var end int
		classify := jinjaRole
		switch {
		case mark[0] == '%':
			inside = start + len("%{")
			end = closingBrace(text, inside)
		case strings.HasSuffix(mark, "${") && dialect.Dollars:
			end, classify = closingBrace(text, inside), always(prints)
		case mark == "#jinja2:":
			line, _, _ := strings.Cut(text[start:], "\n")
			end, classify = start+len(line), always(silent)
		case !dialect.Braces, mark[0] == '$', mark[0] == '#', mark == "{#" && lastCommentEnd < inside:
			at = start + len(strings.TrimSuffix(mark, "{"))
			continue
		case mark == "{#":
			end, classify = after(text, inside, "#}"), always(silent)
		case mark == "<%":
			end, classify = after(text, inside, "%>"), rubyRole
		case mark == "{%":
			end = after(text, inside, "%}")
		default:
			end, classify = afterQuoted(text, inside, "}}"), goRole
		}
		if end < 0 {
			return nil, &source.SyntaxError{At: in.File.Span(start, inside), Cause: "this tag is never closed"}
		}
		code := closer.ReplaceAllString(text[inside:end], "")
		t := tag{start: start, end: end, code: strings.TrimSpace(strings.Trim(code, "-~+"))}
		t.trimsBefore, t.trimsAfter = strings.IndexAny(code, "-~") == 0, strings.HasSuffix(code, "-") || strings.HasSuffix(code, "~")
		switch t.role = classify(t.code); t.role {
		case opens, defines:
			if depth++; depth > maxNesting {
				return nil, source.PastLimit(in.File.Span(start, end), "blocks are nested deeper than the limit of %d", maxNesting)
			}
		case closes:
			depth = max(depth-1, 0)
		}
		tags, at = append(tags, t), end
	}
}

func always(r role) func(string) role { return func(string) role { return r } }

// after returns the offset after the next mark, or -1.
func after(text string, from int, mark string) int {
	if i := strings.Index(text[from:], mark); i >= 0 {
		return from + i + len(mark)
	}
	return -1
}

var quoted = lazy.MustCompile("^(?:\"(?:[^\"\\\\\n]|\\\\.)*\"|'[^'\n]*'|`[^`]*`)")

// afterQuoted is like after, but passes over strings.
func afterQuoted(text string, from int, mark string) int {
	if strings.HasPrefix(strings.TrimLeft(text[from:], "- "), "/*") {
		return after(text, max(from, after(text, from, "*/")), mark)
	}
	for i := from; i < len(text); i++ {
		switch {
		case strings.HasPrefix(text[i:], mark):
			return i + len(mark)
		case strings.HasPrefix(text[i:], "{{"):
			// A quote was taken for the start of a string that it is not.
			return after(text, from, mark)
		case text[i] == '\\':
			i++
		case text[i] == '"' || text[i] == '\'' || text[i] == '`':
			i += max(len(quoted.FindString(text[i:])), 1) - 1
		}
	}
	return after(text, from, mark)
}

func closingBrace(text string, from int) int {
	for i, depth := from, 1; i < len(text); i++ {
		switch text[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return -1
}

// jinjaRole also serves Terraform, whose directives have the same names.
func jinjaRole(code string) role {
	switch {
	case strings.HasPrefix(code, "end"):
		return closes
	case otherBranch.MatchString(code):
		return divides
	case jinjaDefines.MatchString(code):
		return defines
	case jinjaOpens.MatchString(code):
		return opens
	case strings.HasPrefix(code, "include"), strings.HasPrefix(code, "extends"):
		return prints
	}
	return silent
}

// goRole also serves Jinja's expressions and Handlebars.
func goRole(code string) role {
	switch {
	case goSilent.MatchString(code):
		return silent
	case goCloses.MatchString(code):
		return closes
	case code == "else", strings.HasPrefix(code, "else "):
		return divides
	case goOpens.MatchString(code):
		return opens
	}
	return prints
}

// rubyRole counts what the statements of one tag open and close.
func rubyRole(code string) role {
	switch {
	case strings.HasPrefix(code, "="), strings.HasPrefix(code, "%"):
		return prints
	case strings.HasPrefix(code, "#") && !strings.Contains(code, "\n"):
		return silent
	}
	depth, divided := 0, false
	for statement := range strings.FieldsFuncSeq(rubyComment.ReplaceAllString(code, ""), func(r rune) bool { return r == '\n' || r == ';' }) {
		statement = strings.TrimSpace(statement)
		if otherBranch.MatchString(statement) {
			divided = divided || depth == 0
			continue
		}
		if rubyOpens.MatchString(statement) {
			depth++
		}
		if rubyCloses.MatchString(statement) {
			depth--
		}
	}
	switch {
	case depth > 0:
		return opens
	case depth < 0:
		return closes
	case divided:
		return divides
	}
	return silent
}
