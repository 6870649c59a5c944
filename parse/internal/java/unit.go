// Package java reads the ActiveMQ settings of Java source. It follows values
// within one file, and takes for unknown whatever it cannot follow.
package java

import (
	"slices"
	"strings"
	"sync"

	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/source"
)

// Unit is one source file. It is read when it is first needed.
type Unit struct {
	File *scan.File
	// active is set when the file may do more than hold constants.
	active bool
	read   func() *summary
}

// summary is what a file says by itself.
type summary struct {
	imports
	objects   []*object
	beans     []bean
	listeners []listener
	constants map[string]value
	// urls may be whole URLs, and fragments are known to be only parts of a text.
	urls, fragments []value
	secrets         []value
	// coreURLs are given to a factory of Artemis.
	coreURLs []value
	// listening are the addresses that an embedded broker is given.
	listening []value
	// setsOtherPolicy is set when the code may change the redelivery policy of a factory that it did not make.
	setsOtherPolicy bool
	// followed are names that were taken in, besides those of objects and their settings.
	followed []source.Span
	// mayRedeliver is set when the code rolls back, recovers or installs a listener.
	mayRedeliver bool
	recovers     bool
	broken       bool
	// limit is set when that is why the file is broken.
	limit *source.SyntaxError
}

// bean is a @Bean method.
type bean struct {
	name     string
	at       source.Span
	object   *object
	provides role
	// conditional is set when Spring may leave it out.
	conditional, primary bool
}

// listener is a @JmsListener.
type listener struct {
	at                                      source.Span
	containerFactory, destination, selector value
}

// NewUnit prepares a file, and reads it if it sets anything up.
func NewUnit(f *scan.File) *Unit {
	u := &Unit{File: f, read: sync.OnceValue(func() *summary { return summarise(f.File, f.Test) })}
	words := []string{"ConnectionFactory", "edeliveryPolicy", "JmsListener", "ListenerContainer", `"failover:`}
	if f.Test {
		// Only a URL that is spelt out counts in a test.
		words = []string{`ConnectionFactory("`, `setBrokerURL("`}
	}
	u.active = slices.ContainsFunc(words, func(word string) bool { return strings.Contains(f.Text, word) })
	if u.active {
		u.read()
	}
	return u
}

// reader walks through the code of one file.
type reader struct {
	syntax
	*summary
	members
	fieldsByName  map[string][]*field
	methodsByName map[string][]*method
	// writes holds the tokens that assign to a name, and calls counts those that call one.
	writes map[string][]int
	calls  map[string]int
	// bound is set when a framework may fill in fields.
	bound bool
	// hasGetters is set when Lombok writes some.
	hasGetters      bool
	branches, depth int
	frame
}

// frame is the state within one method.
type frame struct {
	at, branch, statementStart int
	method                     *method
	locals                     []local
}

type local struct {
	name   string
	value  value
	branch int
	// changedIn is the branch that last assigned it.
	changedIn int
}

func summarise(f *source.File, test bool) *summary {
	tokens, ok := lex(f.Text)
	if !ok {
		return &summary{broken: true, limit: lexLimit(f)}
	}
	r := &reader{
		syntax: syntax{f, tokens}, summary: &summary{constants: map[string]value{}},
		fieldsByName: map[string][]*field{}, methodsByName: map[string][]*method{}, writes: map[string][]int{}, calls: map[string]int{},
	}
	r.summary.imports = r.syntax.imports()
	r.outline(0, len(tokens), &r.members, false)
	r.index()
	for _, f := range r.fields {
		if name := r.text(f.nameAt); r.readField(f).kind != unknownValue && f.has("final") && len(r.fieldsByName[name]) == 1 {
			r.constants[name] = f.value
		}
	}
	for _, m := range r.methods {
		if !test || r.mayGiveURL(m) {
			r.readMethod(m)
		}
	}
	if r.broken {
		return &summary{broken: true, limit: r.limit}
	}
	r.shareFields()
	slices.SortStableFunc(r.objects, func(a, b *object) int { return a.at.Start - b.at.Start })
	return r.summary
}

// mayGiveURL picks the methods of a test that can matter.
func (r *reader) mayGiveURL(m *method) bool {
	opening := r.tokens[m.body]
	body := r.file.Text[opening.start:r.tokens[max(m.body, opening.pair)].end]
	return strings.Contains(body, `Factory(`) || strings.Contains(body, "setBrokerURL")
}

func (r *reader) index() {
	for _, f := range r.fields {
		r.fieldsByName[r.text(f.nameAt)] = append(r.fieldsByName[r.text(f.nameAt)], f)
	}
	for _, m := range r.methods {
		r.methodsByName[r.text(m.nameAt)] = append(r.methodsByName[r.text(m.nameAt)], m)
	}
	for i, t := range r.tokens {
		switch name := r.text(i); {
		case t.kind == stringToken:
			r.setsOtherPolicy = r.setsOtherPolicy || strings.Contains(name, "edeliveryPolicy") && !strings.Contains(name, "?")
		case t.kind != wordToken:
		case r.is(i-1, "@"):
			r.bound = r.bound || r.is(i, "ConfigurationProperties", "Setter", "Data")
			r.hasGetters = r.hasGetters || r.is(i, "Getter", "Data")
		case r.is(i+1, "(") || r.is(i-1, "::"):
			r.calls[name]++
		case r.isAssignment(i+1) && (!r.isWord(i-1) || r.is(i-1, "else", "return")) && !r.is(i-1, ">", "]"), r.is(i+1, "++", "--"), r.is(i-1, "++", "--"):
			r.writes[name] = append(r.writes[name], i)
		}
	}
	r.recovers = r.calls["recover"] > 0
	r.mayRedeliver = r.recovers || r.calls["rollback"]+r.calls["setMessageListener"] > 0
}

func (r *reader) isAssignment(i int) bool {
	text := r.text(i)
	return strings.HasSuffix(text, "=") && !r.is(i, "==", "!=", "<=", ">=")
}

// enter reads a member in a frame of its own.
func (r *reader) enter(f frame, read func()) {
	outer := r.frame
	r.frame = f
	read()
	r.frame = outer
}

func (r *reader) readField(f *field) value {
	if f.read {
		return f.value
	}
	f.read = true
	r.enter(frame{at: f.initializer}, func() {
		writes := r.writes[r.text(f.nameAt)]
		var initial value
		if f.initializer > 0 {
			initial = r.expression()
			r.offer(initial)
		}
		_, autowired := f.annotation("Autowired", "Inject", "Resource", "Value")
		switch {
		case autowired && len(writes) == 0:
			f.value = r.injected(f.declaration)
		case f.initializer > 0 && (f.has("final") || len(writes) == 0 && r.isOwn(f)):
			f.value = initial
		case r.isSetOnce(f):
			for _, m := range r.methods {
				if m.body < writes[0] && writes[0] < r.tokens[m.body].pair {
					r.readMethod(m)
				}
			}
		default:
			initial.escape()
		}
		if f.has("public") {
			f.value.escape()
		}
	})
	return f.value
}

// isOwn reports whether only this file is likely to assign a field.
func (r *reader) isOwn(f *field) bool {
	return f.has("final") || !f.has("public") && !f.has("protected") && len(f.annotations) == 0 && !r.bound
}

func (r *reader) isSetOnce(f *field) bool {
	return len(r.writes[r.text(f.nameAt)]) == 1 && (f.initializer == 0 || r.is(f.initializer, "null")) && r.isOwn(f)
}

func (r *reader) readMethod(m *method) {
	if m.read {
		return
	}
	m.read = true
	f := frame{method: m}
	// Constructors and initializers share the branch of the fields.
	if r.isWord(m.nameAt) {
		r.branches++
		f.branch = r.branches
	}
	r.enter(f, func() {
		r.runBody(m)
		r.noteListeners(m)
		if a, ok := m.annotation("Bean"); ok {
			r.noteBean(m, a)
		} else if !m.has("private") || len(r.methodsByName[r.text(m.nameAt)]) > 1 {
			value{kind: listValue, parts: m.returns}.escape()
		}
		if m.result().object == nil {
			value{kind: listValue, parts: m.returns}.escape()
		}
	})
}

func (r *reader) runBody(m *method) {
	if m.parameters > 0 {
		_, springCalls := m.annotation("Bean", "Autowired", "Inject")
		end := r.tokens[m.parameters].pair
		for i := m.parameters + 1; i < end; {
			d := r.declaration(i)
			var given value
			if _, ok := d.annotation("Value"); ok || springCalls {
				given = r.injected(d)
			}
			r.declare(r.text(d.nameAt), given)
			i = r.find(d.nameAt, end, ",") + 1
		}
	}
	r.at = m.body
	r.statement()
}

// result is the one object that a method returns, if there is just one.
func (m *method) result() value {
	if len(m.returns) == 0 || slices.ContainsFunc(m.returns, func(v value) bool { return v.object != m.returns[0].object }) {
		return value{}
	}
	return m.returns[0]
}

// offer notes a value that is kept or handed on whole.
func (r *reader) offer(v value) {
	first := v
	for first.kind == joinedValue {
		first = first.parts[0]
	}
	if first.kind == stringValue && strings.HasPrefix(first.text.String(), "failover:") {
		r.urls = append(r.urls, v)
	}
}
