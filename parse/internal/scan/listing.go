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
	// undotted are the folders in which no name starts with a dot.
	undotted []string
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
			l.walk(pending{root, folder, true})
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

// pending is a folder that is yet to be read.
type pending struct {
	dir    string
	folder git.Folder
	// ruled is set when folder has the rules of its own .gitignore, or needs none.
	ruled bool
}

// walk reads the folders of one depth side by side. It does not follow links to folders, so it cannot loop.
func (l *listing) walk(root pending) {
	first := len(l.files)
	for level := []pending{root}; len(level) > 0; {
		found, failures := make([]entries, len(level)), make([]error, len(level))
		Parallel(len(level), func(i int) { found[i], failures[i] = l.readDir(level[i].dir) })
		var deeper []pending
		for i, p := range level {
			if l.visited[p.dir] = true; failures[i] != nil {
				l.unreadable[p.dir] = failures[i]
			}
			if failures[i] == nil && len(l.Overlay) == 0 && !slices.ContainsFunc(found[i], entry.isHidden) {
				l.undotted = append(l.undotted, p.dir)
			}
			if !p.ruled {
				p.folder = p.folder.Holding(found[i].has)
			}
			deeper = append(deeper, l.note(p.dir, p.folder, found[i])...)
		}
		level = deeper
	}
	slices.Sort(l.files[first:])
}

// note takes in a folder's files, and returns the folders to enter.
func (l *listing) note(dir string, folder git.Folder, found entries) (deeper []pending) {
	l.modules[dir] = slices.ContainsFunc(buildFiles, found.has)
	registersTransports := strings.HasSuffix(filepath.ToSlash(dir), "META-INF/services/org/apache/activemq/transport")
	inside := strings.TrimSuffix(dir, string(filepath.Separator)) + string(filepath.Separator)
	for _, entry := range found {
		path := inside + entry.name
		switch {
		case entry.kind.IsDir():
			if inner, seen := l.enter(path, folder); seen {
				_, mounted := l.mounted(path)
				deeper = append(deeper, pending{path, inner, mounted})
			}
		case registersTransports:
			l.services = append(l.services, path)
		case KindOf(entry.name) != Other && entry.name != ConfigName && l.isFile(path, entry) && folder.Sees(path):
			l.files, l.plain[path] = append(l.files, path), entry.kind.IsRegular()
		}
	}
	return deeper
}

func (l *listing) enter(dir string, parent git.Folder) (_ git.Folder, seen bool) {
	switch filepath.Base(dir) {
	case ".git", ".svn", ".hg", ".idea", ".gradle", ".settings", ".terraform", ".venv", "node_modules":
		return parent, false
	case "target", "build", "out":
		// Elsewhere than beside a build file, "build" may well hold deployment
		// files, and there too if they are tracked.
		besideBuildFile := l.modules[filepath.Dir(dir)]
		if l.holdsAny(dir, "classes") || besideBuildFile && l.holdsBuildOutput(dir) {
			return parent, false
		} else if besideBuildFile && l.onDisk(dir) {
			parent = parent.Tracked()
		}
	}
	if l.visited[dir] || l.passesOver(dir) {
		return parent, false
	}
	return parent.Enter(dir)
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
