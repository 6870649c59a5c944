package fix

import (
	"os"
	"path/filepath"

	"github.com/mqlint/mqlint/internal/inside"
	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/parse/model"
)

// Locked returns the Options.Locked of a workspace on disk: a file is left alone
// when it is read-only, excluded, or lies outside the project.
func Locked(w *parse.Workspace) func(*model.File) string {
	reasons := map[string]string{}
	return func(f *model.File) string {
		reason, known := reasons[f.Abs]
		if known || f.Abs == "" {
			return reason
		}
		target, err := filepath.EvalSymlinks(f.Abs)
		info, statErr := os.Stat(f.Abs)
		switch {
		case err != nil || statErr != nil:
			reason = f.Path + " is gone"
		case !inside.Of(w).Owns(target):
			reason = f.Path + " lies outside the project"
		case inside.Of(w).Excludes(f):
			reason = f.Path + " is excluded"
		case info.Mode().Perm()&0o200 == 0 || !mayWrite(target) || !mayWrite(filepath.Dir(target)):
			reason = f.Path + " is read-only"
		}
		reasons[f.Abs] = reason
		return reason
	}
}
