package model

import (
	"slices"

	"github.com/mqlint/mqlint/parse/list"
)

// The questions here are about beans wherever they stand, used or not.

// IsElement reports whether an object is written as an element of ActiveMQ's namespace.
func (m *Model) IsElement(o *Object) bool {
	return slices.ContainsFunc(m.Beans, func(b Bean) bool { return b.XBean && b.At == o.At })
}

func (m *Model) beansOf(simpleClass string) []Bean {
	return list.Filter(m.Beans, func(b Bean) bool { return b.SimpleClass() == simpleClass })
}

// CompositeSelectors returns those of all filteredDestinations.
func (m *Model) CompositeSelectors() []Value {
	return list.Map(m.beansOf("FilteredDestination"), func(b Bean) Value { return b.Get("selector") })
}

// BrokerSetsPrefetch reports whether a policy entry chooses the prefetch of queues.
func (m *Model) BrokerSetsPrefetch() bool {
	return slices.ContainsFunc(m.beansOf("PolicyEntry"), func(b Bean) bool { return (&Policy{Object: b.Object}).QueuePrefetch().IsWritten() })
}

// HasJMSTransactions reports whether a module defines a JmsTransactionManager.
func (m *Model) HasJMSTransactions(module *Module) bool {
	return len(m.indexed().transactionManagers[module]) > 0
}

// Pools returns those of ActiveMQ's connection factories.
func (m *Model) Pools() []*Wrapper {
	var pools []*Wrapper
	for _, b := range m.Beans {
		if w := (*Wrapper)(b.Object); w.IsPool() && wrapped(b.Object).Is(ClassFactory) {
			pools = append(pools, w)
		}
	}
	return pools
}

// WrittenPatterns returns the values that ActiveMQ matches destinations against.
func (m *Model) WrittenPatterns() []Value {
	var patterns []Value
	for _, bean := range m.Beans {
		if bean.Is(classDestinationEntry) {
			patterns = append(patterns, bean.Get("queue"), bean.Get("topic"))
		} else if bean.SimpleClass() == "VirtualTopic" {
			patterns = append(patterns, bean.Get("name"))
		}
	}
	for _, c := range m.Connectors() {
		for _, list := range []string{"dynamicallyIncludedDestinations", "excludedDestinations", "staticallyIncludedDestinations"} {
			for _, d := range c.Children(list) {
				patterns = append(patterns, d.Get("physicalName"))
			}
		}
	}
	for _, c := range m.Consumers {
		if len(m.BrokersOf(c.Factory)) > 0 {
			patterns = append(patterns, c.Get("destinationName"), c.Child("destination").Get("physicalName"))
		}
	}
	return patterns
}

// Modules returns those that set up any messaging.
func (m *Model) Modules() []*Module {
	var modules []*Module
	seen := map[*Module]bool{nil: true}
	add := func(module *Module) {
		if !seen[module] {
			seen[module], modules = true, append(modules, module)
		}
	}
	for _, f := range m.Factories {
		add(f.Module)
	}
	for _, c := range m.Clients() {
		add(c.Module)
	}
	for _, b := range m.Beans {
		add(b.Module)
	}
	return modules
}

// SystemProperties returns where the project sets one of them.
func (m *Model) SystemProperties(name string) []Property {
	var found []Property
	for _, b := range m.Beans {
		if b.Class == ClassSystemProperties {
			found = append(found, slices.DeleteFunc(slices.Clone(b.Properties), func(p Property) bool { return p.Name != name })...)
		}
	}
	return found
}

// ClassSystemProperties is the class of the Bean that stands for the system
// properties which one file sets. Only those named below are looked for.
const ClassSystemProperties = "java.lang.System"

// The system properties that change what ActiveMQ allows.
const (
	TrustedPackagesProperty = "org.apache.activemq.SERIALIZABLE_PACKAGES"
	VMSchemesProperty       = "org.apache.activemq.transport.VM_TRANSPORT_FACTORY_SCHEMES_ENABLED"
	ConsoleHostProperty     = "jetty.host"
)
