package cli

import (
	"fmt"

	"github.com/mqlint/mqlint/internal/report"
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/rules"
)

type explainCommand struct {
	Rule   string `arg:"" optional:"" help:"A rule's id. Without one, all rules are listed."`
	Format string `enum:"text,json" default:"text" placeholder:"FORMAT" help:"text (default) or json."`
}

func (c *explainCommand) Run(t *terminal) error {
	list := rules.All()
	if c.Rule != "" {
		var err error
		if list, err = lint.Named(list, []string{c.Rule}); err != nil {
			return err
		}
	}
	switch {
	case c.Format == "json":
		return report.RulesJSON(t.stdout, list)
	case c.Rule == "":
		report.RuleList(t.stdout, rules.Groups(), t.palette)
	default:
		for i, rule := range list {
			if i > 0 {
				fmt.Fprintln(t.stdout)
			}
			fmt.Fprint(t.stdout, report.RulePage(rule))
		}
	}
	return nil
}
