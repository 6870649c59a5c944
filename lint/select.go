package lint

import (
	"fmt"
	"path"
	"slices"

	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/words"
)

// Select returns the rules that selected names and ignored does not. With
// nothing selected it starts from the rules that are not strict.
func Select(all []*Rule, selected, ignored []string) ([]*Rule, error) {
	if len(selected) == 0 {
		selected = []string{"default"}
	}
	in, err := Named(all, selected)
	if err != nil {
		return nil, err
	}
	out, err := Named(all, ignored)
	return slices.DeleteFunc(in, func(r *Rule) bool { return slices.Contains(out, r) }), err
}

// Named returns the rules that the names stand for. A name is an id, a pattern
// such as "network-*", "default", or "strict" or "all" for every rule.
func Named(all []*Rule, names []string) ([]*Rule, error) {
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" })
	for _, name := range names {
		if !slices.ContainsFunc(all, func(r *Rule) bool { return r.answersTo(name) }) {
			return nil, unknownRule(all, name)
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(r *Rule) bool { return !slices.ContainsFunc(names, r.answersTo) }), nil
}

func (r *Rule) answersTo(name string) bool {
	switch name {
	case "strict", "all":
		return true
	case "default":
		return !r.Strict
	}
	matches, _ := path.Match(name, r.ID)
	return matches
}

// unknownRule returns the error for a name that is no rule's, with the nearest one.
func unknownRule(all []*Rule, name string) error {
	ids := list.Map(all, func(r *Rule) string { return r.ID })
	if nearest, ok := words.Nearest(name, ids); ok {
		return fmt.Errorf("no rule is called %q; did you mean %s?", name, nearest)
	}
	return fmt.Errorf("no rule is called %q; mqlint explain lists them", name)
}
