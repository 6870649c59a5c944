package config

import (
	"fmt"
	"os"
	"path/filepath"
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
func LoadFound(abs, shown string) (*Config, error) {
	top := filepath.Dir(abs)
	for !isTop(top) {
		top = filepath.Dir(top)
	}
	top, topErr := filepath.EvalSymlinks(top)
	target, err := filepath.EvalSymlinks(abs)
	if inside, relErr := filepath.Rel(top, target); topErr == nil && err == nil && (relErr != nil || !filepath.IsLocal(inside)) {
		return nil, fmt.Errorf("%s: the link leads out of the repository; name it with --config to use it", shown)
	}
	return Load(abs, shown)
}
