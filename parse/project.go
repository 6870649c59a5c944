package parse

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/redact"
	"github.com/mqlint/mqlint/parse/source"
)

func (r *resolver) assemble() *model.Project {
	p := &model.Project{SubjectOf: r.subjectOf, Overridden: r.Overridden, InPlaceholderDefault: r.InPlaceholderDefault, SomeProfiles: len(r.options.Profiles) > 0}
	p.Problems = r.problems
	r.describeDeployments(p)
	r.addModels(p)
	var resolutions []*resolution
	for _, g := range r.groups {
		resolutions = append(resolutions, g.resolutions...)
	}
	inputs, concerned := newInputs(), map[*source.File]bool{}
	for _, w := range resolutions {
		inputs.addModel(w.Model)
		failures := slices.Concat(w.environment.Failures, w.system.Failures, launchesPastLimits(w.Model))
		for _, u := range w.URLs {
			if limit := u.PastLimit(); limit != "" {
				failures = append(failures, source.PastLimit(u.Span(), "%s", limit))
			}
		}
		for _, failure := range failures {
			inputs.used[failure.At.File] = true
			if !slices.ContainsFunc(p.Problems, func(known model.Problem) bool { return known.At.File == failure.At.File }) {
				p.Problems = append(p.Problems, model.Problem{Kind: model.Unreadable, At: failure.At, Cause: failure.Cause})
			}
		}
	}
	inputs.addVersions(p.Models[0])
	p.Secrets = r.secrets(resolutions, inputs.visited)
	asked := map[*source.File]bool{}
	for _, f := range r.tree.Files {
		asked[f.File] = f.Asked
		problems := slices.Concat(r.contentOf(f).problems, r.contentOf(f).code.problems())
		p.Problems, p.Directives = append(p.Problems, problems...), append(p.Directives, r.contentOf(f).directives...)
		if f.Asked && (inputs.used[f.File] || len(problems) > 0) {
			p.Files = append(p.Files, f.File)
		}
	}
	p.IsTest = r.isTest
	for pair := range inputs.feeds {
		concerned[pair.user] = concerned[pair.user] || asked[pair.input] && !r.Excludes(pair.user)
	}
	for _, f := range r.swayedByNamed(p) {
		if !asked[f] && !concerned[f] {
			p.Files = append(p.Files, f)
		}
		concerned[f] = true
	}
	p.Concerns = func(f *source.File) bool { return asked[f] || concerned[f] }
	for _, m := range p.Models {
		r.reportInfluence(m, p.Concerns)
	}
	// The values that an application took are reported on with it.
	for _, w := range resolutions {
		for _, f := range w.givenAsked {
			if !concerned[f] && !slices.ContainsFunc(p.Files, func(counted *source.File) bool { return counted.Path == f.Path }) {
				p.Files = append(p.Files, f)
			}
			concerned[f] = true
		}
	}
	p.Problems = slices.DeleteFunc(p.Problems, func(problem model.Problem) bool {
		f := problem.At.File
		needed := problem.Kind == model.Unreadable && (r.library.Needed[f] || inputs.supplies(f, asked)) && !r.Excludes(f)
		return !asked[f] && !needed
	})
	return p
}

func (w *Workspace) isTest(f *source.File) bool {
	known := w.tree.ByPath(f.Path)
	return known != nil && known.Test
}

// inputs records which files the model's objects take their values from.
type inputs struct {
	used    map[*source.File]bool
	feeds   map[feed]bool
	visited map[*model.Object]bool
}

type feed struct{ input, user *source.File }

func newInputs() *inputs {
	return &inputs{used: map[*source.File]bool{}, feeds: map[feed]bool{}, visited: map[*model.Object]bool{}}
}

// supplies reports whether one of the users takes a value from a file.
func (in *inputs) supplies(input *source.File, users map[*source.File]bool) bool {
	for pair := range in.feeds {
		if pair.input == input && users[pair.user] {
			return true
		}
	}
	return false
}

func (in *inputs) addModel(m *model.Model) {
	for _, b := range m.Brokers {
		in.addObject(b.Object)
	}
	for _, f := range m.Factories {
		in.addObject(f.Object)
	}
	for _, c := range m.Consumers {
		if c.Factory != nil {
			in.addObject(c.Object)
		}
	}
	for _, p := range m.Producers {
		if p.Factory != nil {
			in.addObject(p.Object)
		}
	}
	for _, p := range m.Policies {
		in.addObject(p.Object)
	}
	for _, u := range m.URLs {
		in.used[u.Span().File] = true
	}
	for _, b := range m.Artemis {
		in.addObject(b.Object)
		in.addObject(&model.Object{At: b.At, Properties: b.Keys})
		for _, f := range b.Files() {
			in.used[f], in.feeds[feed{f, b.At.File}] = true, true
		}
		in.addHosting(b)
	}
	for _, launch := range m.Launches() {
		in.addLaunch(launch)
	}
	for _, c := range m.ArtemisClients {
		in.addObject(c.Object)
	}
	for _, u := range m.CoreURLs {
		in.used[u.Text.Span().File] = true
	}
	for _, b := range m.Beans {
		if b.XBean || strings.HasPrefix(b.Class, "org.apache.activemq.") {
			in.addObject(b.Object)
		}
	}
	for _, application := range m.Keys.Applications {
		for _, k := range application.IgnoredArtemisKeys {
			in.used[k.At.File] = true
		}
		for _, k := range application.Keys {
			in.used[k.Value.Key.File] = in.used[k.Value.Key.File] || k.IsUnder("spring.activemq")
		}
	}
	for _, repeat := range m.Keys.Repeats {
		in.used[repeat.Winner.Value.Key.File] = true
	}
}

// addVersions counts the files that name a version where nothing else is configured.
func (in *inputs) addVersions(m *model.Model) {
	if len(in.used) > 0 {
		return
	}
	for _, jar := range m.Jars {
		in.used[jar.At.File] = true
	}
	for _, image := range m.Images {
		in.used[image.Release.At.File] = true
	}
}

func (in *inputs) addObject(o *model.Object) {
	if in.visited[o] || !o.At.Valid() {
		return
	}
	in.visited[o] = true
	user := o.At.File
	in.used[user] = true
	for _, p := range o.Properties {
		for _, origin := range p.Value.Text.Origins() {
			in.used[origin.File], in.feeds[feed{origin.File, user}] = true, true
		}
		for _, child := range p.Objects {
			in.addObject(child)
		}
	}
}

// secrets returns the places known to hold a password.
func (r *resolver) secrets(resolutions []*resolution, objects map[*model.Object]bool) []source.Span {
	var places []source.Span
	for _, w := range resolutions {
		places = append(places, w.code.Secrets...)
		for _, launch := range w.Launches() {
			places = append(places, launch.Secrets(redact.NamesPassword)...)
		}
	}
	namesPassword := lazy.Each(redact.NamesPassword)
	for o := range objects {
		for _, p := range o.Properties {
			if namesPassword(p.Name) {
				places = append(places, p.Value.Text.Origins()...)
			}
		}
	}
	return places
}
