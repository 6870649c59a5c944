package parse

import (
	"slices"

	"github.com/mqlint/mqlint/parse/internal/artemis"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

// collectBootClients follows ArtemisConnectionFactoryFactory, and the starter of Qpid JMS.
func (r *resolver) collectBootClients(w *resolution, view *settings.View, a *model.BootApplication) {
	if url := bootEntry(view, "amqphub.amqp10jms.remote-url"); url.KeyAt.Valid() {
		c := r.addKeyedClient(w, url, model.Object{Class: model.ClassQpidFactory, Module: a.Module})
		giveLogin(c, bootEntry(view, "amqphub.amqp10jms.username"), bootEntry(view, "amqphub.amqp10jms.password"))
	}
	url, host, port := bootEntry(view, "spring.artemis.broker-url"), bootEntry(view, "spring.artemis.host"), bootEntry(view, "spring.artemis.port")
	embedded, decidedAt := artemis.BootEmbeds(view, r.factsOf(a.Module))
	version := r.factsOf(a.Module).Boot
	var ignored []model.IgnoredKey
	ignore := func(why model.WhyIgnored, entries ...settings.Entry) {
		for _, e := range entries {
			if e.KeyAt.Valid() && e.Value.Len() > 0 {
				ignored = append(ignored, model.IgnoredKey{At: e.KeyAt, Why: why, DecidedAt: decidedAt})
			}
		}
	}
	// The keys may be there for a factory of the application's own, or for a placeholder.
	onlyForBoot := func() bool { return !r.factsOf(a.Module).Code.Factory().Valid() && !r.asksForArtemisKeys(a.Module) }
	switch {
	case embedded && decidedAt.Valid() && (onlyForBoot() || !url.KeyAt.Valid()):
		if !bootEntry(view, "spring.artemis.mode").KeyAt.Valid() {
			ignore(model.ServerOnClassPath, url, host)
		}
		w.Foreign = append(w.Foreign, url.Value)
		url = settings.Entry{KeyAt: decidedAt, Value: partOfURL(decidedAt, "vm://", bootEntry(view, "spring.artemis.embedded.server-id").Value, "0")}
	case url.Value.Len() > 0:
	case version.Major >= 3:
		ignore(model.RemovedFromBoot, host, port)
	case host.KeyAt.Valid() || port.KeyAt.Valid():
		var b source.Builder
		at := host.KeyAt.Or(port.KeyAt)
		b.Append(partOfURL(at, "tcp://", host.Value, "localhost"))
		b.Append(partOfURL(at, ":", port.Value, "61616"))
		// Boot hands the host over as it is, so the URL's syntax does not bind it.
		b.Append(partOfURL(at, "?host=", host.Value, "localhost"))
		url = settings.Entry{KeyAt: at, Value: b.Text()}
	}
	if len(ignored) > 0 && onlyForBoot() {
		a.IgnoredArtemisKeys = ignored
	}
	c := r.addKeyedClient(w, url, model.Object{Class: artemis.ClassCoreFactory, Module: a.Module})
	giveLogin(c, bootEntry(view, "spring.artemis.user"), bootEntry(view, "spring.artemis.password"))
}

// bootEntry returns the zero Entry for a key that is not written.
func bootEntry(view *settings.View, key string) settings.Entry {
	if len(view.BootEntries(key)) == 0 {
		return settings.Entry{}
	}
	e, _ := view.Bound(key)
	return e
}

// partOfURL writes a value, or its default, after a part of a URL that is written nowhere. It cannot be edited.
func partOfURL(at source.Span, before string, value source.Text, standard string) source.Text {
	var b source.Builder
	if b.Escaped(before, at, nil); value.Len() == 0 {
		b.Escaped(standard, at, nil)
	}
	b.Append(value.Frozen(value.String()))
	return b.Text()
}

func (r *resolver) asksForArtemisKeys(module *model.Module) bool {
	return r.unread.mentions(module, "spring.artemis") || r.unread.mentions(module, "ArtemisProperties") || r.unread.configured(module, "${spring.artemis") ||
		slices.ContainsFunc(r.sourcesOf[module], func(s *settings.PropertySource) bool { return words.Any(s.File.Text, "${spring.artemis") })
}

// collectQuarkusClients adds the factories of the extensions for Artemis and for Qpid JMS.
func (r *resolver) collectQuarkusClients(w *resolution, view *settings.View) {
	quarkus := view.Quarkus()
	for _, key := range quarkus.Keys(artemis.IsQuarkusURL) {
		url, _ := quarkus.Get(key)
		prefix, class := key[:len(key)-len("url")], artemis.ReaderOfKey(key)
		if enabled, _ := quarkus.Get(prefix + "enabled"); enabled.Value.String() == "false" {
			continue
		}
		var setters []model.Property
		for _, other := range quarkus.Keys(func(other string) bool { return artemis.QuarkusSetter(prefix, other) != "" }) {
			if e, set := quarkus.Get(other); set && class == artemis.ClassCoreFactory {
				setters = append(setters, model.Property{Name: artemis.QuarkusSetter(prefix, other), Value: model.Written(e.KeyAt, e.Value), At: e.KeyAt})
			}
		}
		c := r.addKeyedClient(w, url, model.Object{Class: class, Module: view.File.Module, Open: view.Open(), Properties: setters})
		user, _ := quarkus.Get(prefix + "username")
		password, _ := quarkus.Get(prefix + "password")
		giveLogin(c, user, password)
	}
}
