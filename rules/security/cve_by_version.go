package security

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
	"github.com/mqlint/mqlint/rules/internal/brokercheck"
	"github.com/mqlint/mqlint/rules/internal/urlcheck"
)

var cveByVersion = &lint.Rule{
	ID:         "cve-by-version",
	Summary:    "this version has published vulnerabilities in features that are in use",
	Severity:   lint.Warning,
	Production: true,
	Why: "The rule compares the version and the features in use with the advisories below, and gives one finding at the place that " +
		"sets the version. Where Spring Boot manages the jars, that place is Boot's version.\n\n" +
		"A build that ships the client counts as using OpenWire, unless all its factories are known to use another transport. An " +
		"image or archive whose configuration is not in the project counts as having OpenWire, KahaDB and the stock console.\n\n" +
		"The rule is silent about a vendor's build and Amazon MQ, which may carry the fixes, about jars with provided or test scope, " +
		"and when the version is unknown or comes from a schema location.\n\n" +
		"The list is a selection that ends in November 2026, so a version without a finding may still be vulnerable. Apache's " +
		"security page has them all.\n\n" + securityAdvisoryList(),
	Basis: "Apache's security advisories",
	Run: func(p *lint.Pass) {
		for _, use := range versionUses(p.Model) {
			var faults []string
			for _, a := range securityAdvisories {
				if _, affected := a.fixFor(use.version, use.features); affected {
					faults = append(faults, fmt.Sprintf("%s (%s through %s)", a.id, a.harm, a.feature))
				}
			}
			if len(faults) > 0 {
				cure := noRelease
				if sound := firstSoundRelease(use.version, use.features); sound.Known() {
					cure = sound.String()
				}
				p.Report(lint.Finding{At: use.at, Message: fmt.Sprintf("%s has %s; %s mends %s",
					use.subject(), words.Some(faults, 3), cure, words.Verb(len(faults), "it", "them all"))})
			}
		}
	},
}

// versionUse is a place that stands for a version, with all that runs on it.
type versionUse struct {
	at       source.Span
	version  catalog.Version
	features exposure
	// boot is the Spring Boot that decides the version, if one does.
	boot catalog.Version
}

func (use versionUse) subject() string {
	if use.boot.Known() {
		return fmt.Sprintf("Spring Boot %s brings ActiveMQ %s, which", use.boot, use.version)
	}
	return fmt.Sprintf("ActiveMQ %s, as used here,", use.version)
}

func versionUses(m *model.Model) []versionUse {
	var uses []versionUse
	positions := map[source.Span]int{}
	add := func(release model.Release, fallback source.Span, features exposure) {
		if !release.Firm().Known() || release.Vendor {
			return
		}
		at := release.At.Or(fallback)
		if i, seen := positions[at]; seen {
			uses[i].features |= features
		} else {
			positions[at], uses = len(uses), append(uses, versionUse{at, release.Version, features, release.Boot})
		}
	}
	// Under --target, the first broker or factory of a module stands for its clients.
	first := map[*model.Module]source.Span{}
	hasBroker := map[*model.Module]bool{}
	for _, b := range m.Brokers {
		if !onlyForTests(m, b.Object) {
			first[b.Module], hasBroker[b.Module] = first[b.Module].Or(b.At), true
			add(b.Release, b.At, brokerExposure(m, b))
		}
	}
	for _, f := range m.Factories {
		if f.URL != nil && slices.ContainsFunc(f.URL.Endpoints(), speaksOpenWireOnSocket) && !onlyForTests(m, f.Object) {
			first[f.Module] = first[f.Module].Or(f.At)
			add(f.Release, first[f.Module], viaOpenWireClient)
		}
	}
	offSockets := keptOffSockets(m)
	for _, jar := range m.Jars {
		if !offSockets[jar.At] {
			add(jar, source.Span{}, viaOpenWireClient)
		}
	}
	for _, image := range m.Images {
		features := viaOpenWire
		if !hasBroker[image.Module] {
			features |= viaOpenWireWithoutCertificate | viaKahaDB | stockConsoleExposure(image.Release.Version)
		}
		add(image.Release, source.Span{}, features)
	}
	return uses
}

// keptOffSockets returns, by where its version is written, whether a jar's brokers and factories
// were found, and no factory may open a socket.
func keptOffSockets(m *model.Model) map[source.Span]bool {
	kept := map[source.Span]bool{}
	for _, b := range m.Brokers {
		kept[b.Release.At] = kept[b.Release.At] || !onlyForTests(m, b.Object)
	}
	used := list.Filter(m.Factories, func(f *model.Factory) bool { return !onlyForTests(m, f.Object) })
	for jar, factories := range list.Group(used, func(f *model.Factory) source.Span { return f.Release.At }) {
		kept[jar] = !slices.ContainsFunc(factories, func(f *model.Factory) bool { return f.URL == nil || !f.URL.Text.Known() })
	}
	return kept
}

// onlyForTests is needed because the finding lies in the build file, which is in no test folder.
func onlyForTests(m *model.Model, o *model.Object) bool {
	if !o.At.Valid() || strings.HasPrefix(o.At.File.Path, "src/test/") || strings.Contains(o.At.File.Path, "/src/test/") {
		return true
	}
	hasJar := func(forTests bool) bool {
		return slices.ContainsFunc(m.Facts(o.Module).Dependencies, func(d model.Dependency) bool { return d.Test == forTests && strings.Contains(d.Artifact, "activemq") })
	}
	return !hasJar(false) && hasJar(true)
}

func speaksOpenWireOnSocket(u *model.URL) bool {
	return u.IsOpenWire() && u.Scheme != "vm" && !urlcheck.IsHTTP(u)
}

func exposedIf(inUse bool, features exposure) exposure {
	if inUse {
		return features
	}
	return 0
}

func brokerExposure(m *model.Model, b *model.Broker) exposure {
	used := exposedIf(b.Access.Plugin != nil && len(socketListeners(b)) > 0, viaAuthorization)
	used |= exposedIf(len(socketListeners(b)) > 0 && storesInKahaDB(b), viaKahaDB)
	used |= exposedIf(b.UsesJAAS() && m.Facts(b.Module).AnonymousLDAP, viaAnonymousLDAP)
	for _, u := range socketListeners(b) {
		used |= listenerExposure(u)
	}
	for _, c := range b.Connectors {
		used |= exposedIf(len(socketListeners(b)) > 0, viaOpenWireClient|exposedIf(c.SyncDurableSubs().IsTrue(), viaDurableSync))
	}
	used |= exposedIf(b.OpensJMXConnector(), viaJMXConnector)
	for _, i := range m.Imports {
		switch {
		case !brokercheck.ImportsConsole(b, i):
		case i.Found:
			used |= ownConsoleExposure(m, path.Dir(b.At.File.Path))
		default:
			used |= stockConsoleExposure(b.Release.Version)
		}
	}
	return used
}

// storesInKahaDB covers the default store, which has a journal file, and the parts of an mKahaDB.
func storesInKahaDB(b *model.Broker) bool {
	return b.Persistent().IsTrue() && (b.JournalFile() > 0 || slices.ContainsFunc(b.Store().WithParts(), (*model.Store).IsKahaDB))
}

func listenerExposure(u *model.URL) exposure {
	parts := strings.Split(u.Scheme, "+")
	nio := slices.Contains(parts, "nio")
	speaks := func(protocol string) bool {
		protocols := u.AutoProtocols()
		return parts[0] == protocol || parts[0] == "auto" && (protocols.IsDefault() || strings.Contains(protocols.String(), protocol))
	}
	return exposedIf(speaksOpenWireOnSocket(u), viaOpenWire|exposedIf(!u.MayNeedCertificate(), viaOpenWireWithoutCertificate)) |
		exposedIf(speaks("stomp"), viaStomp|exposedIf(nio, viaStompNIO)) | exposedIf(speaks("mqtt"), viaMQTT) |
		exposedIf(speaks("amqp") && nio, viaAMQPNIO) | exposedIf(nio && u.IsTLS(), viaNIOTLS)
}

// stockConsoleExposure leaves out the fileserver from 5.12, which turned it off.
func stockConsoleExposure(v catalog.Version) exposure {
	return viaJolokia | viaOpenAPI | exposedIf(v.Before(5, 12, 0), viaFileserver)
}

func ownConsoleExposure(m *model.Model, folder string) exposure {
	serves := func(context string) bool {
		return slices.ContainsFunc(m.WebContexts(folder), func(v model.Value) bool { return v.String() == context })
	}
	// Constraints such as *.jsp leave /api open.
	constraints := m.GuardedPaths(folder)
	open := len(constraints) > 0 && !slices.ContainsFunc(constraints, func(v model.Value) bool { return !v.Known() || strings.Contains(v.String(), "/") })
	return exposedIf(serves("/api"), viaJolokia|exposedIf(open, viaOpenAPI)) | exposedIf(serves("/fileserver"), viaFileserver)
}
