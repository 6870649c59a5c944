package java

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/internal/guess"
	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// Setting is the project under one choice of profiles, as code sees it.
type Setting struct {
	// Model already holds what the other kinds of file set up.
	Model   *model.Model
	View    func(*scan.File) *settings.View
	Release func(*scan.File) model.Release
	// Unread reports whether a module has a word in a file that was not understood.
	Unread func(module *model.Module, word string) bool
	// Configured reports whether one of its other files, or an environment for it, has a word.
	Configured func(module *model.Module, word string) bool
}

// Found is what code holds besides the objects that are added to the model.
type Found struct {
	Candidates []guess.Candidate
	// CoreURLs are those given to a factory of Artemis.
	CoreURLs []guess.Candidate
	Secrets  []source.Span
	// Factories are those that code makes.
	Factories map[*model.Factory]bool
	// BootListeners are the consumers that take settings from Spring Boot's keys.
	BootListeners map[*model.Consumer]bool
	// ContainerFactories holds the modules with a bean that makes listener containers.
	ContainerFactories map[*model.Module]bool
	Gaps               []Gap
}

type collector struct {
	Setting
	Found
	byClass   map[string][]*Unit
	built     map[*object]*model.Object
	factories map[*model.Object]*model.Factory
	ids       map[*object]string
	modules   map[*model.Module]*application
	// listening holds the parts of the addresses that brokers in code listen on.
	listening map[source.Span]bool
	// understood holds where the containers and container factories are made that gave a known consumer.
	understood map[source.Span]bool
	steps      int
}

// Collect adds the factories and consumers that the files set up.
func Collect(units []*Unit, s Setting) Found {
	c := &collector{
		Setting: s, understood: map[source.Span]bool{},
		Found:   Found{Factories: map[*model.Factory]bool{}, BootListeners: map[*model.Consumer]bool{}, ContainerFactories: map[*model.Module]bool{}},
		byClass: map[string][]*Unit{}, built: map[*object]*model.Object{}, factories: map[*model.Object]*model.Factory{},
		ids: map[*object]string{}, modules: map[*model.Module]*application{}, listening: map[source.Span]bool{},
	}
	s.Model.NeverRolledBack = map[*model.Factory]bool{}
	var main []*Unit
	for _, u := range units {
		class := strings.TrimSuffix(path.Base(u.File.Path), ".java")
		if c.byClass[class] = append(c.byClass[class], u); u.active && !u.File.Test {
			main = append(main, u)
		}
	}
	for _, u := range main {
		c.survey(u)
		for _, address := range u.read().listening {
			for _, origin := range c.text(u, address).Origins() {
				c.listening[origin] = true
			}
		}
	}
	for _, u := range units {
		if u.active {
			c.addFactories(u)
		}
	}
	for _, u := range main {
		c.addConsumers(u)
		c.addListeners(u)
		for _, v := range u.read().coreURLs {
			c.CoreURLs = append(c.CoreURLs, guess.Candidate{File: u.File, Value: c.url(u, v)})
		}
	}
	for _, u := range main {
		c.noteContainerGaps(u)
	}
	c.retireBoot()
	c.addCandidates(main)
	return c.Found
}

// BeanFactory returns where the file has a @Bean method that always makes a connection factory.
func (u *Unit) BeanFactory() source.Span {
	if u.active && !u.File.Test {
		for _, b := range u.read().beans {
			if b.provides == factoryRole && !b.conditional {
				return b.at
			}
		}
	}
	return source.Span{}
}

// SetsOtherPolicy reports whether the file may change the redelivery policy of
// a factory that it does not make.
func (u *Unit) SetsOtherPolicy() bool {
	return u.active && !u.File.Test && (u.read().setsOtherPolicy || u.read().broken && strings.Contains(u.File.Text, "edeliveryPolicy"))
}

// Broken reports whether the file could not be followed at all.
func (u *Unit) Broken() bool { return u.active && u.read().broken }

func (c *collector) addFactories(u *Unit) {
	count := 0
	for _, o := range u.read().objects {
		if o.role != factoryRole {
			continue
		}
		count++
		if u.File.Test {
			if o = literalPart(o); o == nil {
				continue
			}
		}
		c.ids[o] = fmt.Sprintf("%s#factory%d", u.File.Path, count)
		made := c.object(u, o)
		f := model.NewFactory(made)
		c.factories[made], c.Factories[f] = f, true
		c.Model.Factories = append(c.Model.Factories, f)
		if !u.File.Test {
			c.noteFactoryGaps(o, f)
			c.Model.NeverRolledBack[f] = u.read().neverRollsBack(o)
		}
	}
	for _, secret := range u.read().secrets {
		if text := c.text(u, secret); text.Known() {
			c.Secrets = append(c.Secrets, text.Origins()...)
		}
	}
}

// literalPart returns as much of a test's factory as is safe to judge: a URL
// that is spelt out and not meant to fail.
func literalPart(o *object) *object {
	url, ok := o.last("brokerURL")
	if !ok || o.mayFail || url.value.kind != stringValue {
		return nil
	}
	return &object{role: factoryRole, class: o.class, at: o.at, open: true, settings: []setting{url}, bootDefaults: -1}
}

var objectSettings = []string{
	"connectionFactory", "targetConnectionFactory", "transactionManager", "destination",
	"redeliveryPolicy", "redeliveryPolicyMap", "redeliveryPolicyEntries", "defaultEntry", "prefetchPolicy",
}

func (c *collector) object(u *Unit, o *object) *model.Object {
	switch {
	case o == nil || o.role == viewRole || o.role >= connectionRole:
		return &model.Object{Open: true}
	case c.built[o] != nil:
		return c.built[o]
	case o.role == injectedRole:
		c.built[o] = &model.Object{Open: true} // ends a cycle of beans
		c.built[o] = c.inject(u, o)
		return c.built[o]
	}
	made := &model.Object{ID: c.ids[o], Class: o.class, At: o.at, Open: o.open, Release: c.Release(u.File), Module: u.File.Module}
	if i := slices.IndexFunc(u.read().beans, func(b bean) bool { return b.object == o }); i >= 0 {
		made.Name = u.read().beans[i].name
	}
	c.built[o] = made
	edit := editor{object: o}
	for i, s := range o.settings {
		p := c.property(u, s)
		if known, ok := catalog.LookupClass(o.class).Property(s.name); ok && !known.TakesText() && !p.Value.Known() && s.name != "brokerURL" {
			p.Objects = []*model.Object{{Open: true}} // a listener, a transformer or the like
		}
		if made.Properties = append(made.Properties, p); s.name == "brokerURL" && !c.isListenedOn(p.Value.Text) {
			edit.url = model.ParseURL(p.Value.Text, model.ClientURL)
		}
		if i+1 == o.bootDefaults {
			c.configure(u, made)
		}
	}
	made.Editor = edit
	return made
}

// isListenedOn reports whether a connector shares all of a URL, and would refuse a client's options in it.
func (c *collector) isListenedOn(url source.Text) bool {
	return !slices.ContainsFunc(url.Origins(), func(origin source.Span) bool { return !c.listening[origin] })
}

func (c *collector) property(u *Unit, s setting) model.Property {
	p := model.Property{Name: s.name, At: s.statement.Or(s.value.at), Value: model.Value{State: model.Set, Key: s.key}}
	items := []value{s.value}
	if s.value.kind == listValue {
		items = s.value.parts
	}
	switch {
	case s.value.object != nil || slices.Contains(objectSettings, s.name):
		for _, item := range items {
			p.Objects = append(p.Objects, c.object(u, item.object))
		}
	case s.value.kind == listValue:
		for _, item := range items {
			p.Items = append(p.Items, c.text(u, item))
		}
	case s.name == "brokerURL":
		p.Value = model.Written(s.key, c.url(u, s.value))
	default:
		p.Value = model.Written(s.key, c.text(u, s.value))
	}
	return p
}

func (c *collector) addConsumers(u *Unit) {
	count := 0
	for _, o := range u.read().objects {
		if o.role != containerRole && o.role != consumerRole {
			continue
		}
		count++
		c.ids[o] = fmt.Sprintf("%s#consumer%d", u.File.Path, count)
		if o.role == containerRole {
			c.addContainer(c.object(u, o), o.at)
		} else {
			c.addPlainConsumer(u, o)
		}
	}
}

// addPlainConsumer adds a consumer whose messages come again. What the others
// do on a failure is up to code that is not read.
func (c *collector) addPlainConsumer(u *Unit, o *object) {
	session, failure := o.parent, model.Rollback
	if session.mode == clientAcknowledge && u.read().recovers {
		failure = model.Recover
	} else if session.mode != transacted {
		return
	}
	factory := session.parent
	if factory.role == connectionRole {
		factory = factory.parent
	}
	made := &model.Object{ID: c.ids[o], At: o.at, Release: c.Release(u.File), Module: u.File.Module}
	made.Properties = []model.Property{{Name: "connectionFactory", Objects: []*model.Object{c.object(u, factory)}}}
	for _, s := range o.settings {
		made.Properties = append(made.Properties, c.property(u, s))
	}
	consumer := model.NewConsumer(made, c.factories)
	if consumer.Failure = failure; consumer.Factory == nil {
		c.Gaps = append(c.Gaps, Gap{Object: made, At: o.at, Unchecked: "the consumer", Consumer: true})
	}
	c.Model.Consumers = append(c.Model.Consumers, consumer)
}

// addCandidates offers the failover URLs that no text is built from.
func (c *collector) addCandidates(units []*Unit) {
	if !slices.ContainsFunc(units, func(u *Unit) bool { return len(u.read().urls) > 0 }) {
		return
	}
	partial := map[source.Span]bool{}
	for _, u := range units {
		for _, fragment := range u.read().fragments {
			if origins := c.text(u, fragment).Origins(); len(origins) > 0 {
				partial[origins[0]] = true
			}
		}
	}
	for _, u := range units {
		for _, v := range u.read().urls {
			text := c.url(u, v)
			isWhole := !partial[text.Origins()[0]] && !strings.ContainsAny(text.Masked(), "%{$<") && !strings.ContainsAny(text.String()[text.Len()-1:], "?&=:/")
			if isWhole && !u.importsOtherProduct() {
				c.Candidates = append(c.Candidates, guess.Candidate{File: u.File, Value: text, Release: c.Release(u.File), Java: true})
			}
		}
	}
}

func (u *Unit) importsOtherProduct() bool {
	for _, class := range u.read().named {
		if strings.Contains(class, ".artemis.") || strings.Contains(class, ".qpid.") {
			return true
		}
	}
	return false
}
