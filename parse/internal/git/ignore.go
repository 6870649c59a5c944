// Package git tells which files of a work tree git sees. It reads the
// repository's own files and never runs git, which a repository's configuration
// can make run any command. The user's configuration and the environment have no say.
package git

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/boundary"
	"github.com/mqlint/mqlint/parse/source"
)

// maxTextSize bounds an ignore file and a repository's configuration. Passing
// over one only means that more is checked.
const maxTextSize = 1 << 20

// Folder is a folder with the rules that hold for what lies in it.
type Folder struct {
	path string
	// repository is nil outside one, where .gitignore files count all the same.
	repository *repository
	rules      []rule
	// trackedOnly is set within a folder that is ignored.
	trackedOnly bool
}

// Open returns a folder that was asked for. If git ignores it, the rules from
// above are set aside, as they would leave nothing of it.
func Open(dir string) Folder {
	root := boundary.RepositoryOf(dir)
	switch root {
	case "":
		return Folder{path: dir}.withIgnoreFile()
	case dir:
		return top(dir)
	}
	parent := Open(filepath.Dir(dir))
	if parent.ignores(dir, true) {
		parent.rules = nil
	}
	parent.path = dir
	return parent.withIgnoreFile()
}

func top(dir string) Folder {
	f := Folder{path: dir, repository: openRepository(dir)}
	return f.withRules(filepath.Join(f.repository.commonDir, "info", "exclude")).withIgnoreFile()
}

// Sees reports whether a file in the folder is tracked, or else not ignored.
func (f Folder) Sees(file string) bool {
	return !f.ignores(file, false) || f.repository.tracks(file)
}

// Enter returns a folder in this one, and false if git sees nothing in it.
func (f Folder) Enter(dir string) (Folder, bool) {
	f.trackedOnly = f.ignores(dir, true)
	f.path = dir
	return f, !f.trackedOnly || f.repository.tracks(dir) || f.repository.tracksBelow(dir)
}

// Holding completes Enter with the folder's own rules. has reports whether a
// name is in the folder, which the caller knows from listing it.
func (f Folder) Holding(has func(name string) bool) Folder {
	switch {
	case has(".git") && !f.repository.tracksBelow(f.path):
		return top(f.path)
	case has(".gitignore") && !f.trackedOnly:
		return f.withIgnoreFile()
	}
	return f
}

// Tracked returns the folder as if all that is in it were ignored.
func (f Folder) Tracked() Folder {
	f.trackedOnly = true
	return f
}

// withIgnoreFile, like git, does not follow a .gitignore that is a link.
func (f Folder) withIgnoreFile() Folder {
	path := filepath.Join(f.path, ".gitignore")
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return f
	}
	return f.withRules(path)
}

func (f Folder) withRules(path string) Folder {
	f.rules = slices.Clip(f.rules)
	for line := range strings.Lines(strings.TrimPrefix(readText(path), "\ufeff")) {
		if r, ok := parseRule(f.repository.fold(line)); ok {
			r.base = f.path
			f.rules = append(f.rules, r)
		}
	}
	return f
}

// readText returns nothing for a file that is missing or cannot be read.
func readText(path string) string {
	raw, err := source.ReadFile(path, maxTextSize)
	if err != nil {
		return ""
	}
	return string(raw)
}

func (f Folder) ignores(path string, folder bool) bool {
	if f.trackedOnly {
		return true
	}
	name := f.repository.fold(filepath.Base(path))
	for _, r := range slices.Backward(f.rules) {
		if r.folderOnly && !folder || !strings.HasSuffix(name, r.suffix) {
			continue
		}
		if !r.anchored && matchName(r.segments[0], name) || r.anchored && matchPath(r.segments, f.repository.fold(below(r.base, path))) {
			return !r.negated
		}
	}
	return false
}

// below returns a path from a folder that holds it, as git writes it.
func below(dir, path string) string {
	return strings.TrimPrefix(filepath.ToSlash(path[len(dir):]), "/")
}
