package activemq

import "github.com/beevik/etree"

const (
	beansNamespace = "http://www.springframework.org/schema/beans"
	pNamespace     = "http://www.springframework.org/schema/p"
	cNamespace     = "http://www.springframework.org/schema/c"
	utilNamespace  = "http://www.springframework.org/schema/util"
	coreNamespace  = "http://activemq.apache.org/schema/core"
	// oldNamespace is what ActiveMQ used up to 5.0.
	oldNamespace = "http://activemq.org/config/1.0"

	// subjectID names the bean that the driver takes from a document.
	subjectID = "mqlint-subject"
)

// document is a Spring XML file for the driver.
type document struct{ beans *etree.Element }

// newDocument names the schemas without versions: those are in the jars, so
// that validation needs no network.
func newDocument() document {
	beans := etree.NewElement("beans")
	beans.CreateAttr("xmlns", beansNamespace)
	beans.CreateAttr("xmlns:amq", coreNamespace)
	beans.CreateAttr("xmlns:p", pNamespace)
	beans.CreateAttr("xmlns:c", cNamespace)
	beans.CreateAttr("xmlns:xsi", "http://www.w3.org/2001/XMLSchema-instance")
	beans.CreateAttr("xsi:schemaLocation",
		beansNamespace+" "+beansNamespace+"/spring-beans.xsd "+coreNamespace+" "+coreNamespace+"/activemq-core.xsd")
	return document{beans}
}

func (d document) addBean(id, class string) *etree.Element {
	bean := d.beans.CreateElement("bean")
	bean.CreateAttr("id", id)
	bean.CreateAttr("class", class)
	return bean
}

func (d document) String() string {
	xml := etree.NewDocumentWithRoot(d.beans)
	xml.WriteSettings.CanonicalAttrVal = true
	text, _ := xml.WriteToString() // Writing to memory does not fail.
	return text
}

func addProperty(bean *etree.Element, name string) *etree.Element {
	property := bean.CreateElement("property")
	property.CreateAttr("name", name)
	return property
}

func addValue(bean *etree.Element, name, value string) {
	addProperty(bean, name).CreateAttr("value", value)
}

func addReference(bean *etree.Element, name, id string) {
	addProperty(bean, name).CreateAttr("ref", id)
}
