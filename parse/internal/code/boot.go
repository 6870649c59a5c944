package code

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/syntax"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// supplyFactory is for a connection factory that no @Bean method is sure to make.
func (e *evaluator) supplyFactory(r request, hasBeans bool, s *scope) value {
	app := e.application
	isFactory := func(o *model.Object) bool { return roleOf(o.Class) == factoryRole || roleOf(o.Class) == wrapperRole }
	inXML, anyInXML := e.xmlBean(r, isFactory, s)
	switch {
	case hasBeans || e.Unread(app.module, "ConnectionFactory"):
		for _, b := range e.candidates(r, s.class.unit) {
			e.beanValue(b).share()
		}
	case inXML != nil:
		return inXML.valueAt(r.at)
	case anyInXML || r.byName && r.name != "jmsConnectionFactory" || e.bootFactory(r.at, s) == nil:
	case app.bootWrapper != nil && !strings.HasPrefix(simpleName(r.typeName), "ActiveMQ"):
		return app.bootWrapper.valueAt(r.at)
	default:
		return app.boot.valueAt(r.at)
	}
	return e.newObject(foreignRole, r.at, s).valueAt(r.at)
}

// ownFactories returns the beans that make Boot's @ConditionalOnMissingBean back off.
func (app *application) ownFactories() []*bean {
	return list.Filter(app.beans, func(b *bean) bool { return b.presence > off && b.owner.unit.isFactoryType(returnType(b.method)) })
}

// bootFactory returns the factory that ActiveMQAutoConfiguration makes, if it does.
func (e *evaluator) bootFactory(at source.Span, s *scope) *object {
	app := e.application
	if app.boot != nil || app.keys == nil || len(app.ownFactories()) > 0 {
		return app.boot
	}
	facts, f := e.Model.Facts(app.module), app.keys.Factory
	if _, artemis := facts.Dependency("spring-boot-starter-artemis"); artemis && f == nil || app.keys.Get("spring.jms.jndi-name").IsSet() {
		return nil
	}
	if f == nil {
		if !e.hasStarter() || e.borrowsKeys() || e.Configured(app.module, "edeliveryPolicy") {
			return nil
		}
		f = model.NewFactory(&model.Object{
			ID: app.file.Path + "#boot", Class: model.ClassFactory, At: at, Release: e.Release(app.file), Module: app.module, Editor: keylessEditor{},
			Properties: slices.Clone(app.keys.Login),
		})
		e.Model.Factories = append(e.Model.Factories, f)
	}
	e.always(func() {
		app.boot = e.newObject(factoryRole, f.At, s)
		app.boot.class, app.boot.made, app.boot.bean, e.factories[f.Object] = f.Class, f.Object, "jmsConnectionFactory", f
		if wrapper := app.keys.Wrapper; wrapper != nil {
			wrapping := *wrapper
			wrapping.Properties = append(slices.Clone(wrapper.Properties), model.Property{Name: "targetConnectionFactory", Objects: []*model.Object{f.Object}})
			app.bootWrapper = e.newObject(wrapperRole, at, s)
			app.bootWrapper.made, app.bootWrapper.settings = &wrapping, []setting{{name: "connectionFactory", value: app.boot.valueAt(at)}}
		}
		app.customizedAt = e.customize(app.boot, customizer)
	})
	return app.boot
}

// borrowsKeys reports whether the jar of another module brings the application a broker URL.
func (e *evaluator) borrowsKeys() bool {
	libraries := e.DependsOn(e.application.module)
	return slices.ContainsFunc(e.Applications, func(other Application) bool {
		return other.Keys.Factory != nil && slices.Contains(libraries, other.File.Module)
	})
}

func (e *evaluator) hasStarter() bool {
	return slices.ContainsFunc(append(e.DependsOn(e.application.module), e.application.module), func(m *model.Module) bool {
		starter, declared := e.Model.Facts(m).Dependency("spring-boot-starter-activemq")
		return declared && !starter.Test
	})
}

const customizer = "ActiveMQConnectionFactoryCustomizer"

// customize gives an object of Boot's to each bean of an interface, and returns where the last one names that.
func (e *evaluator) customize(target *object, customizer string) (named source.Span) {
	app := e.application
	run := func(v value, there presence, owner *class, at source.Span) {
		s, c := &scope{frame: &frame{class: owner}}, call{name: "customize", at: at}.with(target.valueAt(at))
		if v.kind != lambdaKind && !v.is(ownRole) {
			target.open = true
		}
		e.aside(there.branch(), func() { e.invoke(v, c, s) })
		for _, named = range placesOf(customizer, owner.unit) {
			e.pass(named)
		}
	}
	for _, b := range app.beans {
		if simpleName(returnType(b.method)) == customizer {
			run(e.beanValue(b), b.presence, b.owner, b.method.NameAt)
		}
	}
	e.eachClass(app.units, func(c *class) {
		if isComponent(c) && slices.ContainsFunc(c.Supers, func(t syntax.Type) bool { return simpleName(t.Name) == customizer }) {
			if there := e.presenceOf(c.Annotations, &scope{frame: &frame{class: c}}); there != absent {
				run(e.instanceOf(c).valueAt(c.NameAt), there, c, c.NameAt)
			}
		}
	})
	return named
}

func placesOf(word string, u *Unit) (places []source.Span) {
	for text, done := u.File.Text, 0; strings.Contains(text[done:], word); {
		done += strings.Index(text[done:], word) + len(word)
		places = append(places, u.File.Span(done-len(word), done))
	}
	return places
}

func (e *evaluator) supplyTemplate(r request, s *scope) value {
	app := e.application
	inXML, anyInXML := e.xmlBean(r, func(o *model.Object) bool { return o.Class == jmsTemplate }, s)
	switch {
	case inXML != nil:
		return inXML.valueAt(r.at)
	case anyInXML || app.keys == nil:
		return unknownAt(r.at)
	case app.bootTemplate == nil:
		e.always(func() {
			app.bootTemplate = e.newObject(templateRole, r.at, s)
			app.bootTemplate.class, app.bootTemplate.bean = jmsTemplate, "jmsTemplate"
			e.set(app.bootTemplate, "connectionFactory", call{}.with(e.anyFactory(r.at, s)))
			app.bootTemplate.give(app.keys.TemplateSettings)
		})
	}
	return app.bootTemplate.valueAt(r.at)
}

// addTunedTemplate makes Boot's template where keys set it up, as they show that something uses it.
func (e *evaluator) addTunedTemplate(s *scope) {
	i := slices.IndexFunc(e.application.keys.TemplateSettings, func(p model.Property) bool { return p.Name != "pubSubDomain" && p.At.Valid() })
	if i >= 0 && e.application.bootTemplate == nil {
		e.supply(request{typeName: jmsTemplate, name: "jmsTemplate", at: e.application.keys.TemplateSettings[i].At}, s)
	}
}

// anyFactory returns the ConnectionFactory that Boot's own beans are given.
func (e *evaluator) anyFactory(at source.Span, s *scope) value {
	r := request{typeName: "javax.jms.ConnectionFactory", name: "connectionFactory", at: at}
	return e.supply(r, &scope{frame: &frame{class: &class{Class: &syntax.Class{}, unit: s.class.unit}}})
}

func (o *object) give(properties []model.Property) {
	o.settings = slices.Grow(o.settings, len(properties))
	for i, p := range properties {
		o.settings = append(o.settings, setting{name: p.Name, key: p.Value.Key, given: &properties[i]})
	}
}

// configure follows Boot's DefaultJmsListenerContainerFactoryConfigurer.
func (e *evaluator) configure(factory *object, c call) {
	e.set(factory, "connectionFactory", call{key: c.key}.with(c.argument(1)))
	factory.via = "boot"
	if keys := e.application.keys; keys != nil && e.branch.holds(factory.branch) {
		factory.give(keys.ListenerSettings)
	} else {
		factory.open = true
	}
	// With a JTA transaction manager the sessions are not transacted, but managed.
	factory.open = factory.open || e.application.keys.MayUseJTA
}

// retireBoot deals with Boot's factory where a bean takes its place. Its keys then set
// nothing up, unless the bean reads them in a way that was not followed.
func (e *evaluator) retireBoot(app *application) {
	if app.keys == nil || app.keys.Factory == nil || len(app.ownFactories()) == 0 {
		return
	}
	f := app.keys.Factory
	own := list.Filter(e.Model.Factories, func(other *model.Factory) bool {
		return e.Factories[other] && other.Module == app.module && other.URL != nil
	})
	readsKey := slices.ContainsFunc(own, func(other *model.Factory) bool { return other.URL.Span() == f.URL.Span() })
	certain := slices.ContainsFunc(app.ownFactories(), func(b *bean) bool {
		// Whether Spring finds the class of another module is not known.
		return b.presence == present && b.owner.unit.File.Module == app.module
	})
	if f.Doubt("redeliveryPolicy", source.Span{}); readsKey || certain && len(own) > 0 && !slices.ContainsFunc(own, func(other *model.Factory) bool { return isLost(other.URL.Text) }) {
		e.Model.Factories = slices.DeleteFunc(e.Model.Factories, func(other *model.Factory) bool { return other == f })
		e.Bypassed = append(e.Bypassed, f.URL.Text)
	}
}
