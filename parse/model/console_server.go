package model

import (
	"path"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

// ClassJettyServer is the root of a web console that is written as Spring beans.
const ClassJettyServer = "org.eclipse.jetty.server.Server"

// ConsoleServer is what a jetty.xml for Jetty 7 to 11 sets up.
type ConsoleServer struct {
	At source.Span
	// Address is the WebConsolePort bean, whose host and port the connectors may refer to.
	Address    *Console
	Connectors []ConsoleConnector
	// Login is nil when nothing asks for one.
	Login *ConsoleLogin
	Apps  []ConsoleApp
	// Files is the folder that is served beside the applications, if one is.
	Files   Value
	Headers []ConsoleHeader
	// Included and Excluded are the client addresses of an InetAccessHandler.
	Included, Excluded []source.Text
	// Unread are the handlers, calls and settings that none of the above stands for.
	// Any of them may keep someone out.
	Unread []ConsolePart
}

// ConsolePart names a bean or a setting of a jetty.xml.
type ConsolePart struct {
	At   source.Span
	Name string
}

// ConsoleConnector is a port of the console.
type ConsoleConnector struct {
	At         source.Span
	Host, Port Value
	Secure     bool
	// TLS has the names of Jetty 12's SslContextFactory.
	TLS []Property
}

// ConsoleLogin says who may log in, and what for. With neither Realm nor Domain, nobody is known.
type ConsoleLogin struct {
	At   source.Span
	Name Value
	// Realm is the file of a HashLoginService, and Domain the entry of login.config for JAAS.
	Realm, Domain Value
	RoleClasses   []source.Text
	Paths         []ConsolePath
}

// ConsolePath is a servlet path pattern with the roles that it admits, which may be none.
type ConsolePath struct {
	Pattern string
	Open    bool
	Roles   []string
}

// Covers reports whether p admits everyone whom other does.
func (p ConsolePath) Covers(other ConsolePath) bool {
	return p.Open || !other.Open && !slices.ContainsFunc(other.Roles, func(role string) bool { return !slices.Contains(p.Roles, role) })
}

// ConsoleApp is a web application.
type ConsoleApp struct {
	At              source.Span
	Context, Folder Value
}

// ConsoleHeader is a header that responses get.
type ConsoleHeader struct{ Pattern, Name, Value Value }

// BeanBeforeJetty12 returns a bean whose class Jetty 12 lacks, if the broker's file or
// one that it imports from its folder has one.
func (m *Model) BeanBeforeJetty12(broker *Broker) source.Span {
	files := []string{broker.At.File.Path}
	for _, i := range m.Imports {
		if i.Found && i.Resource.Span().File == broker.At.File {
			files = append(files, path.Join(path.Dir(files[0]), path.Base(i.Resource.String())))
		}
	}
	for _, b := range m.indexed().oldJetty {
		if b.At.Valid() && slices.Contains(files, b.At.File.Path) {
			return b.At
		}
	}
	return source.Span{}
}

func isBeforeJetty12(b Bean) bool {
	return b.Class == "org.eclipse.jetty.security.ConstraintMapping" || b.Class == "org.eclipse.jetty.webapp.WebAppContext"
}

// ConsoleServer reads the Jetty server of a file. It is nil unless there is exactly one.
func (m *Model) ConsoleServer(file *source.File) *ConsoleServer {
	inFile := func(b Bean) bool { return b.At.File == file }
	servers := list.Filter(m.Beans, func(b Bean) bool { return b.Class == ClassJettyServer && inFile(b) })
	if len(servers) != 1 {
		return nil
	}
	r := &consoleReader{ConsoleServer: &ConsoleServer{At: servers[0].At}, seen: map[*Object]bool{}}
	for _, console := range m.Consoles() {
		if console.At.File == file {
			r.Address = &console
		}
	}
	r.only(servers[0].Object, "handler", "connectors", "stopAtShutdown", "sendServerVersion")
	r.handlers(servers[0].Object)
	for _, connector := range servers[0].Children("connectors") {
		r.connector(connector)
	}
	for _, call := range list.Filter(m.beansOf("MethodInvokingFactoryBean"), inFile) {
		r.call(call.Object)
	}
	return r.ConsoleServer
}

type consoleReader struct {
	*ConsoleServer
	seen map[*Object]bool
}

func (r *consoleReader) skip(at source.Span, name string) {
	r.Unread = append(r.Unread, ConsolePart{at.Or(r.At), name})
}

// only notes the settings of an object beyond those that its reader knows.
func (r *consoleReader) only(o *Object, known ...string) {
	if o.Open {
		r.skip(o.At, o.SimpleClass())
	}
	for _, p := range o.Properties {
		if !slices.Contains(known, words.LowerFirst(p.Name)) {
			r.skip(p.Value.Key, o.SimpleClass()+"@"+p.Name)
		}
	}
}

func (r *consoleReader) handlers(o *Object) {
	for _, name := range []string{"handler", "handlers"} {
		p, written := o.Property(name)
		if written && len(p.Objects) == 0 || slices.Contains(p.Objects, nil) {
			r.skip(p.At, o.SimpleClass()+"@"+name)
		}
		for _, inner := range p.Objects {
			if inner != nil && !r.seen[inner] {
				r.seen[inner] = true
				r.handler(inner)
				r.handlers(inner)
			}
		}
	}
}

func (r *consoleReader) handler(o *Object) {
	class := o.SimpleClass()
	if !strings.HasPrefix(o.Class, "org.eclipse.jetty.") {
		class = ""
	}
	switch class {
	case "HandlerCollection", "HandlerList", "ContextHandlerCollection", "InetAccessHandler":
		r.only(o, "handler", "handlers")
	case "DefaultHandler":
	case "ResourceHandler":
		r.Files = o.Get("resourceBase")
	case "WebAppContext":
		r.only(o, "contextPath", "resourceBase", "war", "logUrlOnStart", "parentLoaderPriority", "aliasChecks")
		r.Apps = append(r.Apps, ConsoleApp{o.At, o.Get("contextPath"), firstWritten(o, "resourceBase", "war")})
	case "RewriteHandler":
		for _, rule := range o.Children("rules") {
			if rule.SimpleClass() == "HeaderPatternRule" {
				r.Headers = append(r.Headers, ConsoleHeader{rule.Get("pattern"), rule.Get("name"), rule.Get("value")})
			} else {
				r.skip(rule.At, rule.SimpleClass())
			}
		}
	case "ConstraintSecurityHandler":
		r.login(o)
	default:
		r.skip(o.At, o.SimpleClass())
	}
}

func firstWritten(o *Object, names ...string) Value {
	for _, name := range names {
		if p, written := o.Property(name); written {
			return p.Value
		}
	}
	return Value{}
}

func (r *consoleReader) login(o *Object) {
	if r.Login != nil {
		r.skip(o.At, "a second "+o.SimpleClass())
		r.Login.Paths = []ConsolePath{{Pattern: "/"}}
		return
	}
	r.only(o, "handler", "loginService", "identityService", "authenticator", "constraintMappings", "realmName", "strict")
	if authenticator := o.Child("authenticator"); authenticator != nil && authenticator.SimpleClass() != "BasicAuthenticator" {
		r.skip(authenticator.At, authenticator.SimpleClass())
	}
	r.Login = &ConsoleLogin{At: o.At}
	switch service := o.Child("loginService"); {
	case service == nil:
	case service.Class == "org.eclipse.jetty.security.HashLoginService":
		r.only(service, "name", "config", "hotReload", "refreshInterval", "identityService")
		r.Login.At, r.Login.Name, r.Login.Realm = service.At, firstWritten(service, "name"), firstWritten(service, "config")
	case service.SimpleClass() == "JAASLoginService" && strings.HasPrefix(service.Class, "org.eclipse.jetty."):
		known := []string{"name", "loginModuleName", "roleClassNames", "identityService"}
		if strings.HasSuffix(service.Get("callbackHandlerClass").String(), "jaas.callback.DefaultCallbackHandler") {
			known = append(known, "callbackHandlerClass")
		}
		r.only(service, known...)
		r.Login.At, r.Login.Name, r.Login.Domain = service.At, firstWritten(service, "name"), firstWritten(service, "loginModuleName", "name")
		r.Login.RoleClasses = itemsOf(service, "roleClassNames")
	default:
		r.Login.At = service.At.Or(o.At)
	}
	mappings, written := o.Property("constraintMappings")
	if written && len(mappings.Objects) == 0 {
		r.skip(mappings.At, o.SimpleClass()+"@constraintMappings")
		r.guard(ConsolePath{Pattern: "/"})
	}
	for _, mapping := range mappings.Objects {
		r.mapping(mapping)
	}
}

// itemsOf returns a list that is written as one, or with commas.
func itemsOf(o *Object, name string) []source.Text {
	p, _ := o.Property(name)
	if len(p.Items) > 0 {
		return p.Items
	}
	return p.Value.Text.List(",")
}

// mapping closes the paths of one that it cannot read in full.
func (r *consoleReader) mapping(o *Object) {
	unread, constraint, patterns := len(r.Unread), o.Child("constraint"), o.Get("pathSpec")
	if constraint == nil || !patterns.IsSet() {
		r.skip(o.At, "ConstraintMapping")
		r.guard(ConsolePath{Pattern: "/*"})
		return
	}
	r.only(o, "constraint", "pathSpec")
	r.only(constraint, "name", "roles", "authenticate")
	authenticate, written := constraint.Property("authenticate")
	// A placeholder may have another value under another profile.
	if written && (!authenticate.Value.Known() || authenticate.Value.IsFalse() && authenticate.Value.Text.Nesting() > 0) {
		r.skip(authenticate.At, "Constraint@authenticate")
	}
	rule := ConsolePath{Open: !written || authenticate.Value.IsFalse()}
	for _, role := range itemsOf(constraint, "roles") {
		if !role.Known() || strings.Contains(role.String(), "*") {
			r.skip(role.Span(), "Constraint@roles")
		}
		rule.Roles = append(rule.Roles, role.String())
	}
	if len(r.Unread) > unread {
		rule = ConsolePath{}
	}
	// Up to Jetty 9 one pathSpec could list several.
	for _, pattern := range strings.FieldsFunc(patterns.String(), func(c rune) bool { return c == ',' || c == ':' }) {
		// Jetty 12 refuses any other pattern, which matched no request before.
		if rule.Pattern = pattern; strings.HasPrefix(pattern, "*.") || strings.HasPrefix(pattern, "/") && !strings.Contains(strings.TrimSuffix(pattern, "/*"), "*") {
			r.guard(rule)
		} else {
			r.skip(patterns.Span(), "ConstraintMapping@pathSpec")
		}
	}
}

// guard admits only those whom every mapping of a pattern admits.
func (r *consoleReader) guard(rule ConsolePath) {
	i := slices.IndexFunc(r.Login.Paths, func(p ConsolePath) bool { return p.Pattern == rule.Pattern })
	switch {
	case i < 0:
		r.Login.Paths = append(r.Login.Paths, rule)
	case r.Login.Paths[i].Open:
		r.Login.Paths[i] = rule
	case !rule.Open:
		r.Login.Paths[i].Roles = list.Filter(r.Login.Paths[i].Roles, func(role string) bool { return slices.Contains(rule.Roles, role) })
	}
}

func (r *consoleReader) call(o *Object) {
	target, method := o.Child("targetObject"), o.Get("targetMethod").String()
	switch filters := r.seen[target] && target.SimpleClass() == "InetAccessHandler"; {
	case target.Is(ClassJettyServer) && (method == "setConnectors" || method == "addConnector"):
		for _, connector := range o.Children("arguments") {
			r.connector(connector)
		}
	case filters && method == "include":
		r.Included = append(r.Included, itemsOf(o, "arguments")...)
	case filters && method == "exclude":
		r.Excluded = append(r.Excluded, itemsOf(o, "arguments")...)
	case target.Is(ClassJettyServer) && method == "start", path.Ext(o.Get("staticMethod").String()) == ".configureJetty":
	default:
		r.skip(o.At, "MethodInvokingFactoryBean")
	}
}
