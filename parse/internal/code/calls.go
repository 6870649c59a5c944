package code

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/syntax"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

// call is one of a method or a constructor.
type call struct {
	name      string
	arguments []argument
	// at is all of it, and key its name.
	at, key source.Span
	// entry is the key that is put into a map.
	entry source.Text
	site
}

type argument struct {
	name string
	value
}

func (c call) argument(i int) value {
	if 0 <= i && i < len(c.arguments) {
		return c.arguments[i].value
	}
	return unknownAt(c.at)
}

func (c call) values() []value {
	return list.Map(c.arguments, func(a argument) value { return a.value })
}

// with returns the call as that of a setter with one value.
func (c call) with(v value) call {
	c.arguments = []argument{{value: v}}
	return c
}

func (e *evaluator) arguments(written []syntax.Argument, s *scope) []argument {
	return list.Map(written, func(a syntax.Argument) argument { return argument{a.Name, e.evaluate(a.Value, s)} })
}

func (e *evaluator) call(n *syntax.Call, s *scope) value {
	c := call{name: n.Name, at: n.At, key: n.NameAt, site: e.siteOf(n, "", s)}
	if n.Of == nil {
		c.arguments = e.arguments(n.Arguments, s)
		return e.orSetting(e.callInScope(c, s), c)
	}
	receiver := e.evaluate(n.Of, s)
	c.arguments, c.receiver = e.arguments(n.Arguments, s), n.Of.Span().Text()
	switch {
	case receiver.kind == argumentsKind && c.name == "get":
		return variable(c.at.Text(), c.at)
	case c.receiver == "super" && s.this != nil:
		for _, owner := range e.lineage(s.class)[1:] {
			if result, found := e.callMethod(holder{owner, s.this}, value{}, c); found {
				return result
			}
		}
		return e.callLibrary(s.this, c, s)
	case receiver.kind == nameKind && isCapitalised(c.name):
		return e.instantiate(receiver.name+"."+c.name, nil, c, s)
	}
	return e.orSetting(e.invoke(receiver, c, s), c)
}

// callInScope is for a call without a receiver.
func (e *evaluator) callInScope(c call, s *scope) value {
	switch local := s.local(c.name); {
	case local != nil && local.closure != nil:
		return e.apply(local.closure, value{}, c.values())
	case c.name == "this" && s.this != nil:
		e.runConstructor(s.class, s.this, c)
		return value{}
	case c.name == "super" && s.this != nil:
		e.runSuperConstructor(s.class, s.this, c)
		return value{}
	}
	var receivers []value
	for around := s; around != nil; around = around.outer {
		if around.receiver.kind == objectKind {
			receivers = append(receivers, around.receiver)
		}
	}
	for _, r := range receivers {
		if o := r.only(); o != nil && o.own != nil {
			if result, found := e.callMethod(holder{o.own, o}, value{}, c); found {
				return result
			}
		}
	}
	for _, search := range []func() []holder{func() []holder { return e.holders(s) }, func() []holder { return e.imported(s.class.unit, c.name) }} {
		for _, h := range search() {
			if result, found := e.callMethod(h, append(receivers, value{})[0], c); found {
				return result
			}
		}
	}
	if result, known := e.callFunction(c, s); known {
		return result
	}
	switch imported := s.class.unit.meanings(c.name)[0]; {
	case isCapitalised(c.name):
		return e.instantiate(c.name, nil, c, s)
	case isCapitalised(simpleName(strings.TrimSuffix(imported, "."+c.name))):
		return e.invoke(value{kind: nameKind, name: strings.TrimSuffix(imported, "."+c.name)}, c, s)
	case len(receivers) > 0:
		return e.invoke(receivers[0], c, s)
	case s.this != nil && s.this.role != ownRole:
		return e.callLibrary(s.this, c, s)
	}
	return e.callUnknown(value{}, c, s)
}

func (e *evaluator) invoke(receiver value, c call, s *scope) value {
	if result, known := e.callScopeFunction(receiver, c); known {
		return result
	}
	switch receiver.kind {
	case objectKind:
		if o := receiver.only(); o != nil {
			return anyOf([]value{e.invokeOn(o, c, s)}, c.at)
		}
		return anyOf(list.Map(receiver.objects, func(o *object) value { return e.invokeOn(o, c, s) }), c.at)
	case lambdaKind:
		return e.apply(receiver.closure, value{}, c.values())
	case nameKind:
		if owner := e.findClass(s.class.unit, receiver.name); owner != nil {
			if result, found := e.callMethod(holder{owner, nil}, value{}, c); found {
				return result
			}
		} else if result, known := e.callStatic(receiver.name, c, s); known {
			return result
		}
	case stringKind, scalarKind:
		if result, known := e.callOnText(receiver, c); known {
			return result
		}
	}
	return e.callUnknown(receiver, c, s)
}

func (e *evaluator) invokeOn(o *object, c call, s *scope) value {
	if o.own != nil {
		if result, found := e.callMethod(holder{o.own, o}, value{}, c); found {
			return result
		}
		if result, found := e.callAccessor(o, c); found {
			return result
		}
	}
	if s.class.unit.tree().Kotlin {
		for _, h := range slices.Concat(e.holders(s), e.imported(s.class.unit, c.name)) {
			if m := chooseMethod(h.class, c, func(m *syntax.Method) bool { return m.Name == c.name && m.Receiver.Name != "" }); m != nil {
				return e.run(h.class, m, h.this, o.valueAt(c.at), c.arguments)
			}
		}
	}
	if o.role == ownRole {
		return e.callUnknown(o.valueAt(c.at), c, s)
	}
	return e.callLibrary(o, c, s)
}

// callAccessor stands for the methods that Lombok, a record or Kotlin write.
func (e *evaluator) callAccessor(o *object, c call) (value, bool) {
	h := holder{o.own, o}
	if name, sets := strings.CutPrefix(c.name, "set"); sets && len(c.arguments) == 1 {
		return o.valueAt(c.at), e.writeField(h, words.LowerFirst(name), c.argument(0))
	}
	for _, name := range []string{words.LowerFirst(strings.TrimPrefix(c.name, "get")), propertyName(c.name), c.name} {
		if len(c.arguments) > 0 {
			break
		}
		if v, found := e.readField(h, name, c.at); found {
			return v, true
		}
	}
	return value{}, false
}

// chooseMethod returns the one that the arguments fit, as far as their kinds tell.
func chooseMethod(in *class, c call, named func(*syntax.Method) bool) *syntax.Method {
	fitting := list.Filter(in.Methods, func(m *syntax.Method) bool {
		if !named(m) || m.Body == nil && !m.Constructor || len(c.arguments) > len(m.Parameters) {
			return false
		}
		return len(list.Filter(m.Parameters, func(p *syntax.Variable) bool { return p.Value == nil })) <= len(c.arguments)
	})
	if len(fitting) > 1 {
		fitting = list.Filter(fitting, func(m *syntax.Method) bool {
			for i, a := range c.arguments {
				if takesString := m.Parameters[i].Type.Name == "String"; takesString && a.kind == objectKind || !takesString && a.kind == stringKind {
					return false
				}
			}
			return true
		})
	}
	if len(fitting) != 1 {
		return nil
	}
	return fitting[0]
}

// callMethod runs a method of the project's. receiver is for a Kotlin extension.
func (e *evaluator) callMethod(h holder, receiver value, c call) (value, bool) {
	for _, owner := range e.lineage(h.class) {
		m := chooseMethod(owner, c, func(m *syntax.Method) bool { return m.Name == c.name && !m.Constructor })
		if m == nil {
			continue
		}
		if b := e.application.byMethod[m]; b != nil && (len(c.arguments) == 0 || b.state != unmade) {
			// Spring answers a call of a @Bean method with the bean.
			return e.beanValue(b).through(c.at), true
		}
		if !isWorthRunning(owner, m, c) || e.mayBeOverridden(h, m) {
			return value{}, false
		}
		if h.this == nil && !m.Static {
			h.this = e.instanceOf(h.class)
		}
		return e.run(owner, m, h.this, receiver, c.arguments).through(c.at), true
	}
	return value{}, false
}

// isWorthRunning spares the long methods that have nothing to do with messaging.
func isWorthRunning(owner *class, m *syntax.Method, c call) bool {
	const short = 1500
	return owner.unit.Active || m.Body.At.End-m.Body.At.Start < short ||
		slices.ContainsFunc(c.arguments, func(a argument) bool { return a.kind == objectKind && a.objects[0].role > collectionRoles })
}

// run runs a method's body, unless that would nest too deep.
func (e *evaluator) run(owner *class, m *syntax.Method, this *object, receiver value, arguments []argument) value {
	if m.Body == nil && !m.Constructor || len(e.running) >= maxCallDepth || slices.Contains(e.running, m) {
		return e.unfollowed(call{arguments: arguments, at: m.NameAt})
	}
	e.ran[m], e.running = true, append(e.running, m)
	s := &scope{frame: &frame{class: owner, this: this}}
	if this != nil && this.own == owner {
		s.outer = this.captured
	}
	if m.Receiver.Name != "" {
		s.receiver = receiver
	}
	for i, p := range m.Parameters {
		given := slices.IndexFunc(arguments, func(a argument) bool { return a.name == p.Name })
		if given < 0 && i < len(arguments) && arguments[i].name == "" {
			given = i
		}
		if given >= 0 {
			s.declare(p.Name, arguments[given].value)
		} else if s.declare(p.Name, unknownAt(p.NameAt)); p.Value != nil {
			s.declare(p.Name, e.evaluate(p.Value, s))
		}
		if m.Constructor && this != nil && slices.Contains(owner.Fields, p) {
			this.fields[p] = &slot{value: s.local(p.Name).value, entry: e.entry}
		}
	}
	within, statement := e.branch, e.statement
	if m.Constructor && !owner.unit.tree().Kotlin {
		e.runInitializers(owner, this)
	}
	if m.Body != nil {
		e.block(m.Body, s, false)
	}
	if m.Constructor && owner.unit.tree().Kotlin {
		e.runKotlinInitializers(s)
	}
	e.branch, e.exit, e.statement, e.running = within, goesOn, statement, e.running[:len(e.running)-1]
	return anyOf(s.returns, m.NameAt)
}

// runKotlinInitializers gives them the scope of the primary constructor, whose parameters they see.
func (e *evaluator) runKotlinInitializers(s *scope) {
	if s.this != nil && s.this.captured == nil {
		s.this.captured = &scope{variables: s.variables, frame: &frame{}}
	}
	e.runInitializers(s.class, s.this)
}

func (e *evaluator) newClosure(n syntax.Node, s *scope) value {
	c := &closure{node: n, scope: s, branch: e.branch}
	e.postpone(func() {
		if !c.run {
			e.aside(&branch{outer: c.branch}, func() { e.apply(c, value{}, nil).escape() })
		}
	})
	return value{kind: lambdaKind, at: n.Span(), closure: c}
}

// apply runs a closure. receiver is for a Kotlin lambda that has one.
func (e *evaluator) apply(c *closure, receiver value, arguments []value) value {
	if c.run = true; len(e.running) >= maxCallDepth {
		return unknownAt(c.node.Span())
	}
	e.running = append(e.running, nil)
	defer func(statement syntax.Node) { e.running, e.statement = e.running[:len(e.running)-1], statement }(e.statement)
	given := call{at: c.node.Span(), key: c.node.Span(), arguments: list.Map(arguments, func(v value) argument { return argument{value: v} })}
	lambda, isLambda := c.node.(*syntax.Lambda)
	if !isLambda {
		return e.callReference(c.node.(*syntax.Reference), given, c.scope)
	}
	kotlin := c.scope.class.unit.tree().Kotlin
	s := &scope{outer: c.scope, receiver: receiver, frame: &frame{class: c.scope.class, this: c.scope.this}}
	if kotlin && len(lambda.Parameters) == 0 && receiver.kind == unknownKind {
		s.declare("it", given.argument(0))
	}
	for i, p := range lambda.Parameters {
		s.declare(p.Name, given.argument(i))
	}
	within := e.branch
	var result value
	if body, isBlock := lambda.Body.(*syntax.Block); isBlock {
		result = e.block(body, s, kotlin && !c.discards)
	} else {
		result = e.evaluate(lambda.Body, s)
	}
	if e.branch, e.exit = within, goesOn; kotlin {
		// A plain return leaves the function around the lambda.
		c.scope.returns = append(c.scope.returns, s.returns...)
	} else if len(s.returns) > 0 {
		return anyOf(s.returns, given.at)
	}
	return result
}

func (e *evaluator) callReference(n *syntax.Reference, c call, s *scope) value {
	if c.name = n.Name; n.Of == nil {
		return e.callInScope(c, s)
	}
	of := e.evaluate(n.Of, s)
	if n.Name == "new" && len(c.arguments) > 0 {
		c.key = n.Of.Span()
		return e.instantiate(of.name, nil, c, s)
	}
	return e.invoke(of, c, s)
}

var (
	// onlyUses matches what takes a factory or a destination and leaves it as it is.
	onlyUses = lazy.MustCompile(`^(?:set(?:Target|Xa)?ConnectionFactory|send|convertAndSend|println|debug|info|warn|error|trace|requireNonNull|notNull|check\w*|\w*Health\w*)$`)
	takesURL = lazy.MustCompile(`(?i)^(?:set\w*|with\w*|broker)?ur[il]$|ConnectionFactory$|^(?:put|setProperty)$`)
)

// callUnknown is for a call on something that is not known, which the name may still explain.
func (e *evaluator) callUnknown(receiver value, c call, s *scope) value {
	if result, known := e.callCamel(c, s); known {
		return result
	}
	if result, known := e.traceUnknown(c, s); known {
		return result
	}
	if c.name == "registerEndpoint" && c.argument(1).is(containerFactoryRole) {
		return e.containerFor(c.argument(1).only(), c, s)
	}
	if strings.HasPrefix(c.name, "create") && words.Any(c.name, "Connection", "Context") && len(c.arguments) > 1 {
		e.conceal(c.argument(1))
	}
	if c.name == "addConnector" || c.name == "setUri" {
		e.listenOn(c.argument(0))
	}
	e.fragment(receiver)
	return e.unfollowed(c)
}

// unfollowed is a call of code that is not read.
func (e *evaluator) unfollowed(c call) value {
	for _, a := range c.arguments {
		switch {
		case a.closure != nil:
			e.maybe(a.at, func() { e.apply(a.closure, value{}, nil).escape() })
		case a.kind == objectKind && a.objects[0].role != ownRole && onlyUses.MatchString(c.name):
			a.share()
		case a.kind == objectKind:
			a.escape()
		case !a.hasText():
		case strings.HasPrefix(a.text.String(), "failover:") && takesURL.MatchString(c.name):
			e.offer(a.value)
		case c.name == "append" || c.name == "format" || c.name == "join":
			e.fragment(a.value)
		}
	}
	return unknownAt(c.at)
}
