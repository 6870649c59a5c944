// Package scan finds and reads the files of a project, and resolves the
// resource locations that they name.
package scan

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/mqlint/mqlint/internal/source"
	"github.com/mqlint/mqlint/parse/model"
)

// MaxFileSize bounds what is read of one file.
const MaxFileSize = 32 << 20

// Kind is the syntax of a file.
type Kind uint8

// The kinds of file. Other is never read.
const (
	Other Kind = iota
	XML
	Properties
	YAML
	Code // searched only for what it may override
	URLs // one URL a line
)

// KindOf returns the kind that a file's name suggests.
func KindOf(name string) Kind {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".xml":
		return XML
	case ".properties":
		return Properties
	case ".yml", ".yaml":
		return YAML
	case ".java", ".kt", ".groovy", ".scala":
		return Code
	}
	return Other
}

// File is a file of the project.
type File struct {
	*source.File
	Kind   Kind
	Module *model.Module
	// Test is set for a file under a test folder.
	Test bool
	// Asked is set for a file among the paths given, and Named for one that was
	// given by its own name.
	Asked, Named bool
	// Err is why the file could not be read; its text is then empty.
	Err error
}

// Sees reports whether f can use what other defines without naming it: both
// are in one module, and only tests see tests.
func (f *File) Sees(other *File) bool { return f.Module == other.Module && (f.Test || !other.Test) }

// readFile refuses what is not a regular file, as opening a FIFO would block.
func readFile(abs string) ([]byte, error) {
	info, err := os.Stat(abs)
	switch {
	case err != nil:
		return nil, cause(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	case info.Size() > MaxFileSize:
		return nil, errTooLarge
	}
	raw, err := os.ReadFile(abs)
	return raw, cause(err)
}

var errTooLarge = fmt.Errorf("larger than the limit of %d MiB", MaxFileSize>>20)

// ReadAll reads a stream up to the limit on a file's size.
func ReadAll(r io.Reader) ([]byte, error) {
	raw, err := io.ReadAll(io.LimitReader(r, MaxFileSize+1))
	if len(raw) > MaxFileSize {
		return nil, errTooLarge
	}
	return raw, err
}

// cause drops the operation and path, which the caller words better.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
