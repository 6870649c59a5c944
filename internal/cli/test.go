package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/mqlint/mqlint/fix/disk"
	"github.com/mqlint/mqlint/internal/config"
	"github.com/mqlint/mqlint/internal/report"
	"github.com/mqlint/mqlint/lint/expect"
	"github.com/mqlint/mqlint/parse/words"
)

type testCommand struct {
	engineFlags
	Record bool   `help:"Write what the configuration does now into .mqlint.yaml, as a first set of expectations."`
	Format string `enum:"text,json,github,junit" default:"text" placeholder:"FORMAT" help:"text (default), json, github or junit."`
	projectFlags
}

func (c *testCommand) Run(t *terminal) (err error) {
	ctx, stop := interruptible()
	defer stop()
	runner, err := c.runner()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, runner.Close()) }()
	c.whole = true
	p, err := unlessInterrupted(ctx, func() (*project, error) { return c.open(t) })
	if err != nil {
		return err
	}
	t.heap.collectRarely()
	t.reportFailures(notUnderstood(p.Project, "not tested"))
	judge := expect.NewJudge(p.Workspace, runner)
	if c.Record {
		return c.record(ctx, t, p, judge)
	}
	if len(p.expectations) == 0 {
		return errors.New("there are no expectations; write them under expect in " + config.Name + ", or start with mqlint test --record")
	}
	tests := report.Tests{Engine: runner.Name}
	for _, e := range p.expectations {
		outcome, err := judge.Judge(ctx, e)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if tests.Outcomes = append(tests.Outcomes, outcome); outcome.Verdict != expect.Held {
			t.status = max(t.status, exitFindings)
		}
	}
	return c.write(t, tests)
}

func (c *testCommand) write(t *terminal, tests report.Tests) error {
	switch c.Format {
	case "json":
		return report.TestJSON(t.stdout, tests)
	case "junit":
		return report.TestJUnit(t.stdout, tests)
	case "github":
		repo, err := repository()
		if err != nil {
			return err
		}
		report.TestGitHub(t.stdout, tests, repo)
		return appendStepSummary(func(room int) string { return report.TestMarkdown(tests, room) })
	}
	report.TestText(t.stdout, tests, t.palette)
	return nil
}

// record adds to the settings of the first path. Without any, it makes them in that folder.
func (c *testCommand) record(ctx context.Context, t *terminal, p *project, judge *expect.Judge) error {
	if t.status != exitClean {
		return errors.New("nothing was recorded")
	}
	first := cmp.Or(append(c.Paths, ".")...)
	settings := p.governors.in(p.governors.absolute(first)).config
	path := settings.Path()
	if info, err := os.Stat(first); path == "" {
		path = filepath.Join(map[bool]string{true: first}[err == nil && info.IsDir()], config.Name)
	}
	if _, err := settings.WithExpectations(nil); err != nil {
		return err
	}
	recorded, leftOut, err := judge.Record(ctx)
	if err != nil {
		return err
	}
	if len(recorded) == 0 {
		return errors.New("nothing was recorded, as nothing that the files do is known")
	}
	content, err := settings.WithExpectations(recorded)
	if err == nil {
		err = disk.Save(path, content)
	}
	if err != nil {
		return err
	}
	fmt.Fprintf(t.stdout, "Wrote %s to %s", words.Count(len(recorded), "expectation"), report.Printable(filepath.ToSlash(path)))
	if leftOut > 0 {
		fmt.Fprintf(t.stdout, "; left out %d that would not be known to hold", leftOut)
	}
	fmt.Fprintln(t.stdout, ". Read them: a rule is silent about what they ask for.")
	return nil
}
