package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/mqlint/mqlint/internal/report"
)

// formatFlag chooses how check writes its findings.
type formatFlag struct {
	Format string `enum:"text,json,github,sarif,gitlab,checkstyle" default:"text" placeholder:"FORMAT" help:"text (default), json, github, sarif, gitlab or checkstyle."`
}

func (f *formatFlag) write(t *terminal, check report.Check) error {
	switch f.Format {
	case "text":
		report.Text(t.stdout, check, t.palette)
		return nil
	case "json":
		return report.JSON(t.stdout, check)
	}
	root, err := repositoryRoot()
	if err != nil {
		return fmt.Errorf("finding the repository: %w", err)
	}
	repo := report.NewRepository(root)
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

// repositoryRoot returns GITHUB_WORKSPACE, else the git root, else the working folder.
func repositoryRoot() (string, error) {
	if workspace := os.Getenv("GITHUB_WORKSPACE"); workspace != "" {
		return filepath.Abs(workspace)
	}
	start, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for dir := start; ; dir = filepath.Dir(dir) {
		// In a worktree or a submodule, .git is a file.
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			return dir, nil
		}
		if dir == filepath.Dir(dir) {
			return start, nil
		}
	}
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
