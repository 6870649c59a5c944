package parse

import (
	"slices"
	"strings"
	"sync"

	"github.com/mqlint/mqlint/parse/internal/code"
	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/internal/syntax"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

// collectCode adds the beans and URLs that source code sets up.
func (r *resolver) collectCode(w *resolution) {
	catchUp(r, w.files, (*sourceCode).unit)
	var units []*code.Unit
	for _, f := range w.files {
		if unit := r.contentOf(f).code.unit(); unit != nil {
			units = append(units, unit)
		}
	}
	var applications []code.Application
	for i, view := range w.bootViews {
		if !view.File.Test {
			applications = append(applications, code.Application{File: view.File, Keys: w.Keys.Applications[i]})
		}
	}
	kotlin := list.Filter(units, func(u *code.Unit) bool { return strings.HasSuffix(u.File.Path, ".kt") })
	setting := code.Setting{
		Model: w.Model, Units: units, Applications: applications, Release: r.releaseOf, DependsOn: r.dependsOn, Sees: r.onClassPath,
		Unread: r.unread.unparsed, Configured: r.unread.configured,
		View:    func(f *scan.File) *settings.View { return &settings.View{Environment: w.environment, File: f} },
		System:  func(f *scan.File) *settings.View { return &settings.View{Environment: w.system, File: f} },
		Sources: func(from *scan.File, class string) []*code.Unit { return r.sourcesOfClass(from, class, kotlin) },
	}
	r.describeUses(w, setting)
	w.code = code.Collect(setting)
	for _, u := range units {
		// This may read more files, which rules must not do.
		r.factsOf(u.File.Module).Code.PayloadCasts()
	}
	w.Candidates, w.Foreign = append(w.Candidates, w.code.Candidates...), append(w.Foreign, w.code.Bypassed...)
	w.ClientBeans = append(w.ClientBeans, w.code.ClientBeans...)
}

func (r *resolver) dependsOn(module *model.Module) []*model.Module {
	return list.Map(r.siblingsOf(module), func(s sibling) *model.Module { return s.Module })
}

func (r *resolver) onClassPath(from, other *scan.File) bool {
	return from.Sees(other) || !other.Test && slices.Contains(r.dependsOn(from.Module), other.Module)
}

// sourcesOfClass reads the files that are named after a class, although they say nothing of messaging.
func (r *resolver) sourcesOfClass(from *scan.File, class string, kotlin []*code.Unit) []*code.Unit {
	var units []*code.Unit
	for _, f := range r.tree.SourcesNamed(class, append(r.dependsOn(from.Module), from.Module)) {
		if unit := r.contentOf(f).code.unit(); unit != nil && r.onClassPath(from, f) {
			units = append(units, unit)
		}
	}
	if len(units) == 0 {
		// Code compiles, so what it names in full is on its class path, however the build puts it there.
		for _, f := range r.tree.SourcesNamed(class, nil) {
			if unit := r.contentOf(f).code.unit(); unit != nil && !f.Test {
				units, r.tree.Links[scan.Link{From: from.Module, To: f.Module}] = append(units, unit), true
			}
		}
	}
	for _, u := range kotlin {
		if r.onClassPath(from, u.File) && !slices.Contains(units, u) && words.Any(u.File.Text, "class "+class, "object "+class) {
			units = append(units, u)
		}
	}
	return units
}

// describeCode fills in what rules may ask about each module's code.
func (r *resolver) describeCode() {
	mention := memo(func(module *model.Module, joined string) source.Span {
		return r.firstMention(module, strings.Split(joined, "\x00"))
	})
	for module, files := range r.opaque {
		described := &r.factsOf(module).Code
		described.Mention = func(sought []string) source.Span { return mention(module, strings.Join(sought, "\x00")) }
		naming := sync.OnceValue(func() map[string][]*scan.File { return byNamedXML(files) })
		described.NamesXML = func(name string) bool {
			return slices.ContainsFunc(naming()[name], func(f *scan.File) bool {
				return slices.ContainsFunc([]string{`"`, ":", `"/`, ":/"}, func(before string) bool { return r.indexIn(f, before+name+`"`) >= 0 })
			})
		}
		described.PayloadCasts = sync.OnceValue(func() []model.PayloadCast { return r.payloadCasts(files) })
		described.FindFactory = sync.OnceValue(func() (at source.Span) {
			for _, f := range files {
				if unit := r.contentOf(f).code.unit(); unit != nil {
					at = at.Or(unit.BeanFactory())
				}
			}
			return at
		})
	}
}

// byNamedXML lists source files under each XML file's name that ends a string of theirs, in one pass for all names.
func byNamedXML(files []*scan.File) map[string][]*scan.File {
	naming := map[string][]*scan.File{}
	for _, f := range scan.Holding(files, `.xml"`) {
		for end := range words.Indexes(f.Text, `.xml"`) {
			if before := f.Text[:end]; f.Kind == scan.Code {
				name := before[strings.LastIndexAny(before, `":/`)+1:] + ".xml"
				naming[name] = append(naming[name], f)
			}
		}
	}
	return naming
}

var packageLine = lazy.MustCompile(`(?m)^package\s+([\w.]+)`)

// payloadCasts puts those of the main code before those of the tests.
func (r *resolver) payloadCasts(files []*scan.File) []model.PayloadCast {
	casts := map[bool][]model.PayloadCast{}
	for _, f := range files {
		unit := r.contentOf(f).code.unit()
		if unit == nil {
			continue
		}
		for _, name := range unit.PayloadCasts() {
			cast := model.PayloadCast{At: name}
			if !f.Test {
				cast.Package, cast.Own = r.packageOf(name.Text(), f.Module)
			}
			casts[f.Test] = append(casts[f.Test], cast)
		}
	}
	return append(casts[false], casts[true]...)
}

// packageOf returns the package of the one class of a name that a module has or depends on.
func (r *resolver) packageOf(class string, module *model.Module) (name string, found bool) {
	declaring := r.tree.SourcesNamed(class, append(r.dependsOn(module), module))
	if len(declaring) != 1 {
		return "", false
	}
	if line := packageLine.FindStringSubmatch(declaring[0].TextLF()); line != nil {
		name = line[1]
	}
	return name, true
}

// firstMention prefers an earlier word to a later one, and the main code to the tests.
func (r *resolver) firstMention(module *model.Module, sought []string) (first source.Span) {
	// Once a word is found, only these would be better.
	inMain, inTests := sought, sought
	for _, f := range scan.Holding(r.opaque[module], sought...) {
		better := inMain
		if f.Test {
			better = inTests
		}
		for rank := 0; rank < len(better) && f.Kind == scan.Code; rank++ {
			if i := r.indexIn(f, better[rank]); i >= 0 {
				if first, inMain, inTests = f.Span(i, i+len(better[rank])), sought[:rank], sought[:rank]; f.Test {
					inMain = sought[:rank+1]
				}
				break
			}
		}
	}
	return first
}

// indexIn finds a word, in Java and Kotlin outside comments.
func (r *resolver) indexIn(f *scan.File, word string) int {
	if r.contentOf(f).code.isParsed() {
		return syntax.Index(f.Text, word)
	}
	return words.Index(f.Text, word)
}

func (r *resolver) mayMention(module *model.Module, word string) bool {
	return slices.ContainsFunc(r.opaque[module], func(f *scan.File) bool { return r.indexIn(f, word) >= 0 })
}

func (r *resolver) unreadMentions(module *model.Module, word string) bool {
	return slices.ContainsFunc(r.opaque[module], func(f *scan.File) bool {
		c := r.contentOf(f)
		return !f.Test && (c.code.unit() == nil || c.code.isBroken()) && words.Any(f.Text, word)
	})
}

// configurationMentions looks in a module's XML, and in what may set any module's environment.
func (r *resolver) configurationMentions(module *model.Module, word string) bool {
	return r.unread.inEnvironments(word) || mentionedIn(r.tree.In(module), word, scan.XML, scan.Environment, scan.YAML)
}

func mentionedIn(files []*scan.File, word string, kinds ...scan.Kind) bool {
	return slices.ContainsFunc(files, func(f *scan.File) bool { return slices.Contains(kinds, f.Kind) && !f.Test && words.Any(f.Text, word) })
}

// memo spares a search through all files being repeated for each factory or listener.
func memo[Answer any](search func(*model.Module, string) Answer) func(*model.Module, string) Answer {
	type question struct {
		module *model.Module
		word   string
	}
	answer := lazy.Each(func(q question) Answer { return search(q.module, q.word) })
	return func(module *model.Module, word string) Answer { return answer(question{module, word}) }
}
