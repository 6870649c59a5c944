package rules

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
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

// brokerUser is an authenticationUser, or the anonymous one.
type brokerUser struct {
	at     source.Span
	name   string
	groups []source.Text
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

func commaSeparated(list source.Text) []source.Text {
	var items []source.Text
	for _, item := range list.Split(",") {
		if item = item.TrimSpace(); item.Len() > 0 {
			items = append(items, item)
		}
	}
	return items
}

func holdsText(texts []source.Text, wanted string) bool {
	return slices.ContainsFunc(texts, func(text source.Text) bool { return text.String() == wanted })
}

// isAmong follows SecurityContext.isInOneOf, where "*" stands for everyone.
func (u brokerUser) isAmong(granted []source.Text) bool {
	return holdsText(granted, "*") || slices.ContainsFunc(u.groups, func(group source.Text) bool { return holdsText(granted, group.String()) })
}
