package report

import (
	"io"

	"github.com/mqlint/mqlint/lint"
)

type gitlabIssue struct {
	CheckName   string         `json:"check_name"`
	Description string         `json:"description"`
	Severity    string         `json:"severity"`
	Fingerprint string         `json:"fingerprint"`
	Location    gitlabLocation `json:"location"`
}

type gitlabLocation struct {
	Path  string      `json:"path"`
	Lines gitlabLines `json:"lines"`
}

type gitlabLines struct {
	Begin int `json:"begin"`
	End   int `json:"end"`
}

// GitLab writes the findings as a Code Quality report.
func GitLab(w io.Writer, c Check, repo *Repository) error {
	findings := c.findingsAndFailures()
	fingerprints := repo.fingerprints(findings)
	issues := make([]gitlabIssue, len(findings))
	for i, f := range findings {
		at := placeOf(f.At)
		issues[i] = gitlabIssue{
			CheckName: f.Rule.ID, Description: messageAndFix(f), Fingerprint: fingerprints[i],
			Severity: [...]string{lint.Info: "info", lint.Warning: "major", lint.Error: "critical"}[f.Severity],
			Location: gitlabLocation{Path: repo.path(f.At.File), Lines: gitlabLines{Begin: at.Line, End: at.EndLine}},
		}
	}
	return writeJSON(w, issues)
}
