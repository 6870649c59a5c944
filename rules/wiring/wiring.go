package wiring

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/rules/internal/example"
)

// springContainers returns Spring's listener containers on a Classic factory.
func springContainers(m *model.Model) []*model.Consumer {
	return slices.DeleteFunc(slices.Clone(m.Consumers), func(c *model.Consumer) bool {
		return c.Factory == nil || !c.Polls() && !c.IsSimpleContainer()
	})
}

// springTemplates returns the JmsTemplates on a Classic factory.
func springTemplates(m *model.Model) []*model.Producer {
	return slices.DeleteFunc(slices.Clone(m.Producers), func(t *model.Producer) bool { return t.Factory == nil || !t.IsTemplate() })
}

// codeMayCall reports whether code may call a setter on a bean that XML defines.
// What code sets on its own objects is in the model.
func codeMayCall(m *model.Model, module *model.Module, element source.Span, setters ...string) bool {
	_, found := m.Facts(module).Code.Mentions(setters...)
	return found && element.Valid()
}

// concurrencyOf is zero where a @JmsListener may override its container factory's.
func concurrencyOf(m *model.Model, c *model.Consumer) model.Concurrency {
	_, annotated := m.Facts(c.Module).Code.Mentions("concurrency")
	if annotated && c.MakesContainers() {
		return model.Concurrency{}
	}
	return c.Concurrency()
}

// hasPlainWrappers reports whether all that lies between a client and its
// factory is a pool or cache whose behaviour is known.
func hasPlainWrappers(c model.Client) bool {
	return !slices.ContainsFunc(c.Wrappers, func(w *model.Wrapper) bool { return w.Open || !w.IsPool() && !w.SharesOneConnection() })
}

const wiringFactory = `<amq:connectionFactory id="amq" brokerURL="tcp://mq:61616"/>`

// wiringBean is a <bean> whose properties are "name=value" or "name->bean".
func wiringBean(id, class string, properties ...string) string {
	text := `<bean id="` + id + `" class="` + class + `">`
	for _, property := range properties {
		if name, bean, ok := strings.Cut(property, "->"); ok {
			text += "\n  <property name=\"" + name + `" ref="` + bean + `"/>`
		} else {
			name, value, _ := strings.Cut(property, "=")
			text += "\n  <property name=\"" + name + `" value="` + value + `"/>`
		}
	}
	return text + "\n</bean>"
}

func wiringExample(beans ...string) []lint.Example { return example.Beans(strings.Join(beans, "\n")) }

func wiringTemplate(factory string, properties ...string) string {
	return wiringBean("template", "org.springframework.jms.core.JmsTemplate", append([]string{"connectionFactory->" + factory}, properties...)...)
}

func wiringContainer(factory string, properties ...string) string {
	return wiringBean("container", "org.springframework.jms.listener.DefaultMessageListenerContainer",
		append([]string{"connectionFactory->" + factory, "destinationName=orders", "messageListener->handler"}, properties...)...)
}

func wiringCache(target string, properties ...string) string {
	return wiringBean("cache", model.ClassCachingFactory, append([]string{"targetConnectionFactory->" + target}, properties...)...)
}

func wiringPool(properties ...string) string {
	return wiringBean("pool", "org.apache.activemq.jms.pool.PooledConnectionFactory", append([]string{"connectionFactory->amq"}, properties...)...)
}
