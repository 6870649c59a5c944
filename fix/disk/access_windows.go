package disk

import (
	"cmp"
	"encoding/binary"
	"errors"
	"os"
	"strings"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/mqlint/mqlint/parse/lazy"
)

const (
	accessParts = windows.OWNER_SECURITY_INFORMATION | windows.GROUP_SECURITY_INFORMATION | windows.DACL_SECURITY_INFORMATION
	keptFlags   = windows.FILE_ATTRIBUTE_HIDDEN | windows.FILE_ATTRIBUTE_SYSTEM | windows.FILE_ATTRIBUTE_NOT_CONTENT_INDEXED
)

// writeLike writes a new file with the owner, group, ACL and named streams of
// another. Windows has no "others" to close a secret to.
func writeLike(name string, content []byte, model string, _ bool) (err error) {
	original, err := os.Open(model)
	if err != nil {
		return err
	}
	defer func() { _ = original.Close() }() // it was only read
	f, err := createLike(name, windows.Handle(original.Fd()))
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, f.Close()) }()
	if err := copyACL(windows.Handle(f.Fd()), windows.Handle(original.Fd())); err != nil {
		return notKept("ACL", err)
	}
	for _, stream := range namedStreams(windows.Handle(original.Fd())) {
		data, err := os.ReadFile(model + stream)
		if err == nil {
			err = os.WriteFile(name+stream, data, 0o666)
		}
		if err != nil {
			return notKept("stream "+stream, err)
		}
	}
	_, err = f.Write(content)
	return cmp.Or(err, f.Sync())
}

// createLike creates a file with the model's ACL, and nothing from the folder's.
func createLike(name string, model windows.Handle) (*os.File, error) {
	var info windows.ByHandleFileInformation
	if err := windows.GetFileInformationByHandle(model, &info); err != nil {
		return nil, err
	}
	if info.FileAttributes&windows.FILE_ATTRIBUTE_ENCRYPTED != 0 {
		return nil, notKept("encryption", errors.ErrUnsupported)
	}
	descriptor, err := windows.GetSecurityInfo(model, windows.SE_FILE_OBJECT, accessParts)
	if err == nil {
		err = descriptor.SetControl(windows.SE_DACL_PROTECTED, windows.SE_DACL_PROTECTED)
	}
	if err != nil {
		return nil, notKept("ACL", err)
	}
	security := windows.SecurityAttributes{SecurityDescriptor: descriptor}
	security.Length = uint32(unsafe.Sizeof(security))
	handle, err := windows.CreateFile(windows.StringToUTF16Ptr(extended(name)), windows.GENERIC_WRITE|windows.READ_CONTROL|windows.WRITE_DAC,
		0, &security, windows.CREATE_NEW, info.FileAttributes&keptFlags, 0)
	if errors.Is(err, windows.ERROR_INVALID_OWNER) {
		return nil, notKept("owner", err)
	} else if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(handle), name), nil
}

// extended lifts the limit of 260 characters from an absolute path, as package os does.
func extended(path string) string {
	switch {
	case strings.HasPrefix(path, `\\?\`) || strings.HasPrefix(path, `\\.\`):
		return path
	case strings.HasPrefix(path, `\\`):
		return `\\?\UNC` + path[1:]
	}
	return `\\?\` + path
}

// copyACL lets the file inherit again if the model does, and checks the result.
func copyACL(file, model windows.Handle) error {
	want, err := windows.GetSecurityInfo(model, windows.SE_FILE_OBJECT, accessParts)
	if err != nil || hasAccess(file, want) {
		return err
	}
	// Windows keeps the mark of an inherited ACL only on request.
	if control, _, err := want.Control(); err == nil && control&windows.SE_DACL_AUTO_INHERITED != 0 {
		if err := want.SetControl(windows.SE_DACL_AUTO_INHERIT_REQ, windows.SE_DACL_AUTO_INHERIT_REQ); err != nil {
			return err
		}
	}
	if err := windows.SetKernelObjectSecurity(file, windows.DACL_SECURITY_INFORMATION, want); err != nil || hasAccess(file, want) {
		return err
	}
	return errDiffers
}

// inheritanceMarks are the flags in SDDL that grant and deny nothing.
var inheritanceMarks = lazy.MustCompile(`(D:P?)(?:AR|AI)+`)

func hasAccess(file windows.Handle, want *windows.SECURITY_DESCRIPTOR) bool {
	have, err := windows.GetSecurityInfo(file, windows.SE_FILE_OBJECT, accessParts)
	return err == nil && inheritanceMarks.ReplaceAllString(have.String(), "$1") == inheritanceMarks.ReplaceAllString(want.String(), "$1")
}

// namedStreams returns names such as ":Zone.Identifier:$DATA".
func namedStreams(file windows.Handle) (names []string) {
	buffer := make([]byte, 64<<10)
	if windows.GetFileInformationByHandleEx(file, windows.FileStreamInfo, &buffer[0], uint32(len(buffer))) != nil {
		return nil // the volume has no streams
	}
	// A FILE_STREAM_INFO has the offset of the next, the name's length, two sizes and the name.
	for {
		next, length := binary.LittleEndian.Uint32(buffer), binary.LittleEndian.Uint32(buffer[4:])
		if name := windows.UTF16ToString(unsafe.Slice((*uint16)(unsafe.Pointer(&buffer[24])), length/2)); name != "" && name != "::$DATA" {
			names = append(names, name)
		}
		if next == 0 {
			return names
		}
		buffer = buffer[next:]
	}
}

// Windows tells what may be written or renamed only by trying.

func mayWrite(string) bool { return true }

func pinned(string) string { return "" }

func isFull(err error) bool {
	return errors.Is(err, windows.ERROR_DISK_FULL) || errors.Is(err, windows.ERROR_HANDLE_DISK_FULL)
}
