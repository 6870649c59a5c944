package files

import (
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/rules/internal/example"
)

const spreadURL = "\nmq.url=failover:(tcp://a:61616,tcp://b:61616)"

var ignoreInvalid = &lint.Rule{
	ID:       "ignore-invalid",
	Summary:  "an ignore comment is not understood",
	Severity: lint.Warning,
	Late:     true,
	Doc: func() lint.Doc {
		return lint.Doc{
			Why:  "A comment that names an unknown rule, or gives no reason, silences nothing.",
			Bad:  example.Files(example.File("mq.properties", "# mqlint:ignore failover-randomise-default either broker will do"+spreadURL)),
			Good: example.Files(example.File("mq.properties", "# mqlint:ignore failover-randomize-default either broker will do"+spreadURL)),
		}
	},
	Run: func(p *lint.Pass) {
		for _, ignore := range p.Ignores {
			if ignore.Invalid != "" {
				p.Report(lint.Finding{At: ignore.At, Message: "this silences nothing: " + ignore.Invalid})
			}
		}
	},
}
