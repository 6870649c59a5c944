//go:build unix

package disk

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"slices"
	"syscall"

	"github.com/pkg/xattr"
	"golang.org/x/sys/unix"
)

// writeLike writes a new file with the owner, group, mode, ACL and extended
// attributes of another.
func writeLike(name string, content []byte, model string, secret bool) (err error) {
	// Nobody may read it yet: without group bits, a default ACL grants nothing either.
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o200)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, f.Close()) }()
	if err := copyAccess(f, model, secret); err != nil {
		return err
	}
	if _, err := f.Write(content); err != nil {
		return err
	}
	// Writing has cleared any set-id bits and capabilities.
	return cmp.Or(copyAccess(f, model, secret), f.Sync())
}

// copyAccess sets only what differs, as some file systems let nothing be set.
// The mode comes last, as it would bring inherited ACL entries into force.
func copyAccess(f *os.File, model string, secret bool) error {
	info, err := os.Stat(model)
	if err != nil {
		return err
	}
	if err := copyOwner(f, info.Sys().(*syscall.Stat_t)); err != nil {
		return notKept("owner or group", err)
	}
	if err := copyAttributes(f, model); err != nil {
		return err
	}
	if err := copyNativeACL(f, model); err != nil {
		return notKept("ACL", err)
	}
	mode := info.Mode()
	if secret {
		mode &^= 0o007
	}
	if err := setMode(f, mode); err != nil {
		return notKept("mode", err)
	}
	return nil
}

func copyOwner(f *os.File, want *syscall.Stat_t) error {
	return ensure(f, func(info fs.FileInfo) bool {
		have := info.Sys().(*syscall.Stat_t)
		return have.Uid == want.Uid && have.Gid == want.Gid
	}, func() error { return f.Chown(int(want.Uid), int(want.Gid)) })
}

func setMode(f *os.File, mode fs.FileMode) error {
	return ensure(f, func(info fs.FileInfo) bool { return info.Mode() == mode }, func() error { return f.Chmod(mode) })
}

// ensure checks the result, as chown and chmod may succeed and do less than asked.
func ensure(f *os.File, holds func(fs.FileInfo) bool, set func() error) error {
	if info, err := f.Stat(); err != nil || holds(info) {
		return err
	}
	if err := set(); err != nil {
		return err
	}
	if info, err := f.Stat(); err != nil || holds(info) {
		return err
	}
	return errDiffers
}

// systemAttributes describe one file's content or origin, and are the system's to set.
var systemAttributes = []string{"security.ima", "security.evm", "com.apple.provenance", "com.apple.macl"}

// copyAttributes also covers the ACLs and security labels of Linux.
func copyAttributes(f *os.File, model string) error {
	wanted, errModel := xattr.List(model)
	inherited, errNew := xattr.FList(f)
	if err := cmp.Or(errModel, errNew); err != nil && !errors.Is(err, errors.ErrUnsupported) {
		return notKept("extended attributes", errors.Unwrap(err))
	}
	// In this order security.* is in place before system.* grants anything.
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(wanted, inherited)))) {
		var err error
		switch {
		case slices.Contains(systemAttributes, name):
		case slices.Contains(wanted, name):
			err = copyAttribute(f, model, name)
		default:
			err = xattr.FRemove(f, name)
		}
		if err != nil {
			return notKept("attribute "+name, errors.Unwrap(err))
		}
	}
	return nil
}

func copyAttribute(f *os.File, model, name string) error {
	want, err := xattr.Get(model, name)
	if err != nil {
		return err
	}
	if have, err := xattr.FGet(f, name); err == nil && bytes.Equal(have, want) {
		return nil
	}
	return xattr.FSet(f, name, want)
}

func mayWrite(path string) bool { return unix.Access(path, unix.W_OK) == nil }

func isFull(err error) bool {
	return errors.Is(err, unix.ENOSPC) || errors.Is(err, unix.EDQUOT) || errors.Is(err, unix.EFBIG)
}
