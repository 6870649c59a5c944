package spring

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
	"github.com/mqlint/mqlint/parse/xmldoc"
)

// memberTypes are those of the lists whose Java type does not say, and whose setters check them.
var memberTypes = map[string]string{
	"transportConnectors": "broker.TransportConnector", "networkConnectors": "network.NetworkConnector",
	"policyEntries": "broker.region.policy.PolicyEntry", "redeliveryPolicyEntries": "RedeliveryPolicy",
	"authorizationEntries": "security.AuthorizationEntry", "users": "security.AuthenticationUser",
	"excludedDestinations": "command.ActiveMQDestination", "dynamicallyIncludedDestinations": "command.ActiveMQDestination",
	"staticallyIncludedDestinations": "command.ActiveMQDestination", "filteredPersistenceAdapters": "store.kahadb.FilteredKahaDBPersistenceAdapter",
}

func (in *inspection) checkType(e *xmldoc.Element, o *model.Object, p model.Property) {
	known, exists := catalog.LookupClass(o.Class).Property(p.Name)
	if !exists {
		known, _ = model.LookupJavaClass(o.Class).Property(p.Name)
	}
	wanted := strings.TrimSuffix(known.Type, "[]")
	if member := memberTypes[known.Name]; member != "" && known.Kind == catalog.List {
		wanted = "org.apache.activemq." + member
	}
	if known.Name == "trustedPackages" {
		wanted = "java.lang.String"
	}
	for _, given := range p.Objects {
		if refusesBean(wanted, given) && !in.convertsTypes() {
			at := p.Value.Key
			if p.At.Contains(given.At) {
				at = given.At
			}
			in.refuse(model.WrongType, at, "%s takes %s, not %s", p.Name, simpleName(wanted), given.SimpleClass())
		}
	}
	if known.Kind != catalog.Object || len(p.Objects)+len(p.Items) > 0 || !refusesText(wanted) {
		return
	}
	holder := editor{e}.child(p)
	switch text := p.Value.Text; {
	case p.Value.IsSet() && isLiteral(text) && !p.IsElement() && !in.convertsTypes():
		f := in.refuse(model.WrongType, p.Value.Span(), "%s takes a bean of type %s, not a text", p.Name, simpleName(wanted))
		f.Cure = in.referenceFor(e, p)
	case holder != nil && isActiveMQ(holder) && len(holder.Children) == 0 && holder.Text.TrimSpace().Len() == 0 && !in.mayBeFilled(holder) && !in.convertsTypes():
		f := in.refuse(model.WrongType, holder.NameAt, "%s is empty, but must hold a %s", tagOf(holder), simpleName(wanted))
		f.Cure = &model.Cure{Title: "remove it", Change: holder.Remove()}
	}
}

// mayBeFilled reports whether an element holds a comment that a script may replace.
func (in *inspection) mayBeFilled(e *xmldoc.Element) bool {
	return slices.ContainsFunc(in.document.XML.Comments, func(comment source.Span) bool {
		return e.At.Contains(comment) && !strings.Contains(comment.Text(), "<")
	})
}

// referenceFor returns the edit that refers to the bean which a text names, or nil.
func (in *inspection) referenceFor(e *xmldoc.Element, p model.Property) *model.Cure {
	name := p.Value.String()
	if in.find(name, in.document) == nil {
		return nil
	}
	cure := &model.Cure{Title: "refer to the bean " + name, Certain: true}
	switch holder := (editor{e}).child(p); {
	case holder != nil && holder.Attr("value") != nil:
		cure.Change = source.Literal(holder.Attr("value").NameAt, source.Verbatim).Replace("ref")
	case holder != nil || !e.StartTag.Contains(p.At):
		return nil
	case isActiveMQ(e):
		cure.Change = p.Value.Text.Insert(0, "#")
	default:
		cure.Change = source.Literal(p.Value.Key, source.Verbatim).Append("-ref")
	}
	return cure
}

// convertsTypes reports whether the project may teach Spring conversions of its own.
func (in *inspection) convertsTypes() bool {
	marks := []string{"CustomEditorConfigurer", "PropertyEditorRegistrar", "ConversionService"}
	return words.Any(in.document.File.Text, marks...) || in.projectMentions(marks...)
}

// refusesBean reports whether a bean is certainly not of a type. A FactoryBean stands for what it makes.
func refusesBean(wanted string, given *model.Object) bool {
	if given.Open || given.Is(wanted) {
		return false
	}
	class, target := model.LookupJavaClass(given.Class), model.LookupJavaClass(wanted)
	if class == nil || class.Is("org.springframework.beans.factory.FactoryBean") {
		return false
	}
	if target == nil {
		return slices.Contains([]string{"java.lang.String", "java.net.URI", "int", "long", "boolean"}, wanted)
	}
	return !class.Is(target.Name)
}

// refusesText follows TypeConverterDelegate, which tries a constructor that takes a String.
func refusesText(wanted string) bool {
	class := model.LookupJavaClass(wanted)
	return strings.HasPrefix(wanted, "jakarta.jms.") || class != nil && !slices.ContainsFunc(class.Constructors, func(types []string) bool { return slices.Equal(types, []string{"java.lang.String"}) })
}
