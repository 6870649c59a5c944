package catalog

// Side is the place where a URI is used.
type Side int

const (
	Client   Side = iota // a broker URL
	Listener             // the URI of a transportConnector
	Bridge               // the discovery URI of a networkConnector
)

// OptionSet holds the query options that one kind of URI takes.
type OptionSet struct{}

// Options returns the options of a scheme, or nil when they are not catalogued.
func Options(side Side, scheme string) *OptionSet { return nil }

// FactoryOptions returns the "jms." options.
func FactoryOptions() *OptionSet { return nil }

// Lookup finds an option by its full name.
func (o *OptionSet) Lookup(name string) (Property, bool) { return Property{}, false }

// Names returns the full names, sorted.
func (o *OptionSet) Names() []string { return nil }
