// Package scan finds and reads the files of a project, and resolves the
// resource locations that they name.
package scan

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// Kind is the syntax of a file.
type Kind uint8

// The kinds of file. Other is never read.
const (
	Other Kind = iota
	XML
	Properties
	YAML
	Code
	URLs        // one URL a line
	Environment // variables and -D options: .env, scripts, Dockerfiles
	Wrapper     // may hold broker XML: Terraform, JSON
	Build       // pom.xml and Gradle's files
)

var templateEndings = []string{".erb", ".j2", ".jinja", ".jinja2", ".tmpl", ".tpl", ".gotmpl", ".template", ".tftpl"}

// IsTemplate reports whether a file's name says that it is rendered before use.
func IsTemplate(name string) bool {
	return slices.Contains(templateEndings, strings.ToLower(filepath.Ext(name)))
}

// KindOf returns the kind that a file's name suggests. A template has the kind
// of what it renders.
func KindOf(name string) Kind {
	if strings.HasSuffix(name, ".java") {
		return Code // as most are, with no need to change the case
	}
	name = strings.ToLower(filepath.Base(name))
	switch ending := filepath.Ext(name); {
	case IsTemplate(name):
		return cmp.Or(KindOf(strings.TrimSuffix(name, ending)), Wrapper)
	case name == "pom.xml" || ending == ".gradle" || strings.HasSuffix(name, ".gradle.kts") || strings.HasSuffix(name, ".versions.toml"):
		return Build
	case ending == ".xml":
		return XML
	case ending == ".properties" || ending == ".cfg":
		return Properties
	case ending == ".yml" || ending == ".yaml":
		return YAML
	case slices.Contains([]string{".java", ".kt", ".kts", ".groovy", ".scala", ".cs"}, ending):
		return Code
	case ending == ".tf" || ending == ".json":
		return Wrapper
	case slices.Contains([]string{".env", ".sh", ".bat", ".cmd", ".conf", ".service", ".dockerfile"}, ending),
		strings.HasPrefix(name, ".env."), strings.HasPrefix(name, "dockerfile"), name == "containerfile", name == "setenv", name == "login.config":
		return Environment
	}
	return Other
}

// File is a file of the project.
type File struct {
	*source.File
	Kind   Kind
	Module *model.Module
	// Test is set for a file under a test folder.
	Test bool
	// Asked is set for a file among the paths given, and Named for one that was
	// given by its own name.
	Asked, Named bool
	// Err is why the file could not be read; its text is then empty.
	Err error
}

// Sees reports whether f can use what other defines without naming it: both
// are in one module, and only tests see tests.
func (f *File) Sees(other *File) bool { return f.Module == other.Module && (f.Test || !other.Test) }
