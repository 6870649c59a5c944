package link

import (
	"slices"
	"strings"
	"time"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/runtime/internal/clock"
)

const endless = -1

// failoverOptions are those of ActiveMQ's FailoverTransport.
type failoverOptions struct {
	members, priority                  []*model.URL
	randomize, backOff                 bool
	backup, priorityBackup             bool
	attempts, startupAttempts, backups int64
	initialDelay, maxDelay, timeout    time.Duration
	exponent                           float64
	// timeoutForAll is the behaviour before 5.10.1; since then only sends time out.
	timeoutForAll bool
}

func readFailoverOptions(u *model.URL) failoverOptions {
	millis := func(name string, fallback int64) time.Duration { return clock.Millis(u.Get(name).IntOr(fallback)) }
	notOff := func(name string) bool { return !u.Get(name).IsSet() || u.Get(name).IsTrue() }
	o := failoverOptions{
		randomize: notOff("randomize"), backOff: notOff("useExponentialBackOff"),
		backup: u.Get("backup").IsTrue(), priorityBackup: u.Get("priorityBackup").IsTrue(), backups: u.Get("backupPoolSize").IntOr(1),
		attempts: u.Get("maxReconnectAttempts").IntOr(endless), startupAttempts: u.Get("startupMaxReconnectAttempts").IntOr(endless),
		initialDelay: millis("initialReconnectDelay", 10), maxDelay: millis("maxReconnectDelay", 30_000), timeout: millis("timeout", endless),
		exponent: 2, timeoutForAll: u.Release().Before(5, 10, 1),
	}
	if exponent, ok := u.Get("reconnectDelayExponent").Float(); ok {
		o.exponent = exponent
	}
	if u.Release().Before(5, 6, 0) {
		// Zero meant no limit.
		for _, limit := range []*int64{&o.attempts, &o.startupAttempts} {
			if *limit == 0 {
				*limit = endless
			}
		}
	}
	if u.Scheme == "masterslave" {
		o.randomize, o.attempts = false, 0
	}
	for _, member := range u.Members {
		if !slices.ContainsFunc(o.members, sameAddress(member)) {
			o.members = append(o.members, member)
		}
	}
	if o.priority = PriorityURLs(u); len(o.priority) == 0 && len(o.members) > 0 {
		o.priority = o.members[:1]
	}
	return o
}

// PriorityURLs returns the addresses of a failover URL's priorityURIs option.
func PriorityURLs(u *model.URL) []*model.URL {
	option, _ := u.Option("priorityURIs")
	var urls []*model.URL
	for text := range strings.SplitSeq(option.Decoded(), ",") {
		if text == "" {
			continue
		}
		priority := model.ParseURL(source.Plain(text), u.Role)
		if i := slices.IndexFunc(u.Members, sameAddress(priority)); i >= 0 {
			priority = u.Members[i]
		}
		urls = append(urls, priority)
	}
	return urls
}

func sameAddress(u *model.URL) func(*model.URL) bool {
	return func(other *model.URL) bool { return strings.EqualFold(other.Address(), u.Address()) }
}
