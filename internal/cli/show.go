package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/internal/report"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/words"
	"github.com/mqlint/mqlint/runtime/effective"
)

type showCommand struct {
	Queue      string `xor:"destination" placeholder:"NAME" help:"The queue to follow. Without a destination, the services, brokers and destinations are listed."`
	Topic      string `xor:"destination" placeholder:"NAME" help:"The topic to follow."`
	Deployment string `placeholder:"NAME" help:"The deployment to show, where there are several."`
	Verbose    bool   `help:"Repeat the settings that several brokers or clients share, and add those of each whole broker."`
	Format     string `enum:"text,json" default:"text" placeholder:"FORMAT" help:"text (default) or json."`
	projectFlags
}

func (c *showCommand) Run(t *terminal) error {
	d := model.Destination{Name: c.Queue + c.Topic, Topic: c.Topic != ""}
	if d.IsPattern() || strings.Contains(d.Name, ",") {
		return errors.New("show follows one destination; give its name, not a pattern or a list")
	}
	p, err := c.open(t)
	if err != nil {
		return err
	}
	t.heap.collectRarely()
	t.reportFailures(notUnderstood(p.Project, "not shown"))
	m, err := c.chosen(p.Project)
	if err != nil {
		return err
	}
	system := effective.New(m)
	if len(system.Clients)+len(system.Brokers) == 0 && t.status == exitClean {
		fmt.Fprintln(t.stderr, "mqlint: no brokers or clients found")
	}
	subjects := c.subjects(system, d)
	if d.Name != "" {
		t.mentionOtherWays(p, system, d, subjects)
	}
	switch {
	case c.Format == "json":
		return report.ShowJSON(t.stdout, system, subjects)
	case d.Name == "":
		report.ShowSystem(t.stdout, system, t.palette)
	default:
		report.ShowWay(t.stdout, subjects, c.Verbose, t.palette)
	}
	return nil
}

func (c *showCommand) chosen(project *model.Project) (*model.Model, error) {
	var known []string
	for _, m := range project.Models {
		names := deploymentNames(m, nil)
		if known = append(known, names...); c.Deployment == "" || slices.Contains(names, report.Safe(c.Deployment)) {
			return m, nil
		}
	}
	known = slices.Compact(slices.Sorted(slices.Values(known)))
	return nil, fmt.Errorf("--deployment: none is called %q; the files have %s", c.Deployment, cmp.Or(words.Some(known, 8), "no deployments"))
}

func (c *showCommand) subjects(s *effective.System, d model.Destination) []effective.Subject {
	if d.Name == "" {
		return append(list.Map(s.Clients, (*effective.Client).Whole), list.Map(s.Brokers, (*effective.Broker).Whole)...)
	}
	way := s.Way(d)
	for i, subject := range way {
		if subject.Broker != nil && c.Verbose {
			way[i].Facts = slices.Concat(subject.Broker.Whole().Facts, subject.Facts)
		}
	}
	return way
}

// mentionOtherWays adds to the subjects what their profile or deployment overrides. It names those
// that would show something else, and a destination that no file has.
func (t *terminal) mentionOtherWays(p *project, shown *effective.System, d model.Destination, subjects []effective.Subject) {
	var profiles, deployments []string
	for _, m := range slices.Concat(p.Project.Models, p.UnchosenModels()) {
		if m == shown.Model || m.When != "" {
			continue
		}
		other, chosen := effective.New(m).Way(d), slices.Contains(p.Project.Models, m)
		if m.Undeployed || m.Profile == "" && m.Deployment == 0 && shown.Model.Profile != "" {
			effective.Overriding(subjects, other)
		} else if differs := effective.Differ(subjects, other); differs && m.Deployment > 0 && chosen {
			deployments = append(deployments, deploymentNames(m, shown.Model.Deployments)...)
		} else if differs && chosen && m.Profile != shown.Model.Profile {
			profiles = append(profiles, report.Safe(m.Profile))
		}
	}
	var said []string
	if names := deploymentNames(shown.Model, nil); len(names) > 0 {
		said = append(said, "shown under "+words.Verb(len(names), "deployment ", "deployments ")+words.Some(names, 8))
	}
	for flag, names := range map[string][]string{"--deployment": deployments, "--profile": profiles} {
		if len(names) > 0 {
			said = append(said, "it differs under "+flag+" "+words.Some(slices.Compact(names), 8))
		}
	}
	if all := shown.Destinations(); !model.MatchesAny(all, d) {
		text := "no client or broker names " + d.String()
		if nearest, ok := words.Nearest(d.String(), list.Map(all, model.Destination.String)); ok {
			text += " (did you mean " + nearest + "?)"
		}
		said = append(said, report.Safe(text)+", so this is what it would get")
	}
	if slices.Sort(said); len(said) > 0 {
		fmt.Fprintln(t.stderr, "mqlint:", strings.Join(said, "; "))
	}
}
