package history

import (
	"strings"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/model"
)

// OptionDefinition returns what the catalogue knows of an option where it stands.
func OptionDefinition(u *model.URL, name string) (catalog.Property, bool) {
	if strings.HasPrefix(name, "jms.") && u.FeedsFactory() {
		return factoryDefinition(u.Root().Owner, name)
	}
	if inner, nested := strings.CutPrefix(name, "nested."); nested && u.Scheme == "failover" {
		return MemberOptionDefinition(u, inner)
	}
	return u.Accepted().Lookup(name)
}

// factoryDefinition also knows the setters that a subclass adds, such as
// xaAckMode. Only a bean says which class reads its URL.
func factoryDefinition(factory *model.Object, name string) (catalog.Property, bool) {
	if p, ok := catalog.FactoryOptions().Lookup(name); ok {
		return p, true
	}
	classes := []string{"org.apache.activemq.ActiveMQXAConnectionFactory", "org.apache.activemq.ActiveMQSslConnectionFactory"}
	if factory.Element.Valid() {
		classes = []string{factory.Class}
	}
	for _, class := range classes {
		if p, ok := catalog.LookupClass(class).Property(strings.TrimPrefix(name, "jms.")); ok && p.TakesText() {
			return p, true
		}
	}
	return catalog.Property{}, false
}

// MemberOptionDefinition is OptionDefinition for the first member of a list that has the option.
func MemberOptionDefinition(list *model.URL, name string) (catalog.Property, bool) {
	for _, member := range list.Members {
		if p, ok := member.Accepted().Lookup(name); ok {
			return p, true
		}
	}
	return catalog.Property{}, false
}
