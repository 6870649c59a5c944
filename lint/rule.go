// Package lint runs rules over a project's model and gathers their findings.
package lint

import (
	"fmt"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/runtime/effective"
)

// Severity says how bad a finding is.
type Severity uint8

// The severities, mildest first.
const (
	Info    Severity = iota + 1 // worth knowing
	Warning                     // very likely not what the author meant
	Error                       // will not start or connect, or loses messages
)

func (s Severity) String() string { return [...]string{"", "info", "warning", "error"}[s] }

// ParseSeverity is the reverse of Severity.String.
func ParseSeverity(name string) (Severity, error) {
	for s := Info; s <= Error; s++ {
		if s.String() == name {
			return s, nil
		}
	}
	return 0, fmt.Errorf("%q is not a severity; use error, warning or info", name)
}

// Rule is one check, with everything that is said about it.
type Rule struct {
	// ID is kebab-case and permanent.
	ID      string
	Summary string
	// Severity is that of the findings which do not set their own.
	Severity Severity
	// Strict rules run only when they are selected.
	Strict bool
	// Production rules are about safety in production, and spare test folders.
	Production bool
	// Harm is set when a fix that brings in one of the rule's findings is worse
	// for that, although no scenario shows it.
	Harm Harm
	// About is the setting whose value the rule doubts. An expectation that asks for that value silences it.
	About effective.Name
	// Late rules run after the others, and see Pass.Ignores.
	Late bool
	// Why says what ActiveMQ does, and when the rule stays silent. Fix says what the fix
	// does, if there is one, and Basis names the ActiveMQ classes that the rule rests on.
	// All three are Markdown, and feed the rule's page, explain and SARIF help.
	Why, Fix, Basis string
	// Run keeps no state and does no I/O.
	Run func(*Pass)
}

// Example is one file of a rule's example.
type Example struct{ Name, Text string }

// Pass is one rule's run over the model of one profile.
type Pass struct {
	Model *model.Model
	// Problems are the faults met while reading the files.
	Problems []model.Problem
	// Ignores are the comments that silence findings.
	Ignores []*Ignore

	rule     *Rule
	project  *model.Project
	findings []Finding
	// shared holds the answer of each Shared, whatever its type.
	shared map[any]any
}

// Spares reports whether the rule's findings in a file are dropped, so that it need not work them out.
func (p *Pass) Spares(f *source.File) bool { return p.rule.Production && p.project.IsTest(f) }

// ReportAt reports a finding on a part of a value, and names the placeholders
// that brought that part to where it is used.
func (p *Pass) ReportAt(part source.Text, f Finding) {
	f.At = part.Span()
	for _, site := range part.Sites() {
		if !site.Contains(f.At) {
			f.Related = append(f.Related, Related{At: site, Message: "used here"})
		}
	}
	p.Report(f)
}

// Report records a finding.
func (p *Pass) Report(f Finding) {
	f.Rule = p.rule
	if f.Severity == 0 {
		f.Severity = p.rule.Severity
	}
	switch {
	case !f.At.Valid():
	case p.Spares(f.At.File):
		p.findings = append(p.findings, f) // never shown, but it keeps an ignore comment in use
	default:
		p.findings = append(p.findings, concealed(allowForNewer(f, p.Model)))
	}
}
