package classic

import (
	"slices"

	"github.com/mqlint/mqlint/parse/source"
)

// revisions are the rounds of edits that one file has had.
type revisions struct {
	original *source.File
	list     []revision
}

type revision struct {
	edits  []source.Edit // in file order
	result []byte
}

// trace follows a span of the newest text back to the original.
func (r *revisions) trace(at source.Span) source.Span {
	start, end := at.Start, at.End
	for _, step := range slices.Backward(r.list) {
		start, end = step.before(start), step.before(end)
	}
	return r.original.Span(start, end)
}

// before maps an offset to the text before the edits. New text maps to the start of what it replaced.
func (r revision) before(offset int) int {
	grown := 0
	for _, edit := range r.edits {
		start := edit.At.Start + grown
		if offset < start {
			break
		}
		if offset < start+len(edit.New) {
			return edit.At.Start
		}
		grown += len(edit.New) - (edit.At.End - edit.At.Start)
	}
	return offset - grown
}
