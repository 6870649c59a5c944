package parse

import (
	"path"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/guess"
	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

const (
	bootURLKey     = "spring.activemq.broker-url"
	bootJNDIKey    = "spring.jms.jndi-name"
	jndiFactoryKey = "java.naming.factory.initial"
	jndiURLKey     = "java.naming.provider.url"
)

// collectSettings adds the factories that Spring Boot and JNDI build from keys,
// and offers every other value as a possible URL.
func (r *resolver) collectSettings(w *resolution) {
	applications := map[string]bool{}
	for _, f := range r.fileless {
		if w.modules[f.Module] {
			r.addApplication(w, &settings.View{Environment: w.environment, File: f})
		}
	}
	for _, propertySource := range w.propertySources {
		if path.Base(propertySource.File.Path) == scan.ConfigName {
			continue // its values are checked where they are used
		}
		view := w.environment.ViewOf(propertySource)
		if folder := settings.BootFolder(propertySource.File); propertySource.Boot && !applications[folder] {
			applications[folder] = true
			r.addApplication(w, view)
		}
		if !propertySource.Boot && !r.sources.Imports(propertySource.File) {
			r.collectValues(w, view, propertySource)
		}
	}
	r.addApplicationsWithoutFiles(w)
	for i, view := range w.bootViews {
		w.Keys.Applications[i].ArtemisKeys = r.artemisKeys(view)
	}
	for _, propertySource := range w.propertySources {
		collectRepeats(w, w.environment.ViewOf(propertySource), propertySource)
	}
}

func (r *resolver) artemisKeys(view *settings.View) (keys []model.Key) {
	for _, propertySource := range view.BootSources() {
		for _, e := range propertySource.Entries {
			if propertySource.File != nil && (model.Key{Name: e.Key}).IsUnder("spring.artemis") && !overridden(view, propertySource, e) {
				keys = append(keys, newKey(view, propertySource, e))
			}
		}
	}
	if len(keys) > 0 && r.asksForArtemisKeys(view.File.Module) {
		return nil
	}
	return keys
}

// collectValues adds a file's JNDI factory, and its values that may be URLs.
func (r *resolver) collectValues(w *resolution, view *settings.View, propertySource *settings.PropertySource) {
	provider, jndi := propertySource.Get(jndiFactoryKey)
	switch class := provider.Value.String(); {
	case strings.HasPrefix(class, "org.apache.activemq.jndi."):
		w.Keys.Providers = append(w.Keys.Providers, provider.Value)
		r.collectJNDI(w, view, propertySource)
		w.bound = append(w.bound, jndiDestinations(view, propertySource)...)
	case jndi && !strings.Contains(class, "${"):
		return // another provider's file
	}
	for i, e := range propertySource.Entries {
		if mayHoldURL(e) && propertySource.InForce(i) && !overridden(view, propertySource, e) {
			w.Candidates = append(w.Candidates, guess.Candidate{
				File: propertySource.File, Key: keyInContext(propertySource, i), Value: view.Expand(e.Value),
				Release: r.releaseOf(propertySource.File), Java: propertySource.Boot || propertySource.File.Kind == scan.Properties,
			})
		}
	}
}

func mayHoldURL(e settings.Entry) bool {
	return guess.MayBeURL(e.Value.String()) || strings.HasPrefix(e.Value.String(), "${") && strings.Contains(e.Value.String(), "://")
}

// overridden reports whether another active Boot file or document has the last word on a key.
func overridden(view *settings.View, propertySource *settings.PropertySource, e settings.Entry) bool {
	if !propertySource.Boot {
		return false
	}
	entries := view.BootEntries(e.Key)
	return len(entries) > 0 && entries[0].KeyAt != e.KeyAt
}

// keyInContext adds the name of a Kubernetes name and value pair.
func keyInContext(propertySource *settings.PropertySource, i int) string {
	key := propertySource.Entries[i].Key
	if item, ok := strings.CutSuffix(key, ".value"); ok {
		if name, ok := propertySource.Get(item + ".name"); ok {
			return key + "." + name.Value.String()
		}
	}
	return key
}

// collectJNDI follows ActiveMQInitialContextFactory, which hands every key to
// the factory after the URL.
func (r *resolver) collectJNDI(w *resolution, view *settings.View, propertySource *settings.PropertySource) {
	url, ok := propertySource.Get(jndiURLKey)
	if !ok {
		if url, ok = propertySource.Get("brokerURL"); !ok {
			w.Keys.StrayURLs = append(w.Keys.StrayURLs, r.strayURLs(view, propertySource)...)
			return
		}
	}
	o := &model.Object{ID: propertySource.File.Path + "#jndi", At: url.KeyAt, Release: r.releaseOf(propertySource.File), Module: propertySource.File.Module}
	for _, e := range propertySource.Entries {
		isFactorySetting := !strings.Contains(e.Key, ".") && e.Key != "connectionFactoryNames" && e.Key != "brokerURL" ||
			strings.HasPrefix(e.Key, "redeliveryPolicy.") || strings.HasPrefix(e.Key, "prefetchPolicy.")
		if isFactorySetting {
			o.Properties = append(o.Properties, model.Property{Name: e.Key, Value: model.Written(e.KeyAt, view.Expand(e.Value)), At: e.KeyAt})
		}
		// Settings for one named factory are not followed.
		o.Open = o.Open || strings.HasPrefix(e.Key, "connection.")
	}
	w.Factories = append(w.Factories, urlFactory(o, model.Written(url.KeyAt, view.Expand(url.Value))))
}

// meantAsURL matches the keys of Artemis and Qpid JMS, and other spellings of ActiveMQ's own.
var meantAsURL = lazy.MustCompile(`(?i)^(?:connectionfactory\..+|(?:connection\.\w+\.)?broker[._-]?ur[il]|(?:java\.naming\.|context\.)?provider[._-]?ur[il])$`)

// strayURLs is for a JNDI file without a URL. It returns nothing if the URL may come from elsewhere.
func (r *resolver) strayURLs(view *settings.View, propertySource *settings.PropertySource) (keys []model.Key) {
	module := propertySource.File.Module
	for _, e := range propertySource.Entries {
		if strings.HasPrefix(e.Key, "connection.") && words.Any(e.Key+"=", ".brokerURL=", "."+jndiURLKey+"=") {
			return nil
		}
		_, misspelt := words.Nearest(e.Key, []string{jndiURLKey, "brokerURL"})
		if (misspelt || meantAsURL.MatchString(e.Key)) && mayHoldURL(e) && !r.unread.mentions(module, `"`+e.Key+`"`) && !r.unread.configured(module, "${"+e.Key) {
			keys = append(keys, newKey(view, propertySource, e))
		}
	}
	inCode := func(word string) bool { return r.unread.mentions(module, word) }
	if len(keys) == 0 || slices.ContainsFunc([]string{"PROVIDER_URL", jndiURLKey, "brokerURL", "setBrokerURL"}, inCode) ||
		r.unread.configured(module, jndiURLKey) || r.unread.anywhere("-D"+jndiURLKey) {
		return nil
	}
	return keys
}

// collectURLs reads the URLs given by --url or on standard input.
func (r *resolver) collectURLs(w *resolution, f *scan.File) {
	view := &settings.View{Environment: w.environment, File: f}
	start := 0
	for line := range strings.Lines(f.TextLF()) {
		at := f.Span(start, start+len(strings.TrimRight(line, "\r\n")))
		start += len(line)
		if text := strings.TrimSpace(line); text != "" && text[0] != '#' {
			url := view.Expand(source.Literal(at, source.Verbatim))
			if r.addGivenURL(w, url, f) {
				continue
			}
			u := model.ParseURL(url, guess.RoleOf(text))
			u.Owner = &model.Object{Release: r.releaseOf(f), Module: f.Module, At: at}
			w.addLoose(u)
		}
	}
}

// urlFactory returns a factory whose settings can be written only in its URL.
func urlFactory(o *model.Object, url model.Value) *model.Factory {
	o.Class = model.ClassFactory
	o.Editor = model.URLEditor(model.ParseURL(url.Text, model.ClientURL))
	o.Properties = append([]model.Property{{Name: "brokerURL", Value: url, At: url.Span()}}, o.Properties...)
	return model.NewFactory(o)
}

var (
	activeMQKey = lazy.MustCompile(`(?i)activemq`)
	foreignKey  = lazy.MustCompile(`(?i)artemis|org\.apache`)
	iniSection  = lazy.MustCompile(`(?m)^\s*\[.*\]\s*$`)
)

// collectRepeats finds the keys of a properties file that a later line hides.
func collectRepeats(w *resolution, view *settings.View, propertySource *settings.PropertySource) {
	if propertySource.File.Kind != scan.Properties {
		return
	}
	for i, lost := range propertySource.Entries {
		if propertySource.InForce(i) {
			continue
		}
		// Between two spellings of one Boot key, it is not the order that decides.
		winner, _ := propertySource.Get(lost.Key)
		if winner.Key != lost.Key || strings.TrimSpace(winner.Value.String()) == strings.TrimSpace(lost.Value.String()) || !w.concernsActiveMQ(winner) {
			continue
		}
		// A template renders one branch, and each section has keys of its own.
		if templateTag.MatchString(propertySource.File.TextLF()) || iniSection.MatchString(propertySource.File.TextLF()) {
			return
		}
		w.Keys.Repeats = append(w.Keys.Repeats, model.Repeat{Lost: newKey(view, propertySource, lost), Winner: newKey(view, propertySource, winner)})
	}
}

func (w *resolution) concernsActiveMQ(e settings.Entry) bool {
	if activeMQKey.MatchString(e.Key) && !foreignKey.MatchString(e.Key) || strings.HasPrefix(e.Value.String(), "failover:(tcp:") {
		return true
	}
	if w.taken == nil {
		w.taken = w.takenValues()
	}
	return slices.ContainsFunc(w.taken[e.Value.Span().File], e.Value.Span().Contains)
}

// takenValues returns, by file, where the values of ActiveMQ's objects and their clients are written.
func (w *resolution) takenValues() map[*source.File][]source.Span {
	taken := map[*source.File][]source.Span{}
	add := func(o *model.Object, isActiveMQs bool) {
		for i := 0; isActiveMQs && i < len(o.Properties); i++ {
			for _, origin := range o.Properties[i].Value.Text.Origins() {
				taken[origin.File] = append(taken[origin.File], origin)
			}
		}
	}
	for _, f := range w.Factories {
		add(f.Object, true)
	}
	for _, b := range w.Beans {
		add(b.Object, strings.HasPrefix(b.Class, "org.apache.activemq."))
	}
	for _, c := range w.Clients() {
		add(c.Object, c.Factory != nil)
	}
	return taken
}
