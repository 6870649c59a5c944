package realtest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/mqlint/mqlint/runtime/jvm/jvmtest"
)

var command = sync.OnceValues(func() (string, error) {
	path := filepath.Join(scratch, "mqlint.exe")
	return path, jvmtest.Run("go", "build", "-o", path, "github.com/mqlint/mqlint")
})

// report is the JSON of migrate and of check.
type report struct {
	Items    []item
	Findings []struct {
		Rule, Severity, Message, File string
		Line                          int
	}
}

type item struct {
	File, Setting, Outcome, Note string
	Line                         int
}

// mqlint runs the command in dir. Findings and manual steps are no error.
func mqlint(dir string, args ...string) (report, error) {
	var result report
	path, err := command()
	if err != nil {
		return result, err
	}
	var stderr bytes.Buffer
	cmd := exec.Command(path, slices.Concat(args, []string{"--format", "json"})...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	output, err := cmd.Output()
	if exit := new(exec.ExitError); err != nil && (!errors.As(err, &exit) || exit.ExitCode() != 1) {
		return result, fmt.Errorf("mqlint %v: %w: %s", args, err, &stderr)
	}
	return result, json.Unmarshal(output, &result)
}

// about returns the items of one file.
func (r report) about(file string) []item {
	return slices.DeleteFunc(slices.Clone(r.Items), func(i item) bool { return i.File != file })
}

// errorsFound describes the findings that are errors.
func (r report) errorsFound() []string {
	var found []string
	for _, f := range r.Findings {
		if f.Severity == "error" {
			found = append(found, fmt.Sprintf("%s:%d: %s: %s", f.File, f.Line, f.Rule, f.Message))
		}
	}
	return found
}

func copyOf(t *testing.T, dir string) string {
	t.Helper()
	target := t.TempDir()
	must(t, os.CopyFS(target, os.DirFS(dir)))
	return target
}

// contents returns every file below dir, by its path there.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, path))
		files[path] = string(content)
		return err
	}))
	return files
}
