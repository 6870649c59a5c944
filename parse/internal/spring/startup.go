package spring

import (
	"slices"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/xmldoc"
)

// earlyUser returns a bean that connects through the factory as Spring creates
// it, unless its broker is known to have been created by then.
func (c *Context) earlyUser(f *model.Factory) source.Span {
	for _, d := range c.documents {
		for _, e := range d.definitions {
			afterBroker := func(b *model.Broker) bool { return b.Element.File == e.At.File && b.Element.Start < e.At.Start }
			if c.connectsThrough(e, f) && !slices.ContainsFunc(f.Embedded, afterBroker) && !dependsOnBroker(c.object(e), 0) {
				return e.NameAt
			}
		}
	}
	return source.Span{}
}

// connectsThrough is true of a connection that is a bean, and of a cache or
// pool that is told to open its own at once.
func (c *Context) connectsThrough(e *xmldoc.Element, f *model.Factory) bool {
	through := e
	switch method, wrapper := e.Value("factory-method"), func() *model.Wrapper { return (*model.Wrapper)(c.object(e)) }; {
	case method == "createConnection" || method == "createQueueConnection" || method == "createTopicConnection":
		through = c.find(e.Value("factory-bean"), c.documentOf(e))
	case e.Value("init-method") != "initConnection" && e.Value("init-method") != "start":
		return false
	case !wrapper().IsPool() && !wrapper().SharesOneConnection(), c.object(e).Get("createConnectionOnStartup").IsFalse() && wrapper().IsPool():
		return false
	}
	if through == nil || e.Value("lazy-init") == "true" || e.Value("scope") == "prototype" || !c.active(e) {
		return false
	}
	const deepest = 8
	o := c.object(through)
	for depth := 0; o != nil && o.Element != f.Element && depth < deepest; depth++ {
		o = o.Wrapped()
	}
	return o != nil && o.Element == f.Element
}

func (ed editor) StartAfter(bean string) source.Change {
	if !isSpring(ed.element, "bean") {
		return source.Refuse("ActiveMQ's schema has no depends-on")
	}
	if written := ed.element.Attr("depends-on"); written != nil {
		return written.Value.Append("," + bean)
	}
	return ed.element.AddAttrs(xmldoc.NodeAttr{Name: "depends-on", Value: bean})
}
