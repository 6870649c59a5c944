package code

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/guess"
	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/internal/syntax"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

// Setting is a group of modules under one choice of profiles, as code sees it.
type Setting struct {
	// Model already holds what the other kinds of file set up.
	Model *model.Model
	Units []*Unit
	// View has the application's properties, and System only those of its process.
	View, System func(*scan.File) *settings.View
	Release      func(*scan.File) model.Release
	// Sources returns the files that a file sees and that may declare a class of a name.
	Sources func(from *scan.File, class string) []*Unit
	Sees    func(from, other *scan.File) bool
	// DependsOn returns the other modules on a module's class path.
	DependsOn func(*model.Module) []*model.Module
	// Applications holds a file of each module that Spring Boot runs, with its keys.
	Applications []Application
	// Unread reports whether a module has a word in a file that was not understood.
	Unread func(module *model.Module, word string) bool
	// Configured reports whether one of its other files, or an environment for it, has a word.
	Configured func(module *model.Module, word string) bool
}

// Application is a module that Spring Boot runs.
type Application struct {
	File *scan.File
	Keys *model.BootApplication
}

// Found is what code holds besides the objects that are added to the model.
type Found struct {
	Candidates []guess.Candidate
	// ClientBeans are the factories and locators of the Core client, and the factories of Qpid JMS.
	ClientBeans []*model.Object
	Servers     []Server
	// Bypassed are the URLs in Boot's keys that Boot does not use.
	Bypassed []source.Text
	Secrets  []source.Span
	// Unwired are the redelivery policies that nothing is given.
	Unwired []*model.RedeliveryPolicy
	// Factories are those that code makes.
	Factories map[*model.Factory]bool
	// BootListeners are the consumers that take settings from Spring Boot's keys.
	BootListeners map[*model.Consumer]bool
	Gaps          []Gap

	// followed holds the ends of the names that were taken in, and skipped the places that need no more reading.
	followed  map[source.Span]bool
	skipped   map[*source.File][]source.Span
	factories map[*model.Object]*model.Factory
	ids       map[string]int
}

// Followed reports whether the name or string at a place was taken in, or does not count under these profiles.
func (f *Found) Followed(at source.Span) bool {
	return f.followed[at.File.Span(at.End, at.End)] || slices.ContainsFunc(f.skipped[at.File], func(s source.Span) bool {
		return s.Start < at.End && at.Start < s.End
	})
}

func (f *Found) pass(places ...source.Span) {
	for _, at := range places {
		f.skipped[at.File] = append(f.skipped[at.File], at)
	}
}

// Collect adds what the files set up to the model.
func Collect(s Setting) Found {
	e := newEvaluator(s)
	applications := e.runAll(list.Filter(s.Units, func(u *Unit) bool { return u.Active && !u.File.Test }))
	e.addAll()
	for _, app := range applications {
		e.retireBoot(app)
	}
	for _, u := range s.Units {
		if u.Active && u.File.Test {
			e.addTestFactories(u)
		}
	}
	e.addCandidates()
	return e.Found
}

func newEvaluator(s Setting) *evaluator {
	s.Model.NeverRolledBack = map[*model.Factory]bool{}
	return &evaluator{
		Setting: s, classes: map[*syntax.Class]*class{}, lookups: map[lookup]*class{}, ran: map[*syntax.Method]bool{},
		overridden: map[*syntax.Method]bool{},
		fragments:  map[source.Span]bool{}, listening: map[source.Span]bool{},
		Found: Found{
			Factories: map[*model.Factory]bool{}, BootListeners: map[*model.Consumer]bool{}, followed: map[source.Span]bool{},
			factories: map[*model.Object]*model.Factory{}, ids: map[string]int{}, skipped: map[*source.File][]source.Span{},
		},
	}
}

// runAll runs the code of some files, and returns the applications that they make up.
func (e *evaluator) runAll(active []*Unit) (applications []*application) {
	if len(active) > 0 {
		applications = e.applications(active)
	}
	for _, e.application = range applications {
		e.runSpring()
	}
	e.runBootServers(applications)
	e.runTheRest(active, applications)
	return applications
}

// applications returns Boot's, each with the modules that it depends on, and one for each other module.
func (e *evaluator) applications(active []*Unit) []*application {
	byModule := map[*model.Module][]*Unit{}
	for _, u := range active {
		byModule[u.File.Module] = append(byModule[u.File.Module], u)
	}
	var all []*application
	covered, booted := map[*model.Module]bool{}, map[*model.Module]bool{}
	add := func(f *scan.File, keys *model.BootApplication) {
		app := &application{module: f.Module, file: f, keys: keys, units: byModule[f.Module], byMethod: map[*syntax.Method]*bean{}, components: map[string]value{}}
		for _, module := range e.DependsOn(f.Module) {
			if keys != nil || !booted[module] {
				app.units = slices.Concat(app.units, byModule[module])
			}
			covered[module] = covered[module] || keys != nil
		}
		if covered[f.Module], booted[f.Module] = true, keys != nil; len(app.units) > 0 {
			all = append(all, app)
		}
	}
	used, hasKeys := map[*model.Module]bool{}, map[*model.Module]bool{}
	for _, a := range e.Applications {
		hasKeys[a.File.Module] = hasKeys[a.File.Module] || a.Keys.Folder != ""
		for _, module := range e.DependsOn(a.File.Module) {
			used[module] = true
		}
	}
	for _, a := range e.Applications {
		// A library's code runs in the applications that use it.
		borrows := slices.ContainsFunc(e.DependsOn(a.File.Module), func(other *model.Module) bool { return hasKeys[other] })
		// One that takes its keys from the jar of another is left to that one.
		if a.Keys.Folder != "" || !used[a.File.Module] && !borrows {
			add(a.File, a.Keys)
		}
	}
	for _, u := range active {
		if !covered[u.File.Module] {
			add(u.File, nil)
		}
	}
	return all
}

func (e *evaluator) eachClass(units []*Unit, visit func(*class)) {
	for _, u := range units {
		u.eachClass(func(c *syntax.Class) { visit(e.classOf(c, u)) })
	}
}

// begin starts an entry point, with steps of its own.
func (e *evaluator) begin() {
	e.entries++
	e.entry, e.steps, e.branch, e.exit, e.journal = e.entries, 0, nil, goesOn, nil
}

// postpone has code run at the end, unless something is seen to call it.
func (e *evaluator) postpone(run func()) {
	const most = 10_000
	if app := e.application; len(e.later) < most {
		e.later = append(e.later, func() {
			e.application = app
			e.begin()
			run()
		})
	}
}

// runSpring runs what Spring does as an application starts.
func (e *evaluator) runSpring() {
	app := e.application
	// Only Boot finds the components of the modules that it depends on by itself.
	if app.keys == nil && !slices.ContainsFunc(app.units, func(u *Unit) bool {
		return u.File.Module == app.module && words.Any(u.File.Text, "@Bean", "@JmsListener", "@Autowired")
	}) {
		app.units = list.Filter(app.units, func(u *Unit) bool { return u.File.Module == app.module })
	}
	app.uncertain = e.Unread(app.module, "ListenerContainerFactory") || slices.ContainsFunc(app.units, func(u *Unit) bool {
		return words.Any(u.File.Text, "JmsListenerConfigurer") && words.Any(u.File.Text, "setContainerFactory", ".containerFactory")
	})
	app.mayConsume = app.uncertain || slices.ContainsFunc(app.units, func(u *Unit) bool { return words.Any(u.File.Text, "registerEndpoint") }) ||
		e.Configured(app.module, "jms") || e.Unread(app.module, "Jms")
	e.begin()
	e.declareBeans()
	for _, b := range app.beans {
		e.begin()
		e.beanValue(b)
	}
	e.eachClass(app.units, func(c *class) {
		e.begin()
		s := &scope{frame: &frame{class: c}}
		if app.keys != nil && app.keys.Factory != nil {
			e.bootFactory(c.NameAt, s)
			e.addTunedTemplate(s)
		}
		if isComponent(c) && e.presenceOf(c.Annotations, s) == absent {
			e.skipClass(c)
			return
		}
		for _, super := range c.Supers {
			// One that only converts messages changes no container.
			if simpleName(super.Name) == "JmsListenerConfigurer" && !app.uncertain && !words.Any(c.unit.File.Text, "registerEndpoint") {
				e.follow(super.At)
			}
		}
		e.addListeners(c)
		for _, m := range c.Methods {
			if b := app.byMethod[m]; b != nil && b.presence == absent {
				e.skip(m)
			} else if isComponent(c) && (m.Name == "configure" || hasAnnotation(m.Annotations, "PostConstruct")) {
				e.begin()
				e.run(c, m, e.instanceOf(c), value{}, e.suppliedTo(c, m, false))
			}
		}
	})
}

// skip passes over a method that does not run under these profiles.
func (e *evaluator) skip(m *syntax.Method) {
	if e.ran[m] = true; m.Body != nil {
		e.pass(m.Body.At, m.Returns.At)
	}
}

func (e *evaluator) skipClass(c *class) {
	for _, m := range c.Methods {
		e.skip(m)
	}
	for _, f := range c.Fields {
		e.pass(f.At)
	}
	for _, t := range c.Supers {
		e.pass(t.At)
	}
	e.skippedClasses = append(e.skippedClasses, c)
}

// runTheRest runs the methods that Spring did not: first those that nothing calls, as they may call the others.
func (e *evaluator) runTheRest(active []*Unit, applications []*application) {
	called, homes := map[string]bool{}, map[*Unit]*application{}
	for _, u := range active {
		for name, isCalled := range u.usage().called {
			called[name] = called[name] || isCalled
		}
	}
	for _, app := range applications {
		for _, u := range app.units {
			if homes[u] == nil || app.module == u.File.Module {
				homes[u] = app
			}
		}
	}
	for _, last := range []bool{false, true} {
		e.eachClass(active, func(c *class) {
			e.application = homes[c.unit]
			for _, m := range c.Methods {
				// Another class may give this one its values.
				if waits := called[m.Name] || called[c.Name] && !m.Static; !m.Constructor && m.Name != "<init>" && (last || !waits) && !isBesideThePoint(c.unit, m) {
					e.begin()
					e.enter(c, m, nil)
				}
			}
			if last && !slices.Contains(e.skippedClasses, c) {
				e.begin()
				e.finish(c)
			}
		})
	}
	for i := 0; i < len(e.later); i++ {
		e.later[i]()
	}
}

// finish reads the fields and runs the constructors that nothing has needed.
func (e *evaluator) finish(c *class) {
	for _, f := range c.Fields {
		if f.Value != nil && words.Any(f.At.Text(), "failover:", "Factory", "Policy", "Template", "BrokerService", "ServerLocator", "ConfigurationImpl", "EmbeddedActiveMQ") ||
			f.Value != nil && e.trace != nil && words.Any(f.At.Text(), "Queue", "Topic") {
			e.readField(holder{c, nil}, f.Name, f.NameAt)
		}
	}
	for _, m := range c.Methods {
		if m.Constructor || m.Name == "<init>" {
			e.enter(c, m, nil)
		}
	}
}

// enter runs a method that nothing was seen to call. Whoever does may do anything with its result.
func (e *evaluator) enter(c *class, m *syntax.Method, this *object) {
	if m.Body == nil || e.ran[m] && this == nil || e.ran[m] && this.captured != nil {
		return
	}
	if this == nil && !m.Static {
		if this = e.instanceOf(c); e.ran[m] {
			return
		}
	}
	e.aside(&branch{}, func() {
		result := e.run(c, m, this, value{}, e.suppliedTo(c, m, false))
		result.escape()
		e.offer(result)
	})
}

// addTestFactories adds as much of a test's factories as is safe to judge: a URL that is spelt
// out and not meant to fail.
func (e *evaluator) addTestFactories(u *Unit) {
	e.application = &application{module: u.File.Module, file: u.File}
	e.eachClass([]*Unit{u}, func(c *class) {
		for _, m := range c.Methods {
			if m.Body != nil && len(m.Body.Statements) > 0 && !words.Any(u.File.Text[min(m.NameAt.Start, firstAnnotation(m)):m.Body.At.End], "catch", "fail(", "expect", "assertThrows", "assertFails") {
				e.addLiteralURLs(m.Body, c)
			}
		}
		for _, f := range c.Fields {
			if f.Value != nil {
				e.addLiteralURLs(f.Value, c)
			}
		}
	})
}

func firstAnnotation(m *syntax.Method) int {
	if len(m.Annotations) == 0 {
		return m.NameAt.Start
	}
	return m.Annotations[0].At.Start
}

func (e *evaluator) addLiteralURLs(code syntax.Node, c *class) {
	syntax.Walk(code, func(n syntax.Node) bool {
		var name string
		var at source.Span
		var arguments []syntax.Argument
		switch n := n.(type) {
		case *syntax.New:
			name, at, arguments = n.Type.Name, n.Type.At, n.Arguments
		case *syntax.Call:
			if name, at, arguments = n.Name, n.NameAt, n.Arguments; name == "setBrokerURL" && words.Any(c.unit.File.Text, "ActiveMQConnectionFactory(") {
				name = "ActiveMQConnectionFactory"
			}
		}
		if !strings.HasSuffix(name, "ConnectionFactory") || len(arguments)%2 == 0 {
			return true
		}
		class := libraryClass(c.unit, name)
		if url, ok := arguments[len(arguments)-1].Value.(*syntax.Literal); ok && url.Kind == syntax.String && roleOf(class) == factoryRole {
			o := &object{role: factoryRole, class: class, at: at, open: true, unit: c.unit, application: e.application}
			o.settings = []setting{{name: "brokerURL", key: url.At, value: stringValue(url.Text, url.At)}}
			e.addFactory(o)
		}
		if len(arguments) == 3 {
			if password, ok := arguments[1].Value.(*syntax.Literal); ok {
				e.conceal(stringValue(password.Text, password.At))
			}
		}
		return true
	})
}

// addCandidates offers the failover URLs that no text is built from.
func (e *evaluator) addCandidates() {
	longest := map[source.Span]int{}
	for _, v := range e.urls {
		if origins := v.text.Origins(); len(origins) > 0 {
			longest[origins[0]] = max(longest[origins[0]], v.text.Len())
		}
	}
	for _, v := range e.urls {
		text, origins := v.asURL(), v.text.Origins()
		i := slices.IndexFunc(e.Units, func(u *Unit) bool { return u.File.File == v.at.File })
		if len(origins) == 0 || i < 0 || e.fragments[origins[0]] || v.text.Len() < longest[origins[0]] {
			continue
		}
		f := e.Units[i].File
		isWhole := !strings.ContainsAny(text.Masked(), "%{$<") && !strings.ContainsAny(text.String()[text.Len()-1:], "?&=:/")
		if e.fragments[origins[0]] = true; isWhole && !words.Any(f.Text, ".artemis.", ".qpid.") {
			e.Candidates = append(e.Candidates, guess.Candidate{File: f, Value: text, Release: e.Release(f), Java: true})
		}
	}
}
