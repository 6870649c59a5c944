package cli

import (
	"slices"

	"github.com/mqlint/mqlint/internal/report"
	"github.com/mqlint/mqlint/lint"
)

// gateFlags decide which findings make a command fail.
type gateFlags struct {
	FailOn string `enum:"error,warning,info,never" default:"warning" placeholder:"SEVERITY" help:"Exit 1 for findings at or above this: error, warning (default), info or never."`
}

type checkCommand struct {
	urlFlag
	formatFlag
	gateFlags
	projectFlags
}

func (c *checkCommand) Run(t *terminal) error {
	p, err := c.open(t, c.URL)
	if err != nil {
		return err
	}
	result := lint.Run(p.Project, p.lint)
	c.judge(t, result)
	return c.write(t, report.Check{Result: result, Secrets: p.Project.Secrets})
}

// judge sets the exit code.
func (g *gateFlags) judge(t *terminal, result lint.Result) {
	threshold, err := lint.ParseSeverity(g.FailOn)
	if err == nil && slices.ContainsFunc(result.Findings, func(f lint.Finding) bool { return f.Severity >= threshold }) {
		t.status = max(t.status, exitFindings)
	}
	t.reportFailures(result.Failures)
}
