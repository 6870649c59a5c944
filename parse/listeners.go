package parse

import (
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// completeListeners makes the containers of Spring's namespaces editable.
func (r *resolver) completeListeners(w *resolution) {
	byFile := map[*source.File]map[source.Span]*model.Object{}
	for _, c := range w.Consumers {
		if file := c.Element.File; file != nil && c.Editor == nil {
			if byFile[file] == nil {
				byFile[file] = map[source.Span]*model.Object{}
			}
			byFile[file][c.Element] = c.Object
		}
	}
	for file, containers := range byFile {
		if content := r.contents[file]; content != nil && content.beans != nil {
			content.beans.CompleteListeners(containers)
		}
	}
}
