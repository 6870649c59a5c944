package effective

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// System is the services and brokers of one model. What lies in test folders is left out, unless nothing else is there.
type System struct {
	Model   *model.Model
	Clients []*Client
	Brokers []*Broker
}

// Client is a connection factory of a service. With neither Factory nor Artemis, it stands for one that was not seen.
type Client struct {
	*model.Object
	Factory *model.Factory
	Artemis *model.ArtemisClient
	// Service is shared by the factories of a module, and Label is not.
	Service, Label string
	// Brokers are the known ones among those that it connects to.
	Brokers []*Broker
	Ends    []*End

	system *System
}

// End is a place where a client sends or consumes.
type End struct {
	Client *Client
	// Use has one destination, whose name is empty if it is not known.
	model.Use
	// Consumer and Producer are nil for plain JMS.
	Consumer *model.Consumer
	Producer *model.Producer
}

// Sends reports whether the end is a producer.
func (e *End) Sends() bool { return e.Action == model.Sends }

// Broker is one of either product.
type Broker struct {
	*model.Object
	Label   string
	Classic *model.Broker
	Artemis *model.ArtemisBroker

	system *System
	cache  brokerCache
}

// New finds the services and brokers of a model.
func New(m *model.Model) *System { return newSystem(m, true) }

// WithoutEnds leaves out what the clients send and read, which takes a run through all code to find.
func WithoutEnds(m *model.Model) *System { return newSystem(m, false) }

func newSystem(m *model.Model, withEnds bool) *System {
	s := &System{Model: m}
	for _, b := range m.Brokers {
		s.Brokers = append(s.Brokers, &Broker{Object: b.Object, Label: b.Label, Classic: b, system: s})
	}
	for _, b := range list.Filter(m.Artemis, func(b *model.ArtemisBroker) bool { return !b.IsPart() }) {
		s.Brokers = append(s.Brokers, &Broker{Object: b.Object, Label: m.ArtemisNetwork.Label(b), Artemis: b, system: s})
	}
	s.addClients()
	if withEnds {
		s.addEnds()
	}
	inTests := func(o *model.Object) bool { return !o.At.Valid() || m.IsTest(o.At.File) }
	brokers, clients := list.Filter(s.Brokers, func(b *Broker) bool { return !inTests(b.Object) }), list.Filter(s.Clients, func(c *Client) bool { return !inTests(c.Object) })
	if len(brokers)+len(clients) > 0 {
		s.Brokers, s.Clients = brokers, clients
	}
	for _, c := range s.Clients {
		c.Brokers = list.Filter(c.Brokers, func(b *Broker) bool { return slices.Contains(s.Brokers, b) })
	}
	s.label()
	return s
}

func (s *System) addClients() {
	m := s.Model
	for _, f := range m.Factories {
		classic, artemis := m.BrokersOf(f), m.ArtemisOf(f)
		brokers := list.Filter(s.Brokers, func(b *Broker) bool {
			return slices.Contains(classic, b.Classic) || slices.Contains(artemis, b.Artemis)
		})
		s.Clients = append(s.Clients, &Client{Object: f.Object, Factory: f, Brokers: brokers, system: s})
	}
	for _, c := range m.ArtemisClients {
		artemis := list.Map(c.Endpoints, func(e model.Endpoint) *model.ArtemisBroker { return m.ArtemisNetwork.FindClient(c, e).Broker })
		classic := list.Map(c.Endpoints, func(e model.Endpoint) *model.Broker { return m.Network.FindAMQP(e, c.At.File) })
		brokers := list.Filter(s.Brokers, func(b *Broker) bool {
			return b.Artemis != nil && slices.Contains(artemis, b.Artemis) || b.Classic != nil && c.Qpid != nil && slices.Contains(classic, b.Classic)
		})
		s.Clients = append(s.Clients, &Client{Object: c.Object, Artemis: c, Brokers: brokers, system: s})
	}
}

func (s *System) addEnds() {
	byFactory, unseen := map[*model.Factory]*Client{}, map[*model.Module]*Client{}
	for _, c := range list.Filter(s.Clients, func(c *Client) bool { return c.Factory != nil }) {
		byFactory[c.Factory] = c
	}
	add := func(e End) {
		if e.Client = cmp.Or(byFactory[e.Factory], unseen[e.Module]); e.Client == nil {
			e.Client = &Client{Object: &model.Object{ID: e.At.File.Path + "#unseen", At: e.At, Module: e.Module}, system: s}
			unseen[e.Module], s.Clients = e.Client, append(s.Clients, e.Client)
		}
		parts := e.Destination.Parts()
		if len(parts) == 0 {
			parts = []model.Destination{e.Destination}
		}
		for _, e.Destination = range parts {
			e.Client.Ends = append(e.Client.Ends, new(e))
		}
	}
	uses, taken := s.Model.Uses(), map[source.Span]bool{}
	inUse := map[source.Span]bool{}
	for _, u := range uses {
		inUse[u.At] = true
	}
	for _, c := range s.Model.Consumers {
		// Without a factory it may be another library's, which Uses leaves out.
		if taken[c.At] = true; !c.MakesContainers() && c.At.Valid() && (c.Factory != nil || inUse[c.At]) {
			add(End{Use: c.Use(), Consumer: c})
		}
	}
	for _, u := range uses {
		switch {
		case u.Destination.Temporary || !u.At.Valid():
		case u.Action == model.Sends && u.Client != nil:
			add(End{Use: u, Producer: model.NewProducer(u.Client, nil)})
		case u.Action == model.Sends || u.Action == model.Consumes && !taken[u.At]:
			add(End{Use: u})
		}
	}
}

// label names a factory after its service. Loose files have none, as their folder may hold any number of programs.
func (s *System) label() {
	count := map[string]int{}
	for _, c := range s.Clients {
		if c.Service = s.Model.ServiceName(c.Module); !s.Model.IsService(c.Object) {
			c.Service = stemOf(c.At)
		}
		count[c.Service]++
	}
	seen := map[string]int{}
	for _, c := range s.Clients {
		if c.Label = c.Service; count[c.Service] > 1 {
			c.Label += "/" + cmp.Or(c.Name, stemOf(c.At))
		}
		if seen[c.Label]++; seen[c.Label] > 1 {
			c.Label += " (" + c.At.Place() + ")"
		}
	}
}

func stemOf(at source.Span) string {
	if !at.Valid() {
		return "client"
	}
	name := path.Base(at.File.Path)
	return strings.TrimSuffix(name, path.Ext(name))
}

// Ends returns those of all clients.
func (s *System) Ends() (ends []*End) {
	for _, c := range s.Clients {
		ends = append(ends, c.Ends...)
	}
	return ends
}

// Destinations returns the queues and topics that a client uses or a broker declares, in order. A client may use a pattern.
func (s *System) Destinations() []model.Destination {
	all := list.Map(s.Ends(), func(e *End) model.Destination { return e.Destination })
	for _, b := range s.Brokers {
		all = append(append(all, list.Map(b.Declared(), func(d Declared) model.Destination { return d.Destination })...), b.routed()...)
	}
	return sorted(all)
}

func sorted(all []model.Destination) []model.Destination {
	all = list.Filter(all, func(d model.Destination) bool { return d.Name != "" })
	slices.SortFunc(all, func(a, b model.Destination) int {
		return cmp.Or(strings.Compare(a.Kind(), b.Kind()), strings.Compare(a.Name, b.Name))
	})
	return slices.Compact(all)
}

// Role is the part that a subject plays.
type Role string

// The roles. AsClient is for a factory by itself, which may do anything.
const (
	AsProducer Role = "producer"
	AsBroker   Role = "broker"
	AsConsumer Role = "consumer"
	AsClient   Role = "client"
)

// Subject is a client or a broker with its settings, for one destination or with none as a whole.
type Subject struct {
	Role        Role
	Label       string
	Destination model.Destination
	At          source.Span
	Facts       []Fact

	Client *Client
	End    *End
	Broker *Broker
}

// Fact returns one of the settings.
func (s Subject) Fact(name Name) (Fact, bool) {
	if i := slices.IndexFunc(s.Facts, func(f Fact) bool { return f.Name == name }); i >= 0 {
		return s.Facts[i], true
	}
	return Fact{}, false
}

func (s Subject) String() string {
	text := string(s.Role) + " " + s.Label
	if s.Destination.Name != "" {
		text += ", " + s.Destination.String()
	}
	return text
}

// IsCalled takes the name of the service, or that of one of its factories.
func (c *Client) IsCalled(name string) bool { return name == c.Service || name == c.Label }

// IsCalled also takes a name that several brokers share.
func (b *Broker) IsCalled(name string) bool {
	return name == b.Label || b.Classic != nil && b.Classic.BrokerName.IsSet() && name == b.Classic.BrokerName.String()
}
