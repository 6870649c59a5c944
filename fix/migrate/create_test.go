package migrate

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestInputIsKnownByHardLinkAndBySpelling(t *testing.T) {
	for name, alias := range map[string]func(input, output string) error{
		"classic.xml": os.Link,
		// Where case matters, this is what a file system over FUSE shows of one file.
		"Broker.XML": func(input, output string) error {
			then := time.Unix(1e9, 0)
			return errors.Join(os.WriteFile(output, []byte("classic"), 0o600), os.Chtimes(input, then, then), os.Chtimes(output, then, then))
		},
	} {
		dir := t.TempDir()
		input := filepath.Join(dir, name)
		if err := errors.Join(os.WriteFile(input, []byte("classic"), 0o600), alias(input, filepath.Join(dir, "broker.xml"))); err != nil {
			t.Fatal(err)
		}
		_, err := Destination{Dir: dir, Replace: true, Inputs: []string{input}}.Changes([]NewFile{{Path: "broker.xml", Content: []byte("artemis")}})
		if err == nil || !strings.Contains(err.Error(), "is an input") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
