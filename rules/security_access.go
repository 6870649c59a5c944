package rules

import (
	"slices"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

const (
	securityPackage          = "org.apache.activemq.security."
	classSimpleLogin         = securityPackage + "SimpleAuthenticationPlugin"
	classAuthorizationPlugin = securityPackage + "AuthorizationPlugin"
)

var accessRights = []string{"read", "write", "admin"}

// accessMap is an authorizationMap that is wholly in sight.
type accessMap struct {
	*model.Object
	entries []*model.Object
}

// accessMapOf returns nil for LDAP, a custom map, and one with an unknown part.
func accessMapOf(b *model.Broker) *accessMap {
	o := b.Plugin(classAuthorizationPlugin).Child("map")
	if o == nil || o.Open || o.Class != securityPackage+"XBeanAuthorizationMap" && o.Class != securityPackage+"DefaultAuthorizationMap" {
		return nil
	}
	listed, _ := o.Property("authorizationEntries")
	if _, ownGroups := o.Property("groupClass"); ownGroups || len(listed.Objects) == 0 || listed.Value.Text.Len() > 0 {
		return nil
	}
	m := &accessMap{o, slices.Concat(listed.Objects, o.Children("defaultEntry"), o.Children("tempDestinationAuthorizationEntry"))}
	for _, entry := range m.entries {
		if entry.Open || slices.ContainsFunc(entry.Properties, func(p model.Property) bool { return !p.Value.IsSet() || p.Name == "groupClass" }) {
			return nil
		}
	}
	return m
}

// granted returns every mention of a group, for any right.
func (m *accessMap) granted() []source.Text {
	var groups []source.Text
	for _, entry := range m.entries {
		for _, right := range accessRights {
			groups = append(groups, commaSeparated(entry.Get(right).Text)...)
		}
	}
	return groups
}

// grantedOn returns the groups with a right on a topic. Unlike policies, all
// matching entries count, and the default one too (DefaultAuthorizationMap).
func (m *accessMap) grantedOn(topic, right string) []source.Text {
	var groups []source.Text
	for _, entry := range m.entries {
		if entry == m.Child("defaultEntry") || model.MatchesAny(model.Topic(entry.Get("topic").String()).Parts(), model.Topic(topic)) {
			groups = append(groups, commaSeparated(entry.Get(right).Text)...)
		}
	}
	return groups
}
