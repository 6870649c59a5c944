// Package artemis converts Classic brokers to Artemis configuration. It keeps
// the behaviour rather than the spelling, and accounts for every setting.
package artemis

import (
	"path"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/fix/migrate"
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/words"
)

// Options says how the rest of the migration goes.
type Options struct {
	// CoreClients is set when the clients move to Core, which leaves redelivery
	// to the broker.
	CoreClients bool
	// Accounted are the items about clients, which may share a broker's file.
	Accounted []migrate.Item
	// ClusterSecret is the password with which the members of a cluster log in to each other.
	ClusterSecret string
	// Rules are those that the new files must pass.
	Rules []*lint.Rule
}

// roster is what the conversions of one model know of all its brokers.
type roster struct {
	// names are the names under which they are written.
	names   map[*model.Broker]string
	dialled map[*model.Broker]*model.URL
}

// conversion is one broker on its way to Artemis.
type conversion struct {
	*ledger
	Options
	broker *model.Broker
	model  *model.Model
	// branches are all the ways to run the project.
	branches []*model.Model
	roster

	core      node
	files     []migrate.NewFile
	addresses addressBook
	// ids are the names that the schema wants once in the whole file.
	ids     migrate.NameSet
	virtual []virtualTopic
	// named are the destinations that the files name in full.
	named  map[model.Destination]migrate.Named
	access *access
	// heldRoles are those that any user has.
	heldRoles roles
	plugins   pluginEffects
	// clustered is set when the broker has a cluster connection.
	clustered bool
	// secret is set when broker.xml holds a password.
	secret bool
}

// Convert returns the Artemis files for each broker that was asked for. Several
// brokers get a folder each.
func Convert(w *parse.Workspace, o Options) *migrate.Plan {
	plan, accounts, folders := &migrate.Plan{}, newLedger(), migrate.NameSet{}
	variants := accounts.variantsOf(w.Project)
	rosterOf := lazy.Each(func(m *model.Model) roster { return roster{folderNames(m.Brokers), dialledAddresses(m)} })
	for _, v := range variants {
		accounts.subject = v.broker
		c := &conversion{ledger: accounts, Options: o, broker: v.broker, model: v.model, branches: w.Project.Models, roster: rosterOf(v.model), ids: migrate.NameSet{}}
		files, folder := c.run(), accounts.folderOf(v, variants, c.names[v.broker], folders)
		if found := faultsOf(files, o.Rules); len(found) > 0 {
			files, plan.Withheld = nil, append(plan.Withheld, lint.Failure{At: v.broker.At, Cause: "not converted, as Artemis would refuse the result: " + words.Some(found, 3)})
		} else {
			plan.Successors = append(plan.Successors, migrate.Successor{Old: v.broker, Name: c.names[v.broker], Folder: folder, Takes: c.access.takes})
		}
		for _, f := range files {
			f.Path, f.From = path.Join(folder, f.Path), v.broker.At
			plan.Created = append(plan.Created, f)
		}
		accounts.close(v.broker.Object)
	}
	brokers := list.Map(variants, func(v variant) *model.Broker { return v.broker })
	for _, b := range w.Project.Models[0].Brokers {
		if b.InCode() && w.Project.Concerns(b.At.File) {
			accounts.remark(b.At, b.SimpleClass(), manual("code sets this broker up; write a broker.xml for it, and start it with EmbeddedActiveMQ"))
		}
	}
	for _, at := range w.SwitchedOff() {
		if slices.ContainsFunc(brokers, func(b *model.Broker) bool { return b.At.File == at.File }) {
			accounts.remark(at, "branch", manual("the template's values switch this branch off; if a deployment has it on, migrate with its --values"))
		}
	}
	plan.Items = accounts.items(w, brokers, o.Accounted)
	plan.Forecasts = accounts.forecasts
	return plan
}

// faultsOf returns the errors that `mqlint check` would report in new files, each with its place.
func faultsOf(files []migrate.NewFile, rules []*lint.Rule) []string {
	w, err := migrate.Open(files, catalog.Version{})
	if err != nil {
		return []string{err.Error()}
	}
	return list.Map(migrate.Errors(w, rules), func(f lint.Finding) string { return f.At.Place() + ": " + f.Message })
}

func (c *conversion) run() []migrate.NewFile {
	document, core := newDocument(c.broker.At)
	c.core, c.addresses.byName = core, map[string]*address{}
	// A later step reads what an earlier one has found.
	c.convertBroker()
	c.convertStore()
	c.convertLimits()
	c.convertDestinations()
	c.convertListeners()
	c.convertNetwork()
	c.convertPlugins()
	c.nameOwnLetters()
	c.convertSecurity()
	c.convertPolicies()
	c.access.write()
	c.addresses.write(c.core)
	return append([]migrate.NewFile{{Path: "broker.xml", Content: render(document), Secret: c.secret}}, c.files...)
}

var unsafeInName = lazy.MustCompile(`[^\pL\pN_-]+`)

func safeName(name string) string { return strings.Trim(unsafeInName.ReplaceAllString(name, "-"), "-") }

// folderNames gives each broker a name of its own, also where letter case is ignored.
func folderNames(brokers []*model.Broker) map[*model.Broker]string {
	names, taken := map[*model.Broker]string{}, migrate.NameSet{}
	for _, b := range brokers {
		base := safeName(b.Label)
		if base == "" {
			base = "broker"
		}
		names[b] = taken.Claim(base)
	}
	return names
}

var (
	unsafeInID = lazy.MustCompile(`[^A-Za-z0-9_.-]+`)
	startsAnID = lazy.MustCompile(`^[A-Za-z_]`)
)

// id returns an XML id that is new in the broker's file.
func (c *conversion) id(wanted string) string {
	if wanted = unsafeInID.ReplaceAllString(wanted, "-"); !startsAnID.MatchString(wanted) {
		wanted = "_" + wanted
	}
	return c.ids.Claim(wanted)
}

// text returns a setting as written, with what is unknown left as a placeholder.
func text(o *model.Object, name string) string { return strings.TrimSpace(o.Get(name).String()) }

// written reports whether the object has the setting, known or not.
func written(o *model.Object, name string) bool {
	_, ok := o.Property(name)
	return ok
}
