// Package boundary keeps a project from having files outside itself read
// through a link. Whoever may change a repository could otherwise put any file
// of the machine that checks it into a report.
package boundary

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/source"
)

// ErrOutside is for a path that a link takes out of its project. It does not
// say where to, as that is no part of the project either.
var ErrOutside = errors.New("a link leads out of the project, and is not followed")

// RepositoryOf returns the root of the git repository that holds dir, or "".
func RepositoryOf(dir string) string {
	for {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
}

// Within reports whether path is dir or lies below it.
func Within(dir, path string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(dir[len(dir)-1]))
}

// Project says where links may lead. All its paths are absolute.
type Project struct {
	// WorkingDir was entered by the user, through whatever links.
	WorkingDir string
	// Roots bound the links that lie in no repository. They also let a submodule
	// link into the repository around it.
	Roots []string
	// Given are the paths that the user wrote. Outside a repository, the links
	// in them are the user's own.
	Given []string
}

// Check returns ErrOutside if abs, or a folder on the way to it, is a link that
// leaves the project. A path that is not there passes, and fails when it is read.
func (p Project) Check(abs string) error {
	for ; abs != filepath.Dir(abs) && !Within(abs, p.WorkingDir); abs = filepath.Dir(abs) {
		// Windows' junctions are irregular files.
		if info, err := os.Lstat(abs); err == nil && info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 && !p.allows(abs) {
			return ErrOutside
		}
	}
	return nil
}

func (p Project) allows(link string) bool {
	target, err := filepath.EvalSymlinks(link)
	if err != nil {
		// The system may still open what could not be traced.
		_, err = os.Stat(link)
		return err != nil
	}
	bounds := p.boundsOf(link)
	return len(bounds) == 0 || slices.ContainsFunc(bounds, func(bound string) bool {
		bound, err := filepath.EvalSymlinks(bound)
		return err == nil && Within(bound, target) && !inGitData(target[len(bound):])
	})
}

// boundsOf returns the folders that a link may lead into, and none if it is free.
func (p Project) boundsOf(link string) []string {
	dir := filepath.Dir(link)
	roots := slices.DeleteFunc(slices.Clone(p.Roots), func(root string) bool { return !Within(root, dir) })
	if RepositoryOf(dir) == "" {
		if slices.ContainsFunc(p.Given, func(given string) bool { return Within(link, given) }) {
			return nil
		}
		return roots
	}
	var repositories []string
	for _, start := range append(roots, dir) {
		if repository := RepositoryOf(start); repository != "" {
			repositories = append(repositories, repository)
		}
	}
	return repositories
}

// inGitData finds .git, where a checkout may keep its credentials.
func inGitData(path string) bool {
	return slices.Contains(strings.Split(strings.ToLower(filepath.ToSlash(path)), "/"), ".git")
}

// ReadFile is source.ReadFile for a file that was found in a project. Outside a
// repository, a link may lead into its own folder or the working folder above it.
func ReadFile(path string, limit int64) ([]byte, error) { return read(path, limit, false) }

// ReadNamed is ReadFile for a path that the user wrote, which only a repository bounds.
func ReadNamed(path string, limit int64) ([]byte, error) { return read(path, limit, true) }

func read(path string, limit int64, named bool) ([]byte, error) {
	abs, absErr := filepath.Abs(path)
	workingDir, err := os.Getwd()
	if err = errors.Join(absErr, err); err != nil {
		return nil, err
	}
	p := Project{WorkingDir: workingDir, Roots: []string{filepath.Dir(abs)}}
	if workingDir != filepath.Dir(workingDir) {
		p.Roots = append(p.Roots, workingDir)
	}
	if named {
		p.Given = []string{abs}
	}
	if err := p.Check(abs); err != nil {
		return nil, err
	}
	return source.ReadFile(abs, limit)
}

// Dir is filepath.Dir for a path that is clean, and need not be cleaned again.
func Dir(path string) string {
	if last := strings.LastIndexByte(path, filepath.Separator); last > len(filepath.VolumeName(path)) {
		return path[:last]
	}
	return filepath.Dir(path)
}
