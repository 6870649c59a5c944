package fix

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/history"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/runtime"
)

// comparison finds what some fixes change between two states, and which of them does it.
type comparison struct {
	*trial
	before, after *state
	fixes         []Outcome
	// unclear is set when there is a harm that no one fix is to blame for.
	unclear bool
}

func (c *comparison) run() error {
	editors := c.editors()
	for _, m := range c.base.models() {
		before, after := c.before.counterpart(m), c.after.counterpart(m)
		touching := c.touching(m)
		c.compareParts(before, after, touching)
		c.compareRights(before, after, touching)
		c.compareAges(before, after, editors)
		if err := c.compareRuns(before, after, touching); err != nil {
			return err
		}
	}
	c.compareFindings()
	return c.compareExpectations()
}

// editors returns, by the path of a file, the fixes that edit it.
func (c *comparison) editors() map[string][]int {
	editors := map[string][]int{}
	for i, o := range c.fixes {
		for _, edit := range o.Finding.Fix.Change.Edits() {
			if path := edit.At.File.Path; !slices.Contains(editors[path], i) {
				editors[path] = append(editors[path], i)
			}
		}
	}
	return editors
}

// touching returns, by the id of a part, the fixes that edit it for a finding of this profile.
func (c *comparison) touching(m *model.Model) map[string][]int {
	touching := map[string][]int{}
	for i, o := range c.fixes {
		if c.base.has(m, o.Finding) {
			for id := range c.base.partsOf(m).touchedBy(o.Finding.Fix) {
				touching[id] = append(touching[id], i)
			}
		}
	}
	return touching
}

// charge records a cost. suspects are the fixes that may have caused it.
func (c *comparison) charge(suspects []int, cost Difference) {
	if len(c.fixes) == 1 {
		suspects = []int{0}
	}
	if len(suspects) != 1 && cost.Harm != "" {
		c.unclear = true
		return
	}
	for _, i := range suspects {
		c.fixes[i].Costs = withDifference(c.fixes[i].Costs, cost)
	}
}

func withDifference(known []Difference, d Difference) []Difference {
	if slices.ContainsFunc(known, func(other Difference) bool { return other.Harm == d.Harm }) {
		return known
	}
	return append(known, d)
}

func (c *comparison) compareRuns(before, after *model.Model, touching map[string][]int) error {
	was, is, err := c.runBoth(before, after, c.base.options.Runner.Affected(before, after))
	if len(was) == 0 {
		return err
	}
	survey := runtime.NewSurvey(before)
	for i := range was {
		cost, gain := HarmIn(was[i], is[i]), HarmIn(is[i], was[i])
		differs := cost != "" || gain != "" || waitsLonger(was[i], is[i])
		if !differs && !was[i].Case.Artemis {
			continue
		}
		var suspects []int
		for _, id := range survey.Cast(was[i].Case) {
			suspects = append(suspects, touching[id]...)
		}
		suspects = slices.Compact(slices.Sorted(slices.Values(suspects)))
		for _, suspect := range suspects {
			if is[i].Case.Artemis && is[i].Unsupported+is[i].Broken == "" {
				c.fixes[suspect].ArtemisRuns++
			}
		}
		if !differs {
			continue
		}
		if cost != "" || gain == "" {
			c.charge(suspects, Difference{Harm: cost, Before: &was[i], After: &is[i]})
		} else if len(suspects) == 1 && gain != lint.NotJudged && c.fixes[suspects[0]].Before == nil {
			o := &c.fixes[suspects[0]]
			o.Gains = withDifference(o.Gains, Difference{Harm: gain, Before: &was[i], After: &is[i]})
		}
	}
	return err
}

// compareParts finds the harms that show without a run.
func (c *comparison) compareParts(before, after *model.Model, touching map[string][]int) {
	was, is := c.before.partsOf(before), c.after.partsOf(after)
	elsewhere := slices.ContainsFunc(c.fixes, func(o Outcome) bool { return !c.base.has(before, o.Finding) })
	for _, old := range was.all {
		now, remains := is.byID[old.ID]
		if !remains {
			continue
		}
		if now.encryptedLinks() < old.encryptedLinks() {
			c.charge(touching[old.ID], Difference{Harm: lint.LosesTLS, Text: "a connection would no longer use TLS"})
		}
		if elsewhere && len(touching[old.ID]) == 0 && was.settings(old) != is.settings(now) {
			text := fmt.Sprintf("it would also change profile %s, which does not have this fault", cmp.Or(before.Profile, "default"))
			c.charge(nil, Difference{Harm: lint.OtherProfile, Text: text})
		}
	}
}

// compareAges finds the edits that an older ActiveMQ refuses, where the version
// is not stated. What does not work on any version has nothing to lose.
func (c *comparison) compareAges(before, after *model.Model, editors map[string][]int) {
	needs := func(version catalog.Version) Difference {
		return Difference{Harm: lint.NewerVersion, Text: fmt.Sprintf("it needs ActiveMQ %s or later, and the version is not known; give it with --target", version)}
	}
	base := c.base.counterpart(before)
	for i := range c.fixes {
		if f := &c.fixes[i].Finding; c.base.ages.MayBeBefore(base, f.At.File, f.Fix.Since) && c.base.has(before, *f) {
			c.charge([]int{i}, needs(f.Fix.Since))
		}
	}
	was := map[string]history.Age{}
	for f, age := range c.before.ages.Of(before) {
		if f != nil {
			was[f.Path] = age
		}
	}
	for f, age := range c.after.ages.Of(after) {
		if f == nil || age.Stated || !history.Older(was[f.Path].Oldest, age.Oldest) {
			continue
		}
		fatal := list.Filter(editors[f.Path], func(i int) bool { return c.fixes[i].Finding.Fatal })
		if authors := c.authorsOf(age.NeededBy, editors[f.Path]); len(authors) > 0 && len(fatal) == 0 && !c.personDecides {
			// They are held back and the others tried again, which spares the search by halves.
			for _, suspects := range authors {
				c.charge(suspects, needs(age.Oldest))
			}
		} else if len(fatal) < len(editors[f.Path]) {
			c.charge(editors[f.Path], needs(age.Oldest))
		}
	}
}

// authorsOf returns, for each place that is new in the edited text, those of the editors that may have written it.
func (c *comparison) authorsOf(places []source.Span, editors []int) (authors [][]int) {
	writing := map[source.Span][]int{}
	for _, i := range editors {
		for _, edit := range c.fixes[i].Finding.Fix.Change.Edits() {
			if at := c.base.Original(edit.At.File.Span(edit.At.Start, edit.At.Start)); !slices.Contains(writing[at], i) {
				writing[at] = append(writing[at], i)
			}
		}
	}
	for _, at := range places {
		if fixes := writing[c.after.Original(at.File.Span(at.Start, at.Start))]; len(fixes) > 0 {
			authors = append(authors, fixes)
		}
	}
	return authors
}

// compareFindings lets a mended slip uncover warnings, as it makes no claim that
// all is well. A fix that is to be called verified may bring in none.
func (c *comparison) compareFindings() {
	strict := c.fixes[0].Finding.Fix.Class == lint.Verified
	if f := c.before.newFinding(c.after, func(f lint.Finding) bool { return f.Rule.Harm != "" || strict && f.Severity >= lint.Warning }); f != nil {
		c.charge(nil, Difference{Harm: cmp.Or(f.Rule.Harm, lint.NewFault), Text: bringsIn(f)})
	}
}

func bringsIn(f *lint.Finding) string {
	return fmt.Sprintf("it would bring in %s: %s", f.Rule.ID, f.Message)
}
