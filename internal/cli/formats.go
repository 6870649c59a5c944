package cli

import "github.com/mqlint/mqlint/internal/report"

// formatFlag chooses how check writes its findings.
type formatFlag struct {
	Format string `enum:"text,json" default:"text" placeholder:"FORMAT" help:"text (default) or json."`
}

func (f *formatFlag) write(t *terminal, check report.Check) error {
	if f.Format == "json" {
		return report.JSON(t.stdout, check)
	}
	report.Text(t.stdout, check, t.palette)
	return nil
}
