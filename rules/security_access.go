package rules

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/internal/catalog"
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
)

const (
	securityPackage          = "org.apache.activemq.security."
	classSimpleLogin         = securityPackage + "SimpleAuthenticationPlugin"
	classAuthorizationPlugin = securityPackage + "AuthorizationPlugin"
)

// loginPlugins returns the plugins that authenticate, or may: any that
// ActiveMQ does not ship could.
func loginPlugins(b *model.Broker) []*model.Object {
	if p, _ := b.Property("plugins"); p.Value.Text.Len() > 0 {
		return []*model.Object{{Open: true}} // a template's expression
	}
	return slices.DeleteFunc(slices.Clone(b.Children("plugins")), func(plugin *model.Object) bool {
		return catalog.LookupClass(plugin.Class) != nil && !strings.Contains(plugin.Class, "Authentication")
	})
}

// socketListeners returns the known URLs on which a broker takes connections
// from other processes.
func socketListeners(b *model.Broker) []*model.URL {
	var urls []*model.URL
	for _, l := range b.Listeners {
		if l.URL != nil && l.URL.Scheme != "" && l.URL.Scheme != "vm" {
			urls = append(urls, l.URL)
		}
	}
	return urls
}

// exposedListeners returns those that other machines are known to reach.
func exposedListeners(b *model.Broker) []*model.URL {
	return slices.DeleteFunc(socketListeners(b), func(u *model.URL) bool {
		return u.Host.Len() == 0 || !u.Host.Known() || u.IsLoopback()
	})
}

// unguardedListeners returns the exposed ones that ask for no client certificate.
func unguardedListeners(b *model.Broker) []*model.URL {
	return slices.DeleteFunc(exposedListeners(b), mayNeedCertificate)
}

func mayNeedCertificate(u *model.URL) bool {
	return u.IsTLS() && (!u.Get("needClientAuth").IsFalse() || !u.Get("transport.needClientAuth").IsFalse())
}

// brokerUser is an authenticationUser, or the anonymous one.
type brokerUser struct {
	at     model.Span
	name   string
	groups []model.Text
}

// brokerUsers returns everyone who can log in, and whether that is known.
func brokerUsers(b *model.Broker) (users []brokerUser, known bool) {
	plugins := loginPlugins(b)
	if len(plugins) != 1 || plugins[0].Class != classSimpleLogin {
		return nil, false
	}
	plugin := plugins[0]
	listed, _ := plugin.Property("users")
	anonymous := plugin.Get("anonymousAccessAllowed")
	if !plugin.Get("userGroups").IsDefault() || !anonymous.Known() || listed.Value.Text.Len() > 0 {
		return nil, false
	}
	for _, o := range listed.Objects {
		name, groups := userSetting(o, "username", 0), userSetting(o, "groups", 2)
		if o.Open || !groups.Known() {
			return nil, false
		}
		users = append(users, brokerUser{o.At, name.String(), commaSeparated(groups.Text)})
	}
	if anonymous.IsTrue() {
		group := plugin.Get("anonymousGroup")
		if !group.Known() {
			return nil, false
		}
		users = append(users, brokerUser{anonymous.Span(), plugin.Get("anonymousUser").String(), commaSeparated(group.Text)})
	}
	return users, len(users) > 0
}

// userSetting reads a property of an AuthenticationUser, or its constructor argument.
func userSetting(user *model.Object, name string, position int) model.Value {
	if _, written := user.Property(name); written || position >= len(user.Args) {
		return user.Get(name)
	}
	if i := slices.IndexFunc(user.Args, func(arg model.Property) bool { return arg.Name == name }); i >= 0 {
		position = i
	}
	return user.Args[position].Value
}

func commaSeparated(list model.Text) []model.Text {
	var items []model.Text
	for _, item := range list.Split(",") {
		if item = item.TrimSpace(); item.Len() > 0 {
			items = append(items, item)
		}
	}
	return items
}

func holdsText(texts []model.Text, wanted string) bool {
	return slices.ContainsFunc(texts, func(text model.Text) bool { return text.String() == wanted })
}

// isAmong follows SecurityContext.isInOneOf, where "*" stands for everyone.
func (u brokerUser) isAmong(granted []model.Text) bool {
	return holdsText(granted, "*") || slices.ContainsFunc(u.groups, func(group model.Text) bool { return holdsText(granted, group.String()) })
}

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
func (m *accessMap) granted() []model.Text {
	var groups []model.Text
	for _, entry := range m.entries {
		for _, right := range accessRights {
			groups = append(groups, commaSeparated(entry.Get(right).Text)...)
		}
	}
	return groups
}

// grantedOn returns the groups with a right on a topic. Unlike policies, all
// matching entries count, and the default one too (DefaultAuthorizationMap).
func (m *accessMap) grantedOn(topic, right string) []model.Text {
	var groups []model.Text
	for _, entry := range m.entries {
		if entry == m.Child("defaultEntry") || model.MatchesAny(model.Topic(entry.Get("topic").String()).Parts(), model.Topic(topic)) {
			groups = append(groups, commaSeparated(entry.Get(right).Text)...)
		}
	}
	return groups
}

// securedExample is a broker with one user, and with authorization if entries are given.
func securedExample(user string, entries ...string) []lint.Example {
	return files(brokerFile("mq", "<plugins>\n"+loginXML(user)+authorizationXML(entries...)+"</plugins>"))
}

func loginXML(user string) string {
	return "  <simpleAuthenticationPlugin>\n    <users>\n      <authenticationUser " + user + "/>\n    </users>\n  </simpleAuthenticationPlugin>\n"
}

func authorizationXML(entries ...string) string {
	if len(entries) == 0 {
		return ""
	}
	const opening, closing = "          <authorizationEntry ", "/>\n"
	return "  <authorizationPlugin>\n    <map>\n      <authorizationMap>\n        <authorizationEntries>\n" +
		opening + strings.Join(entries, closing+opening) + closing +
		"        </authorizationEntries>\n      </authorizationMap>\n    </map>\n  </authorizationPlugin>\n"
}

const (
	exampleUser       = `username="shop" password="example-only" groups="apps"`
	exampleQueueGrant = `queue=">" read="apps" write="apps" admin="apps"`
	exampleTopicGrant = `topic="ActiveMQ.Advisory.>" read="apps" admin="apps"`
)
