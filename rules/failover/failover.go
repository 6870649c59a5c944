package failover

import (
	"slices"

	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/rules/internal/urlcheck"
)

// failoverClients returns the clients' failover: URLs whose options are all in
// sight and in order. A slip among them is another rule's, and may hide what was meant.
func failoverClients(m *model.Model) []*model.URL {
	return slices.DeleteFunc(slices.Clone(m.URLs), func(u *model.URL) bool {
		return u.Scheme != "failover" || u.Role != model.ClientURL || !u.Complete() || !urlcheck.AnyOpenWire(u) || urlcheck.HasOptionSlip(u)
	})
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
