package classic

import (
	"fmt"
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
	original *parse.Workspace
	current  *fix.Revision
	items    []migrate.Item
	touched  []migrate.Item // what was edited, and for which setting
	done     map[subject]bool
}

func newDraft(w *parse.Workspace, o Options) *draft {
	return &draft{Options: o, original: w, current: fix.Revise(w, o.Locked), done: map[subject]bool{}}
}

// settle runs a step until it has nothing new to say. Rewrites that touch each
// other take turns, each on text that was parsed afresh.
func (d *draft) settle(step func(*pass)) {
	for {
		var proposed []rewrite
		shared := newRound(d.current.Workspace)
		for _, m := range d.current.Project.Models {
			p := &pass{Options: d.Options, Model: m, round: shared}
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
			if _, err := d.current.With(r.change.Edits()); err != nil {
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
	round := fix.Round{}
	for _, r := range proposed {
		edits := r.change.Edits()
		switch {
		case d.done[d.subjectOf(r)]:
		case d.obstacle(r.change) != "":
			d.refuse(r, d.obstacle(r.change))
		case len(edits) == 0:
			d.record(r)
		case round.Admit(r.change), slices.ContainsFunc(batch, func(other rewrite) bool { return slices.Equal(other.change.Edits(), edits) }):
			batch = append(batch, r)
		}
	}
	return batch
}

// obstacle says why a change must not be made, or is empty.
func (d *draft) obstacle(change source.Change) string {
	for _, edit := range change.Edits() {
		if !d.current.Project.Concerns(edit.At.File) {
			return edit.At.File.Path + " is not among the paths given"
		}
	}
	return d.current.Obstacle(change)
}

func (d *draft) apply(batch []rewrite) error {
	var edits []source.Edit
	for _, r := range batch {
		edits = append(edits, r.change.Edits()...)
	}
	next, err := d.current.With(edits)
	if err != nil {
		return err
	}
	for _, r := range batch {
		d.record(r)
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
		item.At = d.current.Original(item.At)
		d.items = append(d.items, item)
	}
	edits := r.change.Edits()
	for _, edit := range edits {
		d.touched = append(d.touched, migrate.Item{At: d.current.Original(edit.At), Setting: r.Setting})
	}
	if whole, ok := commentedOut(edits); ok {
		d.touched = append(d.touched, migrate.Item{At: d.current.Original(whole), Setting: r.Setting})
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
	return subject{path: r.At.File.Path, setting: r.Setting, start: d.current.Original(r.At).Start}
}
