package classic

import (
	"github.com/mqlint/mqlint/fix/migrate"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/xmldoc"
)

// changeSpringSyntax follows the beans schema to Spring 4, which 5.13 ships.
// Spring 5 answers every versioned schema location with its newest schema.
func changeSpringSyntax(p *pass) {
	if !p.reaches("5.13-") {
		return
	}
	for _, document := range p.documents() {
		document.Root.Walk(func(e *xmldoc.Element) {
			if e.Space == beansNamespace || e.Space == "" {
				for _, a := range e.Attrs {
					p.changeSpringAttribute(e, a)
				}
			}
		})
	}
}

func (p *pass) changeSpringAttribute(e *xmldoc.Element, a *xmldoc.Attr) {
	propose := func(outcome migrate.Outcome, note string, change source.Change) {
		p.propose(item(a.NameAt, attributeLabel(e, a), outcome, note), change)
	}
	rename := func(to string) source.Change { return source.Do(source.Edit{At: a.NameAt, New: to}) }
	switch label := e.Name + "@" + a.Name; {
	case a.Space != "", a.NameAt.Text() != a.Name:
	case label == "ref@local", label == "idref@local":
		propose(migrate.Converted, "now bean, as Spring 4 dropped local", rename("bean"))
	case label == "bean@dependency-check", label == "beans@default-dependency-check":
		propose(migrate.NotNeeded, "removed: Spring 4 dropped it", e.RemoveAttr(a))
	case label == "bean@singleton" && a.Value.String() == "false":
		propose(migrate.Converted, `now scope="prototype"`, rename("scope").And(a.Value.Replace("prototype")))
	case label == "bean@singleton" && a.Value.String() == "true":
		propose(migrate.NotNeeded, "removed: Spring 4 dropped it, and it is the default", e.RemoveAttr(a))
	case (label == "bean@autowire" || label == "beans@default-autowire") && a.Value.String() == "autodetect":
		propose(migrate.Manual, "now byType, as Spring dropped autodetect; write constructor for a class without a default constructor", a.Value.Replace("byType"))
	}
}

func attributeLabel(e *xmldoc.Element, a *xmldoc.Attr) string { return e.Name + "@" + a.Name }
