package java

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/source"
)

// syntax is the tokens of a file. Everything else refers to them by index.
type syntax struct {
	file   *source.File
	tokens []token
}

func (s *syntax) text(i int) string {
	if i < 0 || i >= len(s.tokens) {
		return ""
	}
	return s.file.Text[s.tokens[i].start:s.tokens[i].end]
}

func (s *syntax) is(i int, texts ...string) bool { return slices.Contains(texts, s.text(i)) }

func (s *syntax) isWord(i int) bool {
	return i >= 0 && i < len(s.tokens) && s.tokens[i].kind == wordToken
}

// after returns the index that follows a token, or all that it brackets.
func (s *syntax) after(i int) int {
	if i >= len(s.tokens) {
		return i + 1
	}
	return max(i, s.tokens[i].pair) + 1
}

// find returns the first of some tokens outside brackets, or end.
func (s *syntax) find(i, end int, texts ...string) int {
	for i < end && !s.is(i, texts...) {
		i = s.after(i)
	}
	return min(i, end)
}

// span covers the tokens from first up to end, and at least one.
func (s *syntax) span(first, end int) source.Span {
	last := min(max(first, end-1), len(s.tokens)-1)
	return s.file.Span(s.tokens[min(first, last)].start, s.tokens[last].end)
}

// dotted reads a name such as a.b.C.
func (s *syntax) dotted(i int) (name string, next int) {
	var b strings.Builder
	for b.WriteString(s.text(i)); s.is(i+1, ".") && (s.isWord(i+2) || s.is(i+2, "*")); i += 2 {
		b.WriteString("." + s.text(i+2))
	}
	return b.String(), i + 1
}

// afterGenerics passes over type arguments, if they start at i.
func (s *syntax) afterGenerics(i int) int {
	const longest = 100
	for j, depth := i, 0; s.is(i, "<") && j < i+longest; j++ {
		switch {
		case s.is(j, "<"):
			depth++
		case s.is(j, ">"):
			if depth--; depth == 0 {
				return j + 1
			}
		case !s.isWord(j) && !s.is(j, ",", ".", "?", "[", "]", "&"):
			return i
		}
	}
	return i
}

type annotation struct {
	name string
	// at is the name's token, and open the "(" after it or 0.
	at, open int
}

// declaration is what fields, methods, parameters and local variables start with.
type declaration struct {
	annotations []annotation
	modifiers   []string
	typeName    string
	// nameAt is the token after the type, which a constructor lacks.
	nameAt int
}

var modifiers = []string{
	"public", "protected", "private", "static", "final", "abstract", "synchronized", "volatile", "transient", "native", "default", "sealed",
}

func (s *syntax) declaration(i int) declaration {
	var d declaration
	for {
		if s.is(i, modifiers...) {
			d.modifiers, i = append(d.modifiers, s.text(i)), i+1
			continue
		}
		if !s.is(i, "@") || s.is(i+1, "interface") {
			break
		}
		_, i = s.dotted(i + 1)
		a := annotation{name: s.text(i - 1), at: i - 1}
		if s.is(i, "(") {
			a.open, i = i, s.after(i)
		}
		d.annotations = append(d.annotations, a)
	}
	if i = s.afterGenerics(i); s.isWord(i) {
		d.typeName, i = s.dotted(i)
		for i = s.afterGenerics(i); s.is(i, ".") || s.is(i, "[") && s.is(i+1, "]"); {
			i = s.after(i)
		}
	}
	d.nameAt = i
	return d
}

func (d declaration) has(modifier string) bool { return slices.Contains(d.modifiers, modifier) }

func (d declaration) annotation(names ...string) (annotation, bool) {
	for _, a := range d.annotations {
		if slices.Contains(names, a.name) {
			return a, true
		}
	}
	return annotation{}, false
}

type field struct {
	declaration
	// initializer is the token after "=", or 0.
	initializer int
	read        bool
	value       value
}

type method struct {
	declaration
	// parameters and body are opening brackets. An initializer block has no parameters.
	parameters, body int
	read             bool
	returns          []value
}

// members are those of a class and of the classes inside it.
type members struct {
	fields  []*field
	methods []*method
	// conditional is set when Spring may leave one of the classes out.
	conditional bool
}

func (d declaration) isConditional() bool {
	return slices.ContainsFunc(d.annotations, func(a annotation) bool { return a.name == "Profile" || strings.HasPrefix(a.name, "Conditional") })
}

func (s *syntax) outline(i, end int, into *members, inInterface bool) {
	for i < end {
		d := s.declaration(i)
		next := s.find(d.nameAt, end, ";", "{", "=", "(")
		switch {
		case slices.Contains([]string{"class", "interface", "enum", "record"}, d.typeName):
			if next = s.find(next, end, "{"); next < end {
				into.conditional = into.conditional || d.isConditional()
				s.outline(next+1, s.tokens[next].pair, into, d.typeName == "interface")
			}
		case s.is(next, "{"):
			into.methods = append(into.methods, &method{declaration: d, body: next})
		case s.is(next, "("):
			m := &method{declaration: d, parameters: next}
			if next = s.find(next, end, ";", "{"); s.is(next, "{") {
				m.body = next
				into.methods = append(into.methods, m)
			}
		case s.isWord(d.nameAt) && d.typeName != "import" && d.typeName != "package":
			f := &field{declaration: d}
			if inInterface {
				f.modifiers = append(f.modifiers, "final")
			}
			if s.is(d.nameAt+1, "=") {
				f.initializer = d.nameAt + 2
			}
			into.fields, next = append(into.fields, f), s.find(next, end, ";")
		}
		i = s.after(next)
	}
}

// imports says what the simple names of a file stand for.
type imports struct {
	pkg   string
	named map[string]string
	// whole are the packages and classes imported with "*", and the file's own package.
	whole []string
}

func (s *syntax) imports() imports {
	im := imports{named: map[string]string{}}
	for i := 0; s.is(i, "package", "import", ";"); i++ {
		if s.is(i, ";") {
			continue
		}
		isPackage := s.is(i, "package")
		if s.is(i+1, "static") {
			i++
		}
		var name string
		name, i = s.dotted(i + 1)
		switch owner, last := splitName(name); {
		case isPackage:
			im.pkg, im.whole = name, append(im.whole, name)
		case last == "*":
			im.whole = append(im.whole, owner)
		default:
			im.named[last] = name
		}
	}
	return im
}

// meanings returns the full names that a name may stand for.
func (im imports) meanings(name string) []string {
	if full, ok := im.named[name]; ok {
		return []string{full}
	}
	names := []string{name}
	for _, owner := range im.whole {
		names = append(names, owner+"."+name)
	}
	return names
}

func splitName(name string) (owner, last string) {
	dot := strings.LastIndexByte(name, '.')
	return name[:max(dot, 0)], name[dot+1:]
}
