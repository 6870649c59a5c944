package rules

import (
	"slices"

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

// sampleFolder matches where test data lies outside test folders; ci/ is Helm's place for it.
var sampleFolder = lazy.MustCompile(`(?:^|/)(?:ci|test-?data|_*fixtures?_*)/`)

// isSampleData reports whether a URL that nothing is known to read lies among test data.
func isSampleData(u *model.URL) bool {
	return u.Guessed && u.Span().Valid() && sampleFolder.MatchString(u.Span().File.Path)
}
