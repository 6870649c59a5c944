package lint

import (
	"fmt"
	"slices"

	"github.com/mqlint/mqlint/parse/model"
)

// Options says what to run.
type Options struct {
	Rules []*Rule
	// Adjust may change a finding's severity, or drop it by returning false.
	Adjust func(*Finding) bool
}

// Result is what a run found.
type Result struct {
	// Findings are ordered by path, offset and rule.
	Findings []Finding
	// Files counts the files with ActiveMQ configuration, and NotChecked those
	// among them that could not be understood.
	Files, NotChecked int
	// Failures are what kept mqlint from doing its job.
	Failures []Failure
}

// Failure is a file that could not be read, or a bug in a rule.
type Failure struct {
	At    model.Span
	Cause string
}

// Run applies the rules to every profile of a project.
func Run(project *model.Project, o Options) Result {
	result := Result{Files: len(project.Files)}
	unchecked := map[*model.File]bool{}
	for _, problem := range project.Problems {
		if problem.Kind != model.BareAmpersand {
			unchecked[problem.At.File] = true
		}
		if problem.Kind == model.Unreadable {
			result.Failures = append(result.Failures, Failure{At: problem.At, Cause: problem.Cause})
		}
	}
	result.NotChecked = len(unchecked)
	merged := merger{index: map[findingKey]int{}}
	for _, m := range project.Models {
		for _, rule := range o.Rules {
			pass := &Pass{Model: m, Problems: project.Problems, rule: rule}
			if failure := pass.run(); failure != nil && !slices.Contains(result.Failures, *failure) {
				result.Failures = append(result.Failures, *failure)
			}
			for _, f := range pass.findings {
				merged.add(f, m)
			}
		}
	}
	for _, f := range merged.findings {
		if len(f.Profiles) == len(project.Models) || slices.Contains(f.Profiles, "") {
			f.Profiles = nil
		}
		if f.concerns(project) && (o.Adjust == nil || o.Adjust(&f)) {
			result.Findings = append(result.Findings, f)
		}
	}
	slices.SortStableFunc(result.Findings, Compare)
	return result
}

func (p *Pass) run() (failure *Failure) {
	defer func() {
		if cause := recover(); cause != nil {
			failure = &Failure{Cause: fmt.Sprintf("rule %s crashed, which is a bug in mqlint: %v", p.rule.ID, cause)}
		}
	}()
	p.rule.Run(p)
	return nil
}

func (f *Finding) concerns(project *model.Project) bool {
	return project.Concerns(f.At.File) || slices.ContainsFunc(f.Related, func(r Related) bool { return project.Concerns(r.At.File) })
}

// merger makes one finding of those that say the same about one place, as for
// a URL that several factories or profiles share.
type merger struct {
	findings []Finding
	index    map[findingKey]int
}

type findingKey struct {
	rule    *Rule
	at      model.Span
	message string
}

func (m *merger) add(f Finding, in *model.Model) {
	key := findingKey{f.Rule, f.At, f.Message}
	related := f.Related
	i, known := m.index[key]
	if !known {
		i, m.index[key] = len(m.findings), len(m.findings)
		f.Related = nil
		m.findings = append(m.findings, f)
	}
	kept := &m.findings[i]
	kept.Severity = max(kept.Severity, f.Severity)
	if !slices.Contains(kept.Models, in) {
		kept.Models, kept.Profiles = append(kept.Models, in), append(kept.Profiles, in.Profile)
	}
	for _, r := range related {
		if r.At.Valid() && r.At != f.At && !slices.Contains(kept.Related, r) {
			kept.Related = append(kept.Related, r)
		}
	}
}

// Count returns the number of findings of a severity.
func (r Result) Count(s Severity) int {
	n := 0
	for _, f := range r.Findings {
		if f.Severity == s {
			n++
		}
	}
	return n
}
