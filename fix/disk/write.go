// Package disk is the one writer of a user's files. It writes several files
// together, keeps who may read each, and takes turns with other runs.
package disk

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/mqlint/mqlint/parse/source"
)

// File is a file as it was read.
type File struct {
	// Name is for messages, and Path may lead through links.
	Name, Path string
	Content    []byte
}

// Change gives a file new content.
type Change struct {
	File
	New []byte
	// Create is set for a file that was not there. Its Path has no links.
	Create bool
	// Secret keeps a created file to its owner, and closes a replaced one to "others".
	Secret bool
}

// Idle reports whether the file has its new content already.
func (c Change) Idle() bool { return !c.Create && bytes.Equal(c.Content, c.New) }

// Batch is changes that belong together.
type Batch struct {
	Changes []Change
	// Read are the other files that the changes were worked out from.
	Read []File
	// Waiting, if set, is told of a folder that another process has locked.
	Waiting func(folder string)
}

// Refusal is a file that cannot be written.
type Refusal struct {
	File
	// Reason is a clause that names the file.
	Reason string
}

// RefusedError is for a batch that may be written without some of its files.
type RefusedError struct{ Refusals []Refusal }

func (e *RefusedError) Error() string { return e.Refusals[0].Reason }

// StaleError is for a batch that must be worked out again.
type StaleError struct{ File }

func (e *StaleError) Error() string { return e.Name + " has changed since it was read" }

// replacement is a change on its way to the disk.
type replacement struct {
	Change
	// target is the file behind any links.
	target string
	// staged and undo are temporary files with the new and the old content.
	staged, undo string
}

// Write makes all the changes or none. Each file is written in full beside its
// target, and only then are all renamed, so a full disk or a kill never leaves
// one half written. ctx ends only the wait for other runs.
func Write(ctx context.Context, b Batch) error {
	err := write(ctx, b)
	if _, half := errors.AsType[*halfWrittenError](err); err == nil || half {
		return err
	}
	return fmt.Errorf("%w; no file was changed", err)
}

func write(ctx context.Context, b Batch) error {
	replacements, err := locate(b.Changes)
	if err != nil || len(replacements) == 0 {
		return err
	}
	var folders []string
	for _, r := range replacements {
		// Runs that edit different folders of a project may still read each other's files.
		folders = append(folders, filepath.Dir(r.target), projectOf(filepath.Dir(r.target)))
	}
	locks, err := lockAll(ctx, folders, b.Waiting)
	if err != nil {
		return err
	}
	defer locks.release()
	defer func() {
		for _, r := range replacements {
			discard(r.staged)
			discard(r.undo)
		}
	}()
	if err := stageAll(replacements, locks); err != nil {
		return err
	}
	// This comes last, as an editor takes no lock.
	for _, f := range b.Read {
		if !f.unchanged() {
			return &StaleError{f}
		}
	}
	for _, r := range replacements {
		if !r.unchanged() {
			return &StaleError{r.File}
		}
	}
	return renameAll(replacements)
}

// locate follows the links, and makes the folders of new files.
func locate(changes []Change) ([]*replacement, error) {
	var replacements []*replacement
	byTarget := map[string]*replacement{}
	for _, c := range slices.DeleteFunc(slices.Clone(changes), Change.Idle) {
		r := &replacement{Change: c, target: c.Path}
		var err error
		if c.Create {
			err = os.MkdirAll(filepath.Dir(c.Path), 0o777)
		} else if r.target, err = filepath.EvalSymlinks(c.Path); errors.Is(err, fs.ErrNotExist) {
			return nil, &StaleError{c.File}
		}
		// A link and its target may both have been read.
		switch same := byTarget[r.target]; {
		case err != nil:
			return nil, r.refused(err)
		case same == nil:
			byTarget[r.target], replacements = r, append(replacements, r)
		case !bytes.Equal(same.New, r.New):
			return nil, r.refused(fmt.Errorf("it is the same file as %s, and the edits differ", same.Name))
		}
	}
	return replacements, nil
}

// stageAll goes on after a refusal, so that one more attempt is enough.
func stageAll(replacements []*replacement, locks *locks) error {
	var refusals []Refusal
	for i, r := range replacements {
		if obstacle := Obstacle(r.target); !r.Create && obstacle != "" {
			refusals = append(refusals, Refusal{r.File, r.Name + " " + obstacle})
			continue
		}
		err := locks.failed[filepath.Dir(r.target)]
		if err == nil {
			r.staged, err = r.stage(r.New, r.Secret)
		}
		// Going back must need no space, and nothing can fail after the last rename.
		if err == nil && !r.Create && i < len(replacements)-1 {
			r.undo, err = r.stage(r.Content, false)
		}
		if isFull(err) {
			return fmt.Errorf("%s: %w", r.Name, cause(err))
		} else if err != nil {
			refusals = append(refusals, r.refused(err).Refusals...)
		}
	}
	if len(refusals) > 0 {
		return &RefusedError{refusals}
	}
	return nil
}

func (f File) unchanged() bool {
	now, err := source.ReadFile(f.Path, source.MaxFileSize)
	return err == nil && bytes.Equal(now, f.Content)
}

func (r *replacement) unchanged() bool {
	if !r.Create {
		return r.File.unchanged()
	}
	_, err := os.Lstat(r.target)
	return errors.Is(err, fs.ErrNotExist)
}

func (r *replacement) refused(err error) *RefusedError {
	verb := "replaced"
	if r.Create {
		verb = "created"
	}
	return &RefusedError{[]Refusal{{r.File, fmt.Sprintf("%s cannot be %s: %v", r.Name, verb, cause(err))}}}
}

// cause drops the name of the temporary file from an error.
func cause(err error) error {
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return source.Cause(err)
}

// rename is a variable so that a test can make it fail half way. On Windows it
// outwaits another run that has the target open to read it.
var rename = robustio.Rename

// halfWrittenError is for a failure that could not be undone.
type halfWrittenError struct{ error }

func renameAll(replacements []*replacement) error {
	for i, r := range replacements {
		if err := rename(r.staged, r.target); err != nil {
			if failures := undoAll(replacements[:i]); failures != nil {
				return &halfWrittenError{errors.Join(r.refused(err), failures)}
			}
			return r.refused(err)
		}
		r.staged = ""
	}
	return nil
}

func undoAll(done []*replacement) (failures error) {
	for _, r := range slices.Backward(done) {
		var err error
		if r.Create {
			err = os.Remove(r.target)
		} else {
			err = rename(r.undo, r.target)
		}
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s could not be put back, and has the new content: %w", r.Name, cause(err)))
		}
	}
	return failures
}
