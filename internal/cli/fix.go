package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/fix"
	"github.com/mqlint/mqlint/internal/report"
	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/rules"
	"github.com/mqlint/mqlint/runtime"
)

type fixCommand struct {
	inputFlags
	Write       bool   `help:"Change the files. Without it, a diff is printed."`
	Suggested   bool   `xor:"choice" help:"Also apply the fixes that need your judgement."`
	Interactive bool   `short:"i" xor:"choice" help:"Ask about each of those, then write what you accepted."`
	Format      string `enum:"text,json" default:"text" placeholder:"FORMAT" help:"text (default) or json."`
	gateFlags
	projectFlags
}

func (p *project) fixOptions(runner fix.Runner) fix.Options {
	return fix.Options{Lint: p.lint, Guards: rules.All(), Runner: runner, Expect: p.expectations, RulesOnly: len(p.governors.flags.Select) > 0}
}

func (c *fixCommand) Run(t *terminal) error {
	if len(c.URL) > 0 && len(c.Paths) > 0 {
		return errors.New("fix takes paths or --url, not both")
	}
	if c.Interactive && (slices.Contains(c.Paths, "-") || c.StdinFilename != "") {
		return errors.New("--interactive reads its answers from standard input, so - cannot be a path")
	}
	c.Write, c.whole = c.Write || c.Interactive, true
	// A signal that comes while the files are replaced waits until all are.
	ctx, stop := interruptible()
	defer stop()
	var person *fix.Person
	if c.Interactive {
		person = t.person(ctx)
	}
	var p *project
	var plan *fix.Plan
	err := t.write(ctx, c.Write && c.StdinFilename == "", func(refused fix.Refused) (draft fix.Draft, err error) {
		if p, plan, err = c.plan(ctx, t, person, refused); err != nil {
			return draft, err
		}
		return fix.Draft{Workspace: p.Workspace, Edited: plan.Files}, nil
	})
	if err != nil {
		return err
	}
	written := c.Write || len(c.URL) > 0
	if written {
		c.judge(t, p, plan.After)
	} else {
		c.judge(t, p, plan.Before)
	}
	expects := func(one *governor) bool {
		_, fails := c.threshold(one.config)
		return fails && len(one.expectations) > 0
	}
	if slices.ContainsFunc(p.governors.all(), expects) && (len(plan.Unmet) > 0 || !written && plan.Broken > 0) {
		t.status = max(t.status, exitFindings)
	}
	if c.Format == "json" {
		return report.FixJSON(t.stdout, plan, written, c.repairedURLs(plan))
	}
	var log io.Writer = t.stdout
	if c.printResult(t, p, plan) {
		// Standard output holds what another program may take as it is.
		if log = t.stderr; t.stdout.Flush() != nil {
			return nil
		}
	}
	report.Outcomes(log, plan.Outcomes, report.Palette{Enabled: t.palette.Enabled && (log == t.stdout || t.interactive)})
	fmt.Fprintln(log, report.FixSummary(plan, written, !c.Suggested && !c.Interactive))
	return nil
}

// plan reads the project and repairs it in memory.
func (c *fixCommand) plan(ctx context.Context, t *terminal, person *fix.Person, refused fix.Refused) (*project, *fix.Plan, error) {
	p, err := c.openWith(t, c.inputFlags)
	if err != nil {
		return nil, nil, err
	}
	t.heap.collectRarely()
	if _, err := c.useBaselines(p); err != nil {
		return nil, nil, err
	}
	options := p.fixOptions(runtime.Bundled())
	options.Suggested, options.Person, options.Locked = c.Suggested, person, refused.Locked(p.Workspace)
	if c.StdinFilename != "" {
		options.Locked = func(f *source.File) string {
			if f.Abs != p.paths[0] {
				return "the fix is in " + f.Path + ", and --stdin-filename changes no other file"
			}
			return ""
		}
	}
	plan, err := fix.Repair(ctx, p.Workspace, options)
	return p, plan, err
}

// printResult prints the diff, the URLs or the repaired input, unless the
// result is on disk.
func (c *fixCommand) printResult(t *terminal, p *project, plan *fix.Plan) bool {
	switch {
	case len(c.URL) > 0:
		for _, url := range c.repairedURLs(plan) {
			fmt.Fprintln(t.stdout, report.Safe(url))
		}
	case !c.Write:
		t.printDiffs(plan.Files)
	case c.StdinFilename != "":
		fmt.Fprintf(t.stdout, "%s", contentOf(plan, p.governors.shown(p.paths[0]), t.piped))
	case slices.Contains(c.Paths, "-"):
		fmt.Fprintf(t.stdout, "%s", contentOf(plan, parse.StdinName, p.Stdin()))
	default:
		return false
	}
	return true
}

func (t *terminal) printDiffs(files []fix.Edited) {
	for _, e := range files {
		diff := e.Diff()
		if t.interactive {
			diff = e.TextDiff()
		}
		report.Diff(t.stdout, diff, t.palette, t.interactive)
	}
}

func (c *fixCommand) repairedURLs(plan *fix.Plan) []string {
	if len(c.URL) == 0 {
		return nil
	}
	return strings.Split(strings.TrimSuffix(string(contentOf(plan, parse.URLName, []byte(strings.Join(c.URL, "\n")))), "\n"), "\n")
}

func contentOf(plan *fix.Plan, path string, unchanged []byte) []byte {
	for _, e := range plan.Files {
		if e.File.Path == path {
			return e.New
		}
	}
	return unchanged
}

// write calls plan until its draft is on disk, or just once if none is wanted there.
func (t *terminal) write(ctx context.Context, wanted bool, plan func(fix.Refused) (fix.Draft, error)) error {
	planned := func(refused fix.Refused) (fix.Draft, error) {
		return unlessInterrupted(ctx, func() (fix.Draft, error) { return plan(refused) })
	}
	if !wanted {
		_, err := planned(nil)
		return cmp.Or(err, ctx.Err())
	}
	waiting := func(folder string) { t.complain(fmt.Errorf("waiting for another process that has locked %s", folder)) }
	return fix.Write(ctx, waiting, func(refused fix.Refused) (fix.Draft, error) {
		draft, err := planned(refused)
		if err == nil {
			// The next plan needs the same input, and a stream can be read only once.
			if piped := draft.Workspace.Stdin(); piped != nil {
				t.stdin = bytes.NewReader(piped)
			}
		}
		return draft, err
	})
}
