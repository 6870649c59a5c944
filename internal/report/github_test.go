package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/mqlint/mqlint/lint"
)

func TestGitHubPutsTheWorstFirst(t *testing.T) {
	file := sampleFile("a.xml", "one\ntwo")
	mild, bad := sampleFinding(spanOf(file, "one"), "mild"), sampleFinding(spanOf(file, "ne\nt"), "bad")
	mild.Severity, bad.Severity = lint.Info, lint.Error
	c := checkOf(mild, bad)
	c.Files, c.NotChecked = 2, 1
	expectSame(t, "output", inEveryFormat(t, c)["github"], `::error file=a.xml,line=1,endLine=2,title=sample::bad
::notice file=a.xml,line=1,endLine=1,col=1,endColumn=4,title=sample::mild
1 error and 1 info in 2 files; 1 could not be checked.
`)
}

func TestTableCell(t *testing.T) {
	for text, want := range map[string]string{
		"![a](b) *c* _d_ ~e~ `f` $g$": "!\\[a\\](b) \\*c\\* \\_d\\_ \\~e\\~ \\`f\\` \\$g\\$",
		`<b> &lt; \|`:                 `&lt;b&gt; &amp;lt; \\&#124;`,
		"https://a www.b @c #1 :tv:":  "https:^//a www^.b @^c #^1 :^tv:",
		"fact: consequence\n":         "fact: consequence␊",
	} {
		expectSame(t, text, strings.ReplaceAll(tableCell(text), wordJoiner, "^"), want)
	}
}

func TestStepSummaryFitsItsRoom(t *testing.T) {
	f := sampleFinding(sampleFile("a.xml", "x").Span(0, 1), "short")
	repo := NewRepository(sampleRoot)
	c := checkOf(slices.Repeat([]lint.Finding{f}, 10)...)
	for room := -1; room < 700; room++ {
		if size := len(StepSummary(c, repo, room)); size > max(room, 0) {
			t.Fatalf("%d bytes in a room of %d", size, room)
		}
	}
	cut := StepSummary(c, repo, 400)
	if shown := strings.Count(cut, "short"); shown == 0 || !strings.Contains(cut, leftOutNote(10-shown)) {
		t.Errorf("the rows that are left out are not counted:\n%s", cut)
	}
}
