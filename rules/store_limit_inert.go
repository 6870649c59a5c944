package rules

import (
	"github.com/mqlint/mqlint/lint"
)

var storeLimitInert = &lint.Rule{
	ID:       "store-limit-inert",
	Summary:  "the store limit does not apply to a database",
	Severity: lint.Info,
	Doc: func() lint.Doc {
		return lint.Doc{
			Why: "The JDBC store always reports a size of 0, so `storeUsage` never fills and never slows a producer. Only the database " +
				"bounds the backlog.",
			Basis: "JDBCPersistenceAdapter.size, StoreUsage",
			Bad:   files(jdbcBroker("a", "", "", storeLimitSection("", "10 gb"))),
			Good:  files(brokerFile("a", kahaSection(""), storeLimitSection("", "10 gb"))),
		}
	},
	Run: func(p *lint.Pass) {
		for _, b := range p.Model.Brokers {
			limit := b.StoreUsage().Limit()
			if _, ok := writtenLimit(limit.Value); ok && b.Store().IsJDBC() && b.Persistent().IsTrue() && !b.At.MayExclude(b.Store().At) {
				reportAt(p, limit.Text, lint.Finding{
					Message: "the JDBC store does not report its size, so this limit is never reached and messages pile up until the database is full",
					Related: []lint.Related{{At: b.Store().At, Message: "the store"}},
				})
			}
		}
	},
}
