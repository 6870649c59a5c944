package catalog

import (
	"slices"
	"strings"
	"sync"
)

// literalOptions are the URI options that ActiveMQ reads by name, so that no class has them.
var literalOptions = []string{
	"brokerConfig", "create", "protocols", "sendStackTrace", "threadName", "useInactivityMonitor", "waitForStart", "wireFormat",
}

// ValueNames returns the names, in small letters and sorted, of the properties
// and options that take a single value in any class and release.
func ValueNames() []string { return valueNames() }

var valueNames = sync.OnceValue(func() []string {
	seen := map[string]bool{}
	for line := range strings.Lines(generated) {
		if row, ok := strings.CutPrefix(line, "\t"); ok {
			name, kind, _ := strings.Cut(row, "\t")
			if decodeKind(kind[:strings.IndexAny(kind, ",\t")]) < Object {
				seen[name] = true
			}
		}
	}
	names := slices.Clone(literalOptions)
	for name := range seen {
		names = append(names, name)
	}
	for i, name := range names {
		names[i] = strings.ToLower(name)
	}
	slices.Sort(names)
	return slices.Compact(names)
})
