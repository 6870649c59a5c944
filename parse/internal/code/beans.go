package code

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// addAll adds the objects to the model, each kind after those that it refers to.
func (e *evaluator) addAll() {
	endpoints := e.endpoints()
	e.linkXMLBeans()
	e.linkXMLFactories()
	users := map[*object][]*object{}
	for _, o := range e.objects {
		for _, source := range o.drawsOn() {
			users[source] = append(users[source], o)
		}
	}
	// The same code makes the same object each time that it is called with the same values.
	objects := e.distinct(list.Filter(e.objects, func(o *object) bool { return o.role >= factoryRole && (o.made == nil || o == o.application.boot) }))
	for _, o := range objects {
		e.addSource(o, users)
	}
	for _, o := range objects {
		e.addUser(o)
	}
	for _, p := range endpoints {
		e.addEndpoint(p)
	}
	e.noteContainerGaps(objects)
	e.addServers()
}

// linkXMLBeans gives each bean of XML that code uses the factory that it is, or makes.
func (e *evaluator) linkXMLBeans() {
	byID := list.Group(list.Filter(e.objects, func(o *object) bool { return o.made != nil }), func(o *object) string { return o.made.ID })
	for _, f := range e.Model.Factories {
		if same := byID[strings.TrimSuffix(f.ID, "/factory")]; same != nil {
			e.factories[same[0].made] = f
		}
	}
}

// linkXMLFactories lets a chain of wrappers that starts in code end at a factory of XML.
func (e *evaluator) linkXMLFactories() {
	if !slices.ContainsFunc(e.objects, func(o *object) bool { return o.made != nil && o.made.Element.Valid() }) {
		return
	}
	byID := map[string]*model.Factory{}
	for _, f := range e.Model.Factories {
		byID[f.ID] = f
	}
	for _, b := range e.Model.Beans {
		if f := byID[b.ID]; f != nil && b.ID != "" {
			e.factories[b.Object] = f
		}
	}
}

// distinct leaves out the objects that repeat an earlier one, and gives them its bean.
func (e *evaluator) distinct(objects []*object) []*object {
	type identity struct {
		at       source.Span
		module   *model.Module
		settings model.Digest
	}
	first, digests := map[identity]*object{}, model.Digests{}
	slices.SortStableFunc(objects, func(a, b *object) int {
		return cmp.Or(strings.Compare(a.at.File.Path, b.at.File.Path), a.at.Start-b.at.Start)
	})
	return list.Filter(objects, func(o *object) bool {
		if o.role >= viewRole && o.role < consumerRole || o == o.application.boot {
			return o == o.application.boot
		}
		id := identity{o.at, o.application.module, digests.Of(e.modelOf(o))}
		if o.role == brokerRole {
			id.module = nil // several applications that may start it are no network of brokers
		}
		if o.twin = first[id]; o.twin == nil {
			first[id] = o
		}
		return o.twin == nil || o.role == factoryRole || o.role == componentRole
	})
}

// newID counts only the objects of a kind in a file, so that it survives a fix.
func (e *evaluator) newID(o *object, kind string) string {
	name := o.unit.File.Path + "#" + kind
	e.ids[name]++
	return name + strconv.Itoa(e.ids[name])
}

// addSource adds a factory, a broker or a bean that others refer to.
func (e *evaluator) addSource(o *object, users map[*object][]*object) {
	if o == o.application.boot {
		e.amendBoot(o, users)
		return
	}
	made := e.modelOf(o)
	if o.twin != nil {
		if f := e.factories[o.twin.made]; f != nil {
			e.factories[made], e.Model.NeverRolledBack[f] = f, e.Model.NeverRolledBack[f] && neverRollsBack(o, users)
		}
		return
	}
	switch o.role {
	case factoryRole:
		f := e.addFactory(o)
		e.Model.NeverRolledBack[f] = neverRollsBack(o, users)
		e.noteFactoryGaps(o, f)
		return
	case clientRole:
		e.addClient(o)
	case componentRole:
		e.addCamelFactory(o)
	case brokerRole:
		made.ID = e.newID(o, "broker")
		e.Model.Brokers = append(e.Model.Brokers, model.NewBroker(made))
		e.noteBrokerGaps(o)
	case settingsRole:
		switch {
		case o.class == model.ClassRedeliveryPolicy:
			e.addPolicy(o, model.NewRedeliveryPolicy(made))
		case strings.HasSuffix(o.class, ".ActiveMQResourceAdapter"):
			e.addAdapterFactory(o)
		case model.IsCamelConfiguration(o.class) && !o.given:
			e.addCamelFactory(o) // its component is not in code
		}
	}
	if o.role <= settingsRole && o.role != clientRole && o.via != "session" && o.parent == nil && made.Class != "" {
		e.Model.Beans = append(e.Model.Beans, model.Bean{Object: made})
	}
}

func (e *evaluator) addCamelFactory(o *object) {
	o.made.ID = e.newID(o, "component")
	if f := model.CamelFactory(o.made); f != nil {
		e.factories[o.made], e.Factories[f], e.Model.Factories = f, true, append(e.Model.Factories, f)
		e.noteFactoryGaps(o, f)
	}
}

func (e *evaluator) addPolicy(o *object, policy *model.RedeliveryPolicy) {
	e.Model.Policies = append(e.Model.Policies, policy)
	if module := o.application.module; !o.given && !o.open && !o.shared && module == o.unit.File.Module && !e.Unread(module, "edeliveryPolicy") &&
		(o.bean == "" || !e.Configured(module, o.bean)) {
		e.Unwired = append(e.Unwired, policy)
	}
}

func (e *evaluator) addFactory(o *object) *model.Factory {
	made := e.modelOf(o)
	made.ID = e.newID(o, "factory")
	f := model.NewFactory(made)
	e.factories[made], e.Factories[f], e.Model.Factories = f, true, append(e.Model.Factories, f)
	return f
}

// addAdapterFactory adds the factory that a resource adapter makes for its server.
func (e *evaluator) addAdapterFactory(adapter *object) {
	if url, written := adapter.last("serverUrl"); written {
		url.name, url.site = "brokerURL", site{}
		e.addFactory(&object{role: factoryRole, class: model.ClassFactory, at: adapter.at, unit: adapter.unit, application: adapter.application, open: true, settings: []setting{url}})
	}
}

// amendBoot applies what customizers did to Boot's factory.
func (e *evaluator) amendBoot(boot *object, users map[*object][]*object) {
	f := e.factories[boot.made]
	if len(boot.settings) > 0 && f.URL != nil {
		f.Editor, e.Bypassed = editor{object: boot, url: f.URL}, append(e.Bypassed, f.URL.Text)
	}
	for _, s := range boot.settings {
		f.Apply(e.property(boot, s))
	}
	if len(boot.settings) > 0 || boot.open {
		boot.at = boot.application.customizedAt.Or(boot.at)
		e.noteFactoryGaps(boot, f)
	}
	if e.Model.NeverRolledBack[f] = neverRollsBack(boot, users); boot.open {
		f.DoubtAll()
	}
}

func (e *evaluator) addUser(o *object) {
	switch made := e.modelOf(o); o.role {
	case factoryRole:
		e.findEmbeddedBrokers(e.factories[made])
	case containerRole:
		made.ID = e.newID(o, "consumer")
		consumer := model.NewConsumer(made, e.factories)
		if consumer.Factory != nil && consumer.Factory.OfBoot() && consumer.Failure == model.Close &&
			slices.ContainsFunc(consumer.Wrappers, func(w *model.Wrapper) bool { return w.Open }) {
			consumer.Failure, consumer.Open = model.FailureUnknown, true
		}
		if consumer.CatchesAll = o.catchesAll; consumer.Factory != nil {
			e.Model.Consumers, e.BootListeners[consumer] = append(e.Model.Consumers, consumer), o.via == "boot"
			cmp.Or(o.parent, o).understood = consumer.Failure != model.FailureUnknown || !consumer.Open && consumer.TransactionManager() == model.GlobalManager
		}
	case consumerRole:
		made.ID = e.newID(o, "consumer")
		e.addPlainConsumer(o, made)
	case templateRole, producerRole:
		if o.sends || !o.receives || o.shared {
			e.addProducers(o, made)
		}
	}
}

// findEmbeddedBrokers takes code to start a broker before it connects, as nothing says otherwise.
func (e *evaluator) findEmbeddedBrokers(f *model.Factory) {
	if f == nil || f.URL == nil || len(f.Embedded) > 0 || !slices.ContainsFunc(f.URL.Endpoints(), func(u *model.URL) bool { return u.Scheme == "vm" }) {
		return
	}
	f.Embedded = list.Filter(e.Model.Brokers, func(b *model.Broker) bool { return b.Module == f.Module && !b.Element.Valid() })
	f.StartsAfterBroker = len(f.Embedded) > 0
}

// addPlainConsumer knows how a consumer fails only where its messages come again. What the
// others do on a failure is up to code that is not followed.
func (e *evaluator) addPlainConsumer(o *object, made *model.Object) {
	consumer, session := model.NewConsumer(made, e.factories), o.parent
	switch consumer.Failure = model.FailureUnknown; {
	case session.mode == transacted:
		consumer.Failure = model.Rollback
	case session.mode == clientAcknowledge && session.recovers:
		consumer.Failure = model.Recover
	case !consumer.Durable && consumer.Selector.IsDefault() && consumer.Destination.Name == "":
		return
	}
	if consumer.Factory == nil && consumer.Failure != model.FailureUnknown {
		e.Gaps = append(e.Gaps, Gap{Object: made, At: o.at, Unchecked: "the consumer", Consumer: true})
	}
	e.Model.Consumers = append(e.Model.Consumers, consumer)
}

// addProducers adds one for each destination that is sent to.
func (e *evaluator) addProducers(o *object, made *model.Object) {
	template := model.NewProducer(made, e.factories)
	destinations := list.Filter([]model.Destination{template.Destination}, func(d model.Destination) bool { return d.Name != "" })
	for _, v := range o.destinations {
		d := model.Destination{Topic: made.Get("pubSubDomain").IsTrue()}
		if name, known := v.known(); known {
			d.Name, _, _ = strings.Cut(name, "?")
		} else if v.is(settingsRole) {
			d = e.modelOf(v.only()).Destination()
		}
		if !slices.Contains(destinations, d) {
			destinations = append(destinations, d)
		}
	}
	if len(destinations) == 0 {
		destinations = append(destinations, template.Destination)
	}
	for _, d := range destinations {
		producer, copied := *template, *made
		copied.ID = e.newID(o, "producer")
		producer.Object, producer.Destination = &copied, d
		e.Model.Producers = append(e.Model.Producers, &producer)
	}
}

// modelOf returns the bean for an object, which is an unseen one if that is nil or not of a known class.
func (e *evaluator) modelOf(o *object) *model.Object {
	switch {
	case o != nil && o.made != nil:
		return o.made
	case o == nil || o.role < factoryRole || o.role >= viewRole && o.role < consumerRole:
		return &model.Object{Open: true}
	}
	app := o.application
	o.made = &model.Object{Class: o.class, Name: o.bean, At: o.at, Open: o.open, Release: e.Release(app.file), Module: app.module}
	edit := editor{object: o}
	switch {
	case o.role >= consumerRole:
		o.made.Properties, o.made.Open = e.inheritedFromSession(o), false
	case o.role == containerRole && o.parent != nil:
		o.made.Properties, edit.object = slices.Clone(e.modelOf(o.parent).Properties), o.parent
	}
	o.made.Properties = slices.Grow(o.made.Properties, len(o.settings))
	known := catalog.LookupClass(o.class)
	for _, s := range o.settings {
		// A setter that no release has is a subclass's own.
		if _, exists := known.Property(strings.Split(s.name, ".")[0]); known != nil && !exists && s.name != "destination" {
			continue
		}
		p := e.property(o, s)
		if strings.EqualFold(s.name, "clientId") && o.branch.isDeadFor(nil) {
			p.Value.State = model.Unknown // what is switched off takes no ID from another
		}
		if o.made.Properties = append(o.made.Properties, p); s.name == "brokerURL" && o.role != clientRole && !e.isListenedOn(p.Value.Text) {
			edit.url = model.ParseURL(p.Value.Text, model.ClientURL)
		}
	}
	o.made.Editor = edit
	return o.made
}

// inheritedFromSession returns the settings that a plain consumer or producer has by where it comes from.
func (e *evaluator) inheritedFromSession(o *object) []model.Property {
	set := func(name, text string) model.Property {
		return model.Property{Name: name, Value: model.Written(o.at, source.Plain(text))}
	}
	properties := []model.Property{set("sessionTransacted", strconv.FormatBool(o.parent.mode == transacted))}
	if o.parent.mode == "" {
		properties[0].Value.State = model.Unknown
	}
	if o.role == producerRole {
		properties = append(properties, set("explicitQosEnabled", "true"))
	}
	from := o.parent
	for ; from.role >= connectionRole; from = from.parent {
		if id, written := from.last("clientId"); written {
			properties = append(properties, e.property(from, id))
		} else if from.open {
			properties = append(properties, model.Property{Name: "clientId", Value: model.Value{State: model.Unknown}})
		}
	}
	return append(properties, model.Property{Name: "connectionFactory", Objects: []*model.Object{e.modelOf(from)}})
}

// isListenedOn reports whether a connector shares all of a URL, and would refuse a client's options in it.
func (e *evaluator) isListenedOn(url source.Text) bool {
	return !slices.ContainsFunc(url.Origins(), func(origin source.Span) bool { return !e.listening[origin] })
}

var objectSettings = []string{
	"connectionFactory", "targetConnectionFactory", "xaConnectionFactory", "transactionManager", "destination", "defaultDestination",
	"destinationResolver", "taskExecutor", "qosSettings", "configuration", "redeliveryPolicyEntries", "defaultEntry",
}

func (e *evaluator) property(owner *object, s setting) model.Property {
	if s.given != nil {
		return *s.given
	}
	p := model.Property{Name: s.name, At: s.statement.Or(s.value.at), Value: model.Value{State: model.Set, Key: s.key}}
	known, _ := catalog.LookupClass(owner.class).Property(s.name)
	items := itemsOf(s.value)
	takesObjects := slices.Contains(objectSettings, s.name) || (known.Kind == catalog.Object || known.Kind == catalog.List) && !slices.ContainsFunc(items, value.hasText) &&
		!slices.Contains([]string{"brokerURL", "uri", "trustedPackages"}, s.name)
	switch {
	case s.value.kind == nullKind:
		p.Value = model.Value{Key: s.key}
	case owner.role == clientRole && s.name == "brokerURL" && s.value.is(listRole):
		p.Objects = transportsIn(s.value)
	case takesObjects || slices.ContainsFunc(items, func(v value) bool { return v.kind == objectKind && v.objects[0].role > collectionRoles }):
		p.Objects = list.Map(items, func(item value) *model.Object { return e.modelOf(item.only()) })
	case s.value.is(listRole):
		p.Items = list.Map(items, value.asText)
	case s.name == "brokerURL" || s.name == "uri" || s.name == "remoteURI":
		p.Value = model.Written(s.key, s.value.asURL())
	default:
		p.Value = model.Written(s.key, s.value.asText())
	}
	return p
}
