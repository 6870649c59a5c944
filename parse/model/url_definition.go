package model

import (
	"strings"

	"github.com/mqlint/mqlint/parse/catalog"
)

// Definition returns what the catalogue knows of an option where it stands.
func (u *URL) Definition(name string) (catalog.Property, bool) {
	if strings.HasPrefix(name, "jms.") && u.FeedsFactory() {
		return factoryDefinition(u.Root().Owner, name)
	}
	if inner, nested := strings.CutPrefix(name, "nested."); nested && u.Scheme == "failover" {
		return u.MemberDefinition(inner)
	}
	return u.Accepted().Lookup(name)
}

// factoryDefinition also knows the setters that a subclass adds, such as
// xaAckMode. Only a bean says which class reads its URL.
func factoryDefinition(factory *Object, name string) (catalog.Property, bool) {
	if p, ok := catalog.FactoryOptions().Lookup(name); ok {
		return p, true
	}
	classes := []string{"org.apache.activemq.ActiveMQXAConnectionFactory", "org.apache.activemq.ActiveMQSslConnectionFactory"}
	if factory != nil && factory.Element.Valid() {
		classes = []string{factory.Class}
	}
	for _, class := range classes {
		if p, ok := catalog.LookupClass(class).Property(strings.TrimPrefix(name, "jms.")); ok && p.TakesText() {
			return p, true
		}
	}
	return catalog.Property{}, false
}

// MemberDefinition is Definition for the first member of a list that has the option.
func (u *URL) MemberDefinition(name string) (catalog.Property, bool) {
	for _, member := range u.Members {
		if p, ok := member.Accepted().Lookup(name); ok {
			return p, true
		}
	}
	return catalog.Property{}, false
}
