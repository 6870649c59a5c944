package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/mqlint/mqlint/internal/catalog"
	"github.com/mqlint/mqlint/internal/config"
	"github.com/mqlint/mqlint/internal/report"
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/rules"
)

// projectFlags are the flags of every command that reads a project.
type projectFlags struct {
	Paths []string `arg:"" optional:"" name:"path" help:"Files or folders, or - for standard input. The default is the working folder."`

	Select  []string `placeholder:"RULE" help:"Run only these rules: ids, patterns such as 'network-*', or strict for all."`
	Ignore  []string `placeholder:"RULE" help:"Do not run these rules."`
	Target  string   `placeholder:"VERSION" help:"The ActiveMQ version, such as 5.19 or 6.1.4."`
	Profile []string `placeholder:"NAME" help:"The active Spring profiles. By default each one is tried."`
	Set     []string `placeholder:"KEY=VALUE" sep:"none" help:"Give a placeholder a value."`
	Root    string   `placeholder:"DIR" help:"Take imports, properties and neighbouring brokers from this folder."`
	Config  string   `placeholder:"FILE" help:"The settings file. The default is the nearest .mqlint.yaml."`
}

// urlFlag is for the commands that also work on a URL alone.
type urlFlag struct {
	URL []string `placeholder:"URL" sep:"none" help:"A broker URL to work on, in place of files."`
}

// project is a workspace with the rules to apply to it.
type project struct {
	*parse.Workspace
	lint lint.Options
	// target is the version that the user gave, if any.
	target model.Version
}

func (f *projectFlags) open(t *terminal, urls []string) (*project, error) {
	settings, err := f.settings()
	if err != nil {
		return nil, err
	}
	options, err := f.parseOptions(settings)
	if err != nil {
		return nil, err
	}
	options.Stdin, options.URLs = t.stdin, urls
	if len(options.Paths) == 0 && len(urls) == 0 {
		options.Paths = []string{"."}
	}
	p := &project{target: options.Target}
	if p.lint, err = settings.LintOptions(rules.All(), f.Select, f.Ignore); err != nil {
		return nil, err
	}
	p.Workspace, err = parse.Open(options)
	return p, err
}

// settings looks for .mqlint.yaml from --root or the first path upwards, and
// then from the working folder.
func (f *projectFlags) settings() (*config.Config, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, fmt.Errorf("finding the working folder: %w", err)
	}
	path := f.Config
	for _, start := range []string{f.Root, firstOf(f.Paths), dir} {
		if path != "" || start == "" || start == "-" {
			continue
		}
		if start, err = filepath.Abs(start); err == nil {
			path = config.Find(start)
		}
	}
	if path == "" {
		return &config.Config{}, nil
	}
	abs, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if relative, err := filepath.Rel(dir, abs); err == nil {
		path = filepath.ToSlash(relative)
	}
	return config.Load(abs, path)
}

func firstOf(list []string) string {
	if len(list) == 0 {
		return ""
	}
	return list[0]
}

func (f *projectFlags) parseOptions(settings *config.Config) (parse.Options, error) {
	o := parse.Options{
		Paths: f.Paths, Root: f.Root, Profiles: f.Profile, Values: map[string]string{}, Hosts: map[string]string{},
		Exclude: func(abs string) bool { return settings.Matches(settings.Exclude, abs) },
	}
	var err error
	if f.Target != "" {
		if o.Target, err = catalog.ParseVersion(f.Target); err != nil {
			return o, fmt.Errorf("--target: %w", err)
		}
	} else if settings.Target.Text != "" {
		if o.Target, err = catalog.ParseVersion(settings.Target.Text); err != nil {
			return o, settings.Errorf(settings.Target, "%w", err)
		}
	}
	if len(o.Profiles) == 0 {
		o.Profiles = config.Texts(settings.Profiles)
	}
	for host, broker := range settings.Hosts {
		o.Hosts[host] = broker.Text
	}
	for key, value := range settings.Values {
		o.Values[key] = value.Text
	}
	for _, assignment := range f.Set {
		key, value, ok := strings.Cut(assignment, "=")
		if !ok || key == "" {
			return o, fmt.Errorf("--set %s: expected KEY=VALUE", assignment)
		}
		o.Values[key] = value
	}
	return o, nil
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
