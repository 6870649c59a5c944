// Package wiring holds the rules on Spring wiring.
package wiring

import (
	"slices"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// Rules are in the order in which they are listed.
var Rules = []*lint.Rule{
	templateUnpooled, templateQoSInert, listenerAutoAck, listenerUncached, listenerXACached, listenerCachingFactory,
	listenerTopicConcurrency, prefetchStarves, prefetchZeroAsync, durableNoClientID, clientIDClash, jms2Unsupported,
	asyncSendLoss, poolDefeated, poolNotStopped, singleFactoryNoReconnect, jtaWithoutXA,
}

// springContainers returns Spring's listener containers on a Classic factory.
func springContainers(m *model.Model) []*model.Consumer {
	return slices.DeleteFunc(slices.Clone(m.Consumers), func(c *model.Consumer) bool {
		return c.Factory == nil || !c.Polls() && !c.IsSimpleContainer()
	})
}

// containers returns those and the ones that Camel makes for its routes.
func containers(m *model.Model) []*model.Consumer {
	return append(springContainers(m), list.Filter(m.Consumers, func(c *model.Consumer) bool { return c.Factory != nil && c.IsCamel() })...)
}

// forCamel refuses a change for a route, whose component may serve others.
func forCamel(c *model.Consumer, change source.Change, option string) source.Change {
	if c.IsCamel() {
		return source.Refuse("add " + option + " to the endpoint")
	}
	return change
}

// springTemplates returns the JmsTemplates on a Classic factory.
func springTemplates(m *model.Model) []*model.Producer {
	return slices.DeleteFunc(slices.Clone(m.Producers), func(t *model.Producer) bool { return t.Factory == nil || !t.IsTemplate() })
}

// codeMayCall reports whether code may call a setter on a bean that XML defines.
// What code sets on its own objects is in the model.
func codeMayCall(m *model.Model, module *model.Module, element source.Span, setters ...string) bool {
	if !element.Valid() {
		return false
	}
	_, found := m.Facts(module).Code.Mentions(setters...)
	return found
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
