package parse

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/history"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

// bootBinder makes of an application's keys what Boot's auto-configuration does.
type bootBinder struct {
	view *settings.View
	// version is zero when it is not known. Every key is then read, and the beans are the newest version's.
	version catalog.Version
}

func (b bootBinder) since(major, minor int) bool {
	return !b.version.Known() || !b.version.Before(major, minor, 0)
}

// written returns a key's text, which is default where this version does not get one.
func (b bootBinder) written(name string) model.Value {
	if history.BootKeyNamed(name).ReadBy(b.version) {
		if e, ok := b.view.Bound(name); ok {
			return e.Bound(e.Value)
		}
	}
	return model.Value{}
}

// value returns the first of the keys that has a value, converted to its type. One that
// Boot cannot convert is unknown.
func (b bootBinder) value(names ...string) (unseen model.Value) {
	for _, name := range names {
		v, kind := b.written(name), history.BootKeyNamed(name).Type
		converted, ok := kind.Convert(v, b.version)
		switch {
		case v.IsDefault():
		case !v.Known() && !v.Key.Valid():
			unseen = v
		case !v.Known() || !ok:
			v.State = model.Unknown
			return v
		case converted != "" && (kind == model.BootSwitch || kind == model.BootOptionalSwitch):
			return v // every reader takes Boot's words for true and false
		case converted != "" || kind == model.BootText:
			return reworded(v, converted)
		}
	}
	return unseen
}

// reworded gives a value another text in the same place, where no edit can land.
func reworded(v model.Value, text string) model.Value {
	if v.String() != text {
		var b source.Builder
		b.Escaped(text, v.Span(), nil)
		v.Text = b.Text()
	}
	return v
}

// setterCalls are the settings of one bean.
type setterCalls []model.Property

// set leaves out a value that is not written.
func (calls *setterCalls) set(name string, v model.Value) {
	if !v.IsDefault() {
		calls.setOr(name, v, model.Value{})
	}
}

func (calls *setterCalls) setOr(name string, v, fallback model.Value) {
	if v.IsDefault() {
		v = fallback
	}
	*calls = append(*calls, model.Property{Name: name, Value: v, At: v.Key})
}

// springsOwn is a value that Boot sets and the bean has anyway, and bootsOwn one that it has not.
func springsOwn(text string) model.Value { return model.Value{Text: source.Plain(text)} }
func bootsOwn(text string) model.Value   { return model.Written(source.Span{}, source.Plain(text)) }

// describeBeans fills in the beans that do not depend on the broker's URL.
func (b bootBinder) describeBeans(a *model.BootApplication, facts *model.Facts, release model.Release) {
	a.MayUseJTA = slices.ContainsFunc(facts.Dependencies, func(d model.Dependency) bool {
		return !d.Test && words.Any(d.Group+d.Artifact, "-jta", "atomikos", "narayana", "bitronix")
	})
	a.FactorySettings, a.ListenerSettings, a.TemplateSettings = b.factorySettings(), b.listenerSettings(a.MayUseJTA), b.templateSettings()
	a.Login = b.login()
	if a.Wrapper = b.wrapper(a.MayUseJTA); a.Wrapper != nil {
		a.Wrapper.ID, a.Wrapper.Module, a.Wrapper.Release = cmp.Or(a.Folder, a.Module.Dir)+"#wrapper", a.Module, release
		a.ListenersBypassWrapper = b.since(3, 4) && a.Wrapper.Class == model.ClassCachingFactory || b.version == catalog.Version{Major: 3, Minor: 4}
	}
}

// login has an unknown user where only one of the two is given, as some versions then pass neither.
func (b bootBinder) login() (calls setterCalls) {
	user, password := b.value("spring.activemq.user"), b.value("spring.activemq.password")
	if user.Known() && user.String() != "" && password.Known() && password.String() == "" {
		user.State = model.Unknown
	}
	calls.set("userName", user)
	calls.set("password", password)
	return calls
}

// factorySettings follows ActiveMQConnectionFactoryConfigurer.
func (b bootBinder) factorySettings() (calls setterCalls) {
	calls.set("closeTimeout", b.value("spring.activemq.close-timeout"))
	calls.set("nonBlockingRedelivery", b.value("spring.activemq.non-blocking-redelivery"))
	calls.set("sendTimeout", b.value("spring.activemq.send-timeout"))
	calls.set("trustAllPackages", b.value("spring.activemq.packages.trust-all"))
	const trusted = "spring.activemq.packages.trusted"
	if items := b.view.BoundList(trusted); len(items) > 0 {
		whole := b.written(trusted)
		if whole.Key != items[0].KeyAt {
			whole = model.Written(items[0].KeyAt, joined(items))
		}
		calls.set("trustedPackages", whole)
		calls[len(calls)-1].Items = list.Map(items, func(e settings.Entry) source.Text { return e.Value })
	}
	return calls
}

func joined(items []settings.Entry) source.Text {
	var b source.Builder
	for i, item := range items {
		if i > 0 {
			b.Append(source.Plain(","))
		}
		b.Append(item.Value)
	}
	return b.Text()
}

// listenerSettings follows DefaultJmsListenerContainerFactoryConfigurer.
func (b bootBinder) listenerSettings(mayUseJTA bool) (calls setterCalls) {
	calls.setOr("pubSubDomain", b.value("spring.jms.pub-sub-domain"), springsOwn("false"))
	if b.since(3, 3) {
		calls.setOr("subscriptionDurable", b.value("spring.jms.subscription-durable"), springsOwn("false"))
	}
	calls.set("clientId", b.value("spring.jms.client-id"))
	mode := b.value("spring.jms.listener.session.acknowledge-mode", "spring.jms.listener.acknowledge-mode")
	if b.since(3, 2) || !mode.IsDefault() {
		calls.setOr("sessionAcknowledgeMode", mode, springsOwn("1"))
	}
	transacted := bootsOwn("true")
	if mayUseJTA {
		transacted = model.Value{State: model.Unknown}
	}
	calls.setOr("sessionTransacted", b.value("spring.jms.listener.session.transacted"), transacted)
	calls.setOr("autoStartup", b.value("spring.jms.listener.auto-startup"), springsOwn("true"))
	calls.set("concurrency", b.concurrency())
	if b.since(2, 2) {
		calls.setOr("receiveTimeout", b.value("spring.jms.listener.receive-timeout"), springsOwn("1000"))
	}
	calls.set("maxMessagesPerTask", b.value("spring.jms.listener.max-messages-per-task"))
	return calls
}

// concurrency follows JmsProperties.Listener.formatConcurrency.
func (b bootBinder) concurrency() model.Value {
	least, most := b.value("spring.jms.listener.min-concurrency", "spring.jms.listener.concurrency"), b.value("spring.jms.listener.max-concurrency")
	switch {
	case !least.Known(), least.IsDefault() && most.IsDefault():
		return least
	case !most.Known():
		return most
	case most.IsDefault() && !b.startsLeast():
		return least
	case most.IsDefault():
		most = least
	}
	return reworded(most, cmp.Or(least.String(), "1")+"-"+most.String())
}

// startsLeast reports whether the least concurrency alone is that. Earlier versions made it the most.
func (b bootBinder) startsLeast() bool {
	v := b.version
	return b.since(3, 2) || slices.ContainsFunc([]catalog.Version{{Major: 2, Minor: 7, Patch: 17}, {Major: 3, Patch: 12}, {Major: 3, Minor: 1, Patch: 5}},
		func(first catalog.Version) bool {
			return v.Major == first.Major && v.Minor == first.Minor && v.Patch >= first.Patch
		})
}

// templateSettings follows JmsAutoConfiguration.
func (b bootBinder) templateSettings() (calls setterCalls) {
	calls.set("pubSubDomain", b.value("spring.jms.pub-sub-domain"))
	calls.set("sessionAcknowledgeMode", b.value("spring.jms.template.session.acknowledge-mode"))
	calls.set("sessionTransacted", b.value("spring.jms.template.session.transacted"))
	calls.set("defaultDestinationName", b.value("spring.jms.template.default-destination"))
	calls.set("deliveryDelay", b.value("spring.jms.template.delivery-delay"))
	var quality setterCalls
	quality.set("deliveryMode", b.value("spring.jms.template.delivery-mode"))
	quality.set("priority", b.value("spring.jms.template.priority"))
	quality.set("timeToLive", b.value("spring.jms.template.time-to-live"))
	explicit := b.value("spring.jms.template.qos-enabled")
	if explicit.IsDefault() && len(quality) > 0 {
		explicit = bootsOwn("true")
	}
	calls.set("explicitQosEnabled", explicit)
	calls = append(calls, quality...)
	calls.set("receiveTimeout", b.value("spring.jms.template.receive-timeout"))
	return calls
}

// wrapper follows ActiveMQConnectionFactoryConfiguration, whose conditions take only true and false.
func (b bootBinder) wrapper(mayUseJTA bool) *model.Object {
	pooled, cached := b.written("spring.activemq.pool.enabled"), b.written("spring.jms.cache.enabled")
	is := func(v model.Value, word string) bool { return v.IsSet() && strings.EqualFold(v.String(), word) }
	switch plain := pooled.IsDefault() || is(pooled, "false"); {
	case mayUseJTA:
	case is(pooled, "true"):
		return b.pool(pooled.Key)
	case plain && (!b.since(2, 1) || is(cached, "false")):
		return nil
	case plain && (cached.IsDefault() || is(cached, "true")):
		var calls setterCalls
		calls.setOr("cacheConsumers", b.value("spring.jms.cache.consumers"), bootsOwn("false"))
		calls.set("cacheProducers", b.value("spring.jms.cache.producers"))
		calls.set("sessionCacheSize", b.value("spring.jms.cache.session-cache-size"))
		return &model.Object{Class: model.ClassCachingFactory, At: cached.Key, Properties: calls}
	}
	return &model.Object{Open: true}
}

// poolSetters are those of pooled-jms, and of the activemq-pool that Boot had before 2.1.
var poolSetters = []struct {
	name, earlier string
	keys          []string
}{
	{name: "blockIfSessionPoolIsFull", keys: []string{"block-if-full"}},
	{name: "blockIfSessionPoolIsFullTimeout", keys: []string{"block-if-full-timeout"}},
	{name: "connectionIdleTimeout", earlier: "idleTimeout", keys: []string{"idle-timeout"}},
	{name: "maxConnections", keys: []string{"max-connections"}},
	{name: "maxSessionsPerConnection", earlier: "maximumActiveSessionPerConnection", keys: []string{"max-sessions-per-connection", "maximum-active-session-per-connection"}},
	{name: "connectionCheckInterval", earlier: "timeBetweenExpirationCheckMillis", keys: []string{"time-between-expiration-check"}},
	{name: "useAnonymousProducers", keys: []string{"use-anonymous-producers"}},
}

// pool follows JmsPoolConnectionFactoryFactory.
func (b bootBinder) pool(at source.Span) *model.Object {
	var calls setterCalls
	for _, setter := range poolSetters {
		if !b.since(2, 1) {
			setter.name = cmp.Or(setter.earlier, setter.name)
		}
		calls.set(setter.name, b.value(list.Map(setter.keys, func(key string) string { return "spring.activemq.pool." + key })...))
	}
	if !b.since(2, 1) {
		return &model.Object{Class: "org.apache.activemq.pool.PooledConnectionFactory", At: at, Properties: calls}
	}
	return &model.Object{Class: "org.messaginghub.pooled.jms.JmsPoolConnectionFactory", At: at, Properties: calls}
}
