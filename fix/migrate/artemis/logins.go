package artemis

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/mqlint/mqlint/fix/migrate"
	"github.com/mqlint/mqlint/parse/model"
)

const (
	usersFile    = "artemis-users.properties"
	rolesFile    = "artemis-roles.properties"
	loginModules = "org.apache.activemq.artemis.spi.core.security.jaas."
	// anyUser is the role of every user, for what Classic leaves open to all.
	anyUser = "authenticated"

	propertiesLogin = "    " + loginModules + "PropertiesLoginModule %s\n" +
		"        reload=true\n" +
		"        org.apache.activemq.jaas.properties.user=\"" + usersFile + "\"\n" +
		"        org.apache.activemq.jaas.properties.role=\"" + rolesFile + "\";\n"
	guestLogin = "    " + loginModules + "GuestLoginModule sufficient\n" +
		"        credentialsInvalidate=true\n" +
		"        org.apache.activemq.jaas.guest.user=%q\n" +
		"        org.apache.activemq.jaas.guest.role=%q;\n"
)

func secured(b *model.Broker) bool { return b.Logins.Plugin != nil || b.Access.Plugin != nil }

func (c *conversion) convertSecurity() {
	logins := c.broker.Logins
	plugin := logins.Plugin
	if !secured(c.broker) {
		if logins.Foreign {
			c.remark(c.broker.At, "security", manual("security is off in broker.xml; if one of the broker's own plugins guards it, turn security-enabled on"))
		}
		c.core.comment("The Classic broker lets everyone do everything.").set("security-enabled", "false")
		return
	}
	var everyone roles
	switch plugin {
	case nil:
		c.remark(c.broker.At, "users", manual("no plugin of ActiveMQ's own logs users in, so nobody can connect until they are in "+usersFile+" and "+rolesFile))
		c.writeLogins(nil, nil, fmt.Sprintf(propertiesLogin, "required"))
	case logins.Listed:
		everyone = c.convertUsers(logins)
	default:
		everyone = c.convertJAAS(plugin)
	}
	c.core.from("security", cmp.Or(plugin, c.broker.Object).At).set("security-enabled", "true")
	c.convertAccess(everyone)
}

// convertUsers returns the roles that take in every user.
func (c *conversion) convertUsers(logins model.Logins) roles {
	passwords, members, everyone := map[string]string{}, map[string][]string{}, roles{anyUser}
	for _, user := range logins.Replaced {
		c.rest(user.Object, notNeeded("a later user has the same name, and Classic goes by that one"))
	}
	for _, user := range logins.Users {
		name, password := user.Name, c.password(user.Object, "password")
		c.rest(user.Object, converted(usersFile+" and "+rolesFile))
		// The text of a placeholder must not become a password.
		if !name.IsSet() || !user.GroupsKnown || !user.Password.Known() {
			c.object(user.Object, manual("the user is left out, as a value is known only at run time; add it with `artemis user add`, or migrate with --set"))
			continue
		}
		if strings.Contains(name.String(), ",") {
			c.object(user.Object, manual("a comma separates the users in "+rolesFile+", so this one is left out; rename it"))
			continue
		}
		passwords[name.String()] = password
		for _, role := range everyone.with(user.Groups.Names()) {
			members[role] = append(members[role], name.String())
		}
	}
	modules := fmt.Sprintf(propertiesLogin, "required")
	if anonymous := logins.Anonymous; anonymous != nil {
		role := anonymous.Groups[0].String()
		everyone = everyone.with(roles{role})
		modules = fmt.Sprintf(guestLogin, anonymous.Name, role) + fmt.Sprintf(propertiesLogin, "sufficient")
	}
	c.object(logins.Listed, converted("login.config"), "anonymousAccessAllowed", "anonymousUser", "anonymousGroup")
	c.writeLogins(passwords, members, modules)
	return everyone
}

func (c *conversion) writeLogins(passwords map[string]string, members map[string][]string, modules string) {
	header := "# Converted by mqlint from " + propertyText(fileName(c.broker.At)) + ".\n"
	users, groups := header, header
	for _, name := range slices.Sorted(maps.Keys(passwords)) {
		users += propertyText(name) + "=" + propertyText(passwords[name]) + "\n"
	}
	for _, role := range slices.Sorted(maps.Keys(members)) {
		groups += propertyText(role) + "=" + propertyText(strings.Join(members[role], ",")) + "\n"
	}
	c.files = append(c.files, loginFile(modules),
		migrate.NewFile{Path: usersFile, Content: []byte(users), Secret: true}, migrate.NewFile{Path: rolesFile, Content: []byte(groups)})
}

// loginFile uses the entry that a new instance's bootstrap.xml names.
func loginFile(modules string) migrate.NewFile {
	return migrate.NewFile{
		Path: "login.config", Content: []byte("activemq {\n" + modules + "};\n"), Secret: strings.Contains(modules, "Password"),
	}
}

// propertyText escapes a key or a value as java.util.Properties reads it.
func propertyText(text string) string {
	var b strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		switch {
		case unit < ' ' || unit > '~':
			fmt.Fprintf(&b, `\u%04X`, unit)
		case strings.ContainsRune(`\ =:#!`, rune(unit)):
			b.WriteString(`\` + string(rune(unit)))
		default:
			b.WriteByte(byte(unit))
		}
	}
	return b.String()
}
