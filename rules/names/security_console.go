package names

import (
	"slices"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/rules/internal/brokercheck"
)

// importsStockConsole is true when the imported file is left to the distribution.
func importsStockConsole(m *model.Model, i model.Import) bool {
	return !i.Found && slices.ContainsFunc(m.Brokers, func(b *model.Broker) bool { return brokercheck.ImportsConsole(b, i) })
}
