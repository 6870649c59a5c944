//go:build unix

package disk

import (
	"bytes"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"
)

func TestWriteKeepsModeOwnerAndLinks(t *testing.T) {
	dir, b := twoFiles(t)
	target := b.Changes[0].Path
	b.Changes[0].Path = filepath.Join(t.TempDir(), "link.xml")
	owner := os.Getuid()
	if owner == 0 {
		owner = 1234
	}
	for _, err := range []error{os.Symlink(target, b.Changes[0].Path), os.Chown(target, owner, -1), os.Chmod(target, 0o751), Write(t.Context(), b)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	assertFolder(t, dir, "a.xml=new b.xml=new")
	if linked, _ := os.Readlink(b.Changes[0].Path); linked != target {
		t.Errorf("the link leads to %q", linked)
	}
	if info, _ := os.Stat(target); info.Mode() != 0o751 || int(info.Sys().(*syscall.Stat_t).Uid) != owner {
		t.Errorf("mode %v, owner %d", info.Mode(), info.Sys().(*syscall.Stat_t).Uid)
	}
}

// A limit on the size of files fails a write half way, as a full disk does.
func TestWriteLosesNothingWithoutSpace(t *testing.T) {
	dir, b := twoFiles(t)
	const room = 1 << 20
	b.Changes[1].New = bytes.Repeat([]byte("x"), 2*room)
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit); err != nil {
		t.Fatal(err)
	}
	signal.Ignore(syscall.SIGXFSZ)
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: room, Max: limit.Max}); err != nil {
		t.Fatal(err)
	}
	err := Write(t.Context(), b)
	if restoring := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit); restoring != nil || err == nil {
		t.Errorf("writing gave %v, and lifting the limit %v", err, restoring)
	}
	assertFolder(t, dir, "a.xml=old b.xml=old")
}

func TestSecretsAreClosedToOthers(t *testing.T) {
	dir, b := twoFiles(t)
	b.Changes[1] = Change{File: File{Path: filepath.Join(dir, "created")}, Create: true, Secret: true}
	b.Changes[0].Secret = true
	must(t, os.Chmod(b.Changes[0].Path, 0o644), Write(t.Context(), b))
	for i, want := range []os.FileMode{0o640, 0o600} {
		if info, _ := os.Stat(b.Changes[i].Path); info.Mode() != want {
			t.Errorf("%s has mode %v, want %v", info.Name(), info.Mode(), want)
		}
	}
}
