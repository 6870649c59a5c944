package envvar

import (
	"github.com/mqlint/mqlint/parse/internal/placeholder"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/source"
)

var (
	substitution = lazy.MustCompile("\\$+[{(]|\\$+[\\w@*]+|`[^`]*`|%~\\w+|%[\\w.]*[G-Zg-z_][\\w.]*(?::[^%\\s]*)?%|![A-Za-z_]\\w*!")
	withDefault  = lazy.MustCompile(`^\$\{\w+:?[-=]`)
)

// expand takes the default of ${NAME:-default}, and marks all else that a
// shell, compose or a template fills in as unknown.
func expand(text source.Text) source.Text {
	expanded, _ := placeholder.Expand(substitute(text, 0), func(string) []source.Text { return nil })
	return expanded
}

func substitute(text source.Text, depth int) source.Text {
	var b source.Builder
	written, at := text.Masked(), 0
	for {
		match := substitution.FindStringIndex(written[at:])
		if match == nil {
			break
		}
		start, end := at+match[0], at+match[1]
		closed := false
		if opener := written[end-1]; opener == '{' || opener == '(' {
			end, closed = closing(written, end-1)
		}
		b.Append(text.Slice(at, start))
		whole := text.Slice(start, end)
		if head := withDefault.FindString(whole.String()); closed && head != "" && len(head) < whole.Len()-1 && depth < placeholder.MaxDepth {
			b.Expansion(whole, substitute(whole.Slice(len(head), whole.Len()-1), depth+1))
		} else {
			b.Unknown(whole)
		}
		at = end
	}
	b.Append(text.From(at))
	return b.Text()
}

// closing returns the offset after the bracket that closes the one at open.
func closing(s string, open int) (end int, closed bool) {
	closer, nesting := byte('}'), 0
	if s[open] == '(' {
		closer = ')'
	}
	for i := open; i < len(s); i++ {
		switch s[i] {
		case s[open]:
			nesting++
		case closer:
			if nesting--; nesting == 0 {
				return i + 1, true
			}
		}
	}
	return len(s), false
}
