package disk

import (
	"os/exec"
	"strings"
	"testing"
)

func TestACLIsKept(t *testing.T) {
	dir, b := twoFiles(t)
	must(t, exec.Command("/bin/chmod", "+a", "group:nogroup deny read", b.Changes[0].Path).Run(), Write(t.Context(), b))
	assertFolder(t, dir, "a.xml=new b.xml=new")
	if listed, err := exec.Command("/bin/ls", "-le", b.Changes[0].Path).Output(); err != nil || !strings.Contains(string(listed), "deny read") {
		t.Errorf("got %v\n%s", err, listed)
	}
}
