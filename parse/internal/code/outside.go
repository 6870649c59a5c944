package code

import (
	"slices"
	"strings"
	"unicode"

	"github.com/mqlint/mqlint/parse/internal/syntax"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/words"
)

// indexReaches returns, without parsing the file, the classes that it extends and the
// members that it assigns through a class's name, as in "A.b".
func (u *Unit) indexReaches() (names []string) {
	text := u.File.Text
	marks := []string{"extends "}
	if strings.HasSuffix(u.File.Path, ".kt") {
		marks = []string{") : ", " : "}
	}
	for _, mark := range marks {
		for at := range words.Indexes(text, mark) {
			rest := text[at+len(mark):]
			names = append(names, rest[:max(0, strings.IndexFunc(rest, endsName))])
		}
	}
	for at := range words.Indexes(text, " = ") {
		if target := text[strings.LastIndexFunc(text[:at], endsName)+1 : at]; isCapitalised(target) && strings.Contains(target, ".") {
			names = append(names, target)
		}
	}
	return names
}

func endsName(r rune) bool {
	return r != '.' && r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// reaching returns the files of main code that extend a class, or assign to a member.
func (e *evaluator) reaching(name string) []*Unit {
	if e.reachedBy == nil {
		e.reachedBy = map[string][]*Unit{}
		for _, u := range list.Filter(e.Units, func(u *Unit) bool { return !u.File.Test }) {
			for _, reached := range u.reaches() {
				e.reachedBy[reached] = append(e.reachedBy[reached], u)
			}
		}
	}
	return slices.Compact(slices.Clone(e.reachedBy[name]))
}

// mostSubclasses bounds the files that are searched to learn what subclasses do. More may do anything.
const mostSubclasses = 16

// subclassMay reports whether the text of a subclass has one of some words.
func (e *evaluator) subclassMay(c *class, signs ...string) bool {
	extending := e.reaching(c.Name)
	return len(extending) > mostSubclasses || slices.ContainsFunc(extending, func(u *Unit) bool {
		body, mark := u.File.Text, "extends "+c.Name
		if at := words.Index(body, mark); at >= 0 {
			body = body[at+len(mark):]
		}
		return words.Any(body, signs...)
	})
}

// mayBeOverridden is for an object that no code was seen to make, and that may be of a subclass.
func (e *evaluator) mayBeOverridden(h holder, m *syntax.Method) bool {
	if m.Static || m.Returns.Name == "void" || h.this != nil && h.this.fresh || h.Name == "" || strings.Contains(modifiersAt(m.NameAt), "private ") {
		return false
	}
	if _, done := e.overridden[m]; !done {
		e.overridden[m] = e.subclassMay(h.class, m.Returns.Name+" "+m.Name+"(", "override fun "+m.Name+"(")
	}
	return e.overridden[m]
}

func (e *evaluator) mayBeAssignedElsewhere(f *syntax.Variable, owner *class) bool {
	if hasAccessors(f, owner) || owner.unit.tree().Kotlin && !f.Static && isShared(f, owner) {
		return true
	}
	return isShared(f, owner) && (len(e.reaching(owner.Name+"."+f.Name)) > 0 || e.subclassMay(owner, f.Name+" ="))
}
