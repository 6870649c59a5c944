package fix

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// replacement is one file on its way to new content.
type replacement struct {
	Edited
	// target is the file behind any links, and staged the new content beside it.
	target, staged string
}

// Write replaces all the files or none. Each is written in full beside its
// target, with the same mode and owner, and only then are all renamed, so a
// full disk or a kill never leaves a file half written.
func Write(files []Edited) (err error) {
	var replacements []*replacement
	defer func() {
		for _, r := range replacements {
			if r.staged != "" {
				err = errors.Join(err, os.Remove(r.staged))
			}
		}
	}()
	for _, e := range files {
		r := &replacement{Edited: e}
		if r.target, err = filepath.EvalSymlinks(e.File.Abs); err != nil {
			return r.failure(err)
		}
		// A link and its target may both have been read.
		if i := slices.IndexFunc(replacements, func(other *replacement) bool { return other.target == r.target }); i >= 0 {
			if !bytes.Equal(replacements[i].New, r.New) {
				return r.failure(fmt.Errorf("it is the same file as %s, and the fixes differ", replacements[i].File.Path))
			}
			continue
		}
		if r.staged, err = stage(r.target, r.New); err != nil {
			return r.failure(err)
		}
		replacements = append(replacements, r)
	}
	for _, r := range replacements {
		if now, err := os.ReadFile(r.target); err != nil || !bytes.Equal(now, r.File.Raw) {
			return r.failure(errors.New("it has changed since it was read"))
		}
	}
	for i, r := range replacements {
		if err := rename(r.staged, r.target); err != nil {
			return errors.Join(r.failure(err), restore(replacements[:i]))
		}
		r.staged = ""
	}
	return nil
}

// rename is a variable so that a test can make it fail half way.
var rename = os.Rename

func (r *replacement) failure(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w; no file was changed", r.File.Path, err)
}

func restore(done []*replacement) error {
	var failures error
	for _, r := range done {
		staged, err := stage(r.target, r.File.Raw)
		if err == nil {
			err = os.Rename(staged, r.target)
		}
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("but %s could not be put back, and has the fix: %w", r.File.Path, err))
		}
	}
	return failures
}

// stage writes content to a new file that can take target's place.
func stage(target string, content []byte) (name string, err error) {
	info, err := os.Stat(target)
	if err != nil {
		return "", err
	}
	f, err := os.CreateTemp(filepath.Dir(target), ".mqlint-*.tmp")
	if err != nil {
		return "", err
	}
	if _, err = f.Write(content); err == nil {
		// The owner comes first, as changing it clears the set-id bits.
		err = cmp.Or(copyOwner(f, info), f.Chmod(info.Mode()), f.Sync())
	}
	if err = cmp.Or(err, f.Close()); err != nil {
		_ = os.Remove(f.Name()) // the first error is the one to tell
		return "", err
	}
	return f.Name(), nil
}
