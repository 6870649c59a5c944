//go:build unix

package fix

import (
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

func copyOwner(f *os.File, from fs.FileInfo) error {
	info, err := f.Stat()
	if err != nil {
		return err
	}
	want, have := from.Sys().(*syscall.Stat_t), info.Sys().(*syscall.Stat_t)
	if want.Uid == have.Uid && want.Gid == have.Gid {
		return nil
	}
	return f.Chown(int(want.Uid), int(want.Gid))
}

func mayWrite(path string) bool { return unix.Access(path, unix.W_OK) == nil }
