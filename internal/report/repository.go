package report

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
)

// Repository names files as a CI service does: from the root of the checkout,
// wherever mqlint was started.
type Repository struct {
	root, realRoot string
	paths          map[*model.File]string
}

// NewRepository returns the repository at an absolute path.
func NewRepository(root string) *Repository {
	return &Repository{root: root, realRoot: withoutLinks(root), paths: map[*model.File]string{}}
}

func (r *Repository) path(f *model.File) string {
	if _, known := r.paths[f]; !known {
		r.paths[f] = filepath.ToSlash(r.locate(f))
	}
	return r.paths[f]
}

// locate prefers a link's target, as that is where git keeps the lines, unless
// the link leads out of the repository.
func (r *Repository) locate(f *model.File) string {
	if f.Abs == "" {
		return f.Path
	}
	if target, err := filepath.Rel(r.realRoot, withoutLinks(f.Abs)); err == nil && filepath.IsLocal(target) {
		return target
	}
	if path, err := filepath.Rel(r.root, f.Abs); err == nil {
		return path
	}
	return f.Path
}

func withoutLinks(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// place is Place with the path from the repository's root.
func (r *Repository) place(at model.Span) string {
	position := at.File.Position(at.Start)
	return fmt.Sprintf("%s:%d:%d", Printable(r.path(at.File)), position.Line, position.Column)
}

// fingerprints returns a different one for each finding, as services merge
// those that share one. Repeats are counted by file, so that a change to one
// file leaves the findings of the others as they were.
func (r *Repository) fingerprints(findings []lint.Finding) []string {
	repeats := map[string]int{}
	return mapped(findings, func(f lint.Finding) string {
		shared := fmt.Sprintf("%s:%.8x", f.Fingerprint(), sha256.Sum256([]byte(r.path(f.At.File))))
		repeats[shared]++
		return fmt.Sprintf("%s:%d", shared, repeats[shared])
	})
}

var notChecked = &lint.Rule{ID: "not-checked"}

// findingsAndFailures is for formats that hold nothing but findings, where a
// file that could not be read would otherwise look clean.
func (c Check) findingsAndFailures() []lint.Finding {
	all := slices.Clone(c.Findings)
	for _, failure := range c.Failures {
		if failure.At.Valid() {
			all = append(all, lint.Finding{Rule: notChecked, Severity: lint.Error, At: failure.At, Message: failure.Cause})
		}
	}
	slices.SortStableFunc(all, lint.Compare)
	return all
}

// messageAndFix is all that a format with one line a finding has room for.
func messageAndFix(f lint.Finding) string {
	if f.Fix == nil {
		return Printable(message(f))
	}
	return Printable(message(f)) + "; fix: " + Safe(f.Fix.Title)
}
