package parse

import "github.com/mqlint/mqlint/parse/model"

// FilesOf returns the files of a module that were read, for context or not.
func (w *Workspace) FilesOf(module *model.Module) []*model.File {
	var files []*model.File
	for _, f := range w.tree.Files {
		if f.Module == module {
			files = append(files, f.File)
		}
	}
	return files
}

// Entries returns the keys of a properties or YAML file, in force or not, with
// their placeholders as they are written.
func (w *Workspace) Entries(f *model.File) []model.Key {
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
