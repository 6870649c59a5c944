package rules

import (
	"fmt"
	"strings"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
)

var storeDiscarded = &lint.Rule{
	ID:         "store-discarded",
	Summary:    "the broker has a store, but a restart loses its messages",
	Severity:   lint.Error,
	Production: true,
	Doc: func() lint.Doc {
		return lint.Doc{
			Why: "With `persistent=\"false\"` the broker ignores its `persistenceAdapter` and keeps everything in memory. With " +
				"`deleteAllMessagesOnStartup=\"true\"` it empties the store each time it starts.\n\n" +
				"The rule is silent in test folders, about the memory adapter, about a broker that is not persistent and names no " +
				"store, and when `persistent` is a switch that a placeholder fills.",
			Basis:     "BrokerService.setPersistenceAdapter, BrokerService.doStartPersistenceAdapter",
			Confirmed: "5.19.1 and 6.3.3",
			Bad:       files(brokerWith("a", `persistent="false"`, kahaSection(`directory="data/orders"`))),
			Good:      files(brokerFile("a", kahaSection(`directory="data/orders"`))),
		}
	},
	Run: func(p *lint.Pass) {
		for u := range transports(p.Model) {
			// A vm: URL hands these to the broker that it creates.
			wipe, _ := u.Option("broker.deleteAllMessagesOnStartup")
			if persistent, _ := u.Option("broker.persistent"); u.Scheme == "vm" && wipe.Value.IsTrue() && (persistent.Value.IsDefault() || persistent.Value.IsTrue()) {
				reportAt(p, wipe.Whole, lint.Finding{Message: "the broker that this URL creates empties its store at every start, so a restart loses all waiting messages"})
			}
		}
		for _, b := range p.Model.Brokers {
			store := b.Store()
			persistent, _ := b.Property("persistent")
			switch wipe := b.Get("deleteAllMessagesOnStartup"); {
			case store.Is(model.ClassMemoryStore) || store.Unseen():
			case b.Get("persistent").IsTrue() && wipe.IsTrue():
				reportAt(p, wipe.Text, lint.Finding{Message: fmt.Sprintf("broker %s empties its store at every start, so a restart loses all waiting messages", b.Label)})
			case ignoresStore(b) && !strings.Contains(persistent.At.Text(), "${") && !persistent.At.MayExclude(store.At):
				reportAt(p, persistent.Value.Text, lint.Finding{
					Message: fmt.Sprintf("broker %s is not persistent and ignores its store, so a restart loses all waiting messages", b.Label),
					Related: []lint.Related{{At: store.At, Message: "never used"}},
				})
			}
		}
	},
}

// ignoresStore follows setPersistenceAdapter, which keeps a store that is set
// before persistence is turned off.
func ignoresStore(b *model.Broker) bool {
	return b.Store() != nil && b.Get("persistent").IsFalse() && settingOrder(b.Object, "persistent") < settingOrder(b.Object, "persistenceAdapter")
}
