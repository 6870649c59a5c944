package model

import (
	"crypto/subtle"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/catalog"
)

// Identity is who a client of Classic is once it has logged in.
type Identity struct {
	Name   string
	Groups Groups
}

// AreKnown reports whether the files have all who can log in, with all their groups.
func (l Logins) AreKnown() bool { return l.Complete || l.Domain != nil }

// Named returns the users with a name, and whether no other name is let in.
func (l Logins) Named() (users []User, all bool) {
	if l.Domain != nil {
		return l.Domain.classicUsers()
	}
	return l.Users, l.Complete
}

// LogIn follows SimpleAuthenticationBroker and JaasAuthenticationBroker.
func (l Logins) LogIn(name, password string) (_ Identity, admitted bool) {
	if l.Domain != nil {
		groups, admitted := l.Domain.LogIn(name, password)
		return Identity{name, groups}, admitted
	}
	if l.Anonymous != nil && name == "" && password == "" {
		return Identity{l.Anonymous.Name.String(), l.Anonymous.Groups}, true
	}
	for _, u := range l.Users {
		if u.Name.IsSet() && u.Name.String() == name && u.Password.IsSet() && subtle.ConstantTimeCompare([]byte(u.Password.String()), []byte(password)) == 1 {
			return Identity{name, u.Groups}, true
		}
	}
	return Identity{}, false
}

// leavesOpen reports whether a login is checked, and the files do not say how that ends. A refusal
// is certain only if a deployment can replace no name or password that it rests on.
func (l Logins) leavesOpen(c Credentials) bool {
	if !l.AreKnown() {
		return false
	}
	if !c.User.Known() || !c.Password.Known() {
		return true
	}
	if _, admitted := l.LogIn(c.User.String(), c.Password.String()); admitted || c.User.IsDefault() {
		return false
	}
	users, _ := l.Named()
	return !c.AreFinal() || slices.ContainsFunc(users, func(u User) bool {
		return !isFinal(u.Name.Text) || u.Name.String() == c.User.String() && !isFinal(u.Password.Text)
	})
}

// Login returns what the factory gives where the application names no user.
func (f *Factory) Login() Credentials { return Credentials{f.UserName().Value, f.Password().Value} }

// LoginIsOpen reports whether a broker checks the login of a factory's clients, and the files do not say who they are.
func (m *Model) LoginIsOpen(f *Factory) bool {
	return slices.ContainsFunc(m.BrokersOf(f), func(b *Broker) bool {
		return b.Logins.leavesOpen(f.Login()) || b.Logins.AreKnown() && m.mayGiveOwnLogin(f)
	})
}

func (m *Model) mayGiveOwnLogin(f *Factory) bool {
	adapts := func(w *Wrapper) bool { return strings.Contains(w.Label(), "UserCredentials") }
	return f.UserName().String() == "" || m.MayTakeFallbacks(f.Object) ||
		slices.ContainsFunc(m.ConsumersOf(f), func(c *Consumer) bool { return slices.ContainsFunc(c.Wrappers, adapts) })
}

// Logins returns what a bridge gives to its own broker, and to the far one.
func (c *Connector) Logins() (local, remote Credentials) {
	local = Credentials{c.UserName().Value, c.Password().Value}
	remote = Credentials{c.Get("remoteUserName"), c.Get("remotePassword")}
	if remote.User.IsDefault() {
		return local, local
	}
	return local, remote
}

// LoginIsOpen reports whether a broker checks a bridge's login, and the files do not say how that ends.
func (n *Network) LoginIsOpen(c *Connector) bool {
	local, remote := c.Logins()
	// Each end of a duplex bridge logs in to both brokers.
	both := !c.Duplex.IsFalse()
	return c.Broker.Logins.leavesOpen(local) || both && c.Broker.Logins.leavesOpen(remote) ||
		c.URL != nil && slices.ContainsFunc(n.FindAll(c.URL), func(far *Broker) bool {
			return far.Logins.leavesOpen(remote) || both && far.Logins.leavesOpen(local)
		})
}

// mayMove reports whether a login is not known to lack the rights to read and write a destination.
func (b *Broker) mayMove(c Credentials, d Destination) bool {
	who, admitted := b.Logins.LogIn(c.User.String(), c.Password.String())
	return !admitted || !b.Access.Complete || b.Access.Granted(Read, d).Admit(who.Groups) && b.Access.Granted(Write, d).Admit(who.Groups)
}

const ownAdvisoryContext = "5.19.8-5.99,6.2.7-"

// AdvisesAsClient reports whether a release creates an advisory topic with the rights of the
// client that causes the advisory (AdvisoryBroker.fireAdvisory).
func AdvisesAsClient(v catalog.Version) bool {
	return !catalog.ListVersions(ownAdvisoryContext).Has(v.OrNewest())
}
