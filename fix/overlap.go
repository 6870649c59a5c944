package fix

import (
	"slices"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/source"
)

// apart splits findings into those whose fixes can be tried together, and the
// rest. Two fixes cannot when their edits touch, or when their proofs run on
// the same factory or broker: one might then take the credit for the other's cure.
// Nor can two for different kinds of profile, or one would hide that the other
// reaches into a profile that does not have its fault.
func apart(findings []lint.Finding) (batch, rest []lint.Finding) {
	taken := map[*source.File][]source.Span{}
	proving := map[string]bool{}
	for _, f := range findings {
		subjects := subjectsOf(f.Fix)
		free := reachOf(f) == reachOf(findings[0]) && !slices.ContainsFunc(subjects, func(id string) bool { return proving[id] })
		for _, edit := range f.Fix.Change.Edits() {
			spans := taken[edit.At.File]
			i := firstEndingAfter(spans, edit.At.Start)
			free = free && (i == len(spans) || spans[i].Start > edit.At.End)
		}
		if !free {
			rest = append(rest, f)
			continue
		}
		batch = append(batch, f)
		for _, id := range subjects {
			proving[id] = true
		}
		for _, edit := range f.Fix.Change.Edits() {
			spans := taken[edit.At.File]
			taken[edit.At.File] = slices.Insert(spans, firstEndingAfter(spans, edit.At.End), edit.At)
		}
	}
	return batch, rest
}

// firstEndingAfter searches spans that are ordered by their ends.
func firstEndingAfter(spans []source.Span, offset int) int {
	i, _ := slices.BinarySearchFunc(spans, offset, func(s source.Span, offset int) int { return s.End - offset })
	return i
}

func subjectsOf(fix *lint.Fix) []string {
	if fix.Proof == nil {
		return nil
	}
	var ids []string
	for _, c := range fix.Proof.Cases {
		ids = append(ids, c.Factory, c.From, c.To)
	}
	return slices.DeleteFunc(ids, func(id string) bool { return id == "" })
}

// reach tells the findings of profiles of their own from those of the files that
// all profiles start from.
type reach struct {
	ownProfile bool
	models     int
}

func reachOf(f lint.Finding) reach {
	if len(f.Profiles) > 0 {
		return reach{ownProfile: true}
	}
	return reach{models: len(f.Models)}
}
