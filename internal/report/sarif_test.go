package report

import (
	"testing"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/source"
)

func sarifResultFor(t *testing.T, c Check) sarifResult {
	t.Helper()
	return decoded[sarifLog](t, inEveryFormat(t, c)["sarif"]).Runs[0].Results[0]
}

func TestSARIFPlaces(t *testing.T) {
	file := sampleFile("a b/工#.xml", "😀\r\n工😀x😀y")
	f := sampleFinding(spanOf(file, "x😀"), "fault")
	f.Related = []lint.Related{{At: spanOf(file, "y"), Message: "the [other] end"}}
	result := sarifResultFor(t, checkOf(f))
	expectSame(t, "location", result.Locations[0].Physical, sarifPhysicalLocation{sarifArtifact{"a%20b/%E5%B7%A5%23.xml"}, sarifRegion{2, 4, 2, 7}})
	expectSame(t, "message", result.Message.Text, "fault\nsee: [the \\[other\\] end](1)")
	expectSame(t, "id", result.RelatedLocations[0].ID, 1)
}

func TestSARIFFixes(t *testing.T) {
	a, b := sampleFile("a.properties", "url=x\npassword=old\narg=opaque"), sampleFile("b.properties", "y")
	edit := func(at source.Span, text string) source.Change { return source.Do(source.Edit{At: at, New: text}) }
	x := spanOf(a, "x")
	for name, test := range map[string]struct {
		change source.Change
		want   []sarifChange
	}{
		"by file, in order": {edit(b.Span(0, 1), "").And(edit(a.Span(5, 5), "?a"), edit(a.Span(5, 5), "&b")), []sarifChange{
			{sarifArtifact{"a.properties"}, []sarifReplacement{{sarifRegion{1, 6, 1, 6}, sarifText{Text: "?a&b"}}}},
			{sarifArtifact{"b.properties"}, []sarifReplacement{{Deleted: sarifRegion{1, 1, 1, 2}}}},
		}},
		"refused":               {change: edit(x, "z").And(source.Refuse("no"))},
		"a password in the URL": {change: edit(x, "tcp://u:p@a:1")},
		"a password by its key": {change: edit(spanOf(a, "old"), "new")},
		"a known password":      {change: edit(x, "moved opaque")},
	} {
		f := sampleFinding(x, "fault")
		f.Fix = &lint.Fix{Title: "repair", Change: test.change}
		c := checkOf(f)
		c.Secrets = []source.Span{spanOf(a, "opaque")}
		var got []sarifChange
		for _, fix := range sarifResultFor(t, c).Fixes {
			got = append(got, fix.Changes...)
		}
		expectSame(t, name, got, test.want)
	}
}
