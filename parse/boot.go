package parse

import (
	"path"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/history"
	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

var (
	bootKeyInCode   = lazy.MustCompile(`(spring\.(?:activemq|jms)[\w.-]*)`)
	bootKeyInValue  = lazy.MustCompile(`\$\{(spring\.(?:activemq|jms)[\w.-]*)`)
	bootURLSpelling = lazy.MustCompile(`activemq[._]broker[._]?url`)
	outsideSource   = lazy.MustCompile(`^spring\.(?:config\.(?:import|location|additional)|cloud\.)`)
	conditionalBean = lazy.MustCompile(`@(?:Conditional|Profile)`)
)

// bootMentions is what files do with Boot's keys.
type bootMentions struct {
	// asked are the keys and prefixes that code and placeholders name, relaxed.
	asked []string
	// deploysURL is set when a file that Boot does not load may give it a URL.
	deploysURL bool
}

func (m bootMentions) equal(other bootMentions) bool {
	return m.deploysURL == other.deploysURL && slices.Equal(m.asked, other.asked)
}

// namesBootURL lowers the text, as a pattern that ignores case is too slow for whole files.
func namesBootURL(text string) bool {
	lower := strings.ToLower(text)
	return words.Any(lower, "broker-url", "spring_application_json") || bootURLSpelling.MatchString(lower)
}

func bootMentionsIn(f *scan.File) bootMentions {
	m := bootMentions{deploysURL: !f.Test && !settings.IsBootFile(f.Path) && namesBootURL(f.Text)}
	pattern := bootKeyInValue
	if f.Kind == scan.Code || f.Kind == scan.XML {
		if pattern = bootKeyInCode; words.Any(f.Text, ".ActiveMQProperties") {
			m.asked = []string{"springactivemq"}
		}
	}
	for _, match := range pattern.FindAllStringSubmatch(f.Text, -1) {
		m.asked = append(m.asked, settings.Relaxed(match[1]))
	}
	return m
}

// bootSurroundings is the mentions of the whole project.
type bootSurroundings struct {
	bootMentions
	applications map[*scan.File]model.BootApplication
}

func (r *resolver) bootSurroundings() *bootSurroundings {
	s := &bootSurroundings{applications: map[*scan.File]model.BootApplication{}}
	for _, f := range r.tree.Files {
		c := r.contentOf(f)
		if c.bootMentions == nil {
			c.bootMentions = new(bootMentionsIn(f))
		}
		s.asked, s.deploysURL = append(s.asked, c.bootMentions.asked...), s.deploysURL || c.bootMentions.deploysURL
	}
	return s
}

func (s *bootSurroundings) asks(key string) bool {
	key = settings.Relaxed(key)
	return slices.ContainsFunc(s.asked, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

// possibilities returns what may happen to the application of a file under any profile.
func (r *resolver) possibilities(from *scan.File, around *bootSurroundings) model.BootApplication {
	a, known := around.applications[from]
	if known {
		return a
	}
	a = model.BootApplication{Module: from.Module, MayGetURL: around.deploysURL || from.Test}
	for _, propertySource := range r.sourcesOf[from.Module] {
		if !propertySource.Boot || !from.Sees(propertySource.File) {
			continue
		}
		_, hasURL := propertySource.Get(bootURLKey)
		a.MayGetURL = a.MayGetURL || hasURL || strings.HasPrefix(path.Base(propertySource.File.Path), "bootstrap")
		for _, e := range propertySource.Entries {
			a.MayGetURL = a.MayGetURL || outsideSource.MatchString(e.Key)
			a.MayOwnFactory = a.MayOwnFactory || e.Key == bootJNDIKey || strings.Contains(e.Value.String(), "ActiveMQAutoConfiguration")
		}
	}
	around.applications[from] = a
	return a
}

// bootApplication gathers the keys of the Boot files in the view's folder, and the given ones.
func (r *resolver) bootApplication(w *resolution, view *settings.View, around *bootSurroundings) *model.BootApplication {
	a := new(r.possibilities(view.File, around))
	a.Folder, a.Keys = view.Folder(), keysInForce(view)
	for i, k := range a.Keys {
		a.Keys[i].ReadByProject = around.asks(k.Name)
	}
	if r.given.Boot[a.Module] {
		a.Keys = append(a.Keys, r.givenKeys(w, view, around)...)
	}
	_, hasURL := a.Key(bootURLKey)
	_, hasJNDI := a.Key(bootJNDIKey)
	a.MayGetURL, a.MayOwnFactory = a.MayGetURL || hasURL || view.Open(), a.MayOwnFactory || hasJNDI
	r.findOwnFactory(w, a, view.File)
	return a
}

// keysInForce returns the messaging keys that nothing overrides, in the order in which they are written.
func keysInForce(view *settings.View) (keys []model.Key) {
	for _, propertySource := range view.BootSources() {
		for _, e := range propertySource.Entries {
			named := model.Key{Name: propertySource.NameOf(e)}
			if !isMessagingKey(named.Name) || !e.KeyAt.Valid() {
				continue
			}
			canonical := named.Name
			if known, ok := history.LookupBootKey(named); ok && named.Is(known.Whole()) && !strings.HasSuffix(canonical, "]") {
				canonical = known.Whole()
			}
			if inForce := view.BootEntries(canonical); len(inForce) > 0 && inForce[0].KeyAt == e.KeyAt && inForce[0].Key == e.Key {
				key := newKey(view, propertySource, e)
				if key.Name = named.Name; propertySource.File == nil {
					key.Editor = noKeyEditor("the key is set by a deployment")
				}
				if len(inForce) > 1 && inForce[1].Value.Len() > 0 && e.Value.Len() == 0 {
					key.Hides = inForce[1].Value.Span()
				}
				keys = append(keys, key)
			}
		}
	}
	slices.SortStableFunc(keys, func(a, b model.Key) int { return strings.Compare(a.Value.Key.File.Path, b.Value.Key.File.Path) })
	return keys
}

// findOwnFactory looks for what makes Boot's @ConditionalOnMissingBean back off.
func (r *resolver) findOwnFactory(w *resolution, a *model.BootApplication, from *scan.File) {
	sees := func(at source.Span) bool {
		if !at.Valid() {
			return false
		}
		f := r.tree.ByPath(at.File.Path)
		return f != nil && from.Sees(f)
	}
	code := r.factsOf(a.Module).Code
	if sees(code.Factory()) && !conditionalBean.MatchString(code.Factory().File.Text) {
		a.OwnFactory = code.Factory()
	}
	for _, f := range w.beanFactories[a.Module] {
		if imports, found := code.Mentions("@ImportResource"); found && sees(imports) && sees(f.Element) && alwaysImports(imports, f.Element.File) {
			a.OwnFactory = a.OwnFactory.Or(f.At)
		}
	}
	_, excluded := code.Mentions("ActiveMQAutoConfiguration")
	_, artemis := r.factsOf(a.Module).Dependency("spring-boot-starter-artemis")
	_, classic := r.factsOf(a.Module).Dependency("spring-boot-starter-activemq", "activemq-client", "activemq-client-jakarta", "activemq-broker", "activemq-spring", "activemq-all")
	a.MayOwnFactory = a.MayOwnFactory || artemis && !classic || excluded || code.Factory().Valid() ||
		slices.ContainsFunc(w.beanFactories[a.Module], func(f *model.Factory) bool { return sees(f.Element) })
}

// alwaysImports reports whether an @ImportResource names a file whose beans hold under any profile.
func alwaysImports(annotation source.Span, beans *source.File) bool {
	locations, _, _ := strings.Cut(annotation.File.Text[annotation.End:], ")")
	return words.Any(locations, ":"+path.Base(beans.Path), "/"+path.Base(beans.Path), `"`+path.Base(beans.Path)) &&
		!conditionalBean.MatchString(annotation.File.Text) && !strings.Contains(beans.Text, "profile=")
}

func (r *resolver) addApplication(w *resolution, view *settings.View) *model.BootApplication {
	view.NoteProfilesOf(func(e settings.Entry) bool { return isMessagingKey(e.Key) || mayHoldURL(e) || namesConfigServer(e) })
	a := r.bootApplication(w, view, r.around())
	facts := r.factsOf(a.Module)
	binder := bootBinder{view: view, version: facts.Boot}
	binder.describeBeans(a, facts, r.releaseOf(view.File))
	a.Factory = r.collectBoot(w, binder, a)
	w.Keys.Applications, w.bootViews = append(w.Keys.Applications, a), append(w.bootViews, view)
	for _, propertySource := range view.BootSources() {
		if propertySource.File != nil {
			r.collectValues(w, view, propertySource)
		}
	}
	return a
}

func isMessagingKey(name string) bool {
	key := model.Key{Name: name}
	return len(name) > 0 && name[0]|' ' == 's' && (key.IsUnder(history.BootPrefix) || key.IsUnder(history.JMSPrefix))
}

// addApplicationsWithoutFiles is for the modules of Boot's that have code or a deployment, and no application file.
func (r *resolver) addApplicationsWithoutFiles(w *resolution) {
	done := map[*model.Module]bool{}
	for _, f := range r.fileless {
		done[f.Module] = true
	}
	for _, f := range w.files {
		if done[f.Module] || f.Test || f.Kind != scan.Code && w.environment.Deployments[f.Module] == nil {
			continue
		}
		done[f.Module] = true
		if view := (&settings.View{Environment: w.environment, File: f}); view.Folder() == "" && view.IsBoot() {
			// It may be a library, whose keys are in the application that uses it.
			r.addApplication(w, view).MayGetURL = true
		}
	}
}

// collectBoot adds and returns the factory that Boot builds, if it has a URL.
func (r *resolver) collectBoot(w *resolution, binder bootBinder, a *model.BootApplication) *model.Factory {
	url, from := binder.written(bootURLKey), binder.view.File
	if !url.Key.Valid() {
		return nil
	}
	if url.Text.Len() == 0 {
		url = model.Written(url.Key, settings.Awaited(bootURLKey, url.Key))
	}
	f := urlFactory(&model.Object{ID: settings.BootFolder(from) + "#boot", At: url.Key, Release: r.releaseOf(from), Module: from.Module}, url)
	f.Properties = slices.Concat(a.Login, f.Properties, a.FactorySettings)
	w.Factories = append(w.Factories, f)
	return f
}
