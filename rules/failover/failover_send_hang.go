package failover

import (
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
)

var failoverSendHang = &lint.Rule{
	ID:         "failover-send-hang",
	Summary:    "a send blocks for as long as every broker is down",
	Severity:   lint.Info,
	Production: true,
	Why: "While it reconnects, the failover transport holds each sending thread. Without `timeout` or a limit on attempts, an outage " +
		"of the brokers uses up the application's threads.\n\n" +
		"The rule is silent when only consumers are known to use the factory, when a `TransportListener` watches the connection, and " +
		"where `failover-startup-hang` reports the same URL.",
	Fix:   "Adds `timeout=30000` (suggested).",
	Basis: "FailoverTransport.oneway",
	Run: func(p *lint.Pass) {
		for _, u := range failoverClients(p.Model) {
			if sendsHang(p.Model, u) && !startHangs(p.Model, u) && !isForUnseenProgram(p.Model, u) {
				p.ReportAt(u.Text.TrimSpace(), lint.Finding{
					Message: "there is no timeout, so sends hang while no broker is up",
					Fix: &lint.Fix{
						Title: "add timeout=30000", Effect: "a send throws after 30 s without a broker",
						Class: lint.Suggested, Change: u.Failover().Timeout.Write("30000"),
					},
				})
			}
		}
	},
}

func sendsHang(m *model.Model, u *model.URL) bool {
	if f := u.Failover(); !f.Timeout.IsDefault() || !f.Attempts.IsEndless() || u.Release().Before(5, 3, 0) {
		return false
	}
	_, listenerInCode := m.Facts(u.Owner.Module).Code.Mentions("TransportListener")
	return !u.HasTransportListener() && !listenerInCode && len(onlyConsumersOf(m, u)) == 0
}
