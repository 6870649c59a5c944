package classic

import (
	"slices"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// implicitObjects returns what a broker makes for itself where nothing is
// written. Setting something on one of them writes it out.
func implicitObjects(b *model.Broker) []*model.Object {
	var objects []*model.Object
	child := func(owner *model.Object, name, element string) *model.Object {
		if written := owner.Child(name); written != nil {
			return written
		}
		class := catalog.LookupElement(element).Name
		o := &model.Object{Class: class, At: owner.At, Release: b.Release, Module: b.Module, Editor: childEditor{owner: owner, name: name, class: class}}
		objects = append(objects, o)
		return o
	}
	if !b.Get("useJmx").IsFalse() {
		child(b.Object, "managementContext", "managementContext")
	}
	policies := child(b.Object, "destinationPolicy", "policyMap")
	for _, entry := range append(slices.Clone(policies.Children("policyEntries")), child(policies, "defaultEntry", "policyEntry")) {
		child(entry, "deadLetterStrategy", "sharedDeadLetterStrategy")
	}
	return objects
}

// childEditor writes an object into its owner. Nothing is written in it yet, so it can only be added to.
type childEditor struct {
	model.Editor
	owner       *model.Object
	name, class string
}

func (e childEditor) Add(settings []model.Assignment) source.Change {
	return e.owner.Set(model.Assignment{Name: e.name, Objects: []model.Draft{{Class: e.class, Settings: settings}}})
}
