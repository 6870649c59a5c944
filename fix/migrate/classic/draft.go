package classic

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/mqlint/mqlint/fix"
	"github.com/mqlint/mqlint/fix/migrate"
	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/parse/source"
)

// rewrite is an item, with the change that it speaks of if there is one.
type rewrite struct {
	migrate.Item
	change source.Change
	// along are further items that the same change accounts for.
	along []migrate.Item
}

// subject recognises a rewrite after edits have moved it, and in another profile.
type subject struct {
	path, setting string
	start         int
}

// draft is the project with the rewrites so far. Its items point into the
// files as they were read.
type draft struct {
	Options
	current *parse.Workspace
	files   map[string]*revisions
	items   []migrate.Item
	touched []migrate.Item // what was edited, and for which setting
	done    map[subject]bool
}

func newDraft(w *parse.Workspace, o Options) *draft {
	return &draft{Options: o, current: w, files: map[string]*revisions{}, done: map[subject]bool{}}
}

// settle runs a step until it has nothing new to say. Rewrites that touch each
// other take turns, each on text that was parsed afresh.
func (d *draft) settle(step func(*pass)) {
	for {
		var proposed []rewrite
		for _, m := range d.current.Project.Models {
			p := &pass{Options: d.Options, Model: m, workspace: d.current}
			step(p)
			proposed = append(proposed, p.rewrites...)
		}
		batch := d.nextBatch(proposed)
		if len(batch) == 0 {
			return
		}
		if d.apply(batch) == nil {
			continue
		}
		// Find the one at fault; the others come round again.
		for _, r := range batch {
			if _, _, err := d.try([]rewrite{r}); err != nil {
				d.refuse(r, err.Error())
			}
		}
		if !slices.ContainsFunc(batch, func(r rewrite) bool { return d.done[d.subjectOf(r)] }) {
			if err := d.apply(batch[:1]); err != nil {
				d.refuse(batch[0], err.Error())
			}
		}
	}
}

// nextBatch records what needs no edit or cannot have one, and returns rewrites
// that can be made together.
func (d *draft) nextBatch(proposed []rewrite) []rewrite {
	var batch []rewrite
	var taken []source.Edit
	for _, r := range proposed {
		edits := r.change.Edits()
		switch {
		case d.done[d.subjectOf(r)]:
		case d.obstacle(r.change) != "":
			d.refuse(r, d.obstacle(r.change))
		case len(edits) == 0:
			d.record(r)
		case !collides(edits, taken):
			batch, taken = append(batch, r), append(taken, edits...)
		case slices.ContainsFunc(batch, func(other rewrite) bool { return slices.Equal(other.change.Edits(), edits) }):
			batch = append(batch, r)
		}
	}
	return batch
}

func collides(edits, taken []source.Edit) bool {
	return slices.ContainsFunc(edits, func(a source.Edit) bool {
		return slices.ContainsFunc(taken, func(b source.Edit) bool {
			return a.At.File == b.At.File && a.At.Start <= b.At.End && b.At.Start <= a.At.End
		})
	})
}

// obstacle says why a change must not be made, or is empty.
func (d *draft) obstacle(change source.Change) string {
	for _, edit := range change.Edits() {
		file := d.original(edit.At).File
		if !d.current.Project.Concerns(edit.At.File) {
			return file.Path + " is not among the paths given"
		}
		if d.Locked != nil && d.Locked(file) != "" {
			return d.Locked(file)
		}
		if other, shared := d.current.OtherReader(edit.At); shared {
			other = d.original(other)
			return fmt.Sprintf("the value is shared with %s:%d, where it means something else", other.File.Path, other.File.Position(other.Start).Line)
		}
	}
	return change.Refusal()
}

// try splices the rewrites into the files' bytes and parses those afresh.
func (d *draft) try(batch []rewrite) (*parse.Workspace, []source.Spliced, error) {
	var edits []source.Edit
	for i, r := range batch {
		if !slices.ContainsFunc(batch[:i], func(other rewrite) bool { return slices.Equal(other.change.Edits(), r.change.Edits()) }) {
			edits = append(edits, r.change.Edits()...)
		}
	}
	revised, err := source.SpliceAll(edits)
	if err != nil {
		return nil, nil, err
	}
	contents := map[string][]byte{}
	for _, f := range revised {
		contents[f.File.Path] = f.Raw
	}
	next := d.current.With(contents)
	for path := range contents {
		if d.current.Understood(path) && !next.Understood(path) {
			return nil, nil, errors.New(path + " would no longer parse")
		}
	}
	return next, revised, nil
}

func (d *draft) apply(batch []rewrite) error {
	next, revised, err := d.try(batch)
	if err != nil {
		return err
	}
	for _, r := range batch {
		d.record(r)
	}
	for _, r := range revised {
		path := r.File.Path
		if d.files[path] == nil {
			d.files[path] = &revisions{original: r.File}
		}
		d.files[path].list = append(d.files[path].list, revision{edits: r.Edits, result: r.Raw})
	}
	d.current = next
	return nil
}

func (d *draft) record(r rewrite) {
	if d.done[d.subjectOf(r)] {
		return
	}
	d.done[d.subjectOf(r)] = true
	for _, item := range append([]migrate.Item{r.Item}, r.along...) {
		item.At = d.original(item.At)
		d.items = append(d.items, item)
	}
	edits := r.change.Edits()
	for _, edit := range edits {
		d.touched = append(d.touched, migrate.Item{At: d.original(edit.At), Setting: r.Setting})
	}
	if whole, ok := commentedOut(edits); ok {
		d.touched = append(d.touched, migrate.Item{At: d.original(whole), Setting: r.Setting})
	}
}

const notEdited = "not edited"

func (d *draft) refuse(r rewrite, reason string) {
	r.change = source.Change{}
	r.along = slices.DeleteFunc(slices.Clone(r.along), func(item migrate.Item) bool { return item.Outcome == migrate.NotNeeded })
	byHand := func(item *migrate.Item) {
		item.Outcome, item.Note = migrate.Manual, fmt.Sprintf("%s (%s), so make this change by hand: %s", notEdited, reason, item.Note)
	}
	byHand(&r.Item)
	for i := range r.along {
		byHand(&r.along[i])
	}
	d.record(r)
}

func (d *draft) subjectOf(r rewrite) subject {
	return subject{path: r.At.File.Path, setting: r.Setting, start: d.original(r.At).Start}
}

// original returns where a span of the current text was before any edit.
func (d *draft) original(at source.Span) source.Span {
	if r := d.files[at.File.Path]; r != nil {
		return r.trace(at)
	}
	return at
}

func (d *draft) edited() []fix.Edited {
	var edited []fix.Edited
	for _, path := range slices.Sorted(maps.Keys(d.files)) {
		r := d.files[path]
		edited = append(edited, fix.Edited{File: r.original, New: r.list[len(r.list)-1].result})
	}
	return edited
}
