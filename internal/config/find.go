package config

import (
	"os"
	"path/filepath"

	"github.com/mqlint/mqlint/parse/boundary"
)

// Finder finds the nearest file of each folder, and looks at no folder twice.
type Finder map[string]string

// Nearest returns the first file from dir up to the repository's root, or "".
func (f Finder) Nearest(dir string) string {
	path, known := f[dir]
	switch {
	case known:
	case exists(filepath.Join(dir, Name)):
		path = filepath.Join(dir, Name)
	case !isTop(dir):
		path = f.Nearest(filepath.Dir(dir))
	}
	f[dir] = path
	return path
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isTop(dir string) bool { return exists(filepath.Join(dir, ".git")) || dir == filepath.Dir(dir) }

// LoadFound is Load for a file that the user did not name. As a repository may
// be a stranger's, a link must not lead out of it.
func LoadFound(abs, shown string) (*Config, error) { return load(boundary.ReadFile, abs, shown) }
