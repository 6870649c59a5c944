package java

import (
	"strconv"
	"strings"

	"github.com/mqlint/mqlint/parse/source"
)

func (r *reader) atEnd() bool { return r.at >= len(r.tokens) || r.is(r.at, ",", ";", ")", "]", "}") }

func (r *reader) since(start int) source.Span { return r.span(start, r.at) }

func (r *reader) expression() value {
	start := r.at
	if r.atEnd() || !r.descend() {
		return unknownAt(r.since(start))
	}
	defer r.ascend()
	switch {
	case r.is(r.after(start), "->"):
		r.lambda()
		return unknownAt(r.since(start))
	case r.is(start, "this") && r.is(start+1, ".") && r.isAssignment(start+3):
		r.at += 2
		return r.assignment(true)
	case r.isWord(start) && r.isAssignment(start+1):
		return r.assignment(false)
	}
	v := r.sum()
	for !r.atEnd() && !r.is(r.at, "{") {
		compares := r.is(r.at, "==", "!=", "instanceof")
		if !compares {
			v.escape()
		}
		if r.tokens[r.at].kind == symbolToken || compares {
			r.at++
		}
		r.maybe(func() {
			if right := r.expression(); !compares {
				right.escape()
			}
		})
		v = unknownAt(r.since(start))
	}
	return v
}

func (r *reader) lambda() {
	r.maybe(func() {
		arrow, outer := r.after(r.at), r.method
		for ; r.at <= arrow; r.at++ {
			if r.isWord(r.at) {
				r.declare(r.text(r.at), value{})
			}
		}
		if r.method = nil; r.is(r.at, "{") {
			r.statement()
		} else {
			r.expression().escape()
		}
		r.method = outer
	})
}

func (r *reader) sum() value {
	start := r.at
	first := r.product()
	if !r.is(r.at, "+") {
		return first
	}
	parts := []value{first}
	for r.is(r.at, "+") {
		r.at++
		parts = append(parts, r.product())
	}
	for _, part := range parts {
		if part.kind == namedValue || part.kind == foreignValue {
			r.fragments = append(r.fragments, part)
		}
	}
	return value{kind: joinedValue, at: r.since(start), parts: parts}
}

func (r *reader) product() value {
	start := r.at
	v := r.unary()
	for r.is(r.at, "*", "/", "%") {
		times := r.is(r.at, "*")
		r.at++
		a, errA := strconv.ParseInt(v.text.String(), 10, 32)
		b, errB := strconv.ParseInt(r.unary().text.String(), 10, 32)
		if v = unknownAt(r.since(start)); times && errA == nil && errB == nil {
			v = scalar(strconv.FormatInt(a*b, 10), v.at)
		}
	}
	return v
}

func (r *reader) unary() value {
	start := r.at
	for r.isCast() {
		r.at = r.after(r.at)
	}
	if r.is(r.at, "-") && r.at+1 < len(r.tokens) && r.tokens[r.at+1].kind == numberToken {
		r.at += 2
		return number(r.span(r.at-2, r.at))
	}
	operated := false
	for ; r.is(r.at, "!", "-", "~", "++", "--"); r.at++ {
		operated = true
	}
	v := r.selectors(start, r.primary())
	if operated || v.kind == unknownValue {
		return unknownAt(r.since(start))
	}
	return v
}

func (r *reader) isCast() bool {
	if !r.is(r.at, "(") || !r.isWord(r.at+1) {
		return false
	}
	next := r.after(r.at)
	return next < len(r.tokens) && (r.tokens[next].kind != symbolToken || r.is(next, "(")) && r.declaration(r.at+1).nameAt == next-1
}

func number(at source.Span) value {
	if text, ok := numberLiteral(at); ok {
		return value{kind: scalarValue, at: at, text: text}
	}
	return unknownAt(at)
}

func (r *reader) primary() value {
	start := r.at
	at := r.span(start, start+1)
	if r.atEnd() {
		return unknownAt(at)
	}
	switch kind := r.tokens[start].kind; {
	case r.is(start, "(", "{", "["):
		inner := r.arguments()
		if r.is(start, "(") && len(inner) == 1 {
			return inner[0].through(r.since(start))
		}
		value{kind: listValue, parts: inner}.escape()
	case r.is(start, "new"):
		return r.creation()
	case r.is(start, "switch"):
		r.statement()
	case r.is(start, "true", "false"):
		r.at++
		return value{kind: scalarValue, at: at, text: source.Literal(at, only("truefals"))}
	case kind == wordToken:
		return r.name()
	case kind == stringToken:
		r.at++
		return value{kind: stringValue, at: at, text: stringLiteral(at)}
	case kind == numberToken:
		r.at++
		return number(at)
	default:
		r.at++
	}
	return unknownAt(r.since(start))
}

// name reads a variable, a call of the file's own, or a name in another class.
func (r *reader) name() value {
	start := r.at
	onThis := r.is(start, "this") && r.is(start+1, ".")
	if onThis {
		r.at += 2
	}
	name := r.text(r.at)
	if r.at++; r.is(r.at, "(") {
		return r.ownCall(name, start)
	}
	if onThis || r.local(name) != nil || len(r.fieldsByName[name]) > 0 {
		return r.variable(name, onThis, r.since(start))
	}
	for r.is(r.at, ".") && r.isWord(r.at+1) && !r.is(r.at+2, "(") {
		r.at += 2
	}
	at := r.since(start)
	name = strings.Join(strings.Fields(at.Text()), "")
	if known, ok := libraryConstant(name); ok {
		return scalar(known, at)
	}
	return value{kind: foreignValue, at: at, name: name}
}

func (r *reader) variable(name string, onThis bool, at source.Span) value {
	if l := r.local(name); l != nil && !onThis {
		return l.value.through(at)
	}
	if f := r.field(name); f != nil {
		return r.readField(f).through(at)
	}
	for _, namesake := range r.fieldsByName[name] {
		r.readField(namesake).escape()
	}
	return unknownAt(at)
}

func (r *reader) ownCall(name string, start int) value {
	c := call{name: name, arguments: r.arguments()}
	c.at = r.since(start)
	r.unfollowed(c)
	methods := r.methodsByName[name]
	if len(methods) != 1 {
		return unknownAt(c.at)
	}
	r.readMethod(methods[0])
	o := methods[0].result().object
	if o == nil {
		return unknownAt(c.at)
	}
	// The declaration counts as a call, so this is the only one.
	if r.calls[name] == 2 && methods[0].has("private") && r.tokens[methods[0].body].start < o.at.Start && o.at.End < r.tokens[r.tokens[methods[0].body].pair].end {
		o.branch = r.branch
	}
	return o.valueAt(c.at)
}

func (r *reader) selectors(start int, v value) value {
	whole := start == r.statementStart
	for {
		switch dot := r.at; {
		case r.is(dot, ".") && r.isWord(dot+1) && r.is(dot+2, "("):
			r.at += 2
			c := call{name: r.text(dot + 1), key: r.span(dot+1, dot+2), arguments: r.arguments()}
			if c.at = r.since(start); whole && r.is(r.at, ";") {
				c.statement, c.receiver = r.span(start, r.at+1), r.span(start, dot)
			}
			v = r.invoke(v, c)
			continue
		case r.is(dot, ".", "::"):
			r.setsOtherPolicy = r.setsOtherPolicy || strings.Contains(r.text(dot+1), "etRedeliveryPolicy")
			r.at = r.afterGenerics(dot + 1)
			if r.isWord(r.at) {
				r.at++
			}
			v.escape()
		case r.is(dot, "[", "("):
			value{kind: listValue, parts: r.arguments()}.escape()
		case r.is(dot, "++", "--"):
			if l := r.local(r.text(start)); l != nil {
				l.value = value{}
			}
			r.at++
		default:
			return v
		}
		v = unknownAt(r.since(start))
	}
}

// arguments reads the expressions within the brackets that open here.
func (r *reader) arguments() []value {
	var values []value
	end := r.tokens[r.at].pair
	for r.at++; r.at < end; r.at++ {
		values = append(values, r.expression())
	}
	r.at = end + 1
	return values
}

func (r *reader) creation() value {
	start := r.at
	class, next := r.dotted(start + 1)
	c := call{name: class, key: r.span(next-1, next)}
	if r.at = r.afterGenerics(next); !r.is(r.at, "(") {
		for r.is(r.at, "[", "{") {
			value{kind: listValue, parts: r.arguments()}.escape()
		}
		return unknownAt(r.since(start))
	}
	c.arguments = r.arguments()
	c.at = r.since(start)
	v := r.construct(c)
	if r.is(r.at, "{") {
		v.escape()
		r.anonymousClass()
	}
	return v
}

func (r *reader) anonymousClass() {
	var inner members
	end, outer := r.tokens[r.at].pair, r.method
	r.outline(r.at+1, end, &inner, false)
	r.method = nil
	r.scoped(func() {
		for _, f := range inner.fields {
			if r.at = f.initializer; r.at > 0 {
				r.expression().escape()
			}
			r.declare(r.text(f.nameAt), value{})
		}
		for _, m := range inner.methods {
			r.maybe(func() { r.runBody(m) })
		}
	})
	r.at, r.method = end+1, outer
}
