package scan

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/internal/source"
)

// ConfigName is the name of mqlint's own settings file.
const ConfigName = ".mqlint.yaml"

var buildFiles = []string{"pom.xml", "build.gradle", "build.gradle.kts", ConfigName}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Above returns the nearest folder from dir upwards that holds one of the
// names, stopping at the repository's root. It returns "" when none does.
func Above(dir string, names ...string) string {
	for {
		if holdsAny(dir, names...) {
			return dir
		}
		if exists(filepath.Join(dir, ".git")) || dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
}

// RepositoryOf returns the root of the git repository that holds dir, or "".
func RepositoryOf(dir string) string { return Above(dir, ".git") }

// Within reports whether path is dir or lies below it.
func Within(dir, path string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(dir[len(dir)-1]))
}

// scope is what was asked for, and the folders that give it context.
type scope struct {
	folders, files, roots []string
}

func newScope(o Options) (scope, error) {
	var s scope
	if o.Root != "" {
		if info, err := os.Stat(absolute(o.Dir, o.Root)); err != nil || !info.IsDir() {
			return s, fmt.Errorf("--root %s: no such folder", o.Root)
		}
		s.roots = []string{absolute(o.Dir, o.Root)}
	}
	for _, path := range o.Paths {
		abs := absolute(o.Dir, path)
		info, err := os.Stat(abs)
		switch {
		case err != nil:
			return s, fmt.Errorf("%s: %w", path, source.Cause(err))
		case info.IsDir():
			s.folders, s.roots = append(s.folders, abs), append(s.roots, abs)
			continue
		case !info.Mode().IsRegular():
			return s, fmt.Errorf("%s: not a regular file; use - to read a stream from standard input", path)
		}
		s.files = append(s.files, abs)
		if o.Root == "" {
			s.roots = append(s.roots, contextOf(abs, o.Dir))
		}
	}
	slices.Sort(s.roots)
	s.roots = slices.Compact(s.roots)
	return s, nil
}

func contextOf(file, workingDir string) string {
	if module := Above(filepath.Dir(file), buildFiles...); module != "" {
		return module
	}
	// The root of the file system holds everything, and is nobody's project.
	if Within(workingDir, file) && workingDir != filepath.Dir(workingDir) {
		return workingDir
	}
	return filepath.Dir(file)
}

func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// listing is the names found under some folders.
type listing struct {
	files   []string
	modules map[string]bool
	// services are the transports registered under META-INF/services.
	services   []string
	unreadable map[string]error
	visited    map[string]bool
	// named are the files that were given by their own names.
	named []string
}

func list(roots, named []string) *listing {
	l := &listing{modules: map[string]bool{}, unreadable: map[string]error{}, visited: map[string]bool{}, named: named}
	for _, root := range roots {
		l.walk(root, inheritedRules(root))
	}
	return l
}

// walk does not follow links to folders, so it cannot loop.
func (l *listing) walk(dir string, rules []ignoreRule) {
	if l.visited[dir] {
		return
	}
	l.visited[dir] = true
	entries, err := os.ReadDir(dir)
	if err != nil {
		l.unreadable[dir] = source.Cause(err)
	}
	has := func(name string) bool {
		_, found := slices.BinarySearchFunc(entries, name, func(e fs.DirEntry, name string) int { return strings.Compare(e.Name(), name) })
		return found
	}
	if has(".gitignore") {
		rules = withIgnoreFile(rules, dir)
	}
	l.modules[dir] = slices.ContainsFunc(buildFiles, has)
	registersTransports := strings.HasSuffix(filepath.ToSlash(dir), "META-INF/services/org/apache/activemq/transport")
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		switch {
		case entry.IsDir():
			if !isGenerated(path, l.modules[dir]) && !l.passesOver(path) && !ignored(rules, path, true) {
				l.walk(path, rules)
			}
		case registersTransports:
			l.services = append(l.services, path)
		case KindOf(entry.Name()) != Other && entry.Name() != ConfigName && isFile(path, entry) && !ignored(rules, path, false):
			l.files = append(l.files, path)
		}
	}
}

// passesOver reports whether a folder holds samples that nothing deploys, and
// is not the context of a file that was named.
func (l *listing) passesOver(dir string) bool {
	return (holdsChartTests(dir) || holdsExamples(dir)) && !slices.ContainsFunc(l.named, func(file string) bool { return Within(dir, file) })
}

func isFile(path string, entry fs.DirEntry) bool {
	if entry.Type()&fs.ModeSymlink == 0 {
		return entry.Type().IsRegular()
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// isGenerated reports whether a folder holds build output or a tool's own data.
// Elsewhere than beside a build file, "build" may well hold deployment files.
func isGenerated(dir string, besideBuildFile bool) bool {
	switch filepath.Base(dir) {
	case ".git", ".svn", ".hg", ".idea", ".gradle", ".settings", ".terraform", ".venv", "node_modules":
		return true
	case "target", "build", "out":
		return besideBuildFile || exists(filepath.Join(dir, "classes"))
	}
	return false
}
