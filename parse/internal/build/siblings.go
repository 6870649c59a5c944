package build

import (
	"cmp"
	"path"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// Artifact returns the name of what a pom builds.
func (m *Maven) Artifact(f *scan.File) string { return textOf(m.root(f), "artifactId").text }

// Group returns a pom's group, which may be its parent's.
func (m *Maven) Group(f *scan.File) string {
	return cmp.Or(textOf(m.root(f), "groupId").text, textOf(child(m.root(f), "parent"), "groupId").text)
}

// Neighbours returns the modules of the pom in the folder above, if they may
// belong to a group.
func (m *Maven) Neighbours(f *scan.File, group string) []*scan.File {
	var found []*scan.File
	for _, above := range m.Tree.Locate(source.Plain("../pom.xml"), f) {
		if above == f || !strings.HasPrefix(group, m.Group(above)) && group != m.Group(f) {
			continue
		}
		for _, module := range children(child(m.root(above), "modules")) {
			found = append(found, m.Tree.Locate(source.Plain(path.Join(module.Text.TrimSpace().String(), "pom.xml")), above)...)
		}
	}
	return found
}

var gradleProject = lazy.MustCompile(`(\w+)[\s(]+(?:project\s*\(\s*(?:path\s*[:=]\s*)?["'][\w:.-]*?([\w.-]+)["']|projects\.(?:\w+\.)*(\w+))`)

// GradleProjects returns the other projects of the build that a script depends
// on. The artifact of each is the last part of its path.
func GradleProjects(f *scan.File) []model.Dependency {
	var projects []model.Dependency
	text := withoutComments(f)
	for _, m := range gradleProject.FindAllStringSubmatchIndex(text, -1) {
		at := f.Span(max(m[4], m[6]), max(m[5], m[7]))
		projects = append(projects, model.Dependency{Artifact: at.Text(), Test: strings.HasPrefix(text[m[2]:m[3]], "test"), At: at})
	}
	return projects
}
