package fix

import (
	"cmp"
	"path/filepath"

	"github.com/mqlint/mqlint/fix/disk"
	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/parse/source"
)

// Locked returns the Options.Locked of a workspace on disk: a file is left alone
// when it cannot be replaced, is excluded, or lies outside the project.
func Locked(w *parse.Workspace) func(*source.File) string {
	reasons := map[string]string{}
	return func(f *source.File) string {
		reason, known := reasons[f.Abs]
		if known || f.Abs == "" {
			return reason
		}
		target, err := filepath.EvalSymlinks(f.Abs)
		switch {
		case err != nil:
			reason = f.Path + " is gone"
		case !w.Owns(target):
			reason = f.Path + " lies outside the project"
		case w.Excludes(f):
			reason = f.Path + " is excluded"
		default:
			if obstacle := disk.Obstacle(target); obstacle != "" {
				reason = f.Path + " " + obstacle
			}
		}
		reasons[f.Abs] = reason
		return reason
	}
}

// Refused says why each file, by its absolute path, turned out not to be replaceable.
type Refused map[string]string

// Locked is like the function Locked, and also leaves the refused files alone.
func (r Refused) Locked(w *parse.Workspace) func(*source.File) string {
	locked := Locked(w)
	return func(f *source.File) string { return cmp.Or(r[f.Abs], locked(f)) }
}
