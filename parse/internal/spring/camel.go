package spring

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/model"
)

// camelClass returns the simple name of a JMS component or configuration of
// Camel's, which ActiveMQ shipped itself up to 5.16.
func camelClass(class string) string {
	for _, prefix := range []string{
		"org.apache.activemq.camel.component.", "org.apache.camel.component.activemq.",
		"org.apache.camel.component.activemq6.", "org.apache.camel.component.jms.",
	} {
		if name, ok := strings.CutPrefix(class, prefix); ok {
			return name
		}
	}
	return ""
}

func isComponent(class string) bool {
	name := camelClass(class)
	return name == "ActiveMQComponent" || name == "JmsComponent"
}

// configurationOf returns the JmsConfiguration that a component ends up with.
// Its setters write to the one that it holds at the time.
func configurationOf(component *model.Object) *model.Object {
	merged := &model.Object{Class: component.Class, Open: component.Open}
	replace := func(configuration *model.Object) {
		merged.Class, merged.Properties = configuration.Class, slices.Clone(configuration.Properties)
		merged.Open = component.Open || configuration.Open || !strings.HasSuffix(camelClass(configuration.Class), "Configuration")
		if len(configuration.Args) == 1 {
			factory := configuration.Args[0]
			factory.Name = "connectionFactory"
			merged.Properties = slices.Insert(merged.Properties, 0, factory)
		}
	}
	if len(component.Args) == 1 && len(component.Args[0].Objects) == 1 && !component.Open {
		replace(component.Args[0].Objects[0])
	}
	for _, p := range component.Properties {
		if p.Name = strings.TrimPrefix(p.Name, "configuration."); p.Name == "configuration" && len(p.Objects) > 0 {
			replace(p.Objects[0])
		} else {
			merged.Properties = append(merged.Properties, p)
		}
	}
	return merged
}

// componentFactory follows ActiveMQConfiguration.createConnectionFactory. It
// returns nil for a component that is given a factory, or no URL.
func componentFactory(component *model.Object) *model.Factory {
	configuration := configurationOf(component)
	url, written := configuration.Property("brokerURL")
	_, given := configuration.Property("connectionFactory")
	if !written || given || len(url.Objects) > 0 || !strings.HasPrefix(camelClass(configuration.Class), "ActiveMQ") {
		return nil
	}
	o := &model.Object{
		ID: component.ID + "/factory", Class: model.ClassFactory, Name: component.Name, At: component.At, Open: configuration.Open,
		DependsOn: component.DependsOn, Release: component.Release, Module: component.Module,
		Editor: model.URLEditor(model.ParseURL(url.Value.Text, model.ClientURL)),
	}
	for _, name := range []string{"trustAllPackages", "userName", "username", "password"} {
		if p, ok := configuration.Property(name); ok {
			p.Name = strings.Replace(name, "username", "userName", 1)
			o.Properties = append(o.Properties, p)
		}
	}
	o.Properties = append(o.Properties, url)
	return model.NewFactory(o)
}
