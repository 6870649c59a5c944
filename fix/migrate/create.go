package migrate

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/fix/disk"
)

// Destination is the folder that new files go to.
type Destination struct {
	Dir string
	// Replace allows files with other content to be replaced, unless they are
	// among the Inputs or hold what came as Stdin.
	Replace bool
	Inputs  []string
	Stdin   []byte
}

// Changes returns what must be written for the folder to hold the files. It writes nothing.
func (d Destination) Changes(files []NewFile) ([]disk.Change, error) {
	dir, err := disk.Resolve(d.Dir)
	if err != nil {
		return nil, err
	}
	var changes []disk.Change
	for _, f := range files {
		change, err := d.change(dir, f)
		if err != nil {
			return nil, fmt.Errorf("%w; nothing was written", err)
		}
		if !change.Idle() && !change.Create && !d.Replace {
			return nil, fmt.Errorf("%s exists; nothing was written (--force replaces it)", change.Name)
		}
		changes = append(changes, change)
	}
	return changes, nil
}

func (d Destination) change(dir string, f NewFile) (disk.Change, error) {
	name, path := d.Dir, dir
	for part := range strings.SplitSeq(f.Path, "/") {
		name, path = filepath.Join(name, part), filepath.Join(path, part)
		// A junction on Windows is irregular.
		if info, err := os.Lstat(path); err == nil && info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
			return disk.Change{}, fmt.Errorf("%s is a link, which mqlint does not write through", name)
		}
	}
	change, err := disk.Output(name, path, f.Content)
	change.Secret = f.Secret
	if err == nil && !change.Create && !change.Idle() && d.isInput(change.File) {
		err = fmt.Errorf("%s is an input of this migration, so --out needs another folder", name)
	}
	return change, err
}

func (d Destination) isInput(f disk.File) bool {
	return len(d.Stdin) > 0 && bytes.Equal(d.Stdin, f.Content) ||
		slices.ContainsFunc(d.Inputs, func(input string) bool { return sameFile(input, f.Path) })
}

// sameFile also compares names, as some file systems that ignore case (over FUSE
// or SMB) give each spelling an identity of its own. resolved has no links.
func sameFile(path, resolved string) bool {
	first, errFirst := os.Stat(path)
	second, errSecond := os.Stat(resolved)
	if errFirst != nil || errSecond != nil || first.Size() != second.Size() {
		return false
	}
	path, _ = filepath.EvalSymlinks(path) // Stat has followed them
	return os.SameFile(first, second) || strings.EqualFold(path, resolved) && first.ModTime().Equal(second.ModTime())
}
