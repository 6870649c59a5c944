// Package settings reads properties and YAML files as one kind of thing, and
// decides which of them answers a placeholder under a profile.
package settings

import (
	"path"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/props"
	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/yamldoc"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// Entry is one key and its value, with placeholders not yet resolved.
type Entry struct {
	Key   string
	KeyAt source.Span
	Value source.Text
	// Integer is set when Boot gets a number, from YAML or JSON, and not a text.
	Integer bool
}

// Bound returns the entry's value for Boot's binder, given its text with the placeholders resolved.
func (e Entry) Bound(expanded source.Text) model.Value {
	value := model.Written(e.KeyAt, expanded)
	value.Integer = e.Integer
	return value
}

// PropertySource is a properties file, or one document of a YAML file.
type PropertySource struct {
	File *scan.File
	// Entries are in file order, repeats included.
	Entries []Entry
	// Boot is set for a file that Spring Boot loads.
	Boot bool
	// Profiles holds the one that the file's name is for, if any.
	Profiles []string

	// byKey has the keys as they are written, and byName as Boot's binder compares them.
	byKey, byName map[string]int
	// variables is set for a process's environment, whose names have rules of their own.
	variables bool
	// continues is set for a document that follows a "#---" in a properties file.
	continues bool
	// json is set for that of SPRING_APPLICATION_JSON.
	json bool
	// Both are nil until they are needed. joined is this and the later documents of its file as one.
	conditions *activation
	joined     *PropertySource
}

// bootName reports whether Spring Boot loads a file of that name, and the profile in the name, if any.
func bootName(name string) (profile string, loaded bool) {
	name = path.Base(name)
	extension := path.Ext(name)
	stem, profile, dashed := strings.Cut(strings.TrimSuffix(name, extension), "-")
	if stem != "application" && stem != "bootstrap" || dashed && profile == "" ||
		extension != ".properties" && extension != ".yml" && extension != ".yaml" {
		return "", false
	}
	return profile, true
}

// IsBootFile reports whether Spring Boot loads a file of that name.
func IsBootFile(name string) bool {
	_, loaded := bootName(name)
	return loaded
}

// OnlyProfileOf returns the profile without which Boot does not load a file, or "".
func OnlyProfileOf(f *scan.File) string {
	if profile, _ := bootName(f.Path); profile != "" && profile != "default" && profileName.MatchString(profile) {
		return profile
	}
	return ""
}

// Read returns the property sources of a properties or YAML file, as far as it parses.
func Read(f *scan.File) ([]*PropertySource, *source.SyntaxError) {
	profile, boot := bootName(f.Path)
	propertySources, failure := read(f, f.Kind, boot)
	for i := 0; i < len(propertySources) && profile != ""; i++ {
		propertySources[i].Profiles = []string{profile}
	}
	return propertySources, failure
}

func read(f *scan.File, kind scan.Kind, boot bool) ([]*PropertySource, *source.SyntaxError) {
	sectionsOf := propertiesSections
	if kind == scan.YAML {
		sectionsOf = yamlSections
	}
	sections, failure := sectionsOf(f, boot)
	propertySources := list.Map(sections, func(entries []Entry) *PropertySource { return NewPropertySource(f, entries, boot) })
	for i, s := range propertySources {
		s.continues = i > 0 && kind != scan.YAML
	}
	return propertySources, failure
}

func yamlSections(f *scan.File, boot bool) ([][]Entry, *source.SyntaxError) {
	documents, failure := yamldoc.Parse(f.File)
	sections := make([][]Entry, len(documents))
	for i, document := range documents {
		for _, e := range document.Entries {
			if boot {
				sections[i] = append(sections[i], asBootReads(e))
			} else if !e.Null {
				sections[i] = append(sections[i], Entry{Key: e.Key, KeyAt: e.KeyAt, Value: e.Value})
			}
		}
	}
	return sections, failure
}

func propertiesSections(f *scan.File, boot bool) ([][]Entry, *source.SyntaxError) {
	document, failure := props.Parse(f.File)
	sections := [][]Entry{make([]Entry, 0, len(document.Entries))}
	for _, e := range document.Entries {
		// "#---" is a comment to everyone but Boot.
		for boot && len(sections) <= e.Section {
			sections = append(sections, nil)
		}
		last := len(sections) - 1
		sections[last] = append(sections[last], Entry{Key: e.Key.String(), KeyAt: e.Key.Span(), Value: e.Value})
	}
	return sections, failure
}

// NewPropertySource indexes entries. Of a repeated key the last one counts.
func NewPropertySource(f *scan.File, entries []Entry, boot bool) *PropertySource {
	s := &PropertySource{File: f, Entries: entries, Boot: boot, byKey: make(map[string]int, len(entries))}
	for i, e := range entries {
		s.byKey[e.Key] = i
	}
	return s
}

// With returns the same document with entries that are written in another file.
func (s *PropertySource) With(f *scan.File, entries []Entry) *PropertySource {
	moved := NewPropertySource(f, entries, s.Boot)
	moved.Profiles, moved.continues = s.Profiles, s.continues
	return moved
}

// Get returns the entry in force for a key: in a file of Boot's, under any spelling that Boot binds.
func (s *PropertySource) Get(key string) (Entry, bool) {
	if s.Boot {
		return s.bind(key)
	}
	return s.written(key)
}

// InForce reports whether the entry at an index is not hidden by a later one.
func (s *PropertySource) InForce(i int) bool { return s.byKey[s.Entries[i].Key] == i }
