package disk

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

var aclAttribute = unix.Attrlist{Bitmapcount: unix.ATTR_BIT_MAP_COUNT, Commonattr: unix.ATTR_CMN_EXTENDED_SECURITY}

// copyNativeACL copies the ACL of macOS, which is no extended attribute.
func copyNativeACL(f *os.File, model string) error {
	want, errModel := aclOf(model)
	have, errNew := aclOf(f.Name())
	switch {
	case errModel != nil || errNew != nil:
		return errors.Join(errModel, errNew)
	case bytes.Equal(have, want):
		return nil
	case len(have) > 0:
		// They hold whatever the mode says, so someone may have the file open already.
		return errors.New("the folder passes on other entries")
	}
	// A copy that may not be deleted could be neither renamed nor removed.
	const deleteOK = 1 << 12 // _DELETE_OK in <sys/unistd.h>
	if err := unix.Access(model, deleteOK); err != nil {
		return err
	}
	// An attrreference_t is an offset from itself and a length.
	reference := binary.NativeEndian.AppendUint32(binary.NativeEndian.AppendUint32(nil, 8), uint32(len(want)))
	if err := unix.Setattrlist(f.Name(), &aclAttribute, append(reference, want...), unix.FSOPT_NOFOLLOW); err != nil {
		return err
	}
	if have, err := aclOf(f.Name()); err != nil || bytes.Equal(have, want) {
		return err
	}
	return errDiffers
}

// aclOf returns a kauth_filesec, or nothing for a file without an ACL.
func aclOf(path string) ([]byte, error) {
	name, err := unix.BytePtrFromString(path)
	if err != nil {
		return nil, err
	}
	// An ACL has at most 128 entries of 24 bytes. x/sys has no getattrlist.
	buffer := make([]byte, 4096)
	_, _, errno := syscall.Syscall6(syscall.SYS_GETATTRLIST, uintptr(unsafe.Pointer(name)), uintptr(unsafe.Pointer(&aclAttribute)),
		uintptr(unsafe.Pointer(&buffer[0])), uintptr(len(buffer)), 0, 0)
	if errno == unix.EINVAL || errno == unix.ENOTSUP {
		return nil, nil // the volume has no ACLs
	} else if errno != 0 {
		return nil, errno
	}
	// The total length is followed by an attrreference_t.
	start, length := 4+binary.NativeEndian.Uint32(buffer[4:]), binary.NativeEndian.Uint32(buffer[8:])
	return buffer[start : start+length], nil
}

// pinned says what keeps a file, or the entries of a folder, from being renamed.
func pinned(path string) string {
	var stat unix.Stat_t
	switch err := unix.Stat(path, &stat); {
	case err != nil:
	case stat.Flags&(unix.UF_IMMUTABLE|unix.SF_IMMUTABLE) != 0:
		return "immutable"
	case stat.Flags&(unix.UF_APPEND|unix.SF_APPEND) != 0:
		return "append-only"
	}
	return ""
}
