// Package list has the things to do with a slice that package slices lacks.
package list

// Map converts each item. It never returns nil, so that JSON has [] for an empty list.
func Map[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Filter returns a new slice of the items to keep, or nil.
func Filter[Items ~[]T, T any](items Items, keep func(T) bool) (kept Items) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Group returns the items of each key, in their order.
func Group[T any, Key comparable](items []T, keyOf func(T) Key) map[Key][]T {
	groups := map[Key][]T{}
	for _, item := range items {
		key := keyOf(item)
		groups[key] = append(groups[key], item)
	}
	return groups
}
