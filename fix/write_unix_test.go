//go:build unix

package fix

import (
	"bytes"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"
)

func TestWriteKeepsModeOwnerAndLinks(t *testing.T) {
	dir, files := twoFiles(t)
	target := files[0].File.Abs
	files[0].File.Abs = filepath.Join(t.TempDir(), "link.xml")
	owner := os.Getuid()
	if owner == 0 {
		owner = 1234
	}
	for _, err := range []error{os.Symlink(target, files[0].File.Abs), os.Chown(target, owner, -1), os.Chmod(target, 0o751), Write(files)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	assertFolder(t, dir, "a.xml=new b.xml=new")
	if linked, _ := os.Readlink(files[0].File.Abs); linked != target {
		t.Errorf("the link leads to %q", linked)
	}
	if info, _ := os.Stat(target); info.Mode() != 0o751 || int(info.Sys().(*syscall.Stat_t).Uid) != owner {
		t.Errorf("mode %v, owner %d", info.Mode(), info.Sys().(*syscall.Stat_t).Uid)
	}
}

// A limit on the size of files fails a write half way, as a full disk does.
func TestWriteLosesNothingWithoutSpace(t *testing.T) {
	dir, files := twoFiles(t)
	const room = 1 << 20
	files[1].New = bytes.Repeat([]byte("x"), 2*room)
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit); err != nil {
		t.Fatal(err)
	}
	signal.Ignore(syscall.SIGXFSZ)
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: room, Max: limit.Max}); err != nil {
		t.Fatal(err)
	}
	err := Write(files)
	if restoring := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit); restoring != nil || err == nil {
		t.Errorf("writing gave %v, and lifting the limit %v", err, restoring)
	}
	assertFolder(t, dir, "a.xml=old b.xml=old")
}
