package lint_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/parse/model"
)

// fourFiles has the URL tcp://a:61616 in a.properties, and so on to d.
func fourFiles(t *testing.T) *model.Project {
	t.Helper()
	dir := t.TempDir()
	for _, name := range []string{"a", "b", "c", "d"} {
		text := "activemq.url=tcp://" + name + ":61616\n"
		if name == "c" {
			text = "# mqlint:ignore faulty it is meant\n" + text
		}
		if err := os.WriteFile(filepath.Join(dir, name+".properties"), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	w, err := parse.Open(parse.Options{Dir: dir, Paths: []string{"."}})
	if err != nil {
		t.Fatal(err)
	}
	return w.Project
}

func TestPanicInARule(t *testing.T) {
	reportEach := func(before func(p *lint.Pass, host string)) func(*lint.Pass) {
		return func(p *lint.Pass) {
			for _, u := range p.Model.URLs {
				before(p, u.Host.String())
				p.Report(lint.Finding{At: u.Span(), Message: fmt.Sprintf("1 of %d", len(p.Model.URLs))})
			}
		}
	}
	const bug = "rule faulty crashed, which is a bug in mqlint: "
	for name, c := range map[string]struct {
		run        func(*lint.Pass)
		want       []string
		notChecked int
	}{
		"in some files": {
			reportEach(func(_ *lint.Pass, host string) {
				if host == "a" || host == "c" {
					panic("at " + host)
				}
			}),
			[]string{"a.properties: " + bug + "at a", "c.properties: " + bug + "at c", "b.properties: 1 of 4", "d.properties: 1 of 4"}, 2,
		},
		"when files meet": {
			reportEach(func(p *lint.Pass, host string) {
				if host == "d" && len(p.Model.URLs) > 1 {
					panic("not alone")
				}
			}),
			[]string{"d.properties: " + bug + "not alone", "a.properties: 1 of 4", "b.properties: 1 of 4"}, 1,
		},
		"whatever the files": {func(*lint.Pass) { panic("always") }, []string{bug + "always"}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			faulty := &lint.Rule{ID: "faulty", Severity: lint.Warning, Run: c.run}
			sound := &lint.Rule{ID: "sound", Severity: lint.Warning, Run: reportEach(func(*lint.Pass, string) {})}
			late := &lint.Rule{ID: "late", Late: true, Run: func(p *lint.Pass) {
				if unused := p.Ignores[0].Unused; len(unused) > 0 {
					t.Errorf("the comment for %s counts as unused", unused)
				}
			}}
			result := lint.Run(fourFiles(t), lint.Options{Rules: []*lint.Rule{faulty, sound, late}})
			var got []string
			for _, failure := range result.Failures {
				if failure.At.Valid() {
					failure.Cause = failure.At.File.Path + ": " + failure.Cause
				}
				got = append(got, failure.Cause)
			}
			others := 0
			for _, f := range result.Findings {
				if f.Rule == sound {
					others++
				} else {
					got = append(got, f.At.File.Path+": "+f.Message)
				}
			}
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			if others != 4 || result.NotChecked != c.notChecked {
				t.Errorf("the other rule has %d findings, want 4; %d files are not checked, want %d", others, result.NotChecked, c.notChecked)
			}
		})
	}
}
