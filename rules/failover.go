package rules

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/model"
)

// failoverClients returns the clients' failover: URLs whose options are all in
// sight and in order. A slip among them is another rule's, and may hide what was meant.
func failoverClients(m *model.Model) []*model.URL {
	return slices.DeleteFunc(slices.Clone(m.URLs), func(u *model.URL) bool {
		return u.Scheme != "failover" || u.Role != model.ClientURL || !u.Complete() || !anyOpenWire(u) || hasOptionSlip(u)
	})
}

func hasOptionSlip(root *model.URL) bool {
	return slices.ContainsFunc(root.All(), func(u *model.URL) bool {
		return slices.ContainsFunc(u.Options, func(o model.Option) bool { return o.Lost != model.NotLost || diagnose(u, o) != noFault })
	})
}

// endlessAttempts reports whether a limit on attempts sets none. Up to 5.5.1,
// FailoverTransport took 0 for that.
func endlessAttempts(u *model.URL, option string) bool {
	limit := u.Get(option)
	return limit.IsDefault() || limit.IntOr(1) == -1 || limit.IntOr(1) == 0 && u.Release().Before(5, 6, 0)
}

var attemptsChanged = catalog.Version{Major: 5, Minor: 6}

// sinceAttemptsChanged is for a fault that exists from 5.6, where the meaning of
// maxReconnectAttempts changed. It returns the severity, 0 on an older release,
// and the words that open the message.
func sinceAttemptsChanged(release model.Release) (lint.Severity, string) {
	switch {
	case release.Firm().Before(5, 6, 0):
		return 0, ""
	case !release.Known() || release.Before(5, 6, 0):
		return lint.Info, "from ActiveMQ 5.6 on, "
	}
	return lint.Warning, ""
}

// onlyConsumersOf returns the consumers behind a URL if it has no known producer.
func onlyConsumersOf(m *model.Model, u *model.URL) []*model.Consumer {
	f := m.FactoryOf(u)
	if f == nil || len(m.ProducersOf(f)) > 0 {
		return nil
	}
	return m.ConsumersOf(f)
}

// priorityBrokers returns the entries of priorityURIs, if they can all be read.
func priorityBrokers(u *model.URL) []*model.URL {
	list := u.Get("priorityURIs")
	if !list.IsSet() || strings.Contains(list.String(), "%") {
		return nil
	}
	var brokers []*model.URL
	for _, entry := range list.Text.Split(",") {
		if entry.Len() > 0 {
			brokers = append(brokers, model.ParseURL(entry, model.ClientURL))
		}
	}
	return brokers
}

func sameEndpoint(a, b *model.URL) bool {
	return a.Port.String() == b.Port.String() && (strings.EqualFold(a.Host.String(), b.Host.String()) || a.IsLoopback() && b.IsLoopback())
}

// sampleFolder matches where test data lies outside test folders; ci/ is Helm's place for it.
var sampleFolder = lazy.MustCompile(`(?:^|/)(?:ci|test-?data|_*fixtures?_*)/`)

// isSampleData reports whether a URL that nothing is known to read lies among test data.
func isSampleData(u *model.URL) bool {
	return u.Guessed && u.Span().Valid() && sampleFolder.MatchString(u.Span().File.Path)
}
