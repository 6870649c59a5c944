package disk

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// twoFiles returns a change of a.xml and b.xml from "old" to "new".
func twoFiles(t *testing.T) (dir string, b Batch) {
	dir = t.TempDir()
	must(t, os.Mkdir(filepath.Join(dir, ".git"), 0o700))
	for _, name := range []string{"a.xml", "b.xml"} {
		path := filepath.Join(dir, name)
		must(t, os.WriteFile(path, []byte("old"), 0o640))
		b.Changes = append(b.Changes, Change{File: File{name, path, []byte("old")}, New: []byte("new")})
	}
	return dir, b
}

// assertFolder also fails on a file that was left behind.
func assertFolder(t *testing.T, dir, want string) {
	t.Helper()
	entries, _ := os.ReadDir(dir)
	var got []string
	for _, entry := range entries {
		if content, err := os.ReadFile(filepath.Join(dir, entry.Name())); err == nil {
			got = append(got, entry.Name()+"="+string(content))
		}
	}
	if strings.Join(got, " ") != want {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

// onRename calls hook before each rename, which fails if hook does.
func onRename(t *testing.T, hook func(from, to string) error) {
	original := rename
	t.Cleanup(func() { rename = original })
	rename = func(from, to string) error {
		if err := hook(from, to); err != nil {
			return err
		}
		return os.Rename(from, to)
	}
}

func TestNothingIsWrittenWhenAFileHasChanged(t *testing.T) {
	for _, role := range []string{"edited", "only read", "to be created"} {
		dir, b := twoFiles(t)
		must(t, os.WriteFile(b.Changes[1].Path, []byte("theirs"), 0o640))
		if b.Changes[1].Create = role == "to be created"; role == "only read" {
			b.Read, b.Changes = []File{b.Changes[1].File}, b.Changes[:1]
		}
		if stale, ok := errors.AsType[*StaleError](Write(t.Context(), b)); !ok || stale.Name != "b.xml" {
			t.Errorf("%s: got %v", role, stale)
		}
		assertFolder(t, dir, "a.xml=old b.xml=theirs")
	}
}

func TestFailedRenameIsUndoneAndNamesItsFile(t *testing.T) {
	dir, b := twoFiles(t)
	b.Changes = append([]Change{{File: File{Path: filepath.Join(dir, "created")}, Create: true}}, b.Changes...)
	onRename(t, func(_, to string) error {
		if strings.HasSuffix(to, "b.xml") {
			return errors.New("busy")
		}
		return nil
	})
	if refused, ok := errors.AsType[*RefusedError](Write(t.Context(), b)); !ok || refused.Error() != "b.xml cannot be replaced: busy" {
		t.Errorf("got %v", refused)
	}
	assertFolder(t, dir, "a.xml=old b.xml=old")
}

func TestFailedUndoIsToldAndNotTriedAgain(t *testing.T) {
	dir, b := twoFiles(t)
	renames := 0
	onRename(t, func(string, string) error {
		if renames++; renames > 1 {
			return errors.New("broken")
		}
		return nil
	})
	err := Write(t.Context(), b)
	if _, retry := errors.AsType[*RefusedError](err); retry || err == nil ||
		!strings.Contains(err.Error(), "a.xml could not be put back") || strings.Contains(err.Error(), "no file was changed") {
		t.Errorf("got %v", err)
	}
	assertFolder(t, dir, "a.xml=new b.xml=old")
}

func TestWritersAtOnceLoseNoChange(t *testing.T) {
	dir, b := twoFiles(t)
	path := b.Changes[0].Path
	must(t, os.WriteFile(path, []byte("0"), 0o640))
	var writers sync.WaitGroup
	for range 4 {
		writers.Go(func() {
			for done := 0; done < 10; {
				now, _ := os.ReadFile(path)
				n, _ := strconv.Atoi(string(now))
				err := Write(t.Context(), Batch{Changes: []Change{{File: File{"a.xml", path, now}, New: []byte(strconv.Itoa(n + 1))}}})
				if _, stale := errors.AsType[*StaleError](err); err == nil {
					done++
				} else if !stale {
					t.Error(err)
					return
				}
			}
		})
	}
	writers.Wait()
	assertFolder(t, dir, "a.xml=40 b.xml=old")
}

func TestWaitForALockIsToldAndCanBeEnded(t *testing.T) {
	dir, b := twoFiles(t)
	unlock, err := tryLock(dir)
	must(t, err)
	ctx, interrupt := context.WithCancel(t.Context())
	b.Waiting = func(string) { interrupt() }
	if err := Write(ctx, b); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	assertFolder(t, dir, "a.xml=old b.xml=old")

	b.Waiting = func(string) { unlock() }
	must(t, Write(t.Context(), b))
	assertFolder(t, dir, "a.xml=new b.xml=new")
}

func TestOneFolderUnderTwoNamesDoesNotWaitForItself(t *testing.T) {
	dir := t.TempDir()
	l, busy := tryLockAll([]string{dir, dir + string(filepath.Separator) + "."})
	if busy != "" {
		t.Fatalf("%s is busy", busy)
	}
	l.release()
}

func TestSweepRemovesOnlyWhatADeadRunLeft(t *testing.T) {
	dir, b := twoFiles(t)
	for _, name := range []string{".mqlint-123456.tmp", ".mqlint-notes.tmp"} {
		must(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
	}
	// A sweep in the middle of a write would take its temporary files.
	onRename(t, func(_, to string) error { Sweep([]string{to}, nil); return nil })
	must(t, Write(t.Context(), b))
	assertFolder(t, dir, ".mqlint-123456.tmp= .mqlint-notes.tmp= a.xml=new b.xml=new")
	Sweep([]string{b.Changes[0].Path}, nil)
	assertFolder(t, dir, ".mqlint-notes.tmp= a.xml=new b.xml=new")
}
