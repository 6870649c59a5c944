package model

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// findSharedStores joins the brokers that name one store. Separate machines
// often use one path for their own disks; brokers that bridge to each other
// must be such, as only one user of a shared store runs.
func (n *Network) findSharedStores() {
	byStore := map[string][]*Broker{}
	var stores []string
	for _, b := range n.brokers {
		if store := b.storeIdentity(); store != "" {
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
	store := b.Store()
	if store == nil || b.Get("persistent").IsFalse() || store.Get("useLock").IsSet() && store.Get("useLock").IsFalse() {
		return ""
	}
	for _, name := range []string{"url", "jdbcUrl", "URL"} {
		if url := store.Child("dataSource").Get(name); url.IsSet() && !strings.Contains(url.String(), ":mem:") {
			return url.String()
		}
	}
	directory := store.Get("directory")
	switch {
	case !directory.IsSet():
		return ""
	case path.IsAbs(directory.String()) || strings.Contains(directory.String(), `\`):
		return path.Clean(directory.String())
	}
	// A relative path is one place only for files that are started side by side.
	return path.Dir(b.At.File.Path) + "\x00" + path.Clean(directory.String())
}

var amazonInstance = regexp.MustCompile(`^(b-.+)-[12](\.mq\..+\.(?:amazonaws\.com(?:\.cn)?|on\.aws))$`)

// AmazonBroker returns what the active and the standby instance of one Amazon
// MQ broker have in common, or "" for any other host.
func (u *URL) AmazonBroker() string {
	if match := amazonInstance.FindStringSubmatch(u.Host.String()); match != nil {
		return match[1] + match[2]
	}
	return ""
}
