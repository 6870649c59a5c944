package parse

import (
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/guess"
	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/internal/spring"
	"github.com/mqlint/mqlint/parse/source"
)

// Owns reports whether a path without links lies in the project: in the
// folders that were read, or in the repository that holds them.
func (w *Workspace) Owns(path string) bool {
	return slices.ContainsFunc(w.tree.Places(), func(place string) bool {
		resolved, err := filepath.EvalSymlinks(place)
		return err == nil && scan.Within(resolved, path)
	})
}

// Excludes reports whether Options.Exclude made a file context only.
func (w *Workspace) Excludes(f *source.File) bool {
	return w.options.Exclude != nil && f.Abs != "" && w.options.Exclude(f.Abs)
}

// Sample returns a phrase such as "a test fixture" for a file that only looks
// like configuration, and "" for any other and for one that was named.
func (w *Workspace) Sample(f *source.File) string {
	if known := w.tree.ByPath(f.Path); known != nil {
		return string(w.tree.Sample(known))
	}
	return ""
}

// Understood reports whether the file with that Path parsed.
func (w *Workspace) Understood(path string) bool {
	f := w.tree.ByPath(path)
	return f != nil && !w.contentOf(f).malformed
}

// OtherReader looks at the placeholder whose value holds a span. It returns
// a place where that placeholder means something else than at the rest, so
// that a change for the sake of one could harm the other. A URL may be
// shared by any number of ActiveMQ's own clients.
func (w *Workspace) OtherReader(at source.Span) (source.Span, bool) {
	f := w.tree.ByPath(at.File.Path)
	if f == nil {
		return source.Span{}, false
	}
	entry, found := entryAt(w.contentOf(f).propertySources, at)
	if !found {
		return source.Span{}, false
	}
	uses := w.placeholderUses()[entry.Key]
	uses = slices.DeleteFunc(slices.Clone(uses), func(u spring.Use) bool { return u.File.Module != f.Module })
	isURL := guess.MayBeURL(entry.Value.String())
	for _, u := range uses {
		if guess.NamesOtherProduct(u.Class) || !isURL && !strings.EqualFold(u.Setting, uses[0].Setting) {
			return u.At, true
		}
	}
	return source.Span{}, false
}

// entryAt returns the entry whose key or value holds a span.
func entryAt(propertySources []*settings.PropertySource, at source.Span) (settings.Entry, bool) {
	for _, propertySource := range propertySources {
		i := sort.Search(len(propertySource.Entries), func(i int) bool { return propertySource.Entries[i].KeyAt.Start > at.Start }) - 1
		if i >= 0 && (propertySource.Entries[i].Value.Span().Contains(at) || propertySource.Entries[i].KeyAt.Contains(at)) {
			return propertySource.Entries[i], true
		}
	}
	return settings.Entry{}, false
}

func (w *Workspace) placeholderUses() map[string][]spring.Use {
	if w.uses == nil {
		w.uses = map[string][]spring.Use{}
		for _, f := range w.tree.Files {
			if beans := w.contentOf(f).beans; beans != nil {
				for _, u := range beans.PlaceholderUses() {
					w.uses[u.Key] = append(w.uses[u.Key], u)
				}
			}
		}
	}
	return w.uses
}
