package fix

import (
	"fmt"
	"slices"

	"github.com/mqlint/mqlint/internal/inside"
	"github.com/mqlint/mqlint/internal/source"
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/parse/model"
)

// state is the project with some fixes applied.
type state struct {
	*parse.Workspace
	options *Options
	result  lint.Result
	// guarded is what all rules find, in every file that was read.
	guarded lint.Result
	// edited are the files that differ from the state before.
	edited []Edited
}

func newState(w *parse.Workspace, o *Options) *state {
	everything := *w.Project
	everything.Concerns = func(*model.File) bool { return true }
	return &state{
		Workspace: w, options: o,
		result: lint.Run(w.Project, o.Lint), guarded: lint.Run(&everything, lint.Options{Rules: o.Guards}),
	}
}

// obstacle says why a fix cannot even be tried, or is empty.
func (s *state) obstacle(fix *lint.Fix) string {
	if refusal := fix.Change.Refusal(); refusal != "" {
		return refusal
	}
	if len(fix.Change.Edits()) == 0 {
		return "there is nothing to edit"
	}
	for _, edit := range fix.Change.Edits() {
		if s.options.Locked != nil {
			if reason := s.options.Locked(edit.At.File); reason != "" {
				return reason
			}
		}
		if other, shared := inside.Of(s).OtherReader(edit.At); shared {
			return fmt.Sprintf("the value is shared with %s:%d, where it means something else", other.File.Path, other.File.Position(other.Start).Line)
		}
	}
	return ""
}

// with splices the fixes into the files' bytes and parses those afresh.
func (s *state) with(outcomes []Outcome) (*state, error) {
	var edits []source.Edit
	for _, outcome := range outcomes {
		edits = append(edits, outcome.Finding.Fix.Change.Edits()...)
	}
	spliced, err := source.SpliceAll(edits)
	if err != nil {
		return nil, err
	}
	contents := map[string][]byte{}
	var edited []Edited
	for _, f := range spliced {
		contents[f.File.Path], edited = f.Raw, append(edited, Edited{File: f.File, New: f.Raw})
	}
	next := newState(s.With(contents), s.options)
	next.edited = edited
	return next, nil
}

// afterSafeFixes looks ahead to the state that the next rounds will reach.
func (s *state) afterSafeFixes() *state {
	const rounds = 8
	ahead := s
	for range rounds {
		batch, _ := apart(slices.DeleteFunc(slices.Clone(ahead.result.Findings), func(f lint.Finding) bool {
			return f.Fix == nil || f.Fix.Class != lint.Safe || ahead.obstacle(f.Fix) != ""
		}))
		var outcomes []Outcome
		for _, f := range batch {
			outcomes = append(outcomes, Outcome{Finding: f})
		}
		if len(outcomes) == 0 {
			break
		}
		next, err := ahead.with(outcomes)
		if err != nil {
			break
		}
		next.edited, ahead = slices.Concat(ahead.edited, next.edited), next
	}
	return ahead
}

// newFault names something at or above a severity that next has more of than s.
func (s *state) newFault(next *state, atLeast lint.Severity) string {
	type kind struct {
		rule *lint.Rule
		path string
	}
	known := map[kind]int{}
	for _, f := range s.guarded.Findings {
		if f.Severity >= atLeast {
			known[kind{f.Rule, f.At.File.Path}]++
		}
	}
	for _, f := range next.guarded.Findings {
		if k := (kind{f.Rule, f.At.File.Path}); f.Severity >= atLeast {
			if known[k]--; known[k] < 0 {
				return fmt.Sprintf("it would bring in %s: %s", f.Rule.ID, f.Message)
			}
		}
	}
	for _, e := range next.edited {
		if inside.Of(next).Understood(e.File.Path) != inside.Of(s).Understood(e.File.Path) {
			return e.File.Path + " would no longer parse"
		}
	}
	return ""
}

// survivor returns one of the findings that next still has.
func (s *state) survivor(next *state, fixed []Outcome) *lint.Finding {
	type kind struct {
		rule          *lint.Rule
		path, message string
	}
	kindOf := func(f lint.Finding) kind { return kind{f.Rule, f.At.File.Path, f.Message} }
	gone := map[kind]int{}
	for _, f := range s.result.Findings {
		gone[kindOf(f)]++
	}
	for _, f := range next.result.Findings {
		gone[kindOf(f)]--
	}
	for _, outcome := range fixed {
		if gone[kindOf(outcome.Finding)]--; gone[kindOf(outcome.Finding)] < 0 {
			return &outcome.Finding
		}
	}
	return nil
}

// counterpart returns the model of the same profile.
func (s *state) counterpart(m *model.Model) *model.Model {
	models := s.Project.Models
	return models[max(slices.IndexFunc(models, func(other *model.Model) bool { return other.Profile == m.Profile }), 0)]
}
