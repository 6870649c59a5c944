package parse

import (
	"fmt"
	"slices"

	"github.com/mqlint/mqlint/parse/internal/code"
	"github.com/mqlint/mqlint/parse/internal/guess"
	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/internal/spring"
	"github.com/mqlint/mqlint/parse/internal/unread"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// resolution is a group of modules under one choice of profiles.
type resolution struct {
	*model.Model
	spring.Found
	*group
	// files and propertySources are those of the group that matter under these profiles.
	files           []*scan.File
	propertySources []*settings.PropertySource
	// system is the environment of a server or of Artemis, which never read the application's files.
	environment, system *settings.Environment
	code                code.Found
	places              []*place
	// bootViews holds a view of each Boot application.
	bootViews []*settings.View
	// givenAsked holds where the keys are written that were given to an application asked for.
	givenAsked []*source.File
	// beanFactories are those of Spring XML, by module.
	beanFactories map[*model.Module][]*model.Factory
	// running are the deployments that it is under, and shadowed the URLs in them that other values replace.
	running  []*deployment
	shadowed []guess.Candidate
	// parts are the files of Artemis that are less than a broker.xml.
	parts []*scan.File
	// taken is nil until a key that is repeated asks for it.
	taken map[*source.File][]source.Span
	// loose counts the URLs of each file whose factory was not seen.
	loose map[*source.File]int
	// followed holds the places in manifests that went into an Artemis broker, and missed those that could not.
	followed map[source.Span]bool
	missed   []unread.Sign
	// bound are the queues and topics that JNDI files name.
	bound []*model.Object
	// doubted holds the brokers that unread code may change.
	doubted map[*model.Broker]bool
	// clients counts those of Artemis in each file.
	clients map[*source.File]int
}

func (r *resolver) build(variant model.Variant, active func(*model.Module) []string, g *group, files []*scan.File, running map[*model.Module]*deployment) *resolution {
	r = r.takingBranches(variant.When, files)
	w := &resolution{Model: &model.Model{Variant: variant, Facts: r.factsOf, NameOf: r.serviceName}, group: g, files: files, loose: map[*source.File]int{}, clients: map[*source.File]int{}, doubted: map[*model.Broker]bool{}}
	for _, f := range files {
		w.propertySources = append(w.propertySources, r.contentOf(f).propertySources...)
	}
	w.propertySources = slices.DeleteFunc(w.propertySources, r.isMounted)
	w.environment = &settings.Environment{Profiles: settings.NewProfiles(active), Sources: r.sources, Given: r.given}
	w.system = &settings.Environment{Profiles: w.environment.Profiles, Sources: settings.NewSources(nil), Given: r.given}
	w.runUnder(running)
	r.offerBranches(w)
	w.Found = r.springContext(w).Collect(w.Model)
	w.beanFactories = map[*model.Module][]*model.Factory{}
	for _, f := range w.Factories {
		w.beanFactories[f.Module] = append(w.beanFactories[f.Module], f)
	}
	r.collectSettings(w)
	r.collectContainers(w)
	r.offerDeployedURLs(w)
	r.collectCode(w)
	r.collectArtemis(w)
	r.collectHostedArtemis(w)
	r.collectLoneLaunches(w)
	r.collectArtemisParts(w)
	r.collectArtemisClients(w)
	r.collectSecurity(w)
	r.collectDomains(w)
	r.allowForUnread(w)
	for _, f := range w.Factories {
		w.addURL(f.URL)
	}
	for _, b := range w.Brokers {
		for _, l := range b.Listeners {
			w.addURL(l.URL)
		}
		for _, c := range b.Connectors {
			w.addURL(c.URL)
		}
	}
	for _, f := range w.files {
		if f.Kind == scan.URLs {
			r.collectURLs(w, f)
		}
	}
	return w
}

func (r *resolver) springContext(w *resolution) *spring.Context {
	return spring.NewContext(r.library, w.files, w.environment, r.releaseOf)
}

func (w *resolution) addURL(u *model.URL) {
	if u != nil && u.Span().Valid() {
		w.URLs = append(w.URLs, u)
	}
}

// addGuessed adds the URLs that were recognised by value, apart from those
// whose text some profile gives to a known reader.
func (r *resolver) addGuessed(resolutions []*resolution) {
	claimed := claims{}
	guessed := make([][]*model.URL, len(resolutions))
	for i, w := range resolutions {
		for _, u := range w.URLs {
			claimed.add(u.Text)
		}
		for _, text := range w.Foreign {
			claimed.add(text)
		}
		for _, c := range w.Candidates {
			if u := guess.URL(c); u != nil {
				u.Owner = &model.Object{Release: c.Release, Module: c.File.Module, At: u.Span()}
				guessed[i] = append(guessed[i], u)
				claimed.addParts(u.Text)
			}
		}
	}
	for i, w := range resolutions {
		seen := map[source.Span]bool{}
		for _, u := range guessed[i] {
			if at := u.Span(); at.Valid() && (u.PastLimit() != "" || !claimed.covers(u.Text)) && !seen[at] {
				seen[at] = true
				w.addLoose(u)
			}
		}
		judged := list.Filter(w.Factories, func(f *model.Factory) bool { return !f.Open || !w.code.Factories[f] || !r.isTest(f.At.File) })
		for _, p := range w.places {
			p.doubtFactories(w.Factories, judged)
		}
	}
}

// claims holds where the texts that something is known to read start.
type claims map[source.Span]bool

func startOf(s source.Span) source.Span { return s.File.Span(s.Start, s.Start) }

func (c claims) add(text source.Text) {
	// A guessed URL is trimmed, so it may start after what its reader is given.
	for _, origin := range slices.Concat(text.Origins(), text.TrimSpace().Origins()) {
		c[startOf(origin)] = true
	}
}

// addParts claims the values that a URL is put together from.
func (c claims) addParts(text source.Text) {
	whole := text.Span()
	for _, origin := range text.Origins() {
		if !whole.Contains(origin) {
			c[startOf(origin)] = true
		}
	}
}

func (c claims) covers(text source.Text) bool {
	return !slices.ContainsFunc(text.Origins(), func(origin source.Span) bool { return !c[startOf(origin)] })
}

// addLoose adds a URL whose factory was not seen. All but what the URL itself
// says about that factory is unknown.
func (w *resolution) addLoose(u *model.URL) {
	if u.Role != model.ClientURL || u.PastLimit() != "" {
		w.addURL(u)
		return
	}
	at := u.Span()
	w.loose[at.File]++
	id := fmt.Sprintf("%s#url%d", at.File.Path, w.loose[at.File])
	if len(w.deployments) > 0 {
		id += "@" + w.deployments[0].from.Path // other groups may take URLs from the same manifest
	}
	f := urlFactory(&model.Object{
		ID: id, Open: true, At: at, Release: u.Owner.Release, Module: u.Owner.Module,
	}, model.Written(at, u.Text))
	f.URL.Guessed = u.Guessed
	w.Factories = append(w.Factories, f)
	w.addURL(f.URL)
}
