// Package clients accounts for the applications in a migration to Artemis.
// They either stay on OpenWire or are converted to the Core client.
package clients

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/fix"
	"github.com/mqlint/mqlint/fix/migrate"
	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/xmldoc"
)

const (
	classicPackage = "org.apache.activemq."
	corePackage    = "org.apache.activemq.artemis.jms.client."
)

// converter is one run of ToCore.
type converter struct {
	*parse.Workspace
	locked   func(*source.File) string
	clients  []*client
	feeds    feeds
	holders  map[*model.Model]map[source.Span][]model.Bean
	mentions map[*model.Module]map[string][]*xmldoc.Attr
	// edits are those that have been decided on.
	edits []source.Edit
	plan  migrate.Plan
}

// ToCore converts the clients to the Core library, each whole or not at all.
// locked gives the reason why a file may not be edited, or "". It may be nil.
func ToCore(w *parse.Workspace, locked func(*source.File) string) (*migrate.Plan, error) {
	v := &converter{
		Workspace: w, locked: locked, feeds: feedsIn(w.Project),
		mentions: map[*model.Module]map[string][]*xmldoc.Attr{}, holders: map[*model.Model]map[source.Span][]model.Bean{},
	}
	for _, m := range w.Project.Models {
		for _, f := range m.Factories {
			v.clients = append(v.clients, v.draft(m, f))
		}
	}
	v.dropGuessesOfKnownURLs()
	destinations := v.draftDestinations()
	v.findReaders()
	v.settle()
	for _, c := range v.clients {
		if c.obstacle == "" {
			v.accept(c.change)
		}
		if c.obstacle == "" || concerns(w, c.factory) {
			v.plan.Items = append(v.plan.Items, c.account()...)
		}
	}
	v.convertDestinations(destinations)
	v.removePolicyBeans()
	v.reportSurroundings()
	v.reportUses()
	if err := v.write(); err != nil {
		return nil, err
	}
	v.plan.Sort()
	return &v.plan, nil
}

// draft works out the conversion of one factory, as if it were the only one.
func (v *converter) draft(m *model.Model, f *model.Factory) *client {
	c := &client{model: m, factory: f, hasBroker: len(m.Brokers) > 0, places: []source.Span{f.Element.Or(f.At)}}
	switch {
	case f.OfBoot():
		v.draftBoot(c)
	case f.OfJNDI():
		v.draftJNDI(c)
	case v.ElementAt(f.Element) != nil:
		v.draftBean(c)
	default:
		c.block(whyByHand(f))
		c.convertURL(f.URL, c.translateAll(ownProperties(f)))
	}
	v.followPlaceholders(c)
	c.block(v.obstacleTo(c.change))
	return c
}

func whyByHand(f *model.Factory) string {
	switch {
	case isCode(f.At.File):
		return "it is set up in code; use " + corePackage + "ActiveMQConnectionFactory, whose constructor takes (url, user, password)"
	case f.IsLoose() && strings.Contains(f.At.File.Line(f.At.Line()).Text(), "SPRING_ACTIVEMQ"):
		return "it is a variable of a deployment; once the application is converted, name it SPRING_ARTEMIS_BROKER_URL"
	case f.IsLoose():
		return "what reads this URL was not found"
	}
	return "a component or resource adapter of Classic makes the factory; replace it with one that takes " + corePackage + "ActiveMQConnectionFactory"
}

// dropGuessesOfKnownURLs forgets the loose URLs that a client has taken on as
// another definition of its own.
func (v *converter) dropGuessesOfKnownURLs() {
	var adopted []source.Span
	for _, c := range v.clients {
		adopted = append(adopted, c.alternatives...)
	}
	v.clients = slices.DeleteFunc(v.clients, func(c *client) bool {
		return c.factory.IsLoose() && within(adopted, c.factory.At)
	})
}

// settle holds back every client that would change something under another
// one, until those that are left agree on all that they share.
func (v *converter) settle() {
	madeFrom := map[*source.File][]int{}
	for i, c := range v.clients {
		for _, at := range c.places {
			madeFrom[at.File] = append(madeFrom[at.File], i)
		}
	}
	for changed := true; changed; {
		changed = false
		for _, c := range v.clients {
			var neighbours []int
			for _, e := range c.change.Edits() {
				neighbours = append(neighbours, madeFrom[e.At.File]...)
			}
			slices.Sort(neighbours)
			for _, i := range slices.Compact(neighbours) {
				if other := v.clients[i]; c.obstacle == "" && c != other {
					c.block(c.conflictWith(other))
					changed = changed || c.obstacle != ""
				}
			}
			if c.obstacle == "" {
				c.block(c.partnerThatStays())
				changed = changed || c.obstacle != ""
			}
		}
	}
}

// obstacleTo says why a change cannot be written, or is empty.
func (v *converter) obstacleTo(change source.Change) string {
	if change.Refusal() != "" {
		return change.Refusal()
	}
	edited, err := source.SpliceAll(fix.Distinct(change.Edits()))
	if err != nil {
		return err.Error()
	}
	for _, e := range edited {
		f := e.File
		if v.locked != nil {
			if reason := v.locked(f); reason != "" {
				return reason
			}
		}
		if !v.Project.Concerns(f) {
			return f.Path + " is not among the paths given"
		}
	}
	return ""
}

func (v *converter) accept(change source.Change) { v.edits = append(v.edits, change.Edits()...) }

// write splices the edits, and reads the result again.
func (v *converter) write() error {
	if len(v.edits) == 0 {
		return nil
	}
	after, err := fix.Revise(v.Workspace, v.locked).With(v.edits)
	if err != nil {
		return fmt.Errorf("converting the clients failed, which is a bug in mqlint: %w", err)
	}
	v.plan.Edited = after.Edited()
	return nil
}

// concerns reports whether the user asked about a factory or its URL.
func concerns(w *parse.Workspace, f *model.Factory) bool {
	return w.Project.Concerns(f.At.File) || f.URL != nil && f.URL.Span().Valid() && w.Project.Concerns(f.URL.Span().File)
}

func isCode(f *source.File) bool {
	return slices.ContainsFunc([]string{".java", ".kt", ".groovy", ".scala"}, func(ending string) bool { return strings.HasSuffix(f.Path, ending) })
}

func within(places []source.Span, at source.Span) bool {
	return slices.ContainsFunc(places, func(place source.Span) bool { return place.Contains(at) })
}
