package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/mqlint/mqlint/internal/report"
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/lint/expect"
	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/revision"
	"github.com/mqlint/mqlint/parse/source"
)

// projectFlags are the flags of every command that reads a project.
type projectFlags struct {
	Paths []string `arg:"" optional:"" name:"path" help:"Files or folders, or - for standard input. The default is the working folder."`
	readFlags

	// site is where the files are, and the working folder's own when it is zero.
	site site
	// whole takes the context from the folder of the settings, if they have expectations.
	whole bool
}

// site is a folder, or a git revision of one.
type site struct {
	dir      string
	revision *revision.Revision
	// overlay is laid over the files, by their absolute paths.
	overlay parse.Overlay
	// earlier is set for a state that is only compared with, whose slips are nothing to hear of.
	earlier bool
}

// readFlags say how a project is read.
type readFlags struct {
	Select  []string `placeholder:"RULE" help:"Run only these rules: ids, patterns such as 'network-*', or strict for all."`
	Ignore  []string `placeholder:"RULE" help:"Do not run these rules."`
	Target  string   `placeholder:"VERSION" help:"The ActiveMQ version, such as 5.19, 6.1.4 or artemis-2.40; one of each product, with a comma."`
	Profile []string `placeholder:"NAME" help:"The active Spring profiles. By default each one is tried."`
	Set     []string `placeholder:"KEY=VALUE" sep:"none" help:"Give a placeholder, or one of Spring Boot's keys, a value."`
	Env     []string `placeholder:"FILE" sep:"none" help:"A file of variables, to check the application as deployed with them."`
	Values  []string `placeholder:"FILE" sep:"none" help:"More values for Helm charts and Ansible templates."`
	Root    string   `placeholder:"DIR" help:"Take imports, properties and neighbouring brokers from this folder."`
	Config  string   `placeholder:"FILE" help:"One settings file for all files. By default each has its nearest .mqlint.yaml."`
}

// inputFlags are for the commands that also work on a URL alone, or on an editor's text.
type inputFlags struct {
	URL           []string `placeholder:"URL" sep:"none" help:"A broker URL to work on, in place of files."`
	StdinFilename string   `placeholder:"FILE" help:"Take standard input for the content of this file, with its kind, its module and its settings."`
}

// project is a workspace with the rules to apply to it.
type project struct {
	*parse.Workspace
	lint lint.Options
	// target is the version that the user gave for all files, if any.
	target catalog.Version
	// expectations are those of all settings that govern the paths.
	expectations []*expect.Expectation
	governors    *governors
	// paths are those that were asked for.
	paths []string
}

func (f *projectFlags) open(t *terminal) (*project, error) { return f.openWith(t, inputFlags{}) }

func (f *projectFlags) openWith(t *terminal, input inputFlags) (*project, error) {
	g, err := newGovernors(f)
	if err != nil {
		return nil, err
	}
	options := parse.Options{
		Paths: f.Paths, Stdin: t.stdin, URLs: input.URL, Root: f.Root, Profiles: f.Profile, EnvFiles: f.Env, ValueFiles: f.Values,
		Listed: func(l parse.Listed) {
			g.passOver(l.Undotted)
			t.heap.expect(l.Files)
		},
		Exclude: g.excludes, Settings: g.settingsOf, Overlay: f.site.overlay,
	}
	if input.StdinFilename != "" {
		if err := input.nameStdin(t, &options, g.absolute(input.StdinFilename)); err != nil {
			return nil, err
		}
	}
	if f.Target != "" {
		targets, err := catalog.ParseTargets(f.Target)
		if err != nil {
			return nil, fmt.Errorf("--target: %w", err)
		}
		options.Target, options.ArtemisTarget = targets.Classic, targets.Artemis
	}
	if len(options.Paths) == 0 && len(input.URL) == 0 {
		options.Paths = []string{"."}
	}
	g.loadFor(options.Paths)
	if options.Dir = g.dir; f.site.revision != nil {
		options.FS, options.MountPoint = f.site.revision, f.site.revision.Root
	}
	if all := g.all(); f.whole && f.Root+f.Config == "" && len(all) == 1 && len(all[0].expectations) > 0 && !slices.Contains(options.Paths, "-") && g.holdsAll(all[0], options.Paths) {
		options.Root = all[0].config.Dir()
	}
	p := &project{governors: g, paths: options.Paths}
	if p.Workspace, err = parse.Open(options); cmp.Or(g.failure(), err) != nil {
		return nil, cmp.Or(g.failure(), err)
	}
	p.lint, p.target = g.lintOptions(), cmp.Or(options.Target, g.commonTarget(p.Project.Files))
	for _, one := range g.all() {
		p.expectations = append(p.expectations, one.expectations...)
	}
	if p.lint.Meant = expect.Meant(p.expectations); f.site.earlier {
		return p, nil
	}
	if err := g.checkProfiles(t, p.Workspace); err != nil {
		return nil, err
	}
	g.mentionUnusedValues(t, p.Workspace, options.Paths)
	return p, nil
}

// nameStdin lays standard input over a file, which need not exist.
func (input inputFlags) nameStdin(t *terminal, options *parse.Options, abs string) error {
	if len(input.URL) > 0 || len(options.Paths) > 0 && !slices.Equal(options.Paths, []string{"-"}) {
		return errors.New("--stdin-filename takes no --url, and no path but -")
	}
	if info, err := os.Stat(abs); err == nil && info.IsDir() {
		return fmt.Errorf("--stdin-filename %s: is a folder", input.StdinFilename)
	}
	raw, err := source.ReadAll(t.stdin)
	if err != nil {
		return fmt.Errorf("standard input: %w", err)
	}
	// An overlay's nil would remove the file.
	t.piped = append([]byte{}, raw...)
	options.Paths, options.Overlay = []string{abs}, parse.Overlay{abs: t.piped}
	return nil
}

// notUnderstood returns the files that did not parse, for a command that has no
// findings to show that its result is incomplete.
func notUnderstood(project *model.Project, consequence string) []lint.Failure {
	var failures []lint.Failure
	for _, problem := range project.Problems {
		if problem.Kind != model.BareAmpersand {
			failures = append(failures, lint.Failure{At: problem.At, Cause: consequence + ": " + problem.Cause})
		}
	}
	return failures
}

// reportFailures prints what kept a run from doing all of its job.
func (t *terminal) reportFailures(failures []lint.Failure) {
	for _, failure := range failures {
		t.status = exitFailed
		switch {
		case !failure.At.Valid():
			t.complain(fmt.Errorf("%s", failure.Cause))
		case failure.At.File.Text == "":
			t.complain(fmt.Errorf("%s: %s", failure.At.File.Path, failure.Cause))
		default:
			t.complain(fmt.Errorf("%s: %s", report.Place(failure.At), failure.Cause))
		}
	}
}
