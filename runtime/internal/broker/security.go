package broker

import (
	"crypto/subtle"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/internal/wire"
)

// The security plugins that are followed.
const (
	ClassSimpleLogins  = "org.apache.activemq.security.SimpleAuthenticationPlugin"
	ClassAuthorization = "org.apache.activemq.security.AuthorizationPlugin"
)

// The rights of an authorization entry, by the names of its settings.
type right string

const (
	mayRead   right = "read"
	mayWrite  right = "write"
	mayManage right = "admin"
)

// guard is a broker's logins and rights. Nil lets everyone do everything.
type guard struct {
	logins *model.Object
	// acl is nil when every user has every right.
	acl     *model.Object
	entries []aclEntry
}

type aclEntry struct {
	*model.Object
	patterns []model.Destination
}

// user is who a connection has logged in as.
type user struct {
	name   string
	groups []string
	// granted remembers the answers, which a send needs every time.
	granted map[permit]bool
}

type permit struct {
	right
	model.Destination
}

func newGuard(b *model.Broker) *guard {
	g := &guard{logins: b.Plugin(ClassSimpleLogins)}
	if g.logins == nil {
		return nil
	}
	if acl := b.Plugin(ClassAuthorization).Child("map"); IsPlainACL(acl) {
		g.acl = acl
		for _, entry := range acl.Children("authorizationEntries") {
			patterns, _ := entry.Patterns()
			g.entries = append(g.entries, aclEntry{entry, patterns})
		}
		if entry := acl.Child("defaultEntry"); entry != nil {
			g.entries = append(g.entries, aclEntry{entry, []model.Destination{model.Queue(">"), model.Topic(">")}})
		}
	}
	return g
}

// IsPlainACL reports whether an authorization map has its entries in the file.
func IsPlainACL(acl *model.Object) bool {
	return acl.Is("org.apache.activemq.security.DefaultAuthorizationMap") && !strings.Contains(acl.Class, "LDAP")
}

func groupsIn(list model.Value) []string {
	if !list.IsSet() {
		return nil
	}
	groups := strings.Split(list.String(), ",")
	for i := range groups {
		groups[i] = strings.TrimSpace(groups[i])
	}
	return slices.DeleteFunc(groups, func(group string) bool { return group == "" })
}

// logIn follows SimpleAuthenticationBroker.
func (g *guard) logIn(info *wire.ConnectionInfo) (*user, *wire.Error) {
	u := &user{name: info.UserName, granted: map[permit]bool{}}
	if g == nil {
		return u, nil
	}
	if g.logins.Get("anonymousAccessAllowed").IsTrue() && info.UserName == "" && info.Password == "" {
		u.name, u.groups = g.logins.Get("anonymousUser").String(), []string{g.logins.Get("anonymousGroup").String()}
		return u, nil
	}
	for _, known := range slices.Backward(g.logins.Children("users")) {
		name, password, groups := known.Get("username"), known.Get("password"), known.Get("groups")
		if len(known.Args) == 3 {
			name, password, groups = known.Args[0].Value, known.Args[1].Value, known.Args[2].Value
		}
		if !name.IsSet() || name.String() != info.UserName {
			continue
		}
		if password.IsSet() && subtle.ConstantTimeCompare([]byte(password.String()), []byte(info.Password)) == 1 {
			u.groups = groupsIn(groups)
			return u, nil
		}
		break
	}
	return nil, wire.Errorf(wire.Security, "User name [%s] or password is invalid.", info.UserName)
}

// check follows AuthorizationBroker, with its wording: applications match on it.
func (g *guard) check(u *user, r right, d model.Destination) *wire.Error {
	if g == nil || g.acl == nil || u.granted[permit{r, d}] {
		return nil
	}
	for _, part := range d.Parts() {
		if !g.allows(u, r, part) {
			verb := map[right]string{mayRead: "read from", mayWrite: "write to", mayManage: "create"}[r]
			return wire.Errorf(wire.Security, "User %s is not authorized to %s: %s://%s", u.name, verb, part.Kind(), part.Name)
		}
	}
	if !d.Temporary {
		u.granted[permit{r, d}] = true
	}
	return nil
}

func (g *guard) allows(u *user, r right, d model.Destination) bool {
	grants := func(entry *model.Object) bool {
		return slices.ContainsFunc(groupsIn(entry.Get(string(r))), func(group string) bool {
			return group == "*" || slices.Contains(u.groups, group)
		})
	}
	if d.Temporary {
		entry := g.acl.Child("tempDestinationAuthorizationEntry")
		return entry == nil || grants(entry)
	}
	return slices.ContainsFunc(g.entries, func(e aclEntry) bool { return model.MatchesAny(e.patterns, d) && grants(e.Object) })
}

// use checks a right on a destination, and the right to create what does not exist yet.
func (c *connection) use(r right, d model.Destination) *wire.Error {
	b := c.broker
	if b.guard == nil || b.guard.acl == nil {
		return nil
	}
	if err := b.guard.check(c.user, r, d); err != nil {
		return err
	}
	return c.create(d)
}

func (c *connection) create(d model.Destination) *wire.Error {
	b := c.broker
	for _, part := range d.Parts() {
		if part.Temporary || part.IsPattern() || b.queues[part] != nil || b.topics[part] != nil {
			continue
		}
		if err := b.guard.check(c.user, mayManage, part); err != nil {
			return err
		}
		b.declare(part)
	}
	return nil
}
