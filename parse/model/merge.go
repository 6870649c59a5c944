package model

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/source"
)

// Dropped returns the settings of the lost policy that the winner does not repeat.
func (o Override) Dropped() []Property {
	return slices.DeleteFunc(slices.Clone(o.Lost.Properties), func(p Property) bool {
		kept := o.Winner.Get(p.Name)
		return !kept.Known() || !p.Value.Known() || strings.EqualFold(kept.String(), p.Value.String())
	})
}

// Merge returns the change that makes one policy of the two. Where both have a
// setting, the winner's value stays.
func (f *Factory) Merge(o Override) source.Change {
	kept, moved := o.Winner, o.Lost
	if kept.InURL() {
		kept, moved = moved, kept
	}
	var settings []Assignment
	for _, p := range moved.Properties {
		if _, written := kept.Property(p.Name); written && kept == o.Winner {
			continue
		}
		if !p.Value.IsSet() || len(p.Value.Text.Sites()) > len(f.URL.sitesIfHolds(moved)) {
			return source.Refuse(p.Name + " comes from a placeholder, which moving it would lose")
		}
		settings = append(settings, Assignment{Name: p.Name, Value: p.Value.String()})
	}
	if moved.InURL() {
		options := slices.DeleteFunc(f.URL.FactoryOptions(), func(o Option) bool { return !strings.HasPrefix(o.Name, "jms.redeliveryPolicy.") })
		return kept.Set(settings...).And(f.URL.factoryQuery().Remove(options...))
	}
	var change source.Change
	for _, p := range f.Properties {
		if owner, _, _ := strings.Cut(p.Name, "."); owner == "redeliveryPolicy" && p.At.Start < o.By.At.Start {
			change = change.And(f.editor().Remove(p))
		}
	}
	if moved.Name != "" && !kept.At.Valid() {
		return change.And(f.Child("redeliveryPolicyMap").Set(Assignment{Name: "defaultEntry", Ref: moved.Name}))
	}
	return change.And(kept.Set(settings...))
}

// sitesIfHolds returns the placeholders that the whole URL came through, if the
// policy is written in it.
func (u *URL) sitesIfHolds(p *RedeliveryPolicy) []source.Span {
	if !p.InURL() {
		return nil
	}
	return u.Text.Sites()
}
