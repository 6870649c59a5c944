package model

import (
	"slices"

	"github.com/mqlint/mqlint/parse/source"
)

// TrustList is the packages that an ObjectMessage may hold classes of.
type TrustList struct {
	Entries []source.Text
	// All is the trustAllPackages setting beside the list.
	All Value
}

// TrustLists returns each place that says which classes an ObjectMessage may hold.
func (m *Model) TrustLists() []TrustList {
	var lists []TrustList
	add := func(o *Object) {
		listed, hasList := o.Property("trustedPackages")
		all, hasFlag := o.Property("trustAllPackages")
		if hasList || hasFlag {
			lists = append(lists, TrustList{trustEntries(listed), all.Value})
		}
	}
	for _, f := range m.Factories {
		// A list in the URL is refused, which url-unknown-option says.
		if f.URL == nil || !slices.ContainsFunc(f.URL.FactoryOptions(), func(o Option) bool { return o.Name == "jms.trustedPackages" }) {
			add(f.Object)
		}
	}
	for _, b := range m.Beans {
		if !b.Is(ClassFactory) {
			add(b.Object)
		}
	}
	for _, p := range m.SystemProperties(TrustedPackagesProperty) {
		lists = append(lists, TrustList{Entries: trustEntries(p)})
	}
	return lists
}

func trustEntries(p Property) []source.Text {
	if len(p.Items) > 0 || !p.Value.IsSet() {
		return p.Items
	}
	return p.Value.Text.List(",")
}
