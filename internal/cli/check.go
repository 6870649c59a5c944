package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mqlint/mqlint/internal/baseline"
	"github.com/mqlint/mqlint/internal/config"
	"github.com/mqlint/mqlint/internal/report"
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/words"
)

// gateFlags decide which findings make a command fail.
type gateFlags struct {
	FailOn   string `enum:"error,warning,info,never" default:"warning" placeholder:"SEVERITY" help:"Exit 1 for findings at or above this: error, warning (default), info or never."`
	Baseline string `placeholder:"FILE" help:"Pass over the findings that this file holds."`
}

type checkCommand struct {
	urlFlag
	formatFlag
	gateFlags
	WriteBaseline string `placeholder:"FILE" help:"Store all findings in this file as accepted, in place of reporting them."`
	projectFlags
}

func (c *checkCommand) Run(t *terminal) error {
	p, err := c.open(t, c.URL)
	if err != nil {
		return err
	}
	collectRarely()
	if c.WriteBaseline != "" {
		return c.writeBaseline(t, lint.Run(p.Project, p.lint))
	}
	if err := c.useBaseline(p); err != nil {
		return err
	}
	result := lint.Run(p.Project, p.lint)
	c.judge(t, result)
	return c.write(t, report.Check{Result: result, Secrets: p.Project.Secrets}, p.Project.Problems)
}

func (c *checkCommand) writeBaseline(t *terminal, result lint.Result) error {
	if t.reportFailures(result.Failures); len(result.Failures) > 0 {
		return errors.New("no baseline was written")
	}
	var accepted, refused []lint.Finding
	for _, f := range result.Findings {
		if baseline.Acceptable(f) {
			accepted = append(accepted, f)
		} else {
			refused = append(refused, f)
		}
	}
	if err := baseline.Write(c.WriteBaseline, accepted, report.Masked); err != nil {
		return err
	}
	fmt.Fprintf(t.stdout, "Wrote %s to %s.\n", words.Count(len(accepted), "finding"), report.Printable(c.WriteBaseline))
	for _, f := range refused {
		t.complain(fmt.Errorf("%s: %s: a baseline cannot accept a file that does not parse; mend it, or exclude it in %s", report.Place(f.At), f.Rule.ID, config.Name))
	}
	c.judge(t, lint.Result{Findings: refused})
	return nil
}

func (g *gateFlags) useBaseline(p *project) error {
	if g.Baseline == "" {
		return nil
	}
	accepted, err := baseline.Load(g.Baseline)
	if err == nil {
		p.lint.Baseline = accepted.New
	}
	return err
}

// judge sets the exit code.
func (g *gateFlags) judge(t *terminal, result lint.Result) {
	threshold, err := lint.ParseSeverity(g.FailOn)
	if err == nil && slices.ContainsFunc(result.Findings, func(f lint.Finding) bool { return f.Severity >= threshold }) {
		t.status = max(t.status, exitFindings)
	}
	t.reportFailures(result.Failures)
}
