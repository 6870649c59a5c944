package config

import (
	"fmt"
	"maps"
	"slices"

	"github.com/mqlint/mqlint/lint"
)

// layer is one Rules section with its names resolved.
type layer struct {
	paths             []Word
	selected, ignored []*lint.Rule
	severity          map[*lint.Rule]lint.Severity
}

// LintOptions returns the rules to run and the changes to their findings.
// Rules selected on the command line replace the file's choice, and ignored
// ones add to it.
func (c *Config) LintOptions(all []*lint.Rule, selected, ignored []string) (lint.Options, error) {
	layers := make([]layer, 1+len(c.Overrides))
	for i, o := range append([]Override{{Rules: c.Rules}}, c.Overrides...) {
		var err error
		if layers[i], err = c.resolve(all, o); err != nil {
			return lint.Options{}, err
		}
	}
	never, err := lint.Named(all, ignored)
	if err != nil {
		return lint.Options{}, err
	}
	fromCommandLine := len(selected) > 0
	if !fromCommandLine {
		selected, ignored = Texts(c.Select), append(Texts(c.Ignore), ignored...)
	}
	base, err := lint.Select(all, selected, ignored)
	if err != nil {
		return lint.Options{}, err
	}
	running := slices.DeleteFunc(slices.Clone(all), func(r *lint.Rule) bool {
		somewhere := !fromCommandLine && slices.ContainsFunc(layers[1:], func(l layer) bool { return slices.Contains(l.selected, r) })
		return !slices.Contains(base, r) && (!somewhere || slices.Contains(never, r))
	})
	return lint.Options{Rules: running, Known: all, Adjust: func(f *lint.Finding) bool {
		enabled := slices.Contains(base, f.Rule)
		for i, l := range layers {
			if i > 0 && !c.Matches(l.paths, f.At.File.Abs) {
				continue
			}
			if i > 0 {
				enabled = (enabled || slices.Contains(l.selected, f.Rule)) && !slices.Contains(l.ignored, f.Rule)
			}
			if severity, changed := l.severity[f.Rule]; changed {
				f.Severity = severity
			}
		}
		return enabled
	}}, nil
}

func (c *Config) resolve(all []*lint.Rule, o Override) (layer, error) {
	l := layer{paths: o.Paths, severity: map[*lint.Rule]lint.Severity{}}
	var failure error
	named := func(names ...Word) (rules []*lint.Rule) {
		for _, name := range names {
			found, err := lint.Named(all, []string{name.Text})
			if err != nil && failure == nil {
				failure = c.Errorf(name, "%w", err)
			}
			rules = append(rules, found...)
		}
		return rules
	}
	l.selected, l.ignored = named(o.Select...), named(o.Ignore...)
	byLine := func(a, b string) int { return o.Severity[a].Line - o.Severity[b].Line }
	for _, name := range slices.SortedStableFunc(slices.Values(slices.Sorted(maps.Keys(o.Severity))), byLine) {
		word := o.Severity[name]
		severity, err := lint.ParseSeverity(word.Text)
		if err != nil {
			if word.Line == 0 { // YAML keeps no place for a missing value
				return l, fmt.Errorf("%s: severity gives no value for %s", c.path, name)
			}
			return l, c.Errorf(word, "%w", err)
		}
		for _, rule := range named(Word{Text: name, Line: word.Line}) {
			l.severity[rule] = severity
		}
	}
	return l, failure
}
