package spring

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/guess"
	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
	"github.com/mqlint/mqlint/parse/xmldoc"
)

// Found is what the documents hold besides the typed parts of the model.
type Found struct {
	// Candidates are the values that may be a broker URL.
	Candidates []guess.Candidate
	// Foreign are the values that Artemis, Qpid or an MQTT client reads.
	Foreign []source.Text
	// ClientBeans are the factories and locators of the Core client, and the factories of Qpid JMS.
	ClientBeans []*model.Object
	// Unreferenced are the redelivery policy beans that no XML refers to.
	Unreferenced []*model.RedeliveryPolicy
	// BeansOf returns the active definitions of any class, outside tests.
	BeansOf func(class string) []*model.Object
}

// Collect adds the brokers, factories, consumers and producers to m.
func (c *Context) Collect(m *model.Model) Found {
	found := Found{BeansOf: c.beansOf}
	var consumers, producers []*model.Object
	factories := map[*model.Object]*model.Factory{}
	for _, d := range c.documents {
		for _, e := range d.definitions {
			if c.refused[d] {
				break
			}
			kind := &model.Object{Class: c.classOf(e)}
			used := func() bool { return e.Value("abstract") != "true" && c.active(e) }
			if (isActiveMQ(e) || concernsActiveMQ(kind.Class)) && used() {
				m.Beans = append(m.Beans, model.Bean{Object: c.object(e), XBean: isActiveMQ(e)})
			}
			switch {
			case kind.Is(model.ClassBroker) && used():
				m.Brokers = append(m.Brokers, model.NewBroker(c.object(e)))
			case kind.Is(model.ClassFactory) && used():
				o := c.object(e)
				factories[o] = model.NewFactory(o)
				m.Factories = append(m.Factories, factories[o])
			case model.IsCamelComponent(kind.Class) && used():
				if f := model.CamelFactory(c.object(e)); f != nil {
					factories[c.object(e)] = f
					m.Factories = append(m.Factories, f)
				}
			case kind.Class == resourceAdapter && used():
				if f := adapterFactory(c.object(e)); f != nil {
					factories[c.object(e)] = f
					m.Factories = append(m.Factories, f)
				}
			case kind.Class == activationSpec && used():
				consumers = append(consumers, c.activation(e))
				if policy := ownPolicy(c.object(e)); policy != nil {
					m.Policies = append(m.Policies, model.NewRedeliveryPolicy(policy))
				}
			case usesTemplate(e) && used():
				receivers, senders := c.templateClients(e)
				consumers, producers = append(consumers, receivers...), append(producers, senders...)
			case isListener(e) && used():
				consumers = append(consumers, c.container(e))
			case slices.Contains([]string{defaultContainer, simpleContainer, containerFactory}, kind.Class) && used():
				consumers = append(consumers, c.object(e))
			case kind.Class == template && used():
				producers = append(producers, c.object(e))
			case kind.Class == model.ClassRedeliveryPolicy && used():
				policy := model.NewRedeliveryPolicy(c.object(e))
				m.Policies = append(m.Policies, policy)
				if c.unreferenced(e) {
					found.Unreferenced = append(found.Unreferenced, policy)
				}
			case guess.NamesOtherProduct(cmp.Or(kind.Class, e.Value("class"))) && used():
				if client := c.artemisClient(e); client != nil {
					found.ClientBeans = append(found.ClientBeans, client)
				}
				for _, p := range slices.Concat(c.object(e).Args, c.object(e).Properties) {
					found.Foreign = append(found.Foreign, p.Value.Text)
				}
			}
		}
		for _, e := range d.imports {
			if resource := e.Attr("resource"); resource != nil && c.active(e) {
				m.Imports = append(m.Imports, model.Import{
					Resource: resource.Value, Found: len(c.tree.Locate(resource.Value, d.File)) > 0, Release: c.release(d), Module: d.File.Module,
					OwnJetty: c.jettyBeside(d.File),
				})
			}
		}
		found.Candidates = append(found.Candidates, c.candidates(d)...)
		m.LoadFaults = append(m.LoadFaults, c.faultsOf(d)...)
	}
	for _, o := range consumers {
		m.Consumers = append(m.Consumers, consumerOf(o, factories))
	}
	for _, d := range c.documents {
		c.addRoutes(m, d, factories)
	}
	for _, o := range producers {
		m.Producers = append(m.Producers, model.NewProducer(o, factories))
	}
	c.findEmbeddedBrokers(m)
	c.detachBlueprint(m)
	return found
}

func (c *Context) beansOf(class string) (beans []*model.Object) {
	for _, d := range c.documents {
		if d.File.Test || !words.Any(d.File.Text, class) {
			continue
		}
		for _, e := range d.definitions {
			if c.classOf(e) == class && e.Value("abstract") != "true" && c.active(e) {
				beans = append(beans, c.object(e))
			}
		}
	}
	return beans
}

// concernsActiveMQ is true of ActiveMQ's own classes, and of those that its stock files use.
func concernsActiveMQ(class string) bool {
	return strings.HasPrefix(class, "org.apache.activemq.") && !strings.Contains(class, ".artemis.") ||
		words.Any(class, "Log4jLogQuery", ".jms.", "org.jasypt.", "commons.dbcp")
}

func (c *Context) unreferenced(e *xmldoc.Element) bool {
	return isSpring(e.Parent, "beans") && !c.applications[c.documentOf(e)].open &&
		!slices.ContainsFunc(namesOf(e), func(name string) bool { return c.mentions[name] })
}

// candidates returns the values on beans that the model does not know, such as
// a factory of the project's own.
func (c *Context) candidates(d *Document) []guess.Candidate {
	var candidates []guess.Candidate
	d.XML.Root.Walk(func(e *xmldoc.Element) {
		offer := func(key string, value source.Text) {
			if guess.MayBeURL(value.String()) && c.active(e) {
				candidates = append(candidates, guess.Candidate{
					File: d.File, Key: key, Value: c.expand(e, value), Release: c.release(d), Java: true,
				})
			}
		}
		if isActiveMQ(e) || c.inFactory(e) {
			return
		}
		context := e.Value("name") + e.Value("key")
		for owner := e; owner != nil; owner = owner.Parent {
			if class := owner.Value("class"); class != "" {
				context = class + "." + context
				break
			}
			context = owner.Value("name") + "." + context
		}
		for _, a := range e.Attrs {
			if a.Name != "schemaLocation" {
				offer(context+"."+e.Name+"."+a.Name, a.Value)
			}
		}
		if len(e.Children) == 0 {
			offer(context, e.Text)
		}
	})
	return candidates
}

// inFactory reports whether e belongs to a factory bean. What the model does not
// take from one, such as a parent's URL that every child replaces, has no effect.
func (c *Context) inFactory(e *xmldoc.Element) bool {
	for e != nil && !isSpring(e, "bean") {
		e = e.Parent
	}
	return e != nil && (&model.Object{Class: e.Value("class")}).Is(model.ClassFactory)
}

// findEmbeddedBrokers gives each factory with a vm: URL the brokers of its JVM.
func (c *Context) findEmbeddedBrokers(m *model.Model) {
	for _, f := range m.Factories {
		if f.URL == nil || !slices.ContainsFunc(f.URL.Endpoints(), func(u *model.URL) bool { return u.Scheme == "vm" }) {
			continue
		}
		for _, b := range m.Brokers {
			if c.shareJVM(f, b) {
				f.Embedded = append(f.Embedded, b)
			}
		}
		if len(f.Embedded) > 0 {
			f.StartsAfterBroker = c.startsAfterBroker(m, f)
			f.FollowsBroker, f.EarlyUser = c.followsBroker(f), c.earlyUser(f)
		}
	}
}

func (c *Context) shareJVM(f *model.Factory, b *model.Broker) bool {
	factory, broker := c.byFile[f.At.File], c.byFile[b.Element.File]
	if factory == nil || broker == nil {
		return false
	}
	if c.together(factory, broker) {
		return factory.File.Test || !broker.File.Test
	}
	// Neighbours under src/main are loaded together as a rule. A URL that
	// configures a broker of its own shows that this one is not meant.
	configuresBroker := strings.Contains(f.URL.String(), "broker.") || strings.Contains(f.URL.String(), "brokerConfig")
	return path.Dir(factory.File.Path) == path.Dir(broker.File.Path) && strings.Contains("/"+broker.File.Path, "/src/main/") &&
		!configuresBroker && len(c.importers[broker]) == 0
}

// startsAfterBroker reports whether the factory, or everything that uses it,
// depends on a broker. A factory inside another bean starts with that bean.
func (c *Context) startsAfterBroker(m *model.Model, f *model.Factory) bool {
	if !f.Element.Valid() {
		return true // a component's own factory, and Camel starts after all other beans
	}
	for _, e := range c.byFile[f.Element.File].definitions {
		if e.At.Contains(f.Element) && dependsOnBroker(c.object(e), 0) {
			return true
		}
	}
	users := 0
	waits := func(client model.Client) bool {
		if client.Factory != f {
			return true
		}
		users++
		return strings.HasPrefix(client.Class, "org.apache.camel.") || dependsOnBroker(client.Object, 0) ||
			slices.ContainsFunc(client.Wrappers, func(w *model.Wrapper) bool { return dependsOnBroker(w.Bean(), 0) })
	}
	return !slices.ContainsFunc(m.Consumers, func(c *model.Consumer) bool { return !waits(c.Client) }) &&
		!slices.ContainsFunc(m.Producers, func(p *model.Producer) bool { return !waits(p.Client) }) && users > 0
}

// followsBroker relies on Spring creating singletons in the order of their definitions.
func (c *Context) followsBroker(f *model.Factory) bool {
	earlier := func(at source.Span) bool { return at.File == f.Element.File && at.Start < f.Element.Start }
	return slices.ContainsFunc(f.Embedded, func(b *model.Broker) bool {
		return earlier(b.Element) || slices.ContainsFunc(c.importers[c.byFile[b.Element.File]], func(e *xmldoc.Element) bool { return earlier(e.At) })
	})
}

func dependsOnBroker(o *model.Object, depth int) bool {
	const deepest = 4
	return o.Is(model.ClassBroker) || strings.HasSuffix(o.Class, "BrokerFactoryBean") || depth > 0 && o.Unseen() ||
		depth < deepest && slices.ContainsFunc(o.DependsOn, func(d *model.Object) bool { return dependsOnBroker(d, depth+1) })
}

// JettyBeans returns the beans that say what the web console serves, and to whom.
func (c *Context) JettyBeans() []model.Bean {
	var beans []model.Bean
	for _, d := range c.documents {
		if !words.Any(d.File.Text, "org.eclipse.jetty.") {
			continue
		}
		for _, e := range d.definitions {
			switch (&model.Object{Class: c.classOf(e)}).SimpleClass() {
			case "WebAppContext", "ConstraintMapping", "MethodInvokingFactoryBean", "Server", "ServerConnector":
				if c.active(e) {
					beans = append(beans, model.Bean{Object: c.object(e)})
				}
			}
		}
	}
	return beans
}

func (c *Context) jettyBeside(importer *scan.File) *source.File {
	jetty := path.Join(path.Dir(importer.Path), "jetty.xml")
	if f := cmp.Or(c.tree.ByPath(jetty), c.tree.ByPath(jetty+path.Ext(importer.Path))); f != nil {
		return f.File
	}
	return nil
}
