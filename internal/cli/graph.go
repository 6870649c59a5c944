package cli

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/mqlint/mqlint/internal/graph"
	"github.com/mqlint/mqlint/internal/report"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/words"
)

type graphCommand struct {
	Format string `enum:"text,mermaid,dot" default:"text" placeholder:"FORMAT" help:"text (default), mermaid or dot."`
	projectFlags
}

func (c *graphCommand) Run(t *terminal) error {
	p, err := c.open(t)
	if err != nil {
		return err
	}
	failures := notUnderstood(p.Project, "not drawn")
	t.reportFailures(failures)
	g := graph.New(p.Project.Models[0], p.Project)
	if g.Empty() && len(failures) == 0 {
		fmt.Fprintln(t.stderr, "mqlint: no brokers or clients found")
	}
	t.offerOtherGraphs(p.Project, g)
	switch c.Format {
	case "mermaid":
		g.Mermaid(t.stdout)
	case "dot":
		g.DOT(t.stdout)
	default:
		g.Text(t.stdout, t.palette)
	}
	return nil
}

// offerOtherGraphs names the deployments that are drawn, and the profiles and deployments that would be drawn differently.
func (t *terminal) offerOtherGraphs(project *model.Project, drawn *graph.Graph) {
	const mostNames = 8
	first, outline := project.Models[0], sync.OnceValue(drawn.Outline)
	var profiles, deployments []string
	deploymentMatters := false
	for _, m := range project.Models[1:] {
		switch {
		case m.When != "" || graph.New(m, project).Outline() == outline():
		case m.Undeployed:
			deploymentMatters = true
		case m.Deployment > 0:
			deployments = append(deployments, deploymentNames(m, first.Deployments)...)
		default:
			profiles = append(profiles, report.Safe(m.Profile))
		}
	}
	var said []string
	if names := deploymentNames(first, nil); len(names) > 0 {
		said = append(said, "drawn under "+words.Verb(len(names), "deployment ", "deployments ")+words.Some(names, mostNames))
	} else if first.Profile != "" {
		said = append(said, "drawn with profile "+report.Safe(first.Profile)+" active")
	} else {
		said = append(said, "drawn with no profile active")
	}
	if len(deployments) > 0 {
		said = append(said, "it differs under "+words.Some(deployments, mostNames))
	}
	if len(profiles) > 0 {
		said = append(said, "--profile also offers "+words.List(profiles))
	}
	if len(said) > 1 || deploymentMatters {
		fmt.Fprintln(t.stderr, "mqlint:", strings.Join(said, "; "))
	}
}

// deploymentNames returns those of a model, but for some.
func deploymentNames(m *model.Model, but map[*model.Module]*model.Deployment) (names []string) {
	for module, d := range m.Deployments {
		if but[module] != d {
			names = append(names, report.Safe(d.Name))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}
