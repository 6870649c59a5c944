package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/mqlint/mqlint/internal/report"
	"github.com/mqlint/mqlint/parse/model"
)

// formatFlag chooses how check writes its findings.
type formatFlag struct {
	Format string `enum:"text,json,github,sarif,gitlab,checkstyle" default:"text" placeholder:"FORMAT" help:"text (default), json, github, sarif, gitlab or checkstyle."`
}

func (f *formatFlag) write(t *terminal, check report.Check, problems []model.Problem) error {
	switch f.Format {
	case "text":
		report.Text(t.stdout, check, t.palette)
		return nil
	case "json":
		return report.JSON(t.stdout, check)
	}
	// Without GITHUB_WORKSPACE this is the working folder.
	root, err := filepath.Abs(os.Getenv("GITHUB_WORKSPACE"))
	if err != nil {
		return fmt.Errorf("finding the working folder: %w", err)
	}
	repo, check := report.NewRepository(root), check.ShowingUnchecked(problems)
	switch f.Format {
	case "sarif":
		return report.SARIF(t.stdout, check, repo, ownVersion())
	case "gitlab":
		return report.GitLab(t.stdout, check, repo)
	case "checkstyle":
		return report.Checkstyle(t.stdout, check, repo)
	}
	report.GitHub(t.stdout, check, repo)
	if path := os.Getenv("GITHUB_STEP_SUMMARY"); path != "" {
		if err := appendStepSummary(path, check, repo); err != nil {
			return fmt.Errorf("writing the step summary: %w", err)
		}
	}
	return nil
}

func appendStepSummary(path string, check report.Check, repo *report.Repository) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	// What the step has already written counts towards the limit.
	info, err := file.Stat()
	if err == nil {
		_, err = file.WriteString(report.StepSummary(check, repo, report.StepSummaryLimit-int(info.Size())))
	}
	return errors.Join(err, file.Close())
}
