package lint

import (
	"fmt"
	"slices"

	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// Options says what to run.
type Options struct {
	Rules []*Rule
	// Adjust may change a finding's severity, or drop it by returning false.
	Adjust func(*Finding) bool
	// Thorough, if set, reports whether a rule applies to a file and is tried there under
	// every profile. Only then can a comment in it be unused.
	Thorough func(*Rule, *source.File) bool
	// Known are the other rules that an ignore comment may name.
	Known []*Rule
	// Meant, if set, reports whether the user's expectations ask for what a finding warns of.
	Meant func(*Finding) bool
	// Baseline, if set, returns those of the findings that are new.
	Baseline func([]Finding) []Finding
}

// Result is what a run found.
type Result struct {
	// Findings are ordered by path, offset and rule.
	Findings []Finding
	// Files counts the files with ActiveMQ configuration, and NotChecked those
	// among them that could not be understood.
	Files, NotChecked int
	// NotRead counts the places that set up messaging in a way that was not
	// followed, whether or not their findings are shown.
	NotRead int
	// Ignored counts the findings that comments silenced, and Baselined those
	// that the baseline holds.
	Ignored, Baselined int
	// Expected counts those that expectations silenced.
	Expected int
	// Failures are what kept mqlint from doing its job.
	Failures []Failure
}

// Failure is a file that could not be read, or a bug in a rule. At is nowhere
// for the bug.
type Failure struct {
	At    source.Span
	Cause string
}

// Run applies the rules to every profile of a project.
func Run(project *model.Project, o Options) Result {
	r := &runner{project: project, options: o, ignores: ignores{}, grader: newGrader(project)}
	r.countProblems()
	r.countUnread()
	var comments []*Ignore
	for _, d := range project.Directives {
		ignore := readIgnore(d, o)
		if project.SomeProfiles || r.NotChecked > 0 {
			ignore.Unused = nil
		}
		comments = append(comments, ignore)
		r.ignores.add(ignore)
	}
	r.apply(false, nil)
	r.apply(true, comments)
	slices.SortStableFunc(r.Findings, Compare)
	if all := len(r.Findings); o.Baseline != nil {
		r.Findings = o.Baseline(r.Findings)
		r.Baselined = all - len(r.Findings)
	}
	return r.Result
}

type runner struct {
	Result
	project   *model.Project
	options   Options
	ignores   ignores
	grader    *grader
	unchecked map[*source.File]bool
}

func (r *runner) countProblems() {
	r.unchecked = map[*source.File]bool{}
	for _, problem := range r.project.Problems {
		if problem.Kind != model.BareAmpersand {
			r.unchecked[problem.At.File] = true
		}
		if problem.Kind == model.Unreadable {
			r.Failures = append(r.Failures, Failure{At: problem.At, Cause: problem.Cause})
		}
	}
	r.NotChecked = len(r.unchecked)
}

// countUnread also counts the files that hold nothing but such places.
func (r *runner) countUnread() {
	type place struct {
		file *source.File
		what string
	}
	places, files := map[place]bool{}, map[*source.File]bool{}
	for _, f := range r.project.Files {
		files[f] = true
	}
	for _, m := range r.project.Models {
		for _, u := range m.Unread {
			if u.Reported {
				places[place{u.At.File, u.What}] = true
			}
			if u.Reported && !u.Affects.Valid() {
				files[u.At.File] = true
			}
		}
	}
	r.NotRead, r.Files = len(places), len(files)
}

// apply runs either the late rules or the others.
func (r *runner) apply(late bool, comments []*Ignore) {
	merged := merger{index: map[findingKey]*Finding{}}
	for _, m := range r.project.Models {
		pass := &Pass{project: r.project, Model: m, Problems: r.project.Problems, Ignores: comments, shared: map[any]any{}}
		for _, rule := range r.options.Rules {
			if rule.Late != late {
				continue
			}
			pass.rule, pass.findings = rule, pass.findings[:0]
			r.runRule(pass)
			for _, f := range pass.findings {
				merged.add(f, m)
			}
		}
	}
	r.Findings = slices.Grow(r.Findings, len(merged.findings))
	for _, f := range merged.findings {
		f.Circumstances = r.project.CircumstancesOf(f.Models, f.At, list.Map(f.Related, func(r Related) source.Span { return r.At })...)
		f.Fatal = f.Severity == Error
		switch silenced := r.ignores.silence(*f); {
		case !f.concerns(r.project), f.Rule.Production && r.project.IsTest(f.At.File), f.Undeployed && !f.keepUndeployed(r.project),
			r.options.Adjust != nil && !r.options.Adjust(f):
		case silenced:
			r.Ignored++
		case r.options.Meant != nil && r.options.Meant(f):
			r.Expected++
		default:
			f.Subject = r.project.SubjectOf(f.At)
			r.grader.grade(f)
			r.Findings = append(r.Findings, *f)
		}
	}
}

// runRule turns a panic into a failure. What the rule did not get to check is no
// proof that a comment is unused.
func (r *runner) runRule(pass *Pass) {
	defer func() {
		cause := recover()
		if cause == nil {
			return
		}
		if failure := (Failure{Cause: fmt.Sprintf("rule %s crashed, which is a bug in mqlint: %v", pass.rule.ID, cause)}); !slices.Contains(r.Failures, failure) {
			r.Failures = append(r.Failures, failure)
		}
		for _, comments := range r.ignores {
			for _, ignore := range comments {
				ignore.use(pass.rule)
			}
		}
	}()
	pass.rule.Run(pass)
}

// keepUndeployed judges a finding that no deployment of its application has. A slip in a value that
// they replace still breaks a run without them, and any other fault there is an info. So is one that
// a deployment may or may not cure. What they are known to cure is dropped.
func (f *Finding) keepUndeployed(project *model.Project) bool {
	replaced := project.Replaced(f.At)
	if slip := f.Fatal || f.Fix != nil && f.Fix.Class == Safe; !slip || !replaced {
		f.Severity = Info
	}
	return replaced || slices.ContainsFunc(project.DeploymentsAt(f.At), func(d *model.Deployment) bool { return d.Open })
}

func (f *Finding) concerns(project *model.Project) bool {
	return project.Concerns(f.At.File) || slices.ContainsFunc(f.Related, func(r Related) bool { return project.Concerns(r.At.File) })
}

// merger makes one finding of those that say the same about one place, as for
// a URL that several factories or profiles share.
type merger struct {
	findings []*Finding
	index    map[findingKey]*Finding
}

type findingKey struct {
	rule    *Rule
	at      source.Span
	message string
}

func (m *merger) add(f Finding, in *model.Model) {
	key := findingKey{f.Rule, f.At, f.Message}
	kept := m.index[key]
	if kept == nil {
		kept = new(f)
		kept.Related, m.index[key] = nil, kept
		m.findings = append(m.findings, kept)
	}
	kept.Severity = max(kept.Severity, f.Severity)
	// The models come one after another.
	if len(kept.Models) == 0 || kept.Models[len(kept.Models)-1] != in {
		kept.Models = append(kept.Models, in)
	}
	for _, r := range f.Related {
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
