package scan

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/git"
	"github.com/mqlint/mqlint/parse/source"
)

// listing is the names found under some folders.
type listing struct {
	files []string
	// plain is set for those of the files that are no links.
	plain   map[string]bool
	modules map[string]bool
	// services are the transports registered under META-INF/services.
	services   []string
	unreadable map[string]error
	visited    map[string]bool
	// named are the files that were given by their own names.
	named []string
}

func list(roots, named []string) *listing {
	l := &listing{plain: map[string]bool{}, modules: map[string]bool{}, unreadable: map[string]error{}, visited: map[string]bool{}, named: named}
	// The innermost comes first, as an outer one may ignore a part of it.
	for _, root := range slices.Backward(roots) {
		if !l.visited[root] {
			l.walk(root, git.Open(root), l.readDir(root))
		}
	}
	l.dropMountedTwins()
	return l
}

// entries is sorted by name.
type entries []fs.DirEntry

func (e entries) has(name string) bool {
	_, found := slices.BinarySearchFunc(e, name, func(entry fs.DirEntry, name string) int { return strings.Compare(entry.Name(), name) })
	return found
}

func (l *listing) readDir(dir string) entries {
	l.visited[dir] = true
	found, err := os.ReadDir(dir)
	if err != nil {
		l.unreadable[dir] = source.Cause(err)
	}
	return found
}

// walk does not follow links to folders, so it cannot loop.
func (l *listing) walk(dir string, folder git.Folder, found entries) {
	l.modules[dir] = slices.ContainsFunc(buildFiles, found.has)
	registersTransports := strings.HasSuffix(filepath.ToSlash(dir), "META-INF/services/org/apache/activemq/transport")
	for _, entry := range found {
		path := filepath.Join(dir, entry.Name())
		switch {
		case entry.IsDir():
			l.enter(path, folder)
		case registersTransports:
			l.services = append(l.services, path)
		case KindOf(entry.Name()) != Other && entry.Name() != ConfigName && isFile(path, entry) && folder.Sees(path):
			l.files, l.plain[path] = append(l.files, path), entry.Type().IsRegular()
		}
	}
}

func (l *listing) enter(dir string, parent git.Folder) {
	switch filepath.Base(dir) {
	case ".git", ".svn", ".hg", ".idea", ".gradle", ".settings", ".terraform", ".venv", "node_modules":
		return
	case "target", "build", "out":
		// Elsewhere than beside a build file, "build" may well hold deployment
		// files, and there too if they are tracked.
		besideBuildFile := l.modules[filepath.Dir(dir)]
		if holdsAny(dir, "classes") || besideBuildFile && holdsBuildOutput(dir) {
			return
		} else if besideBuildFile {
			parent = parent.Tracked()
		}
	}
	if l.visited[dir] || l.passesOver(dir) {
		return
	}
	if folder, seen := parent.Enter(dir); seen {
		found := l.readDir(dir)
		l.walk(dir, folder.Holding(found.has), found)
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

// dropMountedTwins leaves one name for each file of a Kubernetes volume, where
// a.xml is a link to ..data/a.xml, and ..data one to a folder such as ..2026_01_31.
func (l *listing) dropMountedTwins() {
	l.files = slices.DeleteFunc(l.files, func(path string) bool {
		if !strings.HasPrefix(parentName(path), "..") {
			return false
		}
		visible := filepath.Join(filepath.Dir(filepath.Dir(path)), filepath.Base(path))
		_, listed := l.plain[visible]
		target, _ := os.Readlink(visible)
		return listed && strings.HasPrefix(target, "..data")
	})
}
