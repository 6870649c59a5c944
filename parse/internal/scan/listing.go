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
		found := make([]listed, len(level))
		Parallel(len(level), func(i int) { found[i] = l.look(level[i]) })
		level = nil
		for _, folder := range found {
			level = append(level, l.note(folder)...)
		}
	}
	slices.Sort(l.files[first:])
}

// listed is a folder that was read.
type listed struct {
	dir     string
	folder  git.Folder
	failure error
	// These are entries whose names are whole paths.
	folders, files, services entries
	isModule, undotted       bool
}

// look reads a folder, and changes nothing.
func (l *listing) look(p pending) listed {
	found, err := l.readDir(p.dir)
	d := listed{dir: p.dir, folder: p.folder, failure: err, isModule: slices.ContainsFunc(buildFiles, found.has)}
	d.undotted = err == nil && len(l.Overlay) == 0 && !slices.ContainsFunc(found, entry.isHidden)
	if !p.ruled {
		d.folder = p.folder.Holding(found.has)
	}
	registersTransports := strings.HasSuffix(filepath.ToSlash(p.dir), "META-INF/services/org/apache/activemq/transport")
	inside := strings.TrimSuffix(p.dir, string(filepath.Separator)) + string(filepath.Separator)
	for _, e := range found {
		switch whole := (entry{inside + e.name, e.kind}); {
		case e.kind.IsDir():
			d.folders = append(d.folders, whole)
		case registersTransports:
			d.services = append(d.services, whole)
		case KindOf(e.name) != Other && e.name != ConfigName && l.isFile(whole.name, e) && d.folder.Sees(whole.name):
			d.files = append(d.files, whole)
		}
	}
	return d
}

// note takes in a folder's files, and returns the folders to enter.
func (l *listing) note(d listed) (deeper []pending) {
	if l.visited[d.dir], l.modules[d.dir] = true, d.isModule; d.failure != nil {
		l.unreadable[d.dir] = d.failure
	}
	if d.undotted {
		l.undotted = append(l.undotted, d.dir)
	}
	for _, e := range d.files {
		l.files, l.plain[e.name] = append(l.files, e.name), e.kind.IsRegular()
	}
	for _, e := range d.services {
		l.services = append(l.services, e.name)
	}
	for _, e := range d.folders {
		if inner, seen := l.enter(e.name, d.folder); seen {
			_, mounted := l.mounted(e.name)
			deeper = append(deeper, pending{e.name, inner, mounted})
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
