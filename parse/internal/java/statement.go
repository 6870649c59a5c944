package java

import (
	"slices"

	"github.com/mqlint/mqlint/parse/source"
)

// descend guards a recursion. The caller that is let in calls ascend.
func (r *reader) descend() bool {
	const deepest = 5 * maxNesting
	if r.depth > deepest {
		r.giveUp("statements and expressions are nested deeper than the limit of %d", deepest)
	}
	if r.broken {
		r.at = len(r.tokens)
		return false
	}
	r.depth++
	return true
}

func (r *reader) ascend() { r.depth-- }

func (r *reader) giveUp(format string, limit int) {
	if !r.broken {
		t := r.tokens[min(r.at, len(r.tokens)-1)]
		r.broken, r.limit = true, source.PastLimit(r.file.Span(t.start, t.end), format, limit)
	}
}

// PastLimit returns the limit that kept the file from being read, or nil.
func (u *Unit) PastLimit() *source.SyntaxError {
	if !u.active {
		return nil
	}
	return u.read().limit
}

func (r *reader) statement() {
	if !r.descend() {
		return
	}
	defer r.ascend()
	switch start := r.at; r.text(start) {
	case "{":
		r.scoped(r.bracketed)
	case "if", "while", "for", "catch", "switch":
		r.at++
		r.maybe(func() {
			r.bracketed()
			r.statement()
		})
	case "else", "do":
		r.at++
		r.maybe(r.statement)
	case "try", "finally", "synchronized":
		r.at++
		r.scoped(func() {
			if r.is(r.at, "(") {
				r.bracketed()
			}
			r.statement()
		})
	case "case", "default":
		r.at = r.find(start, len(r.tokens), ":", "->", "}") + 1
		r.leave(r.branch)
		r.branches++
		r.branch = r.branches
	case "return":
		r.at++
		v := r.expression()
		if r.offer(v); r.method == nil {
			v.escape()
		} else {
			r.method.returns = append(r.method.returns, v)
		}
	case ";", ",":
		r.at++
	case "}", ")", "]":
	default:
		r.simpleStatement()
	}
}

func (r *reader) simpleStatement() {
	start := r.at
	if d := r.declaration(start); d.typeName != "" && d.typeName != "throw" && d.typeName != "yield" && r.isWord(d.nameAt) && r.is(d.nameAt+1, "=", ";", ",", ":", ")") {
		var initial value
		if r.at = d.nameAt + 1; r.is(r.at, "=") {
			r.at++
			initial = r.expression()
			r.offer(initial)
		}
		r.declare(r.text(d.nameAt), initial)
	} else {
		r.statementStart = start
		r.expression()
	}
	r.at = max(r.at, start+1)
}

// bracketed reads the statements within the brackets that open here.
func (r *reader) bracketed() {
	if !r.is(r.at, "(", "{", "[") {
		return
	}
	end := r.tokens[r.at].pair
	for r.at++; r.at < end; {
		start := r.at
		r.statement()
		r.at = max(r.at, start+1)
	}
	r.at = end + 1
}

func (r *reader) scoped(read func()) {
	outer := len(r.locals)
	read()
	r.locals = r.locals[:outer]
}

// maybe reads code that need not run.
func (r *reader) maybe(read func()) {
	outer := r.branch
	r.branches++
	r.branch = r.branches
	first := r.branch
	r.scoped(read)
	r.leave(first)
	r.branch = outer
}

// leave forgets the variables that a branch, or one inside it, assigned.
func (r *reader) leave(branch int) {
	for i := range r.locals {
		if l := &r.locals[i]; l.changedIn >= branch && l.changedIn != l.branch {
			l.value.escape()
			l.value, l.changedIn = value{}, l.branch
		}
	}
}

// mostLocals keeps the search for a name short.
const mostLocals = 2000

func (r *reader) declare(name string, v value) {
	if len(r.locals) > mostLocals {
		r.giveUp("a method has more variables than the limit of %d", mostLocals)
	}
	r.locals = append(r.locals, local{name: name, value: v, branch: r.branch, changedIn: r.branch})
}

func (r *reader) local(name string) *local {
	for i := range slices.Backward(r.locals) {
		if r.locals[i].name == name {
			return &r.locals[i]
		}
	}
	return nil
}

func (r *reader) field(name string) *field {
	if fields := r.fieldsByName[name]; len(fields) == 1 {
		return fields[0]
	}
	return nil
}

// assignment reads "name = value" and its like. onThis is set after "this.".
func (r *reader) assignment(onThis bool) value {
	name, plain := r.text(r.at), r.is(r.at+1, "=")
	old := r.variable(name, onThis, r.span(r.at, r.at+1))
	r.at += 2
	v := r.expression()
	if plain {
		r.offer(v)
	} else {
		r.fragments, v = append(r.fragments, old, v), unknownAt(v.at)
	}
	if l := r.local(name); l != nil && !onThis {
		if l.branch != r.branch {
			old.escape()
		}
		l.value, l.changedIn = v, r.branch
	} else if f := r.field(name); f != nil && r.isSetOnce(f) {
		f.value = v
	} else {
		v.escape()
	}
	return v
}
