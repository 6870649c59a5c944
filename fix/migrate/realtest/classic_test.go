package realtest

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/beevik/etree"
)

// classic confines a Classic file of a project. Values are those of its
// deployment.
func (s *site) classic(project, file string, values map[string]string) broker {
	path := filepath.Join(project, file)
	document, err := readXML(path)
	must(s.t, err)
	s.prune(project, path, document.Root())
	resolve := func(text string) string { return resolved(text, values) }
	for _, e := range document.FindElements("//*") {
		s.moveAddresses(e, resolve)
		s.moveStores(e, file)
		s.closeRemoteJMX(e)
		if e.Tag == "sslContext" && len(e.Attr) > 0 {
			s.replaceKeyStores(e)
		}
	}
	confined, err := os.CreateTemp(s.dir, "activemq-*.xml")
	must(s.t, err)
	must(s.t, confined.Close())
	must(s.t, document.WriteToFile(confined.Name()))
	return broker{jvm: classicJVM, file: confined.Name()}
}

// resolved fills in the placeholders that have a value or a default.
func resolved(text string, values map[string]string) string {
	return placeholder.ReplaceAllStringFunc(text, func(written string) string {
		parts := placeholder.FindStringSubmatch(written)
		return cmp.Or(values[parts[1]], parts[2], written)
	})
}

var dialledProperties = []string{"uri", "brokerURL", "serverUrl"}

func (s *site) moveAddresses(e *etree.Element, resolve func(string) string) {
	if e.RemoveAttr("discoveryUri") != nil {
		s.note("discoveryUri: multicast")
	}
	for i := range e.Attr {
		a := &e.Attr[i]
		name := a.Key
		if e.Tag == "property" && name == "value" {
			name = e.SelectAttrValue("name", "")
		}
		switch {
		case e.Tag == "transportConnector" && name == "uri", e.Tag == "proxyConnector" && name == "bind":
			a.Value = s.moveListener(resolve(a.Value))
		case e.Tag == "proxyConnector" && name == "remote", e.Tag == "networkConnector" && name == "uri":
			a.Value = s.moveDialled(resolve(a.Value))
		case slices.Contains(dialledProperties, name):
			// A client of the application, which has no part in the test.
			a.Value = "tcp://" + s.place("client")
		}
	}
}

func (s *site) closeRemoteJMX(e *etree.Element) {
	setting := e.SelectAttr("createConnector")
	if e.SelectAttrValue("name", "") == "createConnector" {
		setting = e.SelectAttr("value")
	}
	if setting != nil && setting.Value != "false" {
		s.note("createConnector: remote JMX")
		setting.Value = "false"
	}
}

func (s *site) moveStores(e *etree.Element, file string) {
	if !isActiveMQ(e) {
		return
	}
	for i := range e.Attr {
		if a := &e.Attr[i]; strings.HasSuffix(strings.ToLower(a.Key), "directory") {
			a.Value = s.store(a.Value)
		}
	}
	if e.Tag == "broker" && e.SelectAttr("dataDirectory") == nil {
		e.CreateAttr("dataDirectory", s.store(file))
	}
}

func (s *site) replaceKeyStores(context *etree.Element) {
	keys, err := keyStore()
	must(s.t, err)
	for i := range context.Attr {
		switch a := &context.Attr[i]; {
		case strings.HasSuffix(a.Key, "Store"):
			a.Value = "file:" + keys
			s.note("key store: a generated one stands in")
		case strings.HasSuffix(a.Key, "Password"):
			a.Value = keyStorePassword
		}
	}
}
