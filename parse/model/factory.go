package model

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/source"
)

// Factory is an ActiveMQConnectionFactory. Its Object holds the "jms." options
// of the URL too, at the point where the URL is set.
type Factory struct {
	*Object
	// URL is nil when none is written.
	URL *URL
	// Redelivery holds the policies in force.
	Redelivery RedeliveryPolicies
	// Overridden are the policies that a later setting replaced.
	Overridden []Override
	// Prefetch is the ActiveMQPrefetchPolicy in force.
	Prefetch *Object
	// Embedded are the brokers declared in the same application.
	Embedded []*Broker
	// StartsAfterBroker is set when Spring starts such a broker first.
	StartsAfterBroker bool
	// FollowsBroker is set when such a broker is declared further up in the same
	// file, so that it starts first unless an earlier bean asks for the factory.
	FollowsBroker bool
	// EarlyUser is a bean that connects as Spring creates it, which holds up the
	// creation of such a broker.
	EarlyUser source.Span
}

// OfBoot reports whether Spring Boot builds the factory from its keys.
func (f *Factory) OfBoot() bool { return strings.HasSuffix(f.ID, "#boot") }

// OfJNDI reports whether ActiveMQInitialContextFactory does.
func (f *Factory) OfJNDI() bool { return strings.HasSuffix(f.ID, "#jndi") }

// IsLoose reports whether the factory only stands for the unseen reader of a URL.
func (f *Factory) IsLoose() bool { return strings.Contains(f.ID, "#url") }

// Override is a redelivery policy that was replaced as a whole.
type Override struct {
	Lost, Winner *RedeliveryPolicy
	// By is the setting that replaced it.
	By Property
}

// NewFactory applies a factory's settings in their order, as Spring does.
func NewFactory(o *Object) *Factory {
	merged := *o
	merged.Properties = nil
	f := &Factory{Object: &merged}
	f.Redelivery.Default = NewRedeliveryPolicy(f.defaultChild("redeliveryPolicy", ClassRedeliveryPolicy))
	f.Prefetch = f.defaultChild("prefetchPolicy", classPrefetchPolicy)
	for _, p := range slices.Concat(bindArguments(o.Args, factoryConstructors), o.Properties) {
		f.Apply(p)
	}
	return f
}

// Apply gives the factory one more setting, as a call of its setter does.
func (f *Factory) Apply(p Property) {
	f.Properties = append(f.Properties, p)
	owner, setting, nested := strings.Cut(p.Name, ".")
	switch {
	case sameName(p.Name, "brokerURL"):
		f.applyURL(f.use(p))
	case nested && owner == "redeliveryPolicy":
		f.Redelivery.Default = NewRedeliveryPolicy(f.withNested(f.Redelivery.Default.Object, owner, setting, p))
	case nested && owner == "prefetchPolicy":
		f.Prefetch = f.withNested(f.Prefetch, owner, setting, p)
	case nested && owner == "redeliveryPolicyMap", p.Name == "properties":
		// These are not followed, and either may change the policy.
		f.openPolicy()
	case len(p.Objects) == 0:
	case sameName(p.Name, "redeliveryPolicy"):
		f.replacePolicy(NewRedeliveryPolicy(p.Objects[0]), f.use(p))
	case sameName(p.Name, "redeliveryPolicyMap"):
		policies := newRedeliveryPolicies(p.Objects[0])
		if policies.Default == nil {
			policies.Default = NewRedeliveryPolicy(p.Objects[0].defaultChild("defaultEntry", ClassRedeliveryPolicy))
		}
		f.Redelivery.Entries, f.Redelivery.Open = policies.Entries, policies.Open
		f.replacePolicy(policies.Default, f.use(p))
	case sameName(p.Name, "prefetchPolicy"):
		f.Prefetch.useAll()
		f.Prefetch = f.use(p).Objects[0]
	}
}

// withNested returns a copy of child with one more setting, written on the
// factory as "owner.setting".
func (f *Factory) withNested(child *Object, owner, setting string, p Property) *Object {
	changed := *child
	if !changed.At.Valid() {
		changed.At, changed.Editor = p.Value.Key, pathEditor{f.editor(), owner + "."}
	}
	p.Name = setting
	changed.Properties = append(slices.Clone(child.Properties), p)
	return &changed
}

func (f *Factory) applyURL(p Property) {
	f.URL = ParseURL(p.Value.Text, ClientURL)
	f.URL.Owner = f.Object
	if len(p.Objects) > 0 || !f.URL.Complete() {
		// The unseen part may set anything, a whole policy included.
		f.URL.open, f.Open = true, true
		if !f.Redelivery.Default.At.Valid() {
			f.openPolicy()
		}
	}
	for _, o := range f.URL.FactoryOptions() {
		f.Properties = append(f.Properties, Property{Name: strings.TrimPrefix(o.Name, "jms."), Value: o.Value, At: o.Whole.Span()})
	}
	// ActiveMQConnectionFactory.buildFromMap makes new policies: nothing is merged.
	if policy := f.objectInURL("jms.redeliveryPolicy.", ClassRedeliveryPolicy); policy != nil {
		f.replacePolicy(NewRedeliveryPolicy(policy), p)
	}
	if prefetch := f.objectInURL("jms.prefetchPolicy.", classPrefetchPolicy); prefetch != nil {
		f.Prefetch.useAll()
		f.Prefetch = prefetch
	}
}

// openPolicy makes unknown whatever the default policy does not spell out.
func (f *Factory) openPolicy() {
	if f.Redelivery.Default.Open {
		return
	}
	unseen := *f.Redelivery.Default.Object
	unseen.Open = true
	f.Redelivery.Default = NewRedeliveryPolicy(&unseen)
}

func (f *Factory) objectInURL(prefix, class string) *Object {
	var at source.Span
	var properties []Property
	for _, option := range f.URL.FactoryOptions() {
		if name, ok := strings.CutPrefix(option.Name, prefix); ok {
			at = at.Or(option.Whole.Span())
			properties = append(properties, Property{Name: name, Value: option.Value, At: option.Whole.Span()})
		}
	}
	if len(properties) == 0 {
		return nil
	}
	return &Object{
		Class: class, At: at, Properties: properties, Open: !f.URL.Complete(),
		Release: f.Release, Module: f.Module, reading: f.reading, Editor: urlEditor{url: f.URL, prefix: prefix},
	}
}

func (f *Factory) replacePolicy(winner *RedeliveryPolicy, by Property) {
	if lost := f.Redelivery.Default; len(lost.Properties) > 0 && lost.Object != winner.Object {
		lost.useAll()
		f.Overridden = append(f.Overridden, Override{Lost: lost, Winner: winner, By: by})
	}
	f.Redelivery.Default = winner
}

// Label names the factory for a person.
func (f *Factory) Label() string {
	if f.Name != "" {
		return f.Name
	}
	return "the connection factory"
}

// Prefetch returns the prefetch size that the client asks for: that of the
// destination's name, or else the policy's. A default one has no text.
func (c *Consumer) Prefetch() Value {
	queue, topic := c.Kind()
	name := c.Get("destinationName")
	if destination := c.Child("destination"); destination != nil {
		name = destination.Get("physicalName")
	}
	if c.Factory == nil || !name.Known() || !queue && !topic {
		return Value{State: Unknown}
	}
	if own := c.Use().PrefetchSize(); !own.IsDefault() {
		return own
	}
	size := c.Factory.PrefetchSizes().Queue
	if topic && c.Durable {
		size = c.Factory.PrefetchSizes().Durable
	} else if topic {
		size = c.Factory.PrefetchSizes().Topic
	}
	if size.IsDefault() {
		return Value{}
	}
	return size.Value
}

// PrefetchSizes are those of a factory's prefetch policy.
type PrefetchSizes struct{ Queue, Topic, Durable Setting }

// PrefetchSizes takes the last that is written of each one's own setting and "all".
func (f *Factory) PrefetchSizes() PrefetchSizes {
	return PrefetchSizes{f.PrefetchOf(OfQueue), f.PrefetchOf(OfTopic), f.PrefetchOf(OfDurable)}
}
