package settings

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// application is the property sources that a module has when it runs.
type application struct {
	// Both hold the source that wins first, and the deployed ones win over the files.
	deployed, files []*PropertySource
	// open is set when the deployment may give more.
	open bool
	// boot is set for Spring Boot, whose version is zero when it is not known.
	boot    bool
	version catalog.Version
	// profiles are those that hold, and profilesUnknown is set when the application names more.
	profiles        []string
	profilesUnknown bool
	// unread holds the keys that import what was not read.
	unread   []source.Span
	failures []*source.SyntaxError
	// bound spares each of an application's files a search through all the others. It stays empty with fewFiles.
	bound map[string][]Entry
}

const fewFiles = 8

type applicationKey struct {
	*model.Module
	*classPath
}

func (v *View) application() *application { return v.applicationOf(v.File.Module, v.classPath()) }

func (v *View) classPath() *classPath { return v.Sources.nearest(v.File) }

// applicationOf is given no class path for a module without Boot's files.
func (e *Environment) applicationOf(module *model.Module, c *classPath) *application {
	key := applicationKey{module, c}
	if e.applications == nil {
		e.applications = map[applicationKey]*application{}
	}
	if e.applications[key] == nil {
		a := e.newApplication(module, c)
		e.applications[key], e.Failures = a, append(e.Failures, a.failures...)
		e.needed[module] = e.needed[module] || a.profilesUnknown
	}
	return e.applications[key]
}

func (e *Environment) newApplication(module *model.Module, c *classPath) *application {
	deployment := e.Deployments[module]
	if c != nil && c.anchor.Test {
		deployment = nil
	}
	a := application{boot: c != nil || deployment != nil && (len(deployment.Files) > 0 || e.Sources.usesBoot(module)), bound: map[string][]Entry{}}
	a.deployed, a.open = deployment.propertySources(a.boot)
	chosen, platform := e.chosenIn(module)
	outside := a.deployed
	if c != nil {
		outside = append(e.Given.loading(c.anchor), outside...)
	}
	if len(chosen) > 0 {
		active := []*PropertySource{NewPropertySource(nil, []Entry{{Key: activeKey, Value: source.Plain(strings.Join(chosen, ","))}}, true)}
		a.deployed, outside = slices.Concat(active, a.deployed), slices.Concat(active, outside)
	}
	newLoader := func() *loader {
		l := &loader{application: new(a), classPath: c, outside: outside, platform: cmp.Or(platform, deployment.platform())}
		if deployment != nil {
			l.mounted = deployment.Files
		}
		return l
	}
	if !a.boot {
		l := newLoader()
		l.profiles = l.acceptedProfiles()
		return l.application
	}
	if a.version = e.Sources.versionOf(module); c == nil {
		c = newClassPath(e.Sources, &scan.File{File: &source.File{}, Module: module})
	}
	l := newLoader()
	if !l.isLegacy() {
		// What later versions refuse shows that an unknown one is early.
		if l.load(); !l.refused || a.version.Known() {
			return l.application
		}
		l = newLoader()
	}
	l.loadLegacy()
	return l.application
}

func entriesIn(propertySources []*PropertySource, find func(*PropertySource, string) (Entry, bool), key string) (found []Entry) {
	for _, s := range propertySources {
		if e, ok := find(s, key); ok {
			found = append(found, e)
		}
	}
	return found
}

// properties returns what answers a placeholder, the entry that wins first. From Boot 2 on
// a canonical name finds all its spellings, and any other only itself.
func (a *application) properties(key string) (deployed, inFiles []Entry) {
	if a.boot && a.version.Major != 1 && canonicalName.MatchString(key) {
		deployed, inFiles = entriesIn(a.deployed, (*PropertySource).bind, key), entriesIn(a.files, (*PropertySource).bind, key)
	}
	if len(deployed)+len(inFiles) == 0 {
		return entriesIn(a.deployed, (*PropertySource).written, key), entriesIn(a.files, (*PropertySource).written, key)
	}
	return deployed, inFiles
}

// Deployed returns what the module's deployment gives for a placeholder, the entry that wins first.
func (v *View) Deployed(key string) []Entry {
	deployed, _ := v.application().properties(key)
	return deployed
}

// Open reports whether the deployment may give keys that are not seen.
func (v *View) Open() bool { return v.application().open }

// IsBoot reports whether the view's file is part of a Spring Boot application.
func (v *View) IsBoot() bool {
	return v.application().boot || v.Sources.usesBoot(v.File.Module)
}

// Folder names the Boot application of the view's file, and is empty for one without files.
func (v *View) Folder() string {
	if c := v.classPath(); c != nil {
		return BootFolder(c.anchor)
	}
	return ""
}

// UnreadImports returns the keys by which the Boot application imports what is not in the project, or does not parse.
func (v *View) UnreadImports() []source.Span { return v.application().unread }

// NoteProfilesOf notes the profiles under which the Boot application has the entries that matter.
// They have to be the same on every call.
func (v *View) NoteProfilesOf(matters func(Entry) bool) {
	if c := v.classPath(); c != nil {
		v.note(v.File.Module, c.survey().onAll(matters))
	}
}

// noteProfiles notes those that bear on a key of the Boot application, and reports whether any of its files has the key.
func (v *View) noteProfiles(key string) bool {
	c := v.classPath()
	if c == nil {
		return false
	}
	bearing := c.survey().on(key)
	v.note(v.File.Module, bearing)
	return bearing != nil
}

// BootSources returns the property sources of the Boot application, the one that wins first.
// Those of the deployment have no File.
func (v *View) BootSources() []*PropertySource {
	if a := v.application(); a.boot {
		return slices.Concat(a.deployed, a.files)
	}
	return nil
}

// BootEntries returns the entries that Boot binds to a canonical key, as they are written and
// the one that wins first. A given value stands for all of them.
func (v *View) BootEntries(key string) []Entry {
	if e, ok := v.Given.BootEntry(v.File, key); ok {
		return []Entry{e}
	}
	a := v.application()
	found, known := a.bound[key]
	if !known {
		v.noteProfiles(key)
		if found = entriesIn(v.BootSources(), (*PropertySource).bind, key); len(a.files) > fewFiles {
			a.bound[key] = found
		}
	}
	return found
}

// Bound returns what @ConfigurationProperties gets for a canonical key, with its
// placeholders resolved. What an open deployment may give is unknown, and has no place.
func (v *View) Bound(key string) (Entry, bool) {
	e, ok := v.Given.find(v.File, key)
	if entries := v.BootEntries(key); !ok && len(entries) > 0 {
		e, ok = entries[0], true
	}
	switch {
	case ok:
		e.Value = v.Expand(e.Value)
	case v.Open():
		return unknownEntry(key), true
	}
	return e, ok
}

// BoundList is Bound for a list, which is comma-separated or indexed. All its items come from one source.
func (v *View) BoundList(key string) []Entry {
	given := func(key string) (Entry, bool) { return v.Given.find(v.File, key) }
	if items, ok := listIn(given, key, v.Expand); ok {
		return items
	}
	v.noteProfiles(key)
	for _, s := range v.BootSources() {
		if items, ok := listIn(s.bind, key, v.Expand); ok {
			return items
		}
	}
	if v.Open() {
		return []Entry{unknownEntry(key)}
	}
	return nil
}

// listIn follows IndexedElementsBinder.
func listIn(find func(key string) (Entry, bool), key string, expand func(source.Text) source.Text) (items []Entry, written bool) {
	if e, ok := find(key); ok {
		for _, item := range expand(e.Value).List(",") {
			items = append(items, Entry{Key: e.Key, KeyAt: e.KeyAt, Value: item})
		}
		return items, true
	}
	for {
		e, ok := find(key + "[" + strconv.Itoa(len(items)) + "]")
		if !ok {
			return items, len(items) > 0
		}
		e.Value = expand(e.Value)
		items = append(items, e)
	}
}

// Awaited stands for the value of a key that only the running process will have.
func Awaited(key string, at source.Span) source.Text {
	var name, b source.Builder
	name.Escaped("${"+key+"}", at, nil)
	b.Unknown(name.Text())
	return b.Text()
}

func unknownEntry(key string) Entry {
	var b source.Builder
	b.Unknown(source.Plain("${" + key + "}"))
	return Entry{Key: key, Value: b.Text()}
}
