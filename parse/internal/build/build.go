// Package build reads what Maven and Gradle files and image tags say of the
// ActiveMQ and Spring Boot versions, and of the jars that are present.
package build

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/xmldoc"
)

// Build is what one module's build declares.
type Build struct {
	Dependencies []Dependency
	Boot         catalog.Version
	// Complete is set when no parent, script or platform that may add
	// dependencies went unread.
	Complete bool
	// override is Spring Boot's activemq.version property.
	override written
	// managedList is the pom's own <dependencies>, if Spring Boot manages their versions.
	managedList *xmldoc.Element
}

// Dependency is a declared jar, with where its version is written.
type Dependency struct {
	model.Dependency
	versionAt source.Span
}

// written is a text with its place.
type written struct {
	text string
	at   source.Span
}

const (
	activeMQGroup = "org.apache.activemq"
	bootGroup     = "org.springframework.boot"
)

var (
	brokerArtifacts = []string{"activemq-broker", "activemq-all", "activemq-core", "activemq-spring", "activemq-kahadb-store", "activemq-jdbc-store", "apache-activemq"}
	otherArtifacts  = []string{"activemq-client", "activemq-client-jakarta", "activemq-pool", "activemq-camel", "activemq-http", "activemq-ra", "activemq-osgi"}
	plainVersion    = lazy.MustCompile(`^\d+\.\d+\.\d+`)
	vendorVersion   = lazy.MustCompile(`(?i)^\d+\.\d+\.\d+[.-](?:[a-z]|\d)`)
)

// ClientRelease returns the version of the module's ActiveMQ jars.
func (b *Build) ClientRelease() model.Release {
	return b.release(slices.Concat(brokerArtifacts, otherArtifacts))
}

// BrokerRelease returns that version only if the module has the broker's jars.
// Otherwise a broker file in it runs on some installation.
func (b *Build) BrokerRelease() model.Release { return b.release(brokerArtifacts) }

// release is unknown when the jars disagree, and a hint when only tests have them.
func (b *Build) release(artifacts []string) model.Release {
	for _, test := range []bool{false, true} {
		var found []model.Release
		for _, d := range b.Dependencies {
			version := written{d.Version, d.versionAt}
			starter := d.Artifact == "spring-boot-starter-activemq" && len(artifacts) > len(brokerArtifacts)
			if starter || version.text == "" {
				version = b.override
			}
			if d.Test == test && (starter || d.Group == activeMQGroup && slices.Contains(artifacts, d.Artifact)) {
				found = append(found, releaseOf(version))
			}
		}
		if len(found) == 0 {
			continue
		}
		if slices.ContainsFunc(found, func(r model.Release) bool { return r.Version != found[0].Version }) {
			return model.Release{}
		}
		found[0].Hint = test && found[0].Known()
		return found[0]
	}
	return model.Release{}
}

// releaseOf takes no range and no bare line such as "5.+".
func releaseOf(version written) model.Release {
	parsed, err := catalog.ParseVersion(version.text)
	if err != nil || !plainVersion.MatchString(version.text) {
		return model.Release{}
	}
	vendor := vendorVersion.MatchString(strings.TrimSuffix(version.text, "-SNAPSHOT"))
	return model.Release{Version: parsed, Vendor: vendor, At: version.at}
}

func bootVersion(text string) catalog.Version {
	var v catalog.Version
	if _, err := fmt.Sscanf(text, "%d.%d.%d", &v.Major, &v.Minor, &v.Patch); err != nil {
		return catalog.Version{}
	}
	return v
}
