package disk

import (
	"testing"

	"golang.org/x/sys/windows"
)

func TestOwnAndInheritedACLsAreKept(t *testing.T) {
	dir, b := twoFiles(t)
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	must(t, err)
	private, err := windows.SecurityDescriptorFromString("D:P(A;;FA;;;SY)(A;;FA;;;" + user.User.Sid.String() + ")")
	must(t, err)
	acl, _, err := private.DACL()
	must(t, err, windows.SetNamedSecurityInfo(b.Changes[0].Path, windows.SE_FILE_OBJECT,
		windows.DACL_SECURITY_INFORMATION|windows.PROTECTED_DACL_SECURITY_INFORMATION, nil, nil, acl, nil))
	access := func() (all string) {
		for _, c := range b.Changes {
			descriptor, err := windows.GetNamedSecurityInfo(c.Path, windows.SE_FILE_OBJECT, accessParts)
			must(t, err)
			all += inheritanceMarks.ReplaceAllString(descriptor.String(), "$1") + "\n"
		}
		return all
	}
	want := access()
	must(t, Write(t.Context(), b))
	assertFolder(t, dir, "a.xml=new b.xml=new")
	if got := access(); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
