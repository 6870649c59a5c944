package fix

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mqlint/mqlint/fix/disk"
	"github.com/mqlint/mqlint/parse"
)

// appender plans to add a line to a.properties and b.properties, and only reads c.properties.
type appender struct {
	*testing.T
	dir string
	// held are the reasons of the last plan.
	held  []string
	plans int
}

func newAppender(t *testing.T) *appender {
	a := &appender{T: t, dir: t.TempDir()}
	for _, name := range []string{"a", "b", "c"} {
		a.put(name, "old\n")
	}
	return a
}

func (a *appender) path(name string) string { return filepath.Join(a.dir, name+".properties") }

func (a *appender) put(name, text string) {
	if err := os.WriteFile(a.path(name), []byte(text), 0o600); err != nil {
		a.Fatal(err)
	}
}

// write calls meanwhile between each plan and its writing.
func (a *appender) write(meanwhile func(*Draft)) error {
	return Write(a.Context(), nil, func(refused Refused) (Draft, error) {
		w, err := parse.Open(parse.Options{Dir: a.dir, Paths: []string{"."}})
		if err != nil {
			return Draft{}, err
		}
		a.plans, a.held = a.plans+1, nil
		draft := Draft{Workspace: w}
		for _, f := range w.OnDisk()[:2] {
			if reason := refused.Locked(w)(f); reason != "" {
				a.held = append(a.held, reason)
			} else {
				draft.Edited = append(draft.Edited, Edited{File: f, New: slices.Concat(f.Raw, []byte("fixed\n"))})
			}
		}
		meanwhile(&draft)
		return draft, nil
	})
}

func (a *appender) expect(err error, want string) {
	a.Helper()
	first, _ := os.ReadFile(a.path("a"))
	second, _ := os.ReadFile(a.path("b"))
	if got := fmt.Sprintf("%d plans, %s, %s, held %s", a.plans, strings.Fields(string(first)), strings.Fields(string(second)), a.held); err != nil || got != want {
		a.Errorf("got %q and %v, want %q", got, err, want)
	}
}

func TestWritePlansAgainOnTheNewText(t *testing.T) {
	for changed, want := range map[string]string{
		"b": "2 plans, [old fixed], [theirs fixed], held []",
		"c": "2 plans, [old fixed], [old fixed], held []",
	} {
		a := newAppender(t)
		a.expect(a.write(func(*Draft) { a.put(changed, "theirs\n") }), want)
	}
}

func TestWriteLeavesAFileThatKeepsChanging(t *testing.T) {
	for changed, want := range map[string]string{
		"b": "21 plans, [old fixed], [21], held [b.properties keeps changing]",
		"c": "21 plans, [old fixed], [old fixed], held []",
	} {
		a := newAppender(t)
		a.expect(a.write(func(*Draft) { a.put(changed, fmt.Sprint(a.plans)) }), want)
	}
}

func TestWritePlansAgainWithoutARefusedFile(t *testing.T) {
	a := newAppender(t)
	a.expect(a.write(func(*Draft) {
		if err := os.Chmod(a.path("b"), 0o400); err != nil {
			t.Fatal(err)
		}
	}), "2 plans, [old fixed], [old], held [b.properties is read-only]")
}

func TestWriteMakesNoEditWithoutTheOutputs(t *testing.T) {
	a := newAppender(t)
	err := a.write(func(d *Draft) {
		d.Outputs = []disk.Change{{File: disk.File{Name: "out", Path: filepath.Join(a.path("c"), "out")}, Create: true}}
	})
	if err == nil || !strings.Contains(err.Error(), "out cannot be created") {
		t.Errorf("got %v", err)
	}
	a.expect(nil, "2 plans, [old], [old], held []")
}
