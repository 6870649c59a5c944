package disk

import (
	"os"
	"path/filepath"
)

// Obstacle says what can be seen, without writing, to keep a file from being
// replaced: "is read-only". The path has no links.
func Obstacle(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return "is gone"
	}
	folder := filepath.Dir(path)
	switch file, entries := pinned(path), pinned(folder); {
	case file != "":
		return "is " + file
	case entries != "":
		return "lies in an " + entries + " folder"
	case info.Mode().Perm()&0o200 == 0 || !mayWrite(path):
		return "is read-only"
	case !mayWrite(folder):
		return "lies in a read-only folder"
	}
	return ""
}
