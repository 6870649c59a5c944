package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/redact"
	"github.com/mqlint/mqlint/parse/source"
)

// sarifFixes returns the fix, if a viewer can apply it as it is. One that holds
// a password is left out, as a masked one would write the mask to the file.
func sarifFixes(fix *lint.Fix, secrets []source.Span, places *sarifPlaces) []sarifFix {
	if fix == nil || len(fix.Change.Edits()) == 0 {
		return nil
	}
	var changes []sarifChange
	for _, edit := range joinedEdits(fix.Change.Edits()) {
		if edit.At.File.Abs == "" || writesSecret(edit, secrets) {
			return nil
		}
		if artifact := places.artifact(edit.At.File); len(changes) == 0 || changes[len(changes)-1].Artifact != artifact {
			changes = append(changes, sarifChange{Artifact: artifact})
		}
		change := &changes[len(changes)-1]
		change.Replacements = append(change.Replacements, sarifReplacement{Deleted: places.region(edit.At), Inserted: sarifText{Text: edit.New}})
	}
	description := sarifLiteral(Masked(fix.Title) + ": " + Masked(fix.Effect))
	return []sarifFix{{Description: sarifText{Text: description}, Changes: changes, Properties: sarifFixProperties{fix.Class}}}
}

// joinedEdits orders edits and makes one of those that touch, since viewers
// differ in how they order two insertions at one place.
func joinedEdits(edits []source.Edit) []source.Edit {
	var joined []source.Edit
	for _, edit := range slices.SortedStableFunc(slices.Values(edits), func(a, b source.Edit) int {
		return cmp.Or(strings.Compare(a.At.File.Path, b.At.File.Path), cmp.Compare(a.At.Start, b.At.Start), cmp.Compare(a.At.End, b.At.End))
	}) {
		last := len(joined) - 1
		switch {
		case last >= 0 && joined[last] == edit && edit.At.Start < edit.At.End:
			// A value that is used twice is replaced once.
		case last >= 0 && joined[last].At.File == edit.At.File && joined[last].At.End == edit.At.Start:
			joined[last].At.End = edit.At.End
			joined[last].New += edit.New
		default:
			joined = append(joined, edit)
		}
	}
	return joined
}

// writesSecret reads the new text in its place, as the name that makes it
// harmless, or a password, may stand outside the edit.
func writesSecret(edit source.Edit, secrets []source.Span) bool {
	if edit.New == "" {
		return false
	}
	at := edit.At
	if slices.ContainsFunc(secrets, func(s source.Span) bool {
		overlaps := s.File == at.File && s.Start < at.End && at.Start < s.End
		return overlaps || s.Text() != "" && strings.Contains(edit.New, s.Text())
	}) {
		return true
	}
	return !redact.Shows(edit)
}
