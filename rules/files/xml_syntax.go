package files

import (
	"fmt"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/rules/internal/example"
)

var xmlSyntax = &lint.Rule{
	ID:       "xml-syntax",
	Summary:  "the file is not well-formed XML",
	Severity: lint.Error,
	Doc: func() lint.Doc {
		return lint.Doc{
			Why: `Spring refuses a file that is not well-formed, so neither broker nor application starts. Nothing else in
			such a file is checked, and the summary counts it as not checked.

			The rule looks only at XML that uses ActiveMQ's namespace or classes. Templates are left to ` + "`template-unread`.",
			Basis: "XML 1.0, as Xerces reads it",
			Bad:   example.Beans(`<amq:connectionFactory id="connectionFactory" brokerURL="tcp://mq:61616">`),
			Good:  example.Beans(`<amq:connectionFactory id="connectionFactory" brokerURL="tcp://mq:61616"/>`),
		}
	},
	Run: func(p *lint.Pass) { reportProblems(p, model.MalformedXML, "%s, so the file will not load") },
}

func reportProblems(p *lint.Pass, kind model.ProblemKind, format string) {
	for _, problem := range p.Problems {
		if problem.Kind == kind {
			p.Report(lint.Finding{At: problem.At, Message: fmt.Sprintf(format, problem.Cause)})
		}
	}
}
