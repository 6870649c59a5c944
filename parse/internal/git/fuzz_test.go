package git

import (
	"slices"
	"strings"
	"testing"
)

func TestIndexWhosePathsExpandPastTheLimitIsRefused(t *testing.T) {
	entry := strings.Repeat("\x00", statSize+sha1Size+2) + "\x00"
	build := func(count byte) []byte {
		return []byte("DIRC\x00\x00\x00\x04\x00\x00\x00" + string([]byte{count}) + entry + strings.Repeat("a", maxIndexSize/200) + "\x00" +
			strings.Repeat(entry+"\x00", int(count)-1) + strings.Repeat("\x00", sha1Size))
	}
	if x, err := parseIndex(build(3), sha1Size); err != nil || len(x.paths) != 3 {
		t.Errorf("within the limit: %d paths, %v", len(x.paths), err)
	}
	if _, err := parseIndex(build(255), sha1Size); err == nil {
		t.Error("past the limit, it was read")
	}
}

func FuzzIndex(f *testing.F) {
	hash, stat := strings.Repeat("h", sha1Size), strings.Repeat("\x00", statSize)
	const bitmap = "\x00\x00\x00\x02\x00\x00\x00\x02" + "\x00\x00\x00\x02\x00\x00\x00\x00" + "\x00\x00\x00\x00\x00\x00\x00\x01"
	f.Add([]byte("DIRC\x00\x00\x00\x02\x00\x00\x00\x01" + stat + hash + "\x00\x01a\x00" + hash))
	f.Add([]byte("DIRC\x00\x00\x00\x04\x00\x00\x00\x01" + stat + hash + "\x00\x01\x00a\x00link\x00\x00\x00\x2c" + hash + bitmap + hash))
	f.Fuzz(func(t *testing.T, raw []byte) {
		x, err := parseIndex(raw, sha1Size)
		if err != nil {
			return
		}
		if len(x.paths)*(statSize+sha1Size) > len(raw) {
			t.Fatalf("%d paths in %d bytes", len(x.paths), len(raw))
		}
		merged := x.over(index{paths: []string{"one", "two"}})
		for _, own := range x.paths {
			if own != "" && !slices.Contains(merged, own) {
				t.Fatalf("%q was lost in %q", own, merged)
			}
		}
	})
}

func FuzzRule(f *testing.F) {
	f.Add("!/a/**/[!b-c[:alpha:]]*.x?l\\ ", "a/b/1.xml ")
	f.Add(strings.Repeat("*a", 40)+"b", strings.Repeat("a", 200))
	f.Fuzz(func(t *testing.T, line, path string) {
		r, ok := parseRule(line)
		if ok && matchPath(r.segments, path) && !strings.HasSuffix(path, r.suffix) {
			t.Fatalf("%q matches %q, which does not end in %q", line, path, r.suffix)
		}
	})
}
