package rules

import (
	"slices"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// trustList is the packages that an ObjectMessage may hold classes of.
type trustList struct {
	entries []source.Text
	// all is the trustAllPackages setting beside the list.
	all model.Value
}

// trustLists returns the lists of factories, of the beans that stand for one,
// such as Camel's component, and of the system property.
func trustLists(m *model.Model) []trustList {
	var lists []trustList
	add := func(o *model.Object) {
		listed, hasList := o.Property("trustedPackages")
		all, hasFlag := o.Property("trustAllPackages")
		if hasList || hasFlag {
			lists = append(lists, trustList{trustEntries(listed), all.Value})
		}
	}
	for _, f := range m.Factories {
		// A list in the URL is refused, which url-unknown-option says.
		if f.URL == nil || !slices.Contains(optionNames(f.URL.FactoryOptions()), "jms.trustedPackages") {
			add(f.Object)
		}
	}
	for _, b := range m.Beans {
		if !b.Is(model.ClassFactory) {
			add(b.Object)
		}
	}
	for _, p := range systemProperties(m, model.TrustedPackagesProperty) {
		lists = append(lists, trustList{entries: trustEntries(p)})
	}
	return lists
}

func trustEntries(p model.Property) []source.Text {
	if len(p.Items) > 0 || !p.Value.IsSet() {
		return p.Items
	}
	return p.Value.Text.List(",")
}

func trustExample(property string) []lint.Example {
	return files(trustingFactory(property))
}

func trustingFactory(property string) lint.Example {
	if property != "" {
		property = "\n  " + property
	}
	return springFile("applicationContext.xml", `
		<bean id="connectionFactory" class="org.apache.activemq.ActiveMQConnectionFactory">
		  <property name="brokerURL" value="tcp://mq:61616"/>`+property+`
		</bean>`)
}

func trustedPackagesXML(name string) string {
	return "<property name=\"trustedPackages\">\n    <list>\n      <value>" + name + "</value>\n    </list>\n  </property>"
}
