package classic

import (
	"path"
	"strings"

	"github.com/mqlint/mqlint/fix/migrate"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/xmldoc"
)

// remark is a change that no edit can follow.
type remark struct{ releases, setting, note string }

var consoleRemarks = []remark{
	{"5.14-", "fileserver", "from 5.14 there is no fileserver application; blob messages need an HTTP or FTP server of your own"},
	{"5.16-6.2", "console address", "from 5.16 the stock console binds 127.0.0.1; set host in jetty.xml to reach it from elsewhere"},
	{"6.0-", "console logins", "from 6.0 they are in users.properties and groups.properties, in the groups users and admins, " +
		"and are broker logins too; jetty-realm.properties is not read"},
	{"5.19.7-5.19,6.2.6-", "console access", "from 5.19.7 and 6.2.6 the stock console admits only listed client addresses, Jolokia " +
		"is for admins, and the REST message servlet is off; from 5.19.8 and 6.2.7 all of /admin is for admins"},
}

// changeConsole deals with the web console, whose Jetty beans differ from line to line.
func changeConsole(p *pass) {
	for _, i := range p.Imports {
		resource := i.Resource.TrimSpace()
		if path.Base(resource.String()) != "jetty.xml" || !p.holdsBroker(resource.Span().File) {
			continue
		}
		p.changeConsoleImport(i, resource)
		p.listRemarks(resource.Span(), i.Release, consoleRemarks)
	}
	for _, document := range p.documents() {
		for _, e := range document.Root.Children {
			if e.Space == "http://mortbay.com/schemas/jetty/1.0" && p.reaches("5.4-") {
				stock := "jetty.xml"
				if p.reaches("6.3-") {
					stock = "jetty-spring.xml"
				}
				p.propose(item(e.NameAt, elementLabel(e), migrate.Manual, p.target()+" cannot load Jetty 6's elements, so they are commented out; "+
					"for the web console, import the distribution's "+stock+" and carry the port over"), p.commentOut(e.At))
			}
		}
	}
}

func (p *pass) changeConsoleImport(i model.Import, resource source.Text) {
	const label = "import@resource"
	at, from := resource.Span(), p.source(i.Release)
	switch {
	case p.reaches("6.3-") && !i.Found:
		p.propose(item(at, label, migrate.Converted, "now jetty-spring.xml, the stock console from 6.3"), importSpring(resource))
	case !i.Found, from.Known() && lineOf(from) == lineOf(p.To):
	case p.reaches("6.3-"):
		p.propose(item(at, label, migrate.Manual, "now jetty-spring.xml, as Jetty 12 cannot load the project's jetty.xml. Take jetty-spring.xml, "+
			"jetty-spring.properties and conf/jetty from the distribution, and carry your changes over"+p.consoleAddress(at.File, "jetty.http.")+
			". Without jetty.http.host the console binds every interface"), importSpring(resource))
	default:
		p.note(item(at, label, migrate.Manual, "the project's jetty.xml names Jetty's classes and the paths to protect, which differ between lines: "+
			"start from the one of "+p.target()+", and carry your changes over"+p.consoleAddress(at.File, "")))
	}
}

func importSpring(resource source.Text) source.Change {
	return resource.Insert(resource.Len()-len(".xml"), "-spring")
}

// consoleAddress lists the host and port that the jetty.xml beside a broker's file sets.
func (p *pass) consoleAddress(broker *source.File, prefix string) string {
	var settings []string
	for _, b := range p.Beans {
		if b.SimpleClass() != "WebConsolePort" || path.Dir(b.At.File.Path) != path.Dir(broker.Path) {
			continue
		}
		for _, name := range []string{"host", "port"} {
			if value := b.Get(name); value.IsSet() {
				settings = append(settings, prefix+name+"="+value.String())
			}
		}
	}
	if len(settings) == 0 {
		return ""
	}
	return ", such as " + strings.Join(settings, " and ")
}

func (p *pass) listRemarks(at source.Span, release model.Release, remarks []remark) {
	for _, r := range remarks {
		if p.crosses(release, r.releases) {
			p.note(item(at, r.setting, migrate.Approximated, r.note))
		}
	}
}

func elementLabel(e *xmldoc.Element) string { return "<" + e.Name + ">" }
