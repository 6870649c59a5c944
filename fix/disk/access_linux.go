package disk

import (
	"os"

	"golang.org/x/sys/unix"
)

// copyNativeACL has nothing to do: an ACL is an extended attribute here.
func copyNativeACL(*os.File, string) error { return nil }

// pinned says what keeps a file, or the entries of a folder, from being renamed.
func pinned(path string) string {
	var stat unix.Statx_t
	switch err := unix.Statx(unix.AT_FDCWD, path, 0, unix.STATX_TYPE, &stat); {
	case err != nil:
	case stat.Attributes&unix.STATX_ATTR_IMMUTABLE != 0:
		return "immutable"
	case stat.Attributes&unix.STATX_ATTR_APPEND != 0:
		return "append-only"
	case stat.Attributes&unix.STATX_ATTR_MOUNT_ROOT != 0 && stat.Mode&unix.S_IFMT == unix.S_IFREG:
		return "a mount point"
	}
	return ""
}
