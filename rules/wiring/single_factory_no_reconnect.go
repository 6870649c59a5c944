package wiring

import (
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
)

var singleFactoryNoReconnect = &lint.Rule{
	ID:         "single-factory-no-reconnect",
	Summary:    "a SingleConnectionFactory keeps its dead connection after the broker restarts",
	Severity:   lint.Warning,
	Production: true,
	Why: "Spring's SingleConnectionFactory opens one connection and gives it to everyone. Unlike CachingConnectionFactory, it does " +
		"not replace a connection that has failed, so after a restart of the broker every send and every listener fails until the " +
		"application is restarted too.\n\n" +
		"The rule is silent for `failover:`, which reconnects underneath, for `vm:`, and when `reconnectOnException` is set, even to " +
		"false.",
	Fix:   "Sets `reconnectOnException` (suggested).",
	Basis: "Spring's SingleConnectionFactory.prepareConnection",
	Run: func(p *lint.Pass) {
		for _, c := range p.Model.Clients() {
			if c.Factory == nil || !diesWithItsBroker(c.Factory.URL) || !hasPlainWrappers(*c) {
				continue
			}
			for _, w := range c.Wrappers {
				reconnects := w.ReconnectOnException()
				if w.SharesOneConnection() && !w.IsCache() && reconnects.IsDefault() && !codeMayCall(p.Model, w.Module, w.Element, "setReconnectOnException", "resetConnection") {
					p.Report(lint.Finding{
						At: w.At, Message: "this factory never replaces its one connection, so after the broker restarts, its clients fail until the application restarts",
						Related: []lint.Related{{At: c.Factory.URL.Span(), Message: "this transport does not reconnect"}},
						Fix: &lint.Fix{
							Title: "set reconnectOnException=true", Effect: "the first use after a failure opens a new connection",
							Class: lint.Suggested, Change: reconnects.Write("true"),
						},
					})
				}
			}
		}
	},
}

func diesWithItsBroker(u *model.URL) bool {
	return u != nil && !u.IsUnknown() && len(u.Members) == 0 && u.OverSocket()
}
