package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/mqlint/mqlint/internal/change"
	"github.com/mqlint/mqlint/internal/report"
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/revision"
	"github.com/mqlint/mqlint/runtime"
)

type diffCommand struct {
	Before  string   `arg:"" help:"A git revision or a folder. main... is the commit at which HEAD left main."`
	After   string   `arg:"" optional:"" help:"The same. The default is the working tree."`
	Path    []string `placeholder:"PATH" sep:"none" help:"Compare only these files or folders of each side."`
	Verbose bool     `help:"List what could not be compared."`
	Format  string   `enum:"text,json,markdown,github" default:"text" placeholder:"FORMAT" help:"text (default), json, markdown or github."`
	readFlags
}

// state is one side of a diff.
type state struct {
	change.Side
	// prefix goes in front of its paths.
	prefix string
}

func (c *diffCommand) Run(t *terminal) error {
	ctx, stop := interruptible()
	defer stop()
	if slices.Contains(c.Path, "-") {
		return errors.New("diff cannot read standard input")
	}
	t.heap.collectRarely()
	var before, after state
	var reading errgroup.Group
	reading.Go(func() (err error) { before, err = c.read(ctx, t, c.Before, true); return err })
	reading.Go(func() (err error) { after, err = c.read(ctx, t, c.After, false); return err })
	if _, err := unlessInterrupted(ctx, func() (bool, error) { return true, reading.Wait() }); err != nil {
		return err
	}
	t.reportFailures(notUnderstood(after.Project, "not compared"))
	found, err := unlessInterrupted(ctx, func() (*change.Report, error) {
		return change.Between(ctx, runtime.Bundled(), before.Side, after.Side)
	})
	if err != nil {
		return err
	}
	for _, failure := range notUnderstood(before.Project, "") {
		found.NotCompared = append(found.NotCompared, before.prefix+failure.At.File.Path+" could not be read"+failure.Cause)
	}
	if slices.ContainsFunc(found.Changes, change.Change.Worse) {
		t.status = max(t.status, exitFindings)
	}
	return c.write(t, report.Changes{Report: found, Before: before.prefix, After: after.prefix})
}

// read takes a name for a revision if git knows it, and else for a folder. ./NAME is always one.
func (c *diffCommand) read(ctx context.Context, t *terminal, name string, earlier bool) (s state, err error) {
	flags := projectFlags{readFlags: c.readFlags, site: site{earlier: earlier}}
	if flags.site.dir, err = os.Getwd(); err != nil {
		return s, fmt.Errorf("finding the working folder: %w", err)
	}
	files, inside := os.DirFS(flags.site.dir), "."
	if name != "" {
		r, gitErr := revision.Open(ctx, flags.site.dir, name)
		if info, err := os.Stat(name); gitErr == nil {
			defer func() { _ = r.Close() }() // It has only read.
			flags.site.revision, s.prefix, files = r, name+":", r
			inside, _ = filepath.Rel(r.Root, flags.site.dir)
		} else if err == nil && info.IsDir() {
			flags.site.dir, s.prefix, files = name, filepath.ToSlash(name)+"/", os.DirFS(name)
		} else {
			return s, fmt.Errorf("%s is no folder, and no revision: %w", name, gitErr)
		}
	}
	// What is only on one side has been added or removed.
	flags.Paths = list.Filter(append(slices.Clone(c.Path), map[bool][]string{true: {"."}}[len(c.Path) == 0]...), func(path string) bool {
		_, err := fs.Stat(files, filepath.ToSlash(filepath.Join(inside, path)))
		return !earlier || !errors.Is(err, fs.ErrNotExist)
	})
	if len(flags.Paths) == 0 {
		s.Project = &model.Project{}
		return s, nil
	}
	p, err := flags.open(t)
	if err != nil {
		return s, fmt.Errorf("%s%w", map[bool]string{true: name + ": "}[name != ""], err)
	}
	s.Side = change.Side{Project: p.Project, Checked: lint.Run(p.Project, p.lint)}
	// The model reads some files only when it is asked, and a revision's are gone after this.
	for _, m := range p.Project.Models {
		m.Uses()
	}
	return s, nil
}

func (c *diffCommand) write(t *terminal, changes report.Changes) error {
	switch c.Format {
	case "json":
		return report.DiffJSON(t.stdout, changes)
	case "markdown":
		fmt.Fprint(t.stdout, report.DiffMarkdown(changes, math.MaxInt)[1:])
	case "github":
		repo, err := repository()
		if err != nil {
			return err
		}
		report.DiffGitHub(t.stdout, changes, repo)
		return appendStepSummary(func(room int) string { return report.DiffMarkdown(changes, room) })
	default:
		report.DiffText(t.stdout, changes, c.Verbose, t.palette)
	}
	return nil
}
