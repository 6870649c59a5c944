package model

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mqlint/mqlint/parse/source"
)

// Keys is what properties and YAML files say besides URLs.
type Keys struct {
	Applications []*BootApplication
	Repeats      []Repeat
	// Providers are the values of java.naming.factory.initial that name ActiveMQ's class.
	Providers []source.Text
	// StrayURLs are the keys that were meant to give that class its URL, where none does.
	StrayURLs []Key
}

// Key is one entry of a properties or YAML file.
type Key struct {
	// Name is the whole key, spelt as it is written.
	Name  string
	Value Value
	// Hides is the value that the key overrides, if it is written empty and that one is not.
	Hides source.Span
	// ReadByProject is set when code or a placeholder asks for the key.
	ReadByProject bool
	Editor        KeyEditor
}

// KeyEditor changes an entry in the syntax of its file.
type KeyEditor interface {
	Rename(name string) source.Change
	Remove() source.Change
	// AddSibling writes another key of the same parent, given by its last part.
	AddSibling(name, value string) source.Change
}

// Is reports whether Spring Boot binds the key, or the list that it is an item
// of, to a name.
func (k Key) Is(name string) bool {
	list, _, _ := strings.Cut(k.Name, "[")
	rest, same := cutRelaxed(list, name)
	return same && rest == ""
}

// IsUnder reports whether the key lies below a prefix such as "spring.activemq".
func (k Key) IsUnder(prefix string) bool {
	rest, same := cutRelaxed(k.Name, prefix)
	return same && strings.HasPrefix(rest, ".")
}

// cutRelaxed is strings.CutPrefix without regard to case, dashes and underscores.
func cutRelaxed(name, prefix string) (rest string, found bool) {
	for {
		if name, prefix = afterSeparators(name), afterSeparators(prefix); name == "" || prefix == "" {
			return name, prefix == ""
		}
		a, sizeA := utf8.DecodeRuneInString(name)
		b, sizeB := utf8.DecodeRuneInString(prefix)
		if a != b && unicode.ToLower(a) != unicode.ToLower(b) {
			return "", false
		}
		name, prefix = name[sizeA:], prefix[sizeB:]
	}
}

func afterSeparators(name string) string {
	for name != "" && (name[0] == '-' || name[0] == '_') {
		name = name[1:]
	}
	return name
}

// Repeat is a key that concerns ActiveMQ and has two values in one properties file.
type Repeat struct{ Lost, Winner Key }

// BootApplication is the Spring Boot files of one folder, or a module of Boot's that has none.
type BootApplication struct {
	Module *Module
	// Folder is where its files are, and empty when there are none.
	Folder string
	// Keys are those in force below spring.activemq and spring.jms.
	Keys []Key
	// Factory is what Boot builds from the keys, and nil without a broker URL.
	Factory *Factory
	// Login is what Boot sets on its factory before the URL.
	Login []Property
	// FactorySettings are what Boot sets on its factory after the URL, whether or not there is one.
	FactorySettings []Property
	// Wrapper is the cache or pool that Boot puts in front of its factory, without its
	// target. It is nil when there is none, and unseen when it is not known which.
	Wrapper *Object
	// ListenersBypassWrapper is set when the container factory that Boot makes takes the
	// factory behind the Wrapper: that of a cache from 3.4 on, and in 3.4.0 that of a pool too.
	// One that the application hands to Boot's configurer is used as it is.
	ListenersBypassWrapper bool
	// ListenerSettings are what DefaultJmsListenerContainerFactoryConfigurer sets, and
	// TemplateSettings those of Boot's JmsTemplate, by the setters' names and in their order.
	// What Boot sets to Spring's own default, over any earlier value, has the state Default.
	ListenerSettings, TemplateSettings []Property
	// MayUseJTA is set when the build has a JTA transaction manager, which Boot gives to the containers.
	MayUseJTA bool
	// OwnFactory is where the application defines a connection factory whatever
	// the profile, so that Boot builds none.
	OwnFactory source.Span
	// MayOwnFactory is set when the factory may come from elsewhere than Boot's keys.
	MayOwnFactory bool
	// MayGetURL is set when a broker URL may come from another profile, a
	// deployment file or a configuration server.
	MayGetURL bool
	// IgnoredArtemisKeys are those that name a broker which Boot's factory does not connect to.
	IgnoredArtemisKeys []IgnoredKey
	// ArtemisKeys are those below spring.artemis, unless the project reads some of them itself.
	ArtemisKeys []Key
}

// Key returns the entry in force for a name.
func (a *BootApplication) Key(name string) (Key, bool) {
	if i := slices.IndexFunc(a.Keys, func(k Key) bool { return k.Is(name) }); i >= 0 {
		return a.Keys[i], true
	}
	return Key{}, false
}

// Get returns a key's value, which is default and empty when it is not written.
func (a *BootApplication) Get(name string) Value {
	key, _ := a.Key(name)
	return key.Value
}

// PoolEnabled returns the key that makes Boot put pooled-jms in front of its factory.
func (a *BootApplication) PoolEnabled() Value { return a.Get("spring.activemq.pool.enabled") }

// DeliveryDelay returns that of Boot's JmsTemplate.
func (a *BootApplication) DeliveryDelay() Value { return a.Get("spring.jms.template.delivery-delay") }

// HasBootKey reports whether some application of a module writes a key.
func (m *Model) HasBootKey(module *Module, name string) bool {
	return slices.ContainsFunc(m.ApplicationsIn(module), func(a *BootApplication) bool {
		_, written := a.Key(name)
		return written
	})
}
