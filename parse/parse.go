// Package parse turns the files of a project into one resolved model of its
// ActiveMQ configuration. It reads nothing from the network or from the
// process environment.
package parse

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/internal/build"
	"github.com/mqlint/mqlint/parse/internal/envvar"
	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/internal/spring"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// The names under which inputs that are not files are reported.
const (
	StdinName = "<stdin>"
	URLName   = "<url>"
	SetName   = "<set>"
)

// Options says what to read and how to resolve it.
type Options struct {
	// Dir is the working folder; the process's own when empty.
	Dir string
	// FS, if set, stands for all that is in MountPoint, as a git revision does. That is Dir by default.
	FS         fs.FS
	MountPoint string
	// Overlay is laid over the disk or FS, as unsaved buffers are.
	Overlay Overlay
	// Paths are the files and folders to report on. "-" reads Stdin.
	Paths []string
	Stdin io.Reader
	// URLs are broker URLs to check by themselves.
	URLs []string
	// Root is the folder that context comes from, in place of each path's module.
	Root string
	// Exclude reports whether a file, named by its absolute path, is to give
	// context only.
	Exclude func(abs string) bool
	// Listed, if set, is told what was found before any of it is read.
	Listed func(Listed)
	// Target is the version of Classic, and ArtemisTarget that of Artemis. One that is zero is taken from the files.
	Target, ArtemisTarget catalog.Version
	// Profiles are the active profiles. Without any, each one is tried.
	Profiles []string
	// EnvFiles are each a deployment of every application that is asked about.
	EnvFiles []string
	// ValueFiles give templates more values. The last one wins.
	ValueFiles []string
	// Settings returns those that govern a file, the same pointer each time.
	// Open asks for those of every file that it keeps.
	Settings func(*source.File) *Settings

	*shared
	// everyProfile passes over any choice of profiles.
	everyProfile bool
}

// Listed is what the names in the folders tell.
type Listed = scan.Listed

// Workspace is the files of a project, read and resolved.
type Workspace struct {
	Project *model.Project

	options  Options
	tree     *scan.Tree
	contents map[*source.File]*content
	given    *settings.Given
	groups   []*group
	// governed holds the file whose settings are those of each module.
	governed map[*model.Module]*source.File
	// met holds the profiles that bear on what was read.
	met map[*model.Module]*settings.Met
	// linked holds the links of the Settings that were followed.
	linked map[Link]bool
	// together reports whether the code of two modules may share a process.
	together func(a, b *model.Module) bool
	// These are filled in when they are first needed.
	asked     map[fileView]map[string][]source.Span
	deployed  map[string][]setName
	uses      map[string][]spring.Use
	valueSets []*valueSet
}

// shared is what a workspace hands on to those that are made from it.
type shared struct {
	passedOver passedOver
	deployed   deployedNames
	// search is how the files were found.
	search scan.Options
}

// Open reads a project. It fails only when it cannot start, as for a path that
// does not exist; a faulty file is among the project's Problems.
func Open(o Options) (*Workspace, error) {
	var err error
	if o.Dir == "" {
		o.Dir, err = os.Getwd()
	} else {
		o.Dir, err = filepath.Abs(o.Dir)
	}
	if err != nil {
		return nil, fmt.Errorf("finding the working folder: %w", err)
	}
	var streams []*scan.File
	if slices.Contains(o.Paths, "-") {
		raw, err := source.ReadAll(o.Stdin)
		if err != nil {
			return nil, fmt.Errorf("standard input: %w", err)
		}
		f := source.NewFile(StdinName, "", raw)
		if scan.TooDense(f.Text) {
			return nil, fmt.Errorf("standard input: %w", scan.ErrTooDense)
		}
		streams = append(streams, &scan.File{File: f, Kind: kindOfStream(f), Asked: true, Named: true})
	}
	if len(o.URLs) > 0 {
		raw := []byte(strings.Join(o.URLs, "\n") + "\n")
		streams = append(streams, &scan.File{File: source.NewFile(URLName, "", raw), Kind: scan.URLs, Asked: true, Named: true})
	}
	return read(o, streams)
}

func read(o Options, streams []*scan.File) (*Workspace, error) {
	search := scan.Options{
		FileSystem: o.fileSystem(), Dir: o.Dir, Root: o.Root, Exclude: o.Exclude, Listed: o.Listed, Wanted: wanted,
		Paths: slices.DeleteFunc(slices.Clone(o.Paths), func(path string) bool { return path == "-" }),
	}
	tree, err := scan.Read(search)
	if err != nil {
		return nil, err
	}
	for _, path := range o.EnvFiles {
		if _, err := tree.BringNamed(path); err != nil {
			return nil, fmt.Errorf("--env %w", err)
		}
	}
	if err := addValueFiles(tree, o.ValueFiles); err != nil {
		return nil, err
	}
	tree.Decode(build.SourceEncodings(tree))
	for _, f := range streams {
		tree.Add(f)
	}
	o.shared = &shared{
		passedOver: passedOverIn(tree),
		deployed:   deployedNames{byFile: map[*source.File]envvar.Names{}},
		search:     search,
	}
	return resolve(o, tree, nil), nil
}
