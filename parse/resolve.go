package parse

import (
	"sync"

	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/internal/spring"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// resolver holds what all profiles share.
type resolver struct {
	*Workspace
	library         *spring.Library
	propertySources []*settings.PropertySource
	sources         *settings.Sources
	sourcesOf       map[*model.Module][]*settings.PropertySource
	around          func() *bootSurroundings
	opaque          map[*model.Module][]*scan.File
	// fileless holds a file of each Boot application that has only given keys.
	fileless []*scan.File
	modules
	unread unreadState
	// deployments are those of each module, and supplied the places that they take text from.
	deployments map[*model.Module][]*deployment
	supplied    spanIndex[bool]
	problems    []model.Problem
	// Both are nil until an Artemis broker needs them.
	artemisHosts *artemisHosts
	byFolder     map[string][]string
}

// resolve builds the project. It parses only the files that are not among the earlier
// ones, and resolves only the groups that are not among the kept ones.
func resolve(o Options, tree *scan.Tree, earlier map[*source.File]*content, kept ...*group) *Workspace {
	r := &resolver{
		Workspace: &Workspace{options: o, tree: tree, met: map[*model.Module]*settings.Met{}},
		opaque:    map[*model.Module][]*scan.File{}, sourcesOf: map[*model.Module][]*settings.PropertySource{},
	}
	r.given, r.governed = r.newGiven(), map[*model.Module]*source.File{}
	defer r.readContents(earlier).Finish()
	r.library = r.newLibrary()
	for _, f := range tree.Files {
		r.propertySources = append(r.propertySources, r.contentOf(f).propertySources...)
		r.sourcesOf[f.Module] = append(r.sourcesOf[f.Module], r.contentOf(f).propertySources...)
		if r.contentOf(f).opaque {
			r.opaque[f.Module] = append(r.opaque[f.Module], f)
		}
	}
	r.around = sync.OnceValue(r.bootSurroundings)
	r.describeModules()
	r.sources = settings.NewSources(r.propertySources)
	r.sources.FollowImports(tree, r.factsOf)
	r.fileless = r.findBootModules()
	r.unread = r.newUnreadState()
	r.findDeployments()
	r.resolveGroups(kept)
	r.Project, r.together = r.assemble(), r.runTogether
	return r.Workspace
}

// readContents reads each file by itself, on all cores. It returns the job that is still at the source code.
func (r *resolver) readContents(earlier map[*source.File]*content) *scan.Job {
	r.contents = make(map[*source.File]*content, len(r.tree.Files))
	var sources []*sourceCode
	start := func(files []*scan.File, evaluations map[*source.File]*evaluation) (finish func()) {
		contents := make([]*content, len(files))
		job := scan.Start(len(files), func(i int) {
			if contents[i] = earlier[files[i].File]; contents[i] == nil {
				contents[i] = readContent(files[i], evaluations[files[i].File])
			}
		})
		return func() {
			job.Finish()
			for i, c := range contents {
				if r.contents[files[i].File] = c; c.code != nil && earlier[files[i].File] == nil {
					sources = append(sources, c.code)
				}
			}
		}
	}
	// Source code is no template, and need not wait for their values.
	finishCode := start(list.Filter(r.tree.Files, func(f *scan.File) bool { return f.Kind == scan.Code }), nil)
	evaluations := evaluateTemplates(r.options, r.tree, earlier)
	finishCode()
	start(list.Filter(r.tree.Files, func(f *scan.File) bool { return r.contents[f.File] == nil }), evaluations)()
	return readCodeAhead(sources)
}

func (r *resolver) newLibrary() *spring.Library {
	early := &settings.Environment{Profiles: settings.NewProfiles(noProfiles), Sources: settings.NewSources(nil), Given: r.given}
	return spring.NewLibrary(r.tree, early, func(f *scan.File) *spring.Document { return r.contentOf(f).beans })
}

func (w *Workspace) contentOf(f *scan.File) *content {
	c := w.contents[f.File]
	if c == nil {
		c = readContent(f, nil)
		w.contents[f.File] = c
	}
	return c
}

func noProfiles(*model.Module) []string { return nil }
