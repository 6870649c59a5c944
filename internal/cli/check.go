package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/mqlint/mqlint/internal/baseline"
	"github.com/mqlint/mqlint/internal/config"
	"github.com/mqlint/mqlint/internal/report"
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/words"
)

type checkCommand struct {
	inputFlags
	formatFlag
	gateFlags
	WriteBaseline string `xor:"baseline" placeholder:"FILE" help:"Store all findings in this file as accepted, in place of reporting them."`
	PruneBaseline bool   `xor:"baseline" help:"Remove the entries of the baseline whose findings are gone."`
	projectFlags
}

func (c *checkCommand) Run(t *terminal) error {
	// A hook passes the staged files, and a change of the settings bears on all that they govern.
	for i, path := range c.Paths {
		if _, err := os.Stat(path); err == nil && filepath.Base(path) == config.Name {
			c.Paths[i] = filepath.Dir(path)
		}
	}
	p, err := c.openWith(t, c.inputFlags)
	if err != nil {
		return err
	}
	t.heap.collectRarely()
	if c.WriteBaseline != "" {
		return c.writeBaseline(t, p)
	}
	accepted, err := c.useBaselines(p)
	if err != nil {
		return err
	}
	result := lint.Run(p.Project, p.lint)
	c.judge(t, p, result)
	check := report.Check{Result: result, Secrets: p.Project.Secrets}
	if c.PruneBaseline {
		err = accepted.prune(t, result)
	} else {
		check.Stale = accepted.mentionStale(t, result)
	}
	return errors.Join(err, c.write(t, check, p.Project.Problems))
}

func (c *checkCommand) writeBaseline(t *terminal, p *project) error {
	result := lint.Run(p.Project, p.lint)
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
	if err := baseline.Write(p.governors.absolute(c.WriteBaseline), c.WriteBaseline, accepted, report.Masked); err != nil {
		return err
	}
	fmt.Fprintf(t.stdout, "Wrote %s to %s.\n", words.Count(len(accepted), "finding"), report.Printable(c.WriteBaseline))
	for _, f := range refused {
		t.complain(fmt.Errorf("%s: %s: a baseline cannot accept a file that does not parse; mend it, or exclude it in %s", report.Place(f.At), f.Rule.ID, config.Name))
	}
	c.judge(t, p, lint.Result{Findings: refused})
	return nil
}
