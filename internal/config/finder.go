package config

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/mqlint/mqlint/parse/boundary"
)

// Finder finds the nearest file of each folder, and looks at no folder twice.
type Finder struct {
	// Revision, if set, stands for all that is in Root.
	Revision fs.FS
	Root     string

	nearest  map[string]string
	undotted map[string]bool
}

// PassOver spares a look into folders in which no name starts with a dot.
func (f *Finder) PassOver(undotted []string) {
	if f.undotted == nil {
		f.undotted = make(map[string]bool, len(undotted))
	}
	for _, dir := range undotted {
		// A revision has no .git, and the disk says where the repository starts.
		f.undotted[dir] = f.Revision == nil && dir != boundary.Dir(dir)
	}
}

// Nearest returns the first file from dir up to the repository's root, or "".
func (f *Finder) Nearest(dir string) string {
	path, known := f.nearest[dir]
	switch {
	case known:
		return path
	case f.undotted[dir]:
		path = f.Nearest(boundary.Dir(dir))
	case f.holds(filepath.Join(dir, Name)):
		path = filepath.Join(dir, Name)
	case !isTop(dir):
		path = f.Nearest(filepath.Dir(dir))
	}
	if f.nearest == nil {
		f.nearest = map[string]string{}
	}
	f.nearest[dir] = path
	return path
}

func (f *Finder) inRevision(abs string) (name string, ok bool) {
	name, err := filepath.Rel(f.Root, abs)
	return filepath.ToSlash(name), f.Revision != nil && err == nil && filepath.IsLocal(name)
}

func (f *Finder) holds(abs string) bool {
	if name, ok := f.inRevision(abs); ok {
		_, err := fs.Stat(f.Revision, name)
		return err == nil
	}
	return exists(abs)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isTop(dir string) bool { return exists(filepath.Join(dir, ".git")) || dir == filepath.Dir(dir) }

// Load is the package's Load for a file that the user did not name. As a repository may
// be a stranger's, a link must not lead out of it.
func (f *Finder) Load(abs, shown string) (*Config, error) {
	read := boundary.ReadFile
	if name, ok := f.inRevision(abs); ok {
		read = func(string, int64) ([]byte, error) { return fs.ReadFile(f.Revision, name) }
	}
	c, err := load(read, abs, shown)
	if err == nil {
		c.holds = f.holds
	}
	return c, err
}
