package clients

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/fix/migrate"
	"github.com/mqlint/mqlint/parse/model"
)

const coreContextFactory = "org.apache.activemq.artemis.jndi.ActiveMQInitialContextFactory"

// jndiNames are bound by Core's ActiveMQInitialContextFactory without being asked for.
var jndiNames = []string{"ConnectionFactory", "QueueConnectionFactory", "TopicConnectionFactory", "XAConnectionFactory"}

// draftJNDI moves the factory's keys into the URL, which is all that Core reads.
func (v *converter) draftJNDI(c *client) {
	f := c.factory
	properties := ownProperties(f)
	c.convertURL(f.URL, c.translateAll(properties))
	for _, k := range v.Entries(f.At.File) {
		at := k.Value.Key
		switch isSetting := slices.ContainsFunc(properties, func(p model.Property) bool { return p.At == at }); {
		case k.Name == "xa" || strings.HasPrefix(k.Name, "connection.") || strings.Contains(k.Value.String(), "${") && isSetting:
			c.block(k.Name + " has no plain counterpart in Core's JNDI")
		case isSetting:
			c.edit(overwrite(blockOf(k.Value.Key), ""))
		case k.Name == "java.naming.factory.initial":
			c.edit(k.Value.Text.TrimSpace().Replace(coreContextFactory))
			c.note(at, k.Name, migrate.Converted, "becomes "+coreContextFactory)
		case k.Name == "brokerURL" && at == f.At:
			c.edit(k.Editor.Rename("java.naming.provider.url"))
		case k.Name == "connectionFactoryNames":
			c.bindNames(k)
		case strings.HasPrefix(k.Name, "queue.") || strings.HasPrefix(k.Name, "topic."):
			a := notNeeded("Core reads the key as it is")
			if advice := nameAdvice(k.Value.Text); advice != "" {
				a = byHand(advice)
			}
			c.note(at, k.Name, a.outcome, a.note)
		case k.Name == "brokerURL":
			c.block("it has two URLs")
		}
	}
}

func (c *client) bindNames(k model.Key) {
	c.note(k.Value.Key, k.Name, migrate.Converted, "becomes a connectionFactory.NAME key for each name that Core does not bind by itself")
	for name := range strings.FieldsSeq(strings.ReplaceAll(k.Value.String(), ",", " ")) {
		switch {
		case slices.Contains(jndiNames, name):
		case strings.Contains(c.factory.URL.Span().Text(), "${") || len(c.factory.URL.Text.Sites()) > 0 || strings.Contains(name, ":"):
			c.block("each of its connectionFactoryNames needs a copy of the URL, which holds a placeholder")
		default:
			c.edit(k.Editor.AddSibling("connectionFactory."+name, c.coreURL))
		}
	}
	c.edit(overwrite(blockOf(k.Value.Key), ""))
}
