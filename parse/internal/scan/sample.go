package scan

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/boundary"
)

// Sample says why a file that looks like configuration is not what runs.
type Sample string

// The kinds of sample, as phrases for a message.
const (
	TestFixture Sample = "a test fixture"
	ChartTest   Sample = "a chart's test"
	BuildCopy   Sample = "a build's copy"
	Example     Sample = "an example of a distribution"
)

// Sample returns what kind of sample a file is, or "" for real configuration
// and for what was named: the file, or a folder at or inside the sample's.
func (t *Tree) Sample(f *File) Sample {
	if f.Named || f.Abs == "" {
		return ""
	}
	for _, dir := range t.scope.foldersDownTo(f.Abs) {
		switch name := filepath.Base(dir); {
		case name == "main" && parentName(dir) == "src":
			// From here on "test" or "build" is a package or an environment.
			return ""
		case t.options.holdsChartTests(dir), name == "ci" && t.options.inChart(dir):
			return ChartTest
		case t.options.holdsExamples(dir):
			return Example
		case t.options.holdsBuildOutput(dir), t.holdsCopy(dir, f):
			return BuildCopy
		case t.options.holdsFixtures(dir):
			return TestFixture
		}
	}
	return ""
}

// foldersDownTo returns the folders between a file and the nearest folder that
// was given, or else its project, so that where a project lies says nothing.
func (s scope) foldersDownTo(file string) []string {
	holds := func(dir string) bool { return Within(dir, file) }
	top := ""
	for _, dir := range s.folders {
		if holds(dir) && len(dir) > len(top) {
			top = dir
		}
	}
	if i := slices.IndexFunc(s.roots, holds); top == "" && i >= 0 {
		top = s.roots[i]
	} else if top == "" {
		top = boundary.RepositoryOf(filepath.Dir(file))
	}
	var folders []string
	for dir := filepath.Dir(file); top != "" && len(dir) > len(top); dir = filepath.Dir(dir) {
		folders = append(folders, dir)
	}
	slices.Reverse(folders)
	return folders
}

func parentName(path string) string { return filepath.Base(boundary.Dir(path)) }

func (s FileSystem) holdsAny(dir string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return s.exists(filepath.Join(dir, name)) })
}

func (s FileSystem) hasSibling(path string, names ...string) bool {
	return s.holdsAny(filepath.Dir(path), names...)
}

var separators = strings.NewReplacer("-", "", "_", "")

func (s FileSystem) holdsFixtures(dir string) bool {
	name := separators.Replace(strings.ToLower(filepath.Base(dir)))
	if parentName(dir) == "src" && (name == "it" || strings.HasSuffix(filepath.Base(dir), "Test") || strings.HasSuffix(filepath.Base(dir), "-test")) {
		return true
	}
	switch name {
	case "test":
		// Beside other environments, it is one that is deployed.
		return parentName(dir) == "src" || !s.hasSibling(dir, "prod", "production", "prd", "staging", "dev", "development", "uat")
	case "tests", "testdata", "testfiles", "testresources", "testsrc", "srctest", "testfixtures", "fixture", "fixtures",
		"unittest", "unittests", "integrationtest", "integrationtests", "itest", "itests", "e2e", "molecule":
		return true
	case "spec":
		return s.holdsAny(dir, "spec_helper.rb")
	}
	return false
}

func (s FileSystem) inChart(path string) bool {
	return parentName(filepath.Dir(path)) == "charts" || s.hasSibling(path, "Chart.yaml")
}

// holdsChartTests finds the suites of helm-unittest. A chart's templates/tests
// is something else: pods that do run.
func (s FileSystem) holdsChartTests(dir string) bool {
	return slices.Contains([]string{"tests", "test", "unittests"}, filepath.Base(dir)) && s.inChart(dir)
}

// holdsExamples knows a distribution by its launcher too, as jars are seldom committed.
func (s FileSystem) holdsExamples(dir string) bool {
	if name := filepath.Base(dir); name != "examples" && name != "example" && name != "webapps-demo" {
		return false
	}
	if s.hasSibling(dir, "bin/activemq", "bin/activemq.bat", "bin/activemq.jar", "bin/artemis", "bin/artemis.cmd", "webapps/admin/queues.jsp") {
		return true
	}
	// An application's own lib may have the broker's jars as well, but beside its sources.
	jars, _ := s.readDir(filepath.Join(filepath.Dir(dir), "lib"))
	return !s.hasSibling(dir, "src") && slices.ContainsFunc(jars, func(jar entry) bool {
		return slices.ContainsFunc([]string{"activemq-broker-", "activemq-console-", "artemis-boot", "artemis-server-"},
			func(start string) bool { return strings.HasPrefix(jar.name, start) })
	})
}

// holdsBuildOutput goes by the layouts of Maven, Gradle, IntelliJ and a web archive.
func (s FileSystem) holdsBuildOutput(dir string) bool {
	switch filepath.Base(dir) {
	case "target":
		return s.hasSibling(dir, "pom.xml", "build.sbt") || s.holdsAny(dir, "classes", "test-classes")
	case "build":
		return s.holdsAny(dir, "classes", "resources")
	case "out":
		return s.holdsAny(dir, "classes", "production", "artifacts") && !s.holdsAny(dir, "staging", "dev", "development")
	case "classes":
		return parentName(dir) == "WEB-INF" || parentName(dir) == "BOOT-INF"
	}
	return false
}

// holdsCopy judges a folder that may be written by hand or by a build: f is a
// copy if its original is in sight.
func (t *Tree) holdsCopy(dir string, f *File) bool {
	if !slices.Contains([]string{"bin", "out", "build", "target", "dist", "classes"}, filepath.Base(dir)) {
		return false
	}
	project := filepath.Dir(dir)
	return slices.ContainsFunc(t.byName[filepath.Base(f.Abs)], func(other *File) bool {
		if Within(dir, other.Abs) || !Within(project, other.Abs) {
			return false
		}
		// Eclipse compiles into bin, which elsewhere holds scripts.
		compiled := f.Kind != Environment && (Within(filepath.Join(project, "src"), other.Abs) || t.options.holdsAny(project, ".classpath"))
		return compiled || bytes.Equal(other.Raw, f.Raw)
	})
}
