// Package code runs Java and Kotlin in the abstract, and yields the beans that they set up.
// It follows values through variables, fields, calls and Spring's injection, and takes for
// unknown whatever it cannot follow.
package code

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/syntax"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

// Unit is one source file. It is parsed when it is first needed.
type Unit struct {
	File *scan.File
	// Active is set when the file may set messaging up, and not only supply values.
	Active                      bool
	namesArtemis, readsPayloads bool
	tree                        func() *syntax.File
	// classes holds the named ones at any depth, and Kotlin's top level under "".
	classes func() map[string]*syntax.Class
	// usage is what the bodies of the file's methods do.
	usage   func() usage
	reaches func() []string
	// namesJMS reports whether the file has the package of JMS or of ActiveMQ.
	namesJMS func() bool
}

// usage holds the names that a file calls, and for each name the methods that assign more than null to it.
type usage struct {
	called  map[string]bool
	writers map[string][]*syntax.Method
}

// NewUnit prepares a file, and parses it if it is active.
func NewUnit(f *scan.File, kotlin bool) *Unit {
	var bodiesWith []string
	if f.Test && !f.Named {
		// A test is never run. All that is taken from it is its factories and its casts of payloads.
		bodiesWith = []string{"ConnectionFactory", "setBrokerURL", "getObject"}
	}
	u := &Unit{File: f, tree: sync.OnceValue(func() *syntax.File { return syntax.Parse(f.File, kotlin, bodiesWith...) })}
	u.classes, u.usage, u.reaches = sync.OnceValue(u.indexClasses), sync.OnceValue(u.indexUsage), sync.OnceValue(u.indexReaches)
	u.namesJMS = sync.OnceValue(func() bool { return words.Any(f.Text, ".jms.", "activemq") })
	u.readsPayloads = words.Any(f.Text, "ObjectMessage") && words.Any(f.Text, ".getObject()", "`object`")
	if f.Test {
		// Only a URL that is spelt out counts in a test.
		u.Active = words.Any(f.Text, `ConnectionFactory("`, `setBrokerURL("`, `brokerURL = "`)
	} else {
		u.namesArtemis = words.Any(f.Text, "artemis.")
		u.Active = setsMessagingUp(f.Text) || u.namesArtemis && words.Any(f.Text, artemisSetUp...)
	}
	// Files are prepared side by side, and run one at a time.
	if u.Active && !f.Test {
		u.usage()
	} else if u.Active || u.readsPayloads {
		u.tree()
	}
	if !f.Test {
		u.reaches()
	}
	return u
}

var artemisSetUp = []string{
	"ConfigurationImpl(", "extends ConfigurationImpl", "EmbeddedActiveMQ(", "EmbeddedJMS(", "ActiveMQServerImpl(", "newActiveMQServer(",
	"ActiveMQJMSClient", artemisCustomizer,
}

// setsMessagingUp is false of code that only takes what other code made. That is run when it is called.
func setsMessagingUp(text string) bool {
	return words.Any(text, "ConnectionFactory(", "ConnectionFactory::", "ConnectionFactoryCustomizer", "ConnectionFactoryBean(", " RedeliveryPolicy(",
		"JmsListener", "JmsTemplate", "JmsOperations", "JmsMessagingTemplate", "JmsComponent", "JmsInitialContextFactory", " BrokerService(", "SslBrokerService(",
		"ActiveMQComponent", "ActiveMQResourceAdapter(", "ActiveMQInitialContextFactory", "ActiveMQClient", "ListenerContainer", "MessageDriven", `"failover:`) ||
		words.Any(text, `"tcp://`, `"ssl://`) ||
		words.Any(text, "ConnectionFactory", "RedeliveryPolicy") && words.Any(text, "springframework", "@Autowired", "@Inject", "@Resource") ||
		words.Any(text, "RouteBuilder", "@Bean") && words.Any(text, "jms", "activemq", "amq:") ||
		words.Any(text, "integration.jms") && words.Any(text, "springframework")
}

// PastLimit returns why an active file was not parsed, or nil.
func (u *Unit) PastLimit() *source.SyntaxError {
	if !u.Active {
		return nil
	}
	return u.tree().PastLimit
}

// Broken returns the first part of an active file that did not parse, if any did not.
func (u *Unit) Broken() source.Span {
	switch {
	case u.PastLimit() != nil:
		return u.File.Span(0, 0)
	case u.Active && len(u.tree().Gaps) > 0:
		return u.tree().Gaps[0]
	}
	return source.Span{}
}

func (u *Unit) eachClass(visit func(*syntax.Class)) {
	for queue := slices.Clone(u.tree().Classes); len(queue) > 0; queue = queue[1:] {
		visit(queue[0])
		queue = append(queue, queue[0].Nested...)
	}
}

func (u *Unit) indexClasses() map[string]*syntax.Class {
	classes := map[string]*syntax.Class{}
	u.eachClass(func(c *syntax.Class) { classes[c.Name] = cmp.Or(classes[c.Name], c) })
	return classes
}

func (u *Unit) indexUsage() usage {
	found := usage{called: map[string]bool{}, writers: map[string][]*syntax.Method{}}
	u.eachClass(func(c *syntax.Class) {
		for _, m := range c.Methods {
			if m.Body != nil {
				found.add(m)
			}
		}
	})
	return found
}

func (found usage) add(m *syntax.Method) {
	// A variable of the method's own hides a field of its name.
	locals := list.Map(m.Parameters, func(p *syntax.Variable) string { return p.Name })
	write := func(target syntax.Node) {
		name := ""
		if variable, ok := target.(*syntax.Name); ok && !slices.Contains(locals, variable.Name) {
			name = variable.Name
		} else if field, ok := target.(*syntax.Select); ok {
			name = field.Name
		}
		if !slices.Contains(found.writers[name], m) {
			found.writers[name] = append(found.writers[name], m)
		}
	}
	syntax.Walk(m.Body, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Variable:
			locals = append(locals, n.Name)
		case *syntax.Call:
			found.called[n.Name] = found.called[n.Name] || n.Name != m.Name
		case *syntax.New:
			found.called[simpleName(n.Type.Name)] = true
		case *syntax.Assign:
			if constant, ok := n.Value.(*syntax.Literal); !ok || constant.Kind != syntax.Null {
				write(n.Target)
			}
		case *syntax.Operation:
			if n.Operator == "++" || n.Operator == "--" {
				write(n.Operands[0])
			}
		}
		return true
	})
}

// meanings returns the full names that a name may stand for, going by the imports.
func (u *Unit) meanings(name string) []string {
	first, rest, nested := strings.Cut(name, ".")
	if nested {
		rest = "." + rest
	}
	imports := u.tree().Imports
	for i := range imports {
		if one := &imports[i]; !one.Wildcard && (one.Alias == "" && strings.HasSuffix(one.Path, first) && simpleName(one.Path) == first || one.Alias != "" && one.Alias == first) {
			return []string{one.Path + rest}
		}
	}
	if nested && !isCapitalised(first) {
		return []string{name}
	}
	names := []string{strings.TrimPrefix(u.tree().Package+"."+name, ".")}
	for i := range imports {
		if imports[i].Wildcard {
			names = append(names, imports[i].Path+"."+name)
		}
	}
	return names
}

// BeanFactory returns where the file has a @Bean method that always makes a connection factory.
func (u *Unit) BeanFactory() (at source.Span) {
	if !u.Active || u.File.Test {
		return at
	}
	u.eachClass(func(c *syntax.Class) {
		for _, m := range c.Methods {
			_, isBean := annotation(m.Annotations, "Bean")
			if isBean && u.isFactoryType(returnType(m)) && !slices.ContainsFunc(slices.Concat(c.Annotations, m.Annotations), isCondition) {
				at = at.Or(m.NameAt)
			}
		}
	})
	return at
}

// PayloadCasts returns the class names in the file's casts of an ObjectMessage's payload.
func (u *Unit) PayloadCasts() (names []source.Span) {
	if !u.readsPayloads {
		return nil
	}
	for _, c := range u.tree().Classes {
		syntax.WalkClass(c, func(n syntax.Node) bool {
			if cast, ok := n.(*syntax.Cast); ok && isPayload(cast.Value) {
				name := simpleName(cast.Type.Name)
				if i := strings.Index(cast.Type.At.Text(), name); i >= 0 {
					names = append(names, u.File.Span(cast.Type.At.Start+i, cast.Type.At.Start+i+len(name)))
				}
			}
			return true
		})
	}
	return names
}

func isPayload(n syntax.Node) bool {
	if property, ok := n.(*syntax.Select); ok {
		return property.Name == "object"
	}
	getter, ok := n.(*syntax.Call)
	return ok && getter.Name == "getObject" && len(getter.Arguments) == 0
}

// isFactoryType tells JMS' connection factories from those of AMQP, Redis and R2DBC.
func (u *Unit) isFactoryType(name string) bool {
	return strings.Contains(name, "ConnectionFactory") && !words.Any(name, "Customizer", "Configurer") &&
		slices.ContainsFunc(u.meanings(name), func(class string) bool {
			return strings.Contains(class, ".jms.") || strings.HasPrefix(class, activeMQ) || strings.HasSuffix(class, ".AtomikosConnectionFactoryBean")
		})
}

// returnType infers what Kotlin leaves out from the constructor that a function's value starts with.
func returnType(m *syntax.Method) string {
	if m.Returns.Name != "" || m.Body == nil || m.Body.Braced || len(m.Body.Statements) != 1 {
		return m.Returns.Name
	}
	result, _ := m.Body.Statements[0].(*syntax.Return)
	if result == nil {
		return ""
	}
	for c, _ := result.Value.(*syntax.Call); c != nil; c, _ = c.Of.(*syntax.Call) {
		if isCapitalised(c.Name) {
			return c.Name
		}
	}
	return ""
}

func annotation(all []syntax.Annotation, names ...string) (syntax.Annotation, bool) {
	for _, a := range all {
		if slices.Contains(names, simpleName(a.Name)) {
			return a, true
		}
	}
	return syntax.Annotation{}, false
}

func hasAnnotation(all []syntax.Annotation, names ...string) bool {
	_, found := annotation(all, names...)
	return found
}

func simpleName(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

func isCapitalised(name string) bool { return name != "" && 'A' <= name[0] && name[0] <= 'Z' }
