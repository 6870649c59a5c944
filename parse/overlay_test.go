package parse_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/mqlint/mqlint/parse"
)

func hostsIn(w *parse.Workspace) []string {
	var hosts []string
	for _, m := range w.Project.Models {
		for _, u := range m.URLs {
			hosts = append(hosts, u.Host.String())
		}
	}
	slices.Sort(hosts)
	return hosts
}

func connectsTo(host string) []byte {
	return []byte("spring.activemq.broker-url=tcp://" + host + ":61616\n")
}

func TestOverlayAddsChangesAndRemoves(t *testing.T) {
	stored := fstest.MapFS{
		"a/application.properties": {Data: connectsTo("kept")},
		"b/application.properties": {Data: connectsTo("old")},
		"c/application.properties": {Data: connectsTo("gone")},
	}
	onDisk := t.TempDir()
	if err := os.CopyFS(onDisk, stored); err != nil {
		t.Fatal(err)
	}
	for name, options := range map[string]parse.Options{"disk": {Dir: onDisk}, "fs": {Dir: filepath.Join(t.TempDir(), "absent"), FS: stored}} {
		options.Paths = []string{"."}
		w, err := parse.Open(options)
		if err != nil {
			t.Fatal(err)
		}
		changed, err := w.With(parse.Overlay{"b/application.properties": connectsTo("new")}).
			Reopen(parse.Overlay{"c/application.properties": nil, "d/e/application.properties": connectsTo("added")})
		if err != nil {
			t.Fatal(err)
		}
		if got := hostsIn(changed); !slices.Equal(got, []string{"added", "kept", "new"}) {
			t.Errorf("%s: got %v", name, got)
		}
		if got := hostsIn(w); !slices.Equal(got, []string{"gone", "kept", "old"}) {
			t.Errorf("%s: the first workspace has %v", name, got)
		}
	}
}

func TestAFileSystemHidesTheDiskAndItsLinksAreNotFollowed(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{"application.properties": {Data: connectsTo("disk")}, ".gitignore": {Data: []byte("app\n")}}); err != nil {
		t.Fatal(err)
	}
	w, err := parse.Open(parse.Options{Dir: dir, Paths: []string{"."}, FS: fstest.MapFS{
		"app/application.properties":  {Data: connectsTo("revision")},
		"link/application.properties": {Data: []byte("../app/application.properties"), Mode: fs.ModeSymlink},
	}})
	if err != nil {
		t.Fatal(err)
	}
	if got := hostsIn(w); !slices.Equal(got, []string{"revision"}) {
		t.Errorf("got %v", got)
	}
}
