package parse

import "github.com/mqlint/mqlint/parse/model"

func (w insider) OnDisk() []*model.File {
	var files []*model.File
	for _, f := range w.tree.Files {
		if f.Abs != "" {
			files = append(files, f.File)
		}
	}
	return files
}
