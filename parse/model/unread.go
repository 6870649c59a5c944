package model

import "slices"

// Unread is a place that sets up messaging in a way that mqlint does not follow.
type Unread struct {
	At Span
	// What names it in a phrase, such as "Kotlin code".
	What string
	// Modules are those whose clients or brokers it may change.
	Modules []*Module
}

// UnreadFor returns the places that may change what an object does.
func (m *Model) UnreadFor(o *Object) []Unread {
	return slices.DeleteFunc(slices.Clone(m.Unread), func(u Unread) bool { return !slices.Contains(u.Modules, o.Module) })
}
