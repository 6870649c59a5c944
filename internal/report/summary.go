package report

import (
	"cmp"
	"fmt"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/words"
)

// Summary counts the findings and the files in a line.
func Summary(r lint.Result) string {
	if r.Files == 0 && len(r.Findings) == 0 && r.NotRead == 0 {
		return "No ActiveMQ configuration found."
	}
	summary := cmp.Or(counted(r), "No findings")
	summary += " in " + words.Count(r.Files, "file")
	if r.NotChecked > 0 {
		summary += fmt.Sprintf("; %d could not be checked", r.NotChecked)
	}
	if r.NotRead > 0 {
		summary += "; " + words.Count(r.NotRead, "place") + " not read"
	}
	if r.Ignored > 0 {
		summary += fmt.Sprintf("; %d ignored", r.Ignored)
	}
	if r.Baselined > 0 {
		summary += fmt.Sprintf("; %d in the baseline", r.Baselined)
	}
	return summary + "."
}

// counted returns "1 error and 2 infos", or "" without findings.
func counted(r lint.Result) string {
	var counts []string
	for _, s := range []lint.Severity{lint.Error, lint.Warning, lint.Info} {
		if n := r.Count(s); n > 0 {
			counts = append(counts, words.Count(n, s.String()))
		}
	}
	return words.List(counts)
}
