package spring

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/xmldoc"
)

const camelConsumer = "org.apache.camel.component.jms.JmsConsumer"

func isCamel(e *xmldoc.Element) bool {
	return strings.HasPrefix(e.Space, "http://camel.apache.org/schema/") || strings.HasPrefix(e.Space, "http://activemq.apache.org/camel/schema/")
}

// routes returns a consumer for each <from> that names a JMS component.
// factories holds the factory that a component makes under the component.
func (c *Context) routes(d *Document, factories map[*model.Object]*model.Factory) []*model.Consumer {
	var consumers []*model.Consumer
	for i, from := range d.routeStarts {
		uri := c.expand(from, from.Attr("uri").Value).TrimSpace()
		scheme, _, _ := strings.Cut(uri.Masked(), ":")
		definition := c.find(scheme, d)
		if definition == nil || !isComponent(c.classOf(definition)) || !c.active(from) || len(scheme) == uri.Len() {
			continue
		}
		component := c.object(definition)
		address, query := uri.From(len(scheme)+1), source.Text{}
		if mark := strings.IndexByte(address.Masked(), '?'); mark >= 0 {
			address, query = address.Slice(0, mark), address.From(mark+1)
		}
		endpoint := configurationOf(component)
		c.applyOptions(endpoint, from, query)
		o := containerOf(endpoint)
		o.ID, o.Name, o.At = fmt.Sprintf("%s#from%d", d.File.Path, i+1), from.Parent.Value("id"), from.Attr("uri").Value.Span()
		o.Release, o.Module = c.release(d), d.File.Module
		o.Open = o.Open || !address.Known() && query.Len() == 0 && !strings.Contains(address.Masked(), ":")

		consumer := model.NewConsumer(o, factories)
		if _, given := o.Property("connectionFactory"); !given {
			consumer.Factory = factories[component]
		}
		consumer.Destination = endpointDestination(address)
		if !failsAsContainer(endpoint) || c.mayHandleErrors(from) || !endpoint.Get("transacted").IsTrue() && hasChild(from.Parent, "transacted") {
			consumer.Failure = model.FailureUnknown
		}
		consumers = append(consumers, consumer)
	}
	return consumers
}

func (c *Context) applyOptions(endpoint *model.Object, from *xmldoc.Element, query source.Text) {
	for _, option := range query.Split("&") {
		name, value, _ := strings.Cut(option.Masked(), "=")
		key := option.Slice(0, len(name))
		endpoint.Open = endpoint.Open || !key.Known()
		p := model.Property{Name: strings.TrimSpace(name), At: option.Span()}
		p.Value = model.Written(key.Span(), option.From(option.Len()-len(value)))
		if strings.HasPrefix(value, "#") || p.Name == "connectionFactory" || p.Name == "transactionManager" {
			p.Value.State = model.Unknown
			p.Objects = []*model.Object{c.reference(from, strings.TrimPrefix(strings.TrimPrefix(value, "#"), "bean:"))}
		}
		endpoint.Properties = append(endpoint.Properties, p)
	}
}

// containerNames follows JmsConfiguration.configureMessageListenerContainer.
var containerNames = []struct{ camel, container string }{
	{"connectionFactory", "connectionFactory"},
	{"listenerConnectionFactory", "connectionFactory"},
	{"transactionManager", "transactionManager"},
	{"transacted", "sessionTransacted"},
	{"acknowledgementMode", "sessionAcknowledgeMode"},
	{"acknowledgementModeName", "sessionAcknowledgeModeName"},
	{"cacheLevel", "cacheLevel"},
	{"cacheLevelName", "cacheLevelName"},
	{"selector", "messageSelector"},
	{"durableSubscriptionName", "durableSubscriptionName"},
	{"subscriptionDurable", "subscriptionDurable"},
	{"clientId", "clientId"},
}

// containerOf returns the settings of the listener container that Camel builds.
func containerOf(endpoint *model.Object) *model.Object {
	o := &model.Object{Class: camelConsumer, Open: endpoint.Open}
	for _, names := range containerNames {
		if p, ok := endpoint.Property(names.camel); ok {
			p.Name = names.container
			setProperty(o, p)
		}
	}
	// JmsConfiguration.getTransactionManager makes one unless told not to.
	if lazy := endpoint.Get("lazyCreateTransactionManager"); endpoint.Get("transacted").IsTrue() && endpoint.Child("transactionManager") == nil {
		o.Open = o.Open || !lazy.Known()
		if lazy.IsDefault() || lazy.IsTrue() {
			setProperty(o, model.Property{
				Name: "transactionManager", Value: model.Value{State: model.Unknown},
				Objects: []*model.Object{{Class: springJMS + "connection.JmsTransactionManager"}},
			})
		}
	}
	return o
}

// failsAsContainer reports whether a route's exception reaches Camel's usual container.
func failsAsContainer(endpoint *model.Object) bool {
	return !slices.ContainsFunc(
		[]string{"consumerType", "asyncConsumer", "transferException", "messageListenerContainerFactory", "messageListenerContainerFactoryRef"},
		func(name string) bool { return !endpoint.Get(name).IsDefault() })
}

func endpointDestination(address source.Text) model.Destination {
	name := strings.TrimPrefix(address.String(), "//")
	var d model.Destination
	for _, prefix := range []string{"temp:", "temp-"} {
		if rest, ok := strings.CutPrefix(name, prefix); ok && (strings.HasPrefix(rest, "queue:") || strings.HasPrefix(rest, "topic:")) {
			name, d.Temporary = rest, true
		}
	}
	if name, d.Topic = strings.CutPrefix(name, "topic:"); address.Known() {
		d.Name = strings.TrimLeft(strings.TrimPrefix(name, "queue:"), "/")
	}
	return d
}

// mayHandleErrors reports whether Camel may deal with an exception itself. A
// route outside a <camelContext> gets the handlers of whichever one loads it.
func (c *Context) mayHandleErrors(from *xmldoc.Element) bool {
	d := c.documentOf(from)
	if context := from.Parent.Parent; context != nil && context.Name == "camelContext" && !hasChild(context, "routeContextRef") {
		return d.handlesErrors
	}
	return slices.ContainsFunc(c.byModule[d.File.Module], func(other *Document) bool { return other.handlesErrors })
}

func (d *Document) indexRoute(e *xmldoc.Element) {
	if e.Name == "from" && e.Attr("uri") != nil && e.Parent != nil {
		d.routeStarts = append(d.routeStarts, e)
	}
	handlers := []string{"onException", "errorHandler", "doTry", "circuitBreaker", "hystrix", "policy", "routeConfiguration", "routeConfigurationContextRef"}
	d.handlesErrors = d.handlesErrors || slices.Contains(handlers, e.Name) || e.Attr("errorHandlerRef") != nil || e.Attr("routeConfigurationId") != nil
}

func hasChild(e *xmldoc.Element, name string) bool {
	return slices.ContainsFunc(e.Children, func(child *xmldoc.Element) bool { return child.Name == name })
}
