package parse

import (
	"slices"

	"github.com/mqlint/mqlint/parse/history"
	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// Used reports whether a placeholder or Spring Boot took a value of the Settings.
func (w *Workspace) Used(v Value) bool { return w.given.Used[v.KeyAt] }

func (w *Workspace) newGiven() *settings.Given {
	indexed := map[*Settings]*settings.Values{}
	return &settings.Given{Boot: map[*model.Module]bool{}, Used: map[source.Span]bool{}, For: func(f *scan.File) *settings.Values {
		s := w.settingsOf(f.File)
		if indexed[s] == nil {
			entries := list.Map(s.Values, Value.entry)
			indexed[s] = settings.NewValues(entries)
		}
		return indexed[s]
	}}
}

// entry gives the value its place but no way to be written, so that no fix lands there.
func (v Value) entry() settings.Entry {
	var b source.Builder
	if v.At.Text() == v.Text {
		b.Literal(v.At, nil)
	} else {
		b.Escaped(v.Text, v.At, nil)
	}
	return settings.Entry{Key: v.Key, KeyAt: v.KeyAt, Value: b.Text()}
}

// findBootModules marks the Boot applications, where values are given. It
// returns a file of each one that has Boot's keys and no application file.
func (r *resolver) findBootModules() (fileless []*scan.File) {
	first, code := map[*model.Module]*scan.File{}, map[*model.Module]bool{}
	for _, f := range r.tree.Files {
		if len(r.settingsOf(f.File).Values) > 0 && !f.Test && (first[f.Module] == nil || f.Kind == scan.Code && !code[f.Module]) {
			first[f.Module], code[f.Module] = f, f.Kind == scan.Code
		}
	}
	for _, propertySource := range r.propertySources {
		if propertySource.Boot && len(r.settingsOf(propertySource.File.File).Values) > 0 {
			r.given.Boot[propertySource.File.Module] = true
			if !propertySource.File.Test {
				delete(first, propertySource.File.Module)
			}
		}
	}
	var coded []*scan.File
	for _, f := range r.tree.Files {
		if first[f.Module] != f {
			continue
		}
		facts := r.factsOf(f.Module)
		if _, starter := facts.Dependency("spring-boot-starter-activemq"); starter || code[f.Module] && facts.Boot.Known() {
			r.given.Boot[f.Module], fileless = true, append(fileless, f)
		} else if code[f.Module] {
			coded = append(coded, f)
		}
	}
	if len(r.given.Boot) == 0 {
		fileless = r.assumeBoot(coded)
	}
	return slices.DeleteFunc(fileless, func(f *scan.File) bool { return len(r.given.For(f).BootKeys()) == 0 })
}

// assumeBoot takes the command line's word that there is a Boot application,
// unless its keys are for placeholders. It is in the modules with code, if any.
func (r *resolver) assumeBoot(coded []*scan.File) []*scan.File {
	if len(coded) == 0 {
		coded = []*scan.File{{File: &source.File{}, Module: &model.Module{Dir: r.options.Dir}, Asked: true}}
	}
	return slices.DeleteFunc(coded, func(f *scan.File) bool {
		assumed := slices.ContainsFunc(r.given.For(f).BootKeys(), func(e settings.Entry) bool {
			return e.KeyAt.File.Abs == "" && !r.bootSurroundings().asks(e.Key)
		})
		if assumed {
			r.given.Boot[f.Module] = true
		}
		return !assumed
	})
}

// givenKeys returns the keys that are given to the application of a view.
func (r *resolver) givenKeys(w *resolution, view *settings.View, around *bootSurroundings) []model.Key {
	var keys []model.Key
	for _, e := range r.given.For(view.File).BootKeys() {
		key := model.Key{Name: e.Key, Value: model.Written(e.KeyAt, view.Expand(e.Value)), ReadByProject: around.asks(e.Key), Editor: keyIsGiven}
		if _, known := history.LookupBootKey(key); known {
			r.given.Used[e.KeyAt] = true
		}
		if r.asksAbout(view.File) {
			w.givenAsked = append(w.givenAsked, e.KeyAt.File)
		}
		if !key.IsUnder("spring.artemis") {
			keys = append(keys, key)
		}
	}
	return keys
}

func (r *resolver) asksAbout(application *scan.File) bool {
	return application.Asked || slices.ContainsFunc(r.tree.In(application.Module), func(f *scan.File) bool { return f.Asked })
}

const keyIsGiven noKeyEditor = "the key is given to mqlint, and is in no file of the application"
