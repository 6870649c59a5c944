package parse

import (
	"github.com/mqlint/mqlint/internal/inside"
	"github.com/mqlint/mqlint/internal/xmldoc"
	"github.com/mqlint/mqlint/parse/model"
)

// insider is a workspace as inside.Files, where its methods are described.
type insider struct{ *Workspace }

// door lets Workspace embed inside.Door without exporting a field.
type door = inside.Door

func (w insider) FilesOf(module *model.Module) []*model.File {
	var files []*model.File
	for _, f := range w.tree.Files {
		if f.Module == module {
			files = append(files, f.File)
		}
	}
	return files
}

func (w insider) Entries(f *model.File) []model.Key {
	known := w.tree.ByPath(f.Path)
	if known == nil {
		return nil
	}
	var keys []model.Key
	for _, sheet := range w.contentOf(known).sheets {
		for _, e := range sheet.Entries {
			keys = append(keys, model.Key{Name: e.Key, Value: model.Written(e.KeyAt, e.Value), Editor: keyEditor{sheet, e}})
		}
	}
	return keys
}

func (w insider) Stdin() []byte {
	if f := w.tree.ByPath(StdinName); f != nil {
		return f.Raw
	}
	return nil
}

func (w insider) XML(f *model.File) *xmldoc.Document {
	if known := w.tree.ByPath(f.Path); known != nil && w.contentOf(known).beans != nil {
		return w.contentOf(known).beans.XML
	}
	return nil
}

func (w insider) ProjectOn(target model.Version) *model.Project {
	o := w.options
	o.Target = target
	return resolve(o, w.tree, w.contents).Project
}

func (w insider) Neighbours() []*model.File {
	configured := map[*model.Module]bool{}
	for _, f := range w.Project.Files {
		if known := w.tree.ByPath(f.Path); known != nil {
			configured[known.Module] = true
		}
	}
	var files []*model.File
	for _, f := range w.tree.Files {
		if f.Asked && configured[f.Module] {
			files = append(files, f.File)
		}
	}
	return files
}

func (w insider) Values(f *model.File) []model.Text {
	var values []model.Text
	if document := w.XML(f); document != nil {
		document.Root.Walk(func(e *xmldoc.Element) {
			for _, a := range e.Attrs {
				values = append(values, a.Value)
			}
			values = append(values, e.Text)
		})
	} else if known := w.tree.ByPath(f.Path); known != nil {
		for _, sheet := range w.contentOf(known).sheets {
			for _, entry := range sheet.Entries {
				values = append(values, entry.Value)
			}
		}
	}
	return values
}
