// Package model is the resolved ActiveMQ configuration of a project: brokers,
// connectors, factories, policies, consumers and URLs, the same whichever
// syntax they were written in. Every value knows where it came from.
package model

import (
	"maps"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/source"
)

// Project is everything that was read.
type Project struct {
	// Models holds one model for each profile that changes the configuration. There is
	// always a first, with all modules. Another may lack those that its profile cannot affect.
	Models []*Model
	// ModelsWith counts those that have the module of a file.
	ModelsWith func(*source.File) int
	// DeploymentsAt returns the deployments that supply the text at a span, or else those
	// that run its module.
	DeploymentsAt func(source.Span) []*Deployment
	// Replaced reports whether a span lies in a setting that counts only without a deployment.
	Replaced func(source.Span) bool
	// Files are the files asked for that hold ActiveMQ configuration.
	Files []*source.File
	// Problems are the faults met while reading.
	Problems []Problem
	// Directives are the comments that speak to mqlint.
	Directives []Directive
	// SomeProfiles is set when profiles were chosen, so that others went untried.
	SomeProfiles bool
	// SubjectOf names the bean or key that holds a span, whatever its line.
	SubjectOf func(source.Span) string
	// IsTest reports whether a file lies in a test folder.
	IsTest func(*source.File) bool
	// Overridden returns where a deployment file replaces the value that holds a
	// span, and InPlaceholderDefault the key of the placeholder whose default does.
	Overridden           func(source.Span) (by source.Span, ok bool)
	InPlaceholderDefault func(source.Span) (key string, ok bool)
	// Secrets are the places known to hold a password.
	Secrets []source.Span
	// Concerns reports whether what is found in a file was asked for: the file
	// is among the paths given, or takes values from one that is.
	Concerns func(*source.File) bool
}

// Directive is a comment that starts with "mqlint:".
type Directive struct {
	// At is its text, and Covers the element or line that it is about.
	At, Covers source.Span
}

// ProblemKind says what went wrong while reading a file.
type ProblemKind uint8

// The kinds of Problem. All but BareAmpersand leave the file unchecked.
const (
	MalformedXML  ProblemKind = iota // not well-formed
	MalformedText                    // a properties or YAML file that does not parse
	Template                         // a template that cannot be read before it is rendered
	BareAmpersand                    // "&" for "&amp;" in a URL; the file was read as if it were right
	Unreadable                       // an I/O error, or a limit was passed
)

// Problem is a fault met while reading.
type Problem struct {
	Kind  ProblemKind
	At    source.Span
	Cause string
	// Repair is set for BareAmpersand.
	Repair source.Change
}

// Model is the configuration under one profile, or one deployment of each module.
type Model struct {
	Variant
	// Deployments holds the one that each module runs under, if any.
	Deployments map[*Module]*Deployment
	// NameOf answers ServiceName.
	NameOf func(*Module) string
	// IsTest reports whether a file lies in a test folder, which no deployment runs.
	IsTest func(*source.File) bool

	Brokers   []*Broker
	Factories []*Factory
	Consumers []*Consumer
	Producers []*Producer
	// Policies are all redelivery policy beans, and Unwired those that nothing
	// refers to.
	Policies, Unwired []*RedeliveryPolicy
	// URLs are all the outermost URLs, of clients, listeners and bridges.
	URLs    []*URL
	Network *Network
	// Beans are the active definitions of ActiveMQ's and JMS' classes, and Imports the
	// <import> elements.
	Beans   []Bean
	Imports []Import
	// LoadFaults are what keeps files of beans from loading, besides the names and values of settings.
	LoadFaults []LoadFault
	// Keys is what properties and YAML files say besides URLs.
	Keys Keys
	// Facts returns what is known of a module, which may be nil. It never returns nil.
	Facts func(*Module) *Facts
	// Images are the brokers that the project installs, and Jars the clients that its builds ship.
	Images []Image
	Jars   []Release
	// Artemis are the brokers of that product, and CoreURLs all URLs that it reads.
	// Nothing above holds either.
	Artemis  []*ArtemisBroker
	CoreURLs []*CoreURL
	// LoneLaunches are the bootstrap and login files of Artemis that lie with no broker.xml.
	LoneLaunches []*ArtemisLaunch
	// ArtemisClients are those of the Core client and of Qpid JMS.
	ArtemisClients []*ArtemisClient
	ArtemisNetwork *ArtemisNetwork
	// Unread are the places that set up messaging in a way that was not followed.
	Unread []Unread
	// NeverRolledBack holds the factories all of whose uses were read, none of
	// which makes the client redeliver a message.
	NeverRolledBack map[*Factory]bool
	// FindUses answer Uses, each for a group of modules.
	FindUses []func() []Use

	index index
	users users
	uses  foundUses
}

// Add takes in all that another model has found.
func (m *Model) Add(part *Model) {
	m.Brokers, m.Factories = append(m.Brokers, part.Brokers...), append(m.Factories, part.Factories...)
	m.Consumers, m.Producers = append(m.Consumers, part.Consumers...), append(m.Producers, part.Producers...)
	m.Policies, m.Unwired = append(m.Policies, part.Policies...), append(m.Unwired, part.Unwired...)
	m.Beans, m.Imports = append(m.Beans, part.Beans...), append(m.Imports, part.Imports...)
	m.Artemis, m.CoreURLs = append(m.Artemis, part.Artemis...), append(m.CoreURLs, part.CoreURLs...)
	m.LoadFaults = append(m.LoadFaults, part.LoadFaults...)
	m.LoneLaunches = append(m.LoneLaunches, part.LoneLaunches...)
	m.ArtemisClients = append(m.ArtemisClients, part.ArtemisClients...)
	m.URLs, m.Unread = append(m.URLs, part.URLs...), append(m.Unread, part.Unread...)
	m.Keys.Applications = append(m.Keys.Applications, part.Keys.Applications...)
	m.Keys.Repeats, m.Keys.Providers = append(m.Keys.Repeats, part.Keys.Repeats...), append(m.Keys.Providers, part.Keys.Providers...)
	m.Keys.StrayURLs = append(m.Keys.StrayURLs, part.Keys.StrayURLs...)
	m.FindUses = append(m.FindUses, part.FindUses...)
	maps.Copy(m.Deployments, part.Deployments)
	maps.Copy(m.NeverRolledBack, part.NeverRolledBack)
}

// Module is a build module, or a folder that stands for one.
type Module struct {
	Dir string
	// CustomSchemes are the transports that the project registers itself.
	CustomSchemes []string
}

// Release is the ActiveMQ version that a setting will run on.
type Release struct {
	catalog.Version
	// Hint is set when the version was taken from a schema location, which
	// often lags behind the jars: it cannot show that a name is too new.
	Hint bool
	// Vendor is set for a vendor's build, which may carry later fixes.
	Vendor bool
	// At is where the version is written; nowhere for --target.
	At source.Span
	// Boot is the Spring Boot that decides it, whose version At then holds.
	Boot catalog.Version
}

// Firm returns the version, or the unknown version if it is only a hint.
func (r Release) Firm() catalog.Version {
	if r.Hint {
		return catalog.Version{}
	}
	return r.Version
}
