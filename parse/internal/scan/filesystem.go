package scan

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/source"
)

// FileSystem is where files come from, by their absolute paths. The zero one is the disk.
type FileSystem struct {
	// Mounted, if set, stands for all that is in MountPoint, as a git revision does. Its
	// links are not followed, and nothing in it is ignored.
	Mounted    fs.FS
	MountPoint string
	// Overlay holds content in place of that of files, or beside them. Nil content removes one.
	Overlay map[string][]byte
}

// mounted returns a path's name in Mounted, if it lies there.
func (s FileSystem) mounted(abs string) (string, bool) {
	if s.Mounted == nil || !Within(s.MountPoint, abs) {
		return "", false
	}
	name, _ := filepath.Rel(s.MountPoint, abs)
	return filepath.ToSlash(name), true
}

func (s FileSystem) onDisk(abs string) bool {
	_, mounted := s.mounted(abs)
	return !mounted && s.Overlay[abs] == nil
}

// kind returns the type bits of a file's mode. follow says whether to look behind a link.
func (s FileSystem) kind(abs string, follow bool) (fs.FileMode, error) {
	if content, overlaid := s.Overlay[abs]; overlaid && content == nil {
		return 0, fs.ErrNotExist
	} else if overlaid {
		return 0, nil
	}
	stat := os.Lstat
	if name, ok := s.mounted(abs); ok {
		stat = func(string) (fs.FileInfo, error) { return fs.Lstat(s.Mounted, name) }
	} else if follow {
		stat = os.Stat
	}
	info, err := stat(abs)
	switch {
	case err == nil:
		return info.Mode().Type(), nil
	case len(s.added(abs)) > 0:
		return fs.ModeDir, nil
	}
	return 0, source.Cause(err)
}

func (s FileSystem) exists(abs string) bool {
	_, err := s.kind(abs, false)
	return err == nil
}

// entry is a name in a folder, with the type bits of its mode.
type entry struct {
	name string
	kind fs.FileMode
}

func (e entry) isHidden() bool { return strings.HasPrefix(e.name, ".") }

// added returns what the overlay has in a folder.
func (s FileSystem) added(dir string) map[string]fs.FileMode {
	var kinds map[string]fs.FileMode
	for abs, content := range s.Overlay {
		if content != nil && abs != dir && Within(dir, abs) {
			below, _ := filepath.Rel(dir, abs)
			name, _, deeper := strings.Cut(below, string(filepath.Separator))
			if kinds == nil {
				kinds = map[string]fs.FileMode{}
			}
			if kinds[name] = 0; deeper {
				kinds[name] = fs.ModeDir
			}
		}
	}
	return kinds
}

// readDir returns the entries in the order of their names.
func (s FileSystem) readDir(dir string) (entries, error) {
	read := os.ReadDir
	if name, ok := s.mounted(dir); ok {
		read = func(string) ([]fs.DirEntry, error) { return fs.ReadDir(s.Mounted, name) }
	}
	listed, err := read(dir)
	added := s.added(dir)
	if errors.Is(err, fs.ErrNotExist) && len(added) > 0 {
		err = nil
	}
	found := make(entries, 0, len(listed))
	for _, e := range listed {
		if len(s.Overlay) > 0 {
			if _, overlaid := s.Overlay[filepath.Join(dir, e.Name())]; overlaid {
				continue
			}
			delete(added, e.Name())
		}
		found = append(found, entry{e.Name(), e.Type()})
	}
	for name := range added {
		i, _ := slices.BinarySearchFunc(found, name, compareName)
		found = slices.Insert(found, i, entry{name, added[name]})
	}
	return found, source.Cause(err)
}

func compareName(e entry, name string) int { return strings.Compare(e.name, name) }

// read uses buffer if that is large enough.
func (s FileSystem) read(buffer []byte, abs string) ([]byte, error) {
	content, overlaid := s.Overlay[abs]
	name, mounted := s.mounted(abs)
	if !overlaid && !mounted {
		return source.ReadInto(buffer, abs, source.MaxFileSize)
	}
	if kind, err := s.kind(abs, false); err != nil || !kind.IsRegular() {
		return nil, cmp.Or(err, source.ErrNotRegular)
	}
	if overlaid {
		return source.ReadAll(bytes.NewReader(content))
	}
	f, err := s.Mounted.Open(name)
	if err != nil {
		return nil, source.Cause(err)
	}
	defer func() { _ = f.Close() }() // it was only read
	return source.ReadAll(f)
}
