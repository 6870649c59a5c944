package scan

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/git"
)

// listing is the names found under some folders.
type listing struct {
	FileSystem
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

func (s FileSystem) list(roots, named []string) *listing {
	l := &listing{FileSystem: s, plain: map[string]bool{}, modules: map[string]bool{}, unreadable: map[string]error{}, visited: map[string]bool{}, named: named}
	// The innermost comes first, as an outer one may ignore a part of it.
	for _, root := range slices.Backward(roots) {
		if !l.visited[root] {
			folder := git.Folder{}
			if _, mounted := s.mounted(root); !mounted {
				folder = git.Open(root)
			}
			l.walk(root, folder, l.open(root))
		}
	}
	l.dropMountedTwins()
	return l
}

// entries is sorted by name.
type entries []entry

func (e entries) has(name string) bool {
	_, found := slices.BinarySearchFunc(e, name, compareName)
	return found
}

func (l *listing) open(dir string) entries {
	l.visited[dir] = true
	found, err := l.readDir(dir)
	if err != nil {
		l.unreadable[dir] = err
	}
	return found
}

// walk does not follow links to folders, so it cannot loop.
func (l *listing) walk(dir string, folder git.Folder, found entries) {
	l.modules[dir] = slices.ContainsFunc(buildFiles, found.has)
	registersTransports := strings.HasSuffix(filepath.ToSlash(dir), "META-INF/services/org/apache/activemq/transport")
	for _, entry := range found {
		path := filepath.Join(dir, entry.name)
		switch {
		case entry.kind.IsDir():
			l.enter(path, folder)
		case registersTransports:
			l.services = append(l.services, path)
		case KindOf(entry.name) != Other && entry.name != ConfigName && l.isFile(path, entry) && folder.Sees(path):
			l.files, l.plain[path] = append(l.files, path), entry.kind.IsRegular()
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
		if l.holdsAny(dir, "classes") || besideBuildFile && l.holdsBuildOutput(dir) {
			return
		} else if besideBuildFile && l.onDisk(dir) {
			parent = parent.Tracked()
		}
	}
	if l.visited[dir] || l.passesOver(dir) {
		return
	}
	if folder, seen := parent.Enter(dir); seen {
		found := l.open(dir)
		if _, mounted := l.mounted(dir); !mounted {
			folder = folder.Holding(found.has)
		}
		l.walk(dir, folder, found)
	}
}

// passesOver reports whether a folder holds samples that nothing deploys, and
// is not the context of a file that was named.
func (l *listing) passesOver(dir string) bool {
	return (l.holdsChartTests(dir) || l.holdsExamples(dir)) && !slices.ContainsFunc(l.named, func(file string) bool { return Within(dir, file) })
}

func (l *listing) isFile(path string, e entry) bool {
	if e.kind&fs.ModeSymlink == 0 {
		return e.kind.IsRegular()
	}
	kind, err := l.kind(path, true)
	return err == nil && kind.IsRegular()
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
