package files

import (
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/rules/internal/example"
)

var templateUnread = &lint.Rule{
	ID:       "template-unread",
	Summary:  "a template cannot be checked before it is rendered",
	Severity: lint.Info,
	Doc: func() lint.Doc {
		return lint.Doc{
			Why: `An expression in a template is an unknown value, and the rest is checked as usual. A template cannot be
			read when a tag stands for a name or for whole attributes, or when its branches each open the same element and
			its file name has no template ending, such as .j2 or .erb. Check its output instead.`,
			Bad: example.Beans(`
			{% if secure %}<broker brokerName="a" useJmx="false">{% else %}<broker brokerName="a">{% endif %}
			</broker>`),
			Good: example.Beans(`<broker brokerName="{{ name }}"/>`),
		}
	},
	Run: func(p *lint.Pass) {
		reportProblems(p, model.Template, "this template was not checked, as it does not parse before rendering: %s")
	},
}
