package migrate

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/mqlint/mqlint/internal/source"
)

// Create writes new files under a folder. Unless replace is set, it writes none
// if one of them is there already with other content.
func Create(dir string, files []NewFile, replace bool) error {
	var missing []NewFile
	for _, f := range files {
		path := filepath.Join(dir, filepath.FromSlash(f.Path))
		info, err := os.Lstat(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return fmt.Errorf("%w; nothing was written", err)
		case info.IsDir():
			return fmt.Errorf("%s is a folder; nothing was written", path)
		case info.Mode().IsRegular() && holds(path, f.Content):
			continue
		case !replace:
			return fmt.Errorf("%s exists; nothing was written (--force replaces it)", path)
		}
		missing = append(missing, f)
	}
	for _, f := range missing {
		if err := f.write(filepath.Join(dir, filepath.FromSlash(f.Path))); err != nil {
			return err
		}
	}
	return nil
}

func holds(path string, content []byte) bool {
	now, err := source.ReadFile(path, source.MaxFileSize)
	return err == nil && bytes.Equal(now, content)
}

// write renames a finished file into place, so that none is left half written.
func (f NewFile) write(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	staged, err := os.CreateTemp(filepath.Dir(path), ".mqlint-*.tmp")
	if err != nil {
		return err
	}
	if _, err = staged.Write(f.Content); err == nil && !f.Secret {
		err = staged.Chmod(0o644)
	}
	if err = cmp.Or(err, staged.Close()); err == nil {
		err = os.Rename(staged.Name(), path)
	}
	if err != nil {
		_ = os.Remove(staged.Name()) // the first error is the one to tell
	}
	return err
}
