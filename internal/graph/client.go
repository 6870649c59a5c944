package graph

import (
	"cmp"
	"slices"

	"github.com/mqlint/mqlint/internal/report"
	"github.com/mqlint/mqlint/parse/model"
)

// client is a connection factory with what is sent and received through it.
type client struct {
	name, where string
	// scheme is that of a list of URLs, such as failover.
	scheme  string
	brokers []*node
	uses    []listing
}

func (b *builder) addClients() {
	producers, consumers := map[*model.Factory][]model.Client{}, map[*model.Factory][]model.Client{}
	for _, p := range b.model.Producers {
		producers[p.Factory] = append(producers[p.Factory], p.Client)
	}
	for _, c := range b.model.Consumers {
		consumers[c.Factory] = append(consumers[c.Factory], c.Client)
	}
	for _, f := range b.model.Factories {
		users := slices.Concat(producers[f], consumers[f])
		if !b.asked(f.At) && !slices.ContainsFunc(users, func(c model.Client) bool { return b.asked(c.At) }) {
			continue
		}
		c := client{
			name: report.Safe(cmp.Or(f.Name, "(unnamed)")), where: place(f.At),
			uses: slices.Concat(uses("sends to", producers[f]), uses("receives from", consumers[f])),
		}
		if f.URL != nil {
			if f.URL.IsList() {
				c.scheme = report.Safe(f.URL.Scheme)
			}
			for _, endpoint := range f.URL.Endpoints() {
				broker := cmp.Or(f.EmbeddedBroker(endpoint), b.model.Network.Find(endpoint))
				c.brokers = appendNew(c.brokers, b.end(endpoint, broker))
			}
		}
		b.clients = append(b.clients, c)
	}
}

func uses(heading string, clients []model.Client) []listing {
	if len(clients) == 0 {
		return nil
	}
	l := listing{heading: heading}
	for _, c := range clients {
		l.items = appendNew(l.items, destination(c.Destination))
	}
	return []listing{l}
}
