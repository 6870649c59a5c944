package settings

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/source"
)

// location is a place where Boot looks for configuration, as in StandardConfigDataLocationResolver.
type location struct {
	// scheme is "classpath" or "file", and anything else for what is not in the project.
	scheme string
	// path ends in "/" for a folder.
	path string
	// hint is the extension that is given in brackets.
	hint string
	// by is the key that names the location, and invalid for one of Boot's own.
	by source.Span
}

// mounted stands for the files that a deployment puts where Boot looks.
const mounted = "mounted"

var (
	locationScheme = lazy.MustCompile(`^([a-zA-Z][a-zA-Z0-9*]*):`)
	extensionHint  = lazy.MustCompile(`\[(\.\w+)\]$`)
)

// parseLocations reads a group, whose members are separated by ";". A path without a scheme
// starts at the importing file if that one's location has a "/", and else in the working folder.
func parseLocations(item Entry, parent location) (group []location) {
	for _, text := range item.Value.List(";") {
		written := strings.TrimPrefix(strings.TrimPrefix(text.Masked(), "optional:"), "resource:")
		l := location{scheme: "file", path: written, by: item.KeyAt}
		if match := locationScheme.FindStringSubmatch(written); match != nil {
			l.scheme, l.path = match[1], written[len(match[0]):]
		} else if strings.Contains(parent.path, "/") && !strings.HasPrefix(written, "/") {
			folder, _ := path.Split(parent.path)
			l.scheme, l.path = parent.scheme, folder+written
		}
		if match := extensionHint.FindStringSubmatch(l.path); match != nil {
			l.path, l.hint = strings.TrimSuffix(l.path, match[0]), match[1]
		}
		group = append(group, l)
	}
	return group
}

func (l location) isFolder() bool { return l.path == "" || strings.HasSuffix(l.path, "/") }

// variant returns the location of a file's version for a profile.
func (l location) variant(profile string) location {
	switch extension := path.Ext(l.path); {
	case profile == "":
	case l.hint != "":
		l.path += "-" + profile
	default:
		l.path = strings.TrimSuffix(l.path, extension) + "-" + profile + extension
	}
	return l
}

// files returns the locations of the files that a location may hold for a profile, the one that wins last.
func (l location) files(names []string, profile string) (files []location) {
	if !l.isFolder() {
		return []location{l.variant(profile)}
	}
	extensions := []string{".yaml", ".yml", ".properties"}
	files = make([]location, 0, len(names)*len(extensions))
	for _, name := range names {
		for _, extension := range extensions {
			file := l
			file.path += name + extension
			files = append(files, file.variant(profile))
		}
	}
	return files
}

// classPath finds the files of one application.
type classPath struct {
	*Sources
	// anchor is the first of the application's own files, and root the folder in which its class path starts.
	anchor *scan.File
	root   string
	// own are the property sources of the files that Boot loads by their names, by their paths from the root.
	own   map[string][]*PropertySource
	found map[location]*scan.File
	// bearings is nil until the application is surveyed.
	bearings *bearings
	// written is nil until Quarkus asks for it.
	written *writtenKeys
}

func (c *classPath) add(s *PropertySource) {
	name := path.Base(s.File.Path)
	if inConfigFolder(s.File) {
		name = "config/" + name
	}
	c.own[name] = append(c.own[name], s)
}

// place returns where a location would be on the disk. The working folder is taken to be the module's.
func (c *classPath) place(l location) (abs string, inProject bool) {
	switch {
	case c.anchor.Abs == "" || c.Tree == nil || strings.ContainsAny(l.path, "*"+string(source.Hole)):
	case l.scheme == "classpath":
		return filepath.Join(c.root, path.Clean("/"+l.path)), true
	case l.scheme == "file" && !strings.HasPrefix(l.path, "/"):
		return filepath.Join(c.anchor.Module.Dir, l.path), true
	}
	return "", false
}

// documents returns those of the file at a location, in their order, and whether it was read.
func (c *classPath) documents(l location) ([]*PropertySource, bool) {
	if own := c.own[path.Clean("/" + l.path)[1:]]; l.scheme == "classpath" && (own != nil || !l.by.Valid() && IsBootFile(l.path)) {
		return own, own != nil
	}
	l.by = source.Span{}
	f, known := c.found[l]
	if !known {
		f = c.find(l)
		c.found[l] = f
	}
	if f == nil {
		return nil, false
	}
	return c.imports.read(f, l.hint)
}

func (c *classPath) find(l location) *scan.File {
	abs, inProject := c.place(l)
	if !inProject {
		return nil
	}
	if f := c.Tree.Import(abs, c.anchor); f != nil || l.scheme != "classpath" {
		return f
	}
	// The class path also has the resources of other modules, and for a test those of the main code.
	if found := c.Tree.Locate(source.Plain("classpath:resources"+path.Clean("/"+l.path)), c.anchor); len(found) == 1 {
		return found[0]
	}
	return nil
}

// importedFiles holds what the files say that Boot imports, which is not what they say to other readers.
type importedFiles map[*scan.File]importedFile

type importedFile struct {
	documents []*PropertySource
	whole     bool
}

func (files importedFiles) read(f *scan.File, hint string) ([]*PropertySource, bool) {
	if _, known := files[f]; !known {
		kind := scan.KindOf(f.Path + hint)
		if f.Err != nil || !slices.Contains([]scan.Kind{scan.YAML, scan.Properties}, kind) {
			return nil, false
		}
		documents, failure := read(f, kind, true)
		files[f] = importedFile{documents, failure == nil}
	}
	return files[f].documents, files[f].whole
}
