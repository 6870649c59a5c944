package disk

import (
	"encoding/binary"
	"errors"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/pkg/xattr"
)

// groupACL is u::rw-,g::r--,g:1234:RIGHTS,m::r--,o::r-- as Linux stores it.
func groupACL(rights uint16) []byte {
	const nobody = 1<<32 - 1
	type entry struct {
		Tag, Rights uint16
		ID          uint32
	}
	acl, _ := binary.Append([]byte{2, 0, 0, 0}, binary.LittleEndian,
		[]entry{{0x01, 6, nobody}, {0x04, 4, nobody}, {0x08, rights, 1234}, {0x10, 4, nobody}, {0x20, 4, nobody}})
	return acl
}

func setOrSkip(t *testing.T, path, name string, value []byte) {
	t.Helper()
	if err := xattr.Set(path, name, value); err != nil {
		t.Skip(err)
	}
}

// accessOf returns the mode and all extended attributes.
func accessOf(t *testing.T, path string) map[string]string {
	t.Helper()
	info, errStat := os.Stat(path)
	names, errList := xattr.List(path)
	must(t, errStat, errList)
	access := map[string]string{"mode": info.Mode().String()}
	for _, name := range names {
		value, err := xattr.Get(path, name)
		must(t, err)
		access[name] = string(value)
	}
	return access
}

func TestACLsAndAttributesAreKeptAndNoneInherited(t *testing.T) {
	for _, outcome := range []error{nil, errors.New("undone")} {
		dir, b := twoFiles(t)
		denied, plain := b.Changes[0].Path, b.Changes[1].Path
		setOrSkip(t, denied, "system.posix_acl_access", groupACL(0))
		setOrSkip(t, denied, "user.origin", []byte("ops"))
		setOrSkip(t, denied, "user.empty", nil)
		setOrSkip(t, dir, "system.posix_acl_default", groupACL(4))
		must(t, os.Chmod(plain, 0o750|os.ModeSetuid))
		want := []map[string]string{accessOf(t, denied), accessOf(t, plain)}
		onRename(t, func(_, to string) error {
			if to == plain {
				return outcome
			}
			return nil
		})
		if err := Write(t.Context(), b); (err == nil) != (outcome == nil) {
			t.Fatalf("got %v, want %v", err, outcome)
		}
		if diff := cmp.Diff(want, []map[string]string{accessOf(t, denied), accessOf(t, plain)}); diff != "" {
			t.Errorf("after %v (-want +got):\n%s", outcome, diff)
		}
	}
}

// With its model gone, writeLike stops right after creating the file.
func TestTemporaryFileStartsEmptyAndUnreadable(t *testing.T) {
	dir := t.TempDir()
	setOrSkip(t, dir, "system.posix_acl_default", groupACL(4))
	err := writeLike(dir+"/staged", []byte("secret"), dir+"/gone", false)
	if info, _ := os.Stat(dir + "/staged"); err == nil || info.Mode() != 0o200 || info.Size() > 0 {
		t.Errorf("got %v, mode %v and %d bytes", err, info.Mode(), info.Size())
	}
}
