package lint

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// Ignore is a comment that silences findings: "mqlint:ignore RULE reason" for
// what follows it, or "mqlint:ignore-file RULE reason".
type Ignore struct {
	At source.Span
	// Invalid says why the comment is not understood. It then silences nothing.
	Invalid string
	// Unused are the rules that it names, that ran, and that it did not silence.
	Unused []string

	covers source.Span
	rules  []string
}

func readIgnore(d model.Directive, o Options) *Ignore {
	ignore := &Ignore{At: d.At, covers: d.Covers}
	fields := strings.Fields(strings.ReplaceAll(d.At.Text(), ", ", ","))
	if fields[0] == "mqlint:ignore-file" {
		ignore.covers = d.At.File.Span(0, len(d.At.File.Text))
	}
	switch {
	case fields[0] != "mqlint:ignore" && fields[0] != "mqlint:ignore-file":
		ignore.Invalid = fmt.Sprintf("%s is not known; write mqlint:ignore or mqlint:ignore-file", fields[0])
		return ignore
	case len(fields) < 2:
		ignore.Invalid = "the comment names no rule"
		return ignore
	}
	names := strings.Split(strings.TrimRight(fields[1], ":,"), ",")
	for _, name := range names {
		called := func(r *Rule) bool { return r.ID == name }
		if !slices.ContainsFunc(o.Known, called) && !slices.ContainsFunc(o.Rules, called) {
			ignore.Invalid = unknownRule(slices.Concat(o.Known, o.Rules), name).Error()
			return ignore
		}
	}
	if len(fields) < 3 {
		ignore.Invalid = "the comment gives no reason after the rule"
		return ignore
	}
	ignore.rules = names
	for _, r := range o.Rules {
		if slices.Contains(names, r.ID) && !r.Late && (o.Thorough == nil || o.Thorough(r, d.At.File)) {
			ignore.Unused = append(ignore.Unused, r.ID)
		}
	}
	return ignore
}

func (i *Ignore) use(rule *Rule) {
	i.Unused = slices.DeleteFunc(i.Unused, func(id string) bool { return id == rule.ID })
}

// ignores holds the comments of each file that name each rule.
type ignores map[ruleInFile][]ordered

// ordered is a comment among others in the order of what they cover.
type ordered struct {
	*Ignore
	// reach is where the cover of this one and of all before it ends.
	reach int
}

type ruleInFile struct {
	rule string
	file *source.File
}

func (all ignores) add(ignore *Ignore) {
	for _, rule := range ignore.rules {
		key := ruleInFile{rule, ignore.At.File}
		comments := all[key]
		place := sort.Search(len(comments), func(i int) bool { return comments[i].covers.Start > ignore.covers.Start })
		comments = slices.Insert(comments, place, ordered{Ignore: ignore})
		for i := place; i < len(comments); i++ {
			if comments[i].reach = comments[i].covers.End; i > 0 {
				comments[i].reach = max(comments[i].reach, comments[i-1].reach)
			}
		}
		all[key] = comments
	}
}

// silence reports whether a comment covers the finding or a place that it names.
func (all ignores) silence(f Finding) (silenced bool) {
	places := []source.Span{f.At}
	for _, r := range f.Related {
		places = append(places, r.At)
	}
	for _, at := range places {
		comments := all[ruleInFile{f.Rule.ID, at.File}]
		after := sort.Search(len(comments), func(i int) bool { return comments[i].covers.Start > at.Start })
		for i := after - 1; i >= 0 && comments[i].reach >= at.End; i-- {
			if ignore := comments[i]; ignore.covers.Contains(at) {
				ignore.use(f.Rule)
				silenced = true
			}
		}
	}
	return silenced
}
