// Package inside gives the fixer, the migrations and the command line what they
// need of a parse.Workspace, without making it part of the public API.
package inside

import (
	"github.com/mqlint/mqlint/internal/xmldoc"
	"github.com/mqlint/mqlint/parse/model"
)

// Files is the files of a workspace as they are written, and what must be known
// before one is edited.
type Files interface {
	// FilesOf returns the files of a module that were read, for context or not.
	FilesOf(module *model.Module) []*model.File
	// OnDisk returns every file that was read from the disk, for context or not.
	OnDisk() []*model.File
	// Neighbours returns the files that were asked for in the modules that hold
	// ActiveMQ configuration, whether or not they hold any themselves.
	Neighbours() []*model.File
	// Stdin returns what was read from standard input, if anything was.
	Stdin() []byte
	// XML returns the bean definitions in a file, or nil.
	XML(f *model.File) *xmldoc.Document
	// Entries returns the keys of a properties or YAML file, in force or not,
	// with their placeholders unresolved.
	Entries(f *model.File) []model.Key
	// Values returns the values in a file of bean definitions, properties or
	// YAML, with their placeholders unresolved.
	Values(f *model.File) []model.Text
	// ProjectOn resolves the files for another version of ActiveMQ.
	ProjectOn(target model.Version) *model.Project

	// Owns reports whether a path without links lies in the project: in the
	// folders that were read, or in the repository that holds them.
	Owns(path string) bool
	// Excludes reports whether parse.Options.Exclude made a file context only.
	Excludes(f *model.File) bool
	// Sample returns a phrase such as "a test fixture" for a file that only looks
	// like configuration, and "" for any other and for one that was named.
	Sample(f *model.File) string
	// Understood reports whether the file with that Path parsed.
	Understood(path string) bool
	// OtherReader looks at the placeholder whose value holds a span. It returns
	// a place where that placeholder means something else than at the rest, so
	// that a change for the sake of one could harm the other. A URL may be
	// shared by any number of ActiveMQ's own clients.
	OtherReader(at model.Span) (model.Span, bool)
}

// Door is embedded in parse.Workspace. It exports no method, so only Of opens it.
type Door struct{ files Files }

// NewDoor returns the door to the files of one workspace.
func NewDoor(files Files) Door { return Door{files} }

func (d Door) open() Files { return d.files }

// Of returns the files of a *parse.Workspace.
func Of(workspace interface{ open() Files }) Files { return workspace.open() }
