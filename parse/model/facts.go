package model

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/source"
)

// Facts is what a module's build files and code say.
type Facts struct {
	// Release is the ActiveMQ that the module runs with.
	Release Release
	// Artemis is the version of the module's Core client, and ArtemisServer that of a broker that it embeds.
	Artemis, ArtemisServer Release
	// Boot is Spring Boot's version, and zero when there is none or it is unknown.
	Boot catalog.Version
	// Dependencies are those that the build declares, its parents' included.
	Dependencies []Dependency
	// Inherited are those that come with the project's other modules that it depends on.
	Inherited []Dependency
	// AllDependencies is set when every build file that adds some was read.
	// What those bring in by themselves is never known.
	AllDependencies bool
	Packaging       Packaging
	Code            Code
	// AnonymousLDAP is set when a login.config has an LDAP login that binds without credentials.
	AnonymousLDAP bool
	// Declare returns the change that adds a jar whose version Spring Boot manages.
	Declare func(group, artifact string) source.Change
}

// Dependency is a declared jar.
type Dependency struct {
	Group, Artifact string
	// Version is empty when it is managed elsewhere or unknown.
	Version string
	Test    bool
	At      source.Span
}

// Dependency returns the first declared one of the artifacts.
func (f *Facts) Dependency(artifacts ...string) (Dependency, bool) {
	if i := slices.IndexFunc(f.Dependencies, func(d Dependency) bool { return slices.Contains(artifacts, d.Artifact) }); i >= 0 {
		return f.Dependencies[i], true
	}
	return Dependency{}, false
}

// UsesBoot reports whether the build has Spring Boot, of a known version or not.
func (f *Facts) UsesBoot() bool {
	return f.Boot.Known() || slices.ContainsFunc(f.Dependencies, func(d Dependency) bool { return strings.HasPrefix(d.Artifact, "spring-boot-starter") })
}

// Code is what a module's source files say, as far as they concern JMS.
type Code struct {
	// Mention finds one of some words outside comments. It is nil without such files.
	Mention func(words []string) source.Span
	// NamesXML reports whether a string ends in an XML file's name, with no folder before it. It is nil without such files.
	NamesXML func(name string) bool
	// PayloadCasts returns the casts of an ObjectMessage's payload. It is nil without such files.
	PayloadCasts func() []PayloadCast
	// FindFactory answers Factory. It is nil without such files.
	FindFactory func() source.Span
}

// Factory returns where a @Bean method makes a connection factory, if one does.
func (c Code) Factory() source.Span {
	if c.FindFactory == nil {
		return source.Span{}
	}
	return c.FindFactory()
}

// PayloadCast is where code names the class of an ObjectMessage's payload.
type PayloadCast struct {
	At source.Span
	// Own is set for a class of the project's, in main code. Package is then its package.
	Own     bool
	Package string
}

// Mentions returns where the code has one of the words.
func (c Code) Mentions(words ...string) (source.Span, bool) {
	if c.Mention == nil {
		return source.Span{}, false
	}
	at := c.Mention(words)
	return at, at.Valid()
}

// Image is a packaged ActiveMQ Classic, where its version is named.
type Image struct {
	Release Release
	Module  *Module
	Form    ImageForm
}

// ImageForm says how a broker is packaged.
type ImageForm string

// The forms of Image.
const (
	ContainerImage ImageForm = "image"
	Archive        ImageForm = "archive"
	AmazonEngine   ImageForm = "engine"
)

// Bean is a bean definition, at any depth.
type Bean struct {
	*Object
	// XBean is set for an element of ActiveMQ's namespace, whose name At holds.
	XBean bool
}

// Import is an <import> element.
type Import struct {
	Resource source.Text
	// Found is set when the file is in the project.
	Found bool
	// OwnJetty is the jetty.xml in the folder of the importing file, or its template, if there is one.
	OwnJetty *source.File
	Release  Release
	Module   *Module
}
