package realtest

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	keyStoreOption = regexp.MustCompile(`((?:key|trust)StorePath=)[^;&]*`)
	passwordOption = regexp.MustCompile(`((?:key|trust)StorePassword=)[^;&]*`)
)

// artemis confines the broker that was converted into dir, in a copy of dir.
func (s *site) artemis(converted string) broker {
	dir := copyOf(s.t, converted)
	b := broker{jvm: artemisJVM, file: filepath.Join(dir, "broker.xml")}
	document, err := readXML(b.file)
	must(s.t, err)
	keys, err := keyStore()
	must(s.t, err)
	for _, e := range document.FindElements("//*") {
		text := resolved(strings.TrimSpace(e.Text()), nil)
		if keyStoreOption.MatchString(text) {
			s.note("key store: a generated one stands in")
			text = passwordOption.ReplaceAllString(keyStoreOption.ReplaceAllString(text, "${1}"+keys), "${1}"+keyStorePassword)
		}
		switch {
		case e.Tag == "acceptor":
			e.SetText(s.moveListener(text))
		case e.Tag == "connector":
			e.SetText(s.moveDialled(text))
		case e.Tag == "amqp-connection":
			e.CreateAttr("uri", s.moveDialled(e.SelectAttrValue("uri", "")))
		case strings.HasSuffix(e.Tag, "-directory"):
			e.SetText(s.artemisStore(dir, text))
		case e.Tag == "database-store":
			s.note("<database-store>: a database; the journal stands in")
			remove(e.Parent())
		case e.Tag == "broadcast-groups", e.Tag == "discovery-groups":
			s.note("<%s>: multicast; a static address stands in", e.Tag)
			remove(e)
		}
	}
	for _, reference := range document.FindElements("//discovery-group-ref") {
		connectors := document.FindElement("//core/connectors")
		if connectors == nil {
			connectors = document.FindElement("//core").CreateElement("connectors")
		}
		if connectors.FindElement("connector[@name='discovered']") == nil {
			standIn := connectors.CreateElement("connector")
			standIn.CreateAttr("name", "discovered")
			standIn.SetText("tcp://" + s.place("discovered"))
		}
		reference.Tag, reference.Attr = "static-connectors", nil
		reference.CreateElement("connector-ref").SetText("discovered")
	}
	must(s.t, document.WriteToFile(b.file))
	if logins, _ := os.ReadFile(filepath.Join(dir, "login.config")); strings.Contains(string(logins), "LDAPLoginModule") {
		s.t.Fatal("an LDAP login cannot be kept to loopback")
	}
	return b
}

// artemisStore keeps a folder that lies within the instance to that instance,
// so that only brokers which name the same outside folder share a store.
func (s *site) artemisStore(instance, written string) string {
	if filepath.IsLocal(written) || strings.HasPrefix(written, "${artemis.instance}") {
		return s.store(instance + written)
	}
	return s.store(written)
}
