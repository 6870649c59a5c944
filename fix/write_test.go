package fix

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/mqlint/mqlint/internal/source"
)

// twoFiles returns a change of a.xml and b.xml from "old" to "new".
func twoFiles(t *testing.T) (dir string, files []Edited) {
	dir = t.TempDir()
	for _, name := range []string{"a.xml", "b.xml"} {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte("old"), 0o640); err != nil {
			t.Fatal(err)
		}
		files = append(files, Edited{File: source.NewFile(name, path, []byte("old")), New: []byte("new")})
	}
	return dir, files
}

// assertFolder also fails on a file that was left behind.
func assertFolder(t *testing.T, dir, want string) {
	t.Helper()
	entries, _ := os.ReadDir(dir)
	var got []string
	for _, entry := range entries {
		content, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		got = append(got, entry.Name()+"="+string(content))
	}
	if strings.Join(got, " ") != want {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestWriteLeavesAllWhenOneHasChanged(t *testing.T) {
	dir, files := twoFiles(t)
	if err := os.WriteFile(files[1].File.Abs, []byte("theirs"), 0o640); err != nil {
		t.Fatal(err)
	}
	if err := Write(files); err == nil || !strings.Contains(err.Error(), "b.xml: it has changed since it was read") {
		t.Errorf("got %v", err)
	}
	assertFolder(t, dir, "a.xml=old b.xml=theirs")
}

func TestWritePutsBackWhenTheSecondFileFails(t *testing.T) {
	dir, files := twoFiles(t)
	t.Cleanup(func() { rename = os.Rename })
	rename = func(from, to string) error {
		if strings.HasSuffix(to, "b.xml") {
			return syscall.ENOSPC
		}
		return os.Rename(from, to)
	}
	if err := Write(files); err == nil || !strings.Contains(err.Error(), "no file was changed") {
		t.Errorf("got %v", err)
	}
	assertFolder(t, dir, "a.xml=old b.xml=old")
}
