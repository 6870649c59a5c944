package config

import (
	"cmp"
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

// Selection says which rules apply to each file, and how severe they are there.
type Selection struct {
	// Running are the rules that apply to some file.
	Running []*lint.Rule

	config *Config
	base   []*lint.Rule
	layers []layer
}

// Selection resolves the file's rules. Those selected on the command line
// replace the file's choice, and ignored ones add to it.
func (c *Config) Selection(all []*lint.Rule, selected, ignored []string) (*Selection, error) {
	s := &Selection{config: c, layers: make([]layer, 1+len(c.Overrides))}
	var err error
	for i, o := range append([]Override{{Rules: c.Rules}}, c.Overrides...) {
		if s.layers[i], err = c.resolve(all, o); err != nil {
			return nil, err
		}
	}
	never, err := lint.Named(all, ignored)
	if err != nil {
		return nil, err
	}
	fromCommandLine := len(selected) > 0
	if !fromCommandLine {
		selected, ignored = Texts(c.Select), append(Texts(c.Ignore), ignored...)
	}
	if s.base, err = lint.Select(all, selected, ignored); err != nil {
		return nil, err
	}
	s.Running = slices.DeleteFunc(slices.Clone(all), func(r *lint.Rule) bool {
		somewhere := !fromCommandLine && slices.ContainsFunc(s.layers[1:], func(l layer) bool { return slices.Contains(l.selected, r) })
		return !slices.Contains(s.base, r) && (!somewhere || slices.Contains(never, r))
	})
	return s, nil
}

// For reports whether a rule applies to a file. The severity is zero unless it is changed.
func (s *Selection) For(rule *lint.Rule, abs string) (applies bool, severity lint.Severity) {
	applies, severity = slices.Contains(s.base, rule), s.layers[0].severity[rule]
	for _, l := range s.layers[1:] {
		if s.config.Matches(l.paths, abs) {
			applies = (applies || slices.Contains(l.selected, rule)) && !slices.Contains(l.ignored, rule)
			severity = cmp.Or(l.severity[rule], severity)
		}
	}
	return applies && slices.Contains(s.Running, rule), severity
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
