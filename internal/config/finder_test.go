package config

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAFolderThatIsPassedOverHasTheSettingsAboveIt(t *testing.T) {
	root := t.TempDir()
	plain, own := filepath.Join(root, "a"), filepath.Join(root, "a", "b")
	if err := os.MkdirAll(own, 0o755); err != nil {
		t.Fatal(err)
	}
	for _, dir := range []string{root, own} {
		if err := os.WriteFile(filepath.Join(dir, Name), nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	var finder Finder
	finder.PassOver([]string{plain})
	for dir, holder := range map[string]string{plain: root, own: own, filepath.Join(plain, "c"): root} {
		if got := finder.Nearest(dir); got != filepath.Join(holder, Name) {
			t.Errorf("%s: got %s", dir, got)
		}
	}
}
