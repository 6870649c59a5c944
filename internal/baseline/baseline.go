// Package baseline stores the findings that a project has accepted for now, so
// that only new ones count.
package baseline

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/fix/disk"
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/boundary"
	"github.com/mqlint/mqlint/parse/source"
)

// formatVersion also covers what lint.Finding.Fingerprint hashes.
const formatVersion = 1

// maxValues is more than the entries that fit in a file have, so that it stops only junk.
const maxValues = 2_000_000

type document struct {
	Version  int     `json:"version"`
	Findings []entry `json:"findings"`
}

type entry struct {
	key
	// Subject is for the person who reads the file.
	Subject string `json:"subject,omitempty"`
	Count   int    `json:"count"`
}

type key struct {
	// File is relative to the baseline's folder, so any working folder will do.
	File        string `json:"file"`
	Rule        string `json:"rule"`
	Fingerprint string `json:"fingerprint"`
}

// Baseline is a file of accepted findings.
type Baseline struct {
	dir    string
	counts map[key]int
}

func folderOf(path string) (string, error) { return filepath.Abs(filepath.Dir(path)) }

func keyOf(dir string, f lint.Finding) key {
	file := f.At.File.Path
	if relative, err := filepath.Rel(dir, f.At.File.Abs); err == nil {
		file = filepath.ToSlash(relative)
	}
	return key{File: file, Rule: f.Rule.ID, Fingerprint: f.Fingerprint()}
}

// Load reads a baseline.
func Load(path string) (*Baseline, error) {
	raw, err := boundary.ReadNamed(path, source.MaxFileSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w; --write-baseline makes one", path, err)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	file := source.NewFile(path, "", raw)
	if strings.Count(file.Text, ",") > maxValues {
		return nil, fmt.Errorf("%s: more values than the limit of %d", path, maxValues)
	}
	var d document
	err = json.Unmarshal([]byte(file.Text), &d)
	if syntaxErr, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("%s:%d: not a baseline: %w", path, file.Position(int(max(syntaxErr.Offset-1, 0))).Line, err)
	}
	switch {
	case d.Version > formatVersion:
		return nil, fmt.Errorf("%s: the baseline has format version %d, and this mqlint reads up to %d", path, d.Version, formatVersion)
	case err != nil || d.Version < 1 || d.Findings == nil || slices.ContainsFunc(d.Findings, func(e entry) bool { return e.Fingerprint == "" }):
		return nil, fmt.Errorf("%s: not a baseline: it needs a version, and findings with fingerprints", path)
	}
	b := &Baseline{counts: map[key]int{}}
	for _, e := range d.Findings {
		b.counts[e.key] += max(e.Count, 1)
	}
	b.dir, err = folderOf(path)
	return b, err
}

// unparsed are the rules which say that a file was not checked at all.
var unparsed = []string{"xml-syntax", "file-syntax", "template-unread"}

// Acceptable reports whether a baseline can hold a finding. To accept a file
// that does not parse would accept every fault that it has or gains.
func Acceptable(f lint.Finding) bool { return !slices.Contains(unparsed, f.Rule.ID) }

// New returns the findings that the baseline does not hold.
func (b *Baseline) New(findings []lint.Finding) []lint.Finding {
	matched := map[key]int{}
	return slices.DeleteFunc(findings, func(f lint.Finding) bool {
		k := keyOf(b.dir, f)
		matched[k]++
		return Acceptable(f) && matched[k] <= b.counts[k]
	})
}

// Write stores acceptable findings. It replaces a baseline, and no other kind of file.
func Write(path string, findings []lint.Finding, mask func(string) string) error {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > 0) {
		if _, err := Load(path); err != nil {
			return fmt.Errorf("%s exists and is no baseline that this mqlint reads, so it was left alone", path)
		}
	}
	dir, err := folderOf(path)
	if err != nil {
		return err
	}
	d := document{Version: formatVersion, Findings: []entry{}}
	index := map[key]int{}
	for _, f := range findings {
		k := keyOf(dir, f)
		if _, known := index[k]; !known {
			index[k], d.Findings = len(d.Findings), append(d.Findings, entry{key: k, Subject: mask(f.ShownSubject())})
		}
		d.Findings[index[k]].Count++
	}
	slices.SortFunc(d.Findings, func(a, b entry) int {
		return cmp.Or(strings.Compare(a.File, b.File), strings.Compare(a.Rule, b.Rule), strings.Compare(a.Fingerprint, b.Fingerprint))
	})
	text, err := json.MarshalIndent(d, "", "  ")
	if err != nil {
		return err
	}
	return disk.Save(path, append(text, '\n'))
}
