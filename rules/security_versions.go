package rules

import (
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/catalog"
)

// changedIn lists the releases that brought one change to each line, oldest
// first. A line without an entry gets it with the next line of its major
// version, or has had it all along if there is none.
type changedIn []catalog.Version

func changeIn(releases ...string) changedIn {
	change := make(changedIn, len(releases))
	for i, release := range releases {
		change[i] = listedRelease(release)
	}
	return change
}

// listedRelease reads a version that is written in a rule.
func listedRelease(text string) catalog.Version {
	v, err := catalog.ParseVersion(text)
	if err != nil {
		panic(err)
	}
	return v
}

// pending returns the release that brings the change, if v is known to lack it.
func (c changedIn) pending(v catalog.Version) (catalog.Version, bool) {
	for _, release := range c {
		if release.Major == v.Major && release.Minor >= v.Minor {
			return release, releasedBefore(v, release)
		}
	}
	return catalog.Version{}, false
}

// missingFrom reports whether v is known to lack the change.
func (c changedIn) missingFrom(v catalog.Version) bool {
	_, missing := c.pending(v)
	return missing
}

func releasedBefore(v, other catalog.Version) bool {
	return v.Before(other.Major, other.Minor, other.Patch)
}

// pinnedExample is a pom.xml with one of ActiveMQ's jars.
func pinnedExample(artifact, version string) lint.Example {
	dependency := `
		<dependency>
		  <groupId>org.apache.activemq</groupId>
		  <artifactId>` + artifact + `</artifactId>
		  <version>` + version + `</version>
		</dependency>`
	example := fileExample("pom.xml", dependency)
	example.Text = `<project xmlns="http://maven.apache.org/POM/4.0.0">` + "\n<dependencies>\n" + example.Shown + "</dependencies>\n</project>\n"
	return example
}
