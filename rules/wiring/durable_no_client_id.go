package wiring

import (
	"strings"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
)

var durableNoClientID = &lint.Rule{
	ID:       "durable-no-client-id",
	Summary:  "a durable subscription has no client ID",
	Severity: lint.Error,
	Why: "A durable subscription is identified by its name and its connection's client ID, so ActiveMQ refuses it on a connection " +
		"with a generated ID. The listener container logs the exception and tries again for ever.\n\n" +
		"The ID may be set on the container, on the connection factory or a factory that wraps it, or in the URL, as `jms.clientID`.",
	Basis: "ActiveMQConnection.checkClientIDWasManuallySpecified",
	Run: func(p *lint.Pass) {
		for _, c := range list.Filter(p.Model.Consumers, func(c *model.Consumer) bool { return c.Factory != nil && c.IsPlain() && c.Durable }) {
			if !mayHaveClientID(p.Model, c) {
				p.Report(lint.Finding{At: c.At, Message: "the subscription is durable but its connection has no client ID, so this call throws"})
			}
		}
		for _, c := range containers(p.Model) {
			_, topic := c.Kind()
			flag := c.SubscriptionDurable()
			if !topic || !c.Durable || !flag.IsDefault() && !flag.IsTrue() || !c.SubscriptionShared().IsFalse() || !hasPlainWrappers(c.Client) {
				continue
			}
			if !mayHaveClientID(p.Model, c) {
				p.Report(lint.Finding{
					At:      c.ContainerAt(),
					Message: "the subscription is durable but its connection has no client ID, so it is refused and the listener gets nothing",
				})
			}
		}
	},
}

func mayHaveClientID(m *model.Model, c *model.Consumer) bool {
	_, inCode := m.Facts(c.Module).Code.Mentions("setClientID", "setClientId")
	inKeys := m.HasBootKey(c.Factory.Module, "spring.jms.client-id")
	// A misplaced option has its own rule.
	inURL := c.Factory.URL != nil && strings.Contains(strings.ToLower(c.Factory.URL.String()), "clientid=")
	return inCode || inKeys || inURL || c.HasClientID()
}
