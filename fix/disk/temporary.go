package disk

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"github.com/mqlint/mqlint/parse/lazy"
)

var temporaryName = lazy.MustCompile(`^\.mqlint-[0-9]{1,10}\.tmp$`)

// stage writes content to a temporary file that can take the target's place.
func (r *replacement) stage(content []byte, secret bool) (string, error) {
	name := filepath.Join(filepath.Dir(r.target), fmt.Sprintf(".mqlint-%010d.tmp", rand.Uint32()))
	var err error
	if r.Create {
		err = writeNew(name, content, secret)
	} else {
		err = writeLike(name, content, r.target, secret)
	}
	if errors.Is(err, fs.ErrExist) {
		return "", err // the file is another's
	} else if err != nil {
		discard(name)
		return "", err
	}
	return name, nil
}

// writeNew lets the umask or the folder narrow the rights, as for any new file.
func writeNew(name string, content []byte, secret bool) error {
	mode := fs.FileMode(0o644)
	if secret {
		mode = 0o600
	}
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = f.Write(content)
	return cmp.Or(err, f.Sync(), f.Close())
}

// notKept says what a new file could not take over from the one it is to replace.
func notKept(what string, err error) error {
	return fmt.Errorf("its %s cannot be kept (%w)", what, cause(err))
}

var errDiffers = errors.New("a new file gets another")

// discard leaves what it cannot remove to a later Sweep.
func discard(temporary string) {
	if temporary != "" {
		_ = os.Remove(temporary)
	}
}

// Sweep removes the temporary files that a killed run left beside some files.
// A live run has its folders locked for as long as it has any. A link is
// followed only to a target that may be written.
func Sweep(files []string, mayFollow func(target string) bool) {
	var folders []string
	for _, file := range files {
		if info, err := os.Lstat(file); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			if file, err = filepath.EvalSymlinks(file); err != nil || !mayFollow(file) {
				continue
			}
		}
		folders = append(folders, filepath.Dir(file))
	}
	slices.Sort(folders)
	for _, folder := range slices.Compact(folders) {
		sweep(folder)
	}
}

func sweep(folder string) {
	entries, _ := os.ReadDir(folder) // what cannot be listed cannot be swept
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return !e.Type().IsRegular() || !temporaryName.MatchString(e.Name()) })
	if len(entries) == 0 {
		return
	}
	if unlock, err := tryLock(folder); err == nil {
		defer unlock()
		for _, e := range entries {
			discard(filepath.Join(folder, e.Name()))
		}
	}
}
