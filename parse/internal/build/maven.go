package build

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/xmldoc"
)

// Maven reads poms, each of them once.
type Maven struct {
	Tree  *scan.Tree
	roots map[*scan.File]*xmldoc.Element
	// byArtifact is nil until a pom imports one that may be the project's own.
	byArtifact map[string][]*scan.File
}

// NewMaven parses all the poms of a tree, side by side.
func NewMaven(tree *scan.Tree) Maven {
	m := Maven{Tree: tree, roots: map[*scan.File]*xmldoc.Element{}}
	poms := list.Filter(tree.Files, func(f *scan.File) bool { return path.Base(f.Path) == "pom.xml" })
	roots := make([]*xmldoc.Element, len(poms))
	scan.Parallel(len(poms), func(i int) { roots[i] = rootOf(poms[i]) })
	for i, f := range poms {
		m.roots[f] = roots[i]
	}
	return m
}

func rootOf(f *scan.File) *xmldoc.Element {
	if document, failure := xmldoc.Parse(f.File); failure == nil {
		return document.Root
	}
	return nil
}

func (m *Maven) root(f *scan.File) *xmldoc.Element {
	root, done := m.roots[f]
	if !done {
		if root = rootOf(f); m.roots == nil {
			m.roots = map[*scan.File]*xmldoc.Element{}
		}
		m.roots[f] = root
	}
	return root
}

// lineage returns a pom and those of its parents that are in the project, and
// whether the only one that may be missing is Spring Boot's.
func (m *Maven) lineage(f *scan.File) (lineage poms, complete bool) {
	const mostParents = 16
	for project := m.root(f); project != nil && len(lineage) < mostParents; {
		lineage = append(lineage, project)
		parent := child(project, "parent")
		if parent == nil || textOf(parent, "groupId").text == bootGroup {
			return lineage, true
		}
		f, project = m.parentOf(f, parent)
	}
	return lineage, false
}

// Read returns what a pom and those of its parents that are in the project declare.
func (m *Maven) Read(f *scan.File) *Build {
	lineage, complete := m.lineage(f)
	management := m.management(f)
	b := &Build{
		Complete: complete, Boot: bootVersion(management.boot().text), managed: management.release, inventory: management.inventory,
		onlyParent: textOf(m.root(f), "packaging").text == "pom",
	}
	for _, project := range lineage {
		for _, e := range children(child(project, "dependencies")) {
			b.Dependencies = append(b.Dependencies, lineage.dependency(e))
		}
		for _, profile := range children(child(project, "profiles")) {
			b.Complete = b.Complete && child(profile, "dependencies") == nil
		}
	}
	if b.Boot.Known() {
		b.managedList = child(lineage[0], "dependencies")
	}
	for _, d := range b.Dependencies {
		if d.Group == bootGroup {
			b.Boot = cmp.Or(b.Boot, bootVersion(d.Version))
		}
	}
	return b
}

// Declare returns the change that adds a dependency without a version.
func (b *Build) Declare(group, artifact string) source.Change {
	declared := children(b.managedList)
	if len(declared) == 0 {
		return source.Refuse("only a pom.xml whose versions Spring Boot manages is edited")
	}
	// The new one is laid out as the last one is.
	last := declared[len(declared)-1].At
	line := last.File.Line(last.Line())
	inner, outer := "", ""
	if indentation := last.File.Text[line.Start:last.Start]; strings.TrimSpace(indentation) == "" {
		outer = last.File.LineEnd(last.Start) + indentation
	}
	if parts := children(declared[len(declared)-1]); len(parts) > 0 {
		before := last.File.Text[last.Start:parts[0].At.Start]
		inner = before[len(strings.TrimRight(before, " \t\r\n")):]
	}
	closing := outer
	if inner == "" {
		closing = ""
	}
	return source.Do(source.Edit{At: last.File.Span(last.End, last.End), New: fmt.Sprintf(
		"%s<dependency>%s<groupId>%s</groupId>%[2]s<artifactId>%[4]s</artifactId>%s</dependency>", outer, inner, group, artifact, closing)})
}

func (m *Maven) parentOf(f *scan.File, parent *xmldoc.Element) (*scan.File, *xmldoc.Element) {
	location := cmp.Or(textOf(parent, "relativePath").text, "..")
	if path.Ext(location) != ".xml" {
		location = path.Join(location, "pom.xml")
	}
	for _, found := range m.Tree.Locate(source.Plain(location), f) {
		if project := m.root(found); found != f && textOf(project, "artifactId").text == textOf(parent, "artifactId").text {
			return found, project
		}
	}
	return nil, nil
}

// poms is a project and its parents, the nearest first.
type poms []*xmldoc.Element

func (p poms) dependency(e *xmldoc.Element) Dependency {
	artifact := p.resolved(textOf(e, "artifactId"))
	managed := p.managed(artifact.text)
	scope := cmp.Or(textOf(e, "scope").text, textOf(managed, "scope").text)
	d := Dependency{
		Dependency: model.Dependency{Group: p.resolved(textOf(e, "groupId")).text, Artifact: artifact.text, Test: scope == "test", At: artifact.at},
		provided:   scope == "provided", optional: textOf(e, "optional").text == "true",
	}
	if d.Version = p.resolved(textOf(managed, "version")).text; child(e, "version") != nil {
		d.stated = new(p.resolved(textOf(e, "version")))
		d.Version = d.stated.text
	}
	for _, exclusion := range children(cmp.Or(child(e, "exclusions"), child(managed, "exclusions"))) {
		if group := textOf(exclusion, "groupId").text; group == activeMQGroup || group == "*" {
			d.excluded = append(d.excluded, textOf(exclusion, "artifactId").text)
		}
	}
	return d
}

// managed returns an artifact's entry in <dependencyManagement>, or nil.
func (p poms) managed(artifact string) *xmldoc.Element {
	for _, project := range p {
		for _, e := range managedBy(project) {
			// Not textOf, whose place would be worked out for each entry and each dependency.
			if id := child(e, "artifactId"); id != nil && strings.TrimSpace(id.Text.String()) == artifact {
				return e
			}
		}
	}
	return nil
}

func managedBy(project *xmldoc.Element) []*xmldoc.Element {
	return children(child(child(project, "dependencyManagement"), "dependencies"))
}

// property returns one as it is written. That of a profile which is active by default wins.
func (p poms) property(name string) *written {
	for _, project := range p {
		holder := project
		for _, profile := range children(child(project, "profiles")) {
			if textOf(child(profile, "activation"), "activeByDefault").text == "true" && child(child(profile, "properties"), name) != nil {
				holder = profile
			}
		}
		if properties := child(holder, "properties"); child(properties, name) != nil {
			return new(textOf(properties, name))
		}
	}
	return nil
}

var wholeProperty = lazy.MustCompile(`^\$\{([^}]+)\}$`)

// resolved follows a value that is one property. Anything else with a property
// in it is unknown.
func (p poms) resolved(value written) written {
	const mostSteps = 8
	for range mostSteps {
		if !strings.Contains(value.text, "${") {
			break
		}
		name := wholeProperty.FindStringSubmatch(value.text)
		if name == nil {
			break
		}
		value = written{}
		for _, project := range p {
			if own, ok := strings.CutPrefix(name[1], "project."); ok {
				value = cmp.Or(value, textOf(project, own), textOf(child(project, "parent"), own))
			}
		}
		if property := p.property(name[1]); property != nil {
			value = cmp.Or(value, *property)
		}
	}
	if strings.Contains(value.text, "${") {
		return written{}
	}
	return value
}

func children(e *xmldoc.Element) []*xmldoc.Element {
	if e == nil {
		return nil
	}
	return e.Children
}

func child(e *xmldoc.Element, name string) *xmldoc.Element {
	for _, c := range children(e) {
		if c.Name == name {
			return c
		}
	}
	return nil
}

func textOf(e *xmldoc.Element, name string) written {
	c := child(e, name)
	if c == nil {
		return written{}
	}
	text := c.Text.TrimSpace()
	return written{text.String(), text.Span()}
}
