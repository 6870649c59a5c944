package model

import (
	"path"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/lazy"
)

// findSharedStores joins the brokers that name one store. Separate machines
// often use one path for their own disks; brokers that bridge to each other
// must be such, as only one user of a shared store runs.
func (n *Network) findSharedStores() {
	byStore := map[string][]*Broker{}
	var stores []string
	for _, b := range n.brokers {
		if store := b.storeIdentity(); store != "" && !b.Unlocked().IsSet() {
			if byStore[store] == nil {
				stores = append(stores, store)
			}
			byStore[store] = append(byStore[store], b)
		}
	}
	for _, store := range stores {
		users := byStore[store]
		bridged := slices.ContainsFunc(users, func(b *Broker) bool {
			return slices.ContainsFunc(n.from[b], func(l *Link) bool { return slices.Contains(users, l.To) })
		})
		if len(users) > 1 && !bridged {
			join(n.standby, users...)
		}
	}
}

// storeIdentity is the same for brokers that use one store, and empty when the
// store is the broker's own or is unknown.
func (b *Broker) storeIdentity() string {
	store := b.Store().Bean()
	if store == nil || b.Persistent().IsFalse() {
		return ""
	}
	if url := b.databaseURL(); url != "" {
		return b.tablesIn(url)
	}
	directory := store.Get("directory")
	switch {
	case !directory.IsSet() || store.Is(ClassJDBCStore):
		return ""
	case path.IsAbs(directory.String()) || strings.Contains(directory.String(), `\`):
		return path.Clean(directory.String())
	}
	// A relative path is one place only for files that are started side by side.
	return path.Dir(b.At.File.Path) + "\x00" + path.Clean(directory.String())
}

func (b *Broker) databaseURL() string {
	for _, name := range []string{"url", "jdbcUrl", "URL"} {
		if url := b.Store().Bean().Child("dataSource").Get(name); url.IsSet() && !strings.Contains(url.String(), ":mem:") {
			return url.String()
		}
	}
	return ""
}

// tablesIn tells apart brokers that keep their own tables in one database, by
// their names or by the user whose schema holds them.
func (b *Broker) tablesIn(url string) string {
	source := b.Store().Bean().Child("dataSource")
	statements := b.Store().Bean().Child("statements")
	if statements == nil {
		statements = b.Store().Bean().Child("adapter", "statements")
	}
	parts := []string{url, source.Get("username").String(), source.Get("user").String()}
	for _, name := range []string{"tablePrefix", "messageTableName"} {
		switch value := statements.Get(name); {
		case !value.Known():
			return ""
		case value.IsSet():
			parts = append(parts, value.String())
		}
	}
	return strings.Join(parts, "\x00")
}

var (
	sharedDisk    = lazy.MustCompile(`(?i)^(?:\\\\|//)|shared|\b(?:nfs|efs|san|nas|gluster|cephfs)`)
	localDatabase = lazy.MustCompile(`(?i)localhost|127\.0\.0\.1|^jdbc:(?:derby|h2|hsqldb|sqlite):`)
	standbyName   = lazy.MustCompile(`(?i)slave|standby|secondary|passive`)
)

// StorePeers returns the other brokers that run beside b on the same store,
// locked or not. It asks for more evidence than Standby: two files may be
// variants of one broker, and one path may be a disk of each machine.
func (n *Network) StorePeers(b *Broker) []*Broker {
	store := b.storeIdentity()
	if store == "" {
		return nil
	}
	remote := sharedDisk.MatchString(b.Store().Bean().Get("directory").String())
	if url := b.databaseURL(); url != "" {
		remote = !localDatabase.MatchString(url)
	}
	var peers []*Broker
	for _, other := range n.brokers {
		if other == b || other.storeIdentity() != store || n.Bridged(b, other) {
			continue
		}
		named := b.BrokerName.IsSet() && other.BrokerName.IsSet() && b.BrokerName.String() != other.BrokerName.String()
		paired := standbyName.MatchString(b.At.File.Path) != standbyName.MatchString(other.At.File.Path)
		// Other ports show brokers that are meant to run on one machine.
		sideBySide := portsDiffer(b, other) && (named || paired || sameSchemes(b, other))
		if sideBySide || remote && (named || paired) {
			peers = append(peers, other)
		}
	}
	return peers
}

// portsDiffer reports whether both brokers listen, and on no port in common.
func portsDiffer(a, b *Broker) bool {
	taken := map[string]*Broker{}
	for _, broker := range []*Broker{a, b} {
		for _, l := range broker.Listeners {
			if l.URL == nil || !l.URL.Port.Known() || taken[l.URL.Port.String()] == a && broker == b {
				return false
			}
			taken[l.URL.Port.String()] = broker
		}
	}
	return len(a.Listeners) > 0 && len(b.Listeners) > 0
}

// sameSchemes is false for a broker and its variant with, say, TLS.
func sameSchemes(a, b *Broker) bool {
	return slices.EqualFunc(a.Listeners, b.Listeners, func(x, y *Listener) bool { return x.URL.Scheme == y.URL.Scheme })
}

var amazonInstance = lazy.MustCompile(`^(b-.+)-[12](\.mq\..+\.(?:amazonaws\.com(?:\.cn)?|on\.aws))$`)

// AmazonBroker returns what the active and the standby instance of one Amazon
// MQ broker have in common, or "" for any other host.
func (u *URL) AmazonBroker() string {
	if match := amazonInstance.FindStringSubmatch(u.Host.String()); match != nil {
		return match[1] + match[2]
	}
	return ""
}
