package parse

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/embedded"
	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/internal/template"
	"github.com/mqlint/mqlint/parse/internal/template/ansible"
	"github.com/mqlint/mqlint/parse/internal/template/branch"
	"github.com/mqlint/mqlint/parse/internal/template/eval"
	"github.com/mqlint/mqlint/parse/internal/template/helm"
	"github.com/mqlint/mqlint/parse/internal/unread"
	"github.com/mqlint/mqlint/parse/internal/yamldoc"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

// renderer is a Helm release or an Ansible role.
type renderer interface {
	// Templates returns the paths of the files that may print its values.
	Templates() []string
	// Renderer is nil for a file that cannot be followed.
	Renderer(*source.File) func(*eval.Machine)
	// Rests reports whether a file may change what it renders.
	Rests(abs string) bool
}

// valueSet is templates that share their values.
type valueSet struct {
	renderer
	language    eval.Language
	files       *scan.Companions
	evaluations map[*source.File]*evaluation
}

// evaluation is the renderings of a template with its values.
type evaluation struct {
	set     *valueSet
	outputs []eval.Output
	// complete is set when no branch that the values leave open is missing from them.
	complete bool
	// borrowed is set when they are another template's, which prints XML that this file holds.
	borrowed bool
}

// addValueFiles reads those that were given, and fails for one that holds no values.
func addValueFiles(tree *scan.Tree, paths []string) error {
	for _, path := range paths {
		f, err := tree.BringNamed(path)
		if err != nil {
			return fmt.Errorf("--values %w", err)
		}
		root, failure := yamldoc.Tree(f.File)
		if failure != nil {
			return fmt.Errorf("--values %s: %s", failure.At.Place(), failure.Cause)
		}
		if root.Shape != yamldoc.Mapping && (root.Shape != yamldoc.Scalar || root.Text.Len() > 0) {
			return fmt.Errorf("--values %s: it must be a YAML mapping of names to values", path)
		}
	}
	return nil
}

// evaluateTemplates renders those that have values, and have not been read. It may add
// the files that they need to the tree.
func evaluateTemplates(o Options, tree *scan.Tree, read map[*source.File]*content) map[*source.File]*evaluation {
	finder := valueFinder{files: tree.Companions(), sets: map[string]*valueSet{}}
	defer finder.files.Close()
	for _, path := range o.ValueFiles {
		if f, err := tree.BringNamed(path); err == nil {
			finder.given = append(finder.given, f.File)
		}
	}
	evaluations := map[*source.File]*evaluation{}
	// Rendering is slow, and most projects with charts have no use for it.
	if !slices.ContainsFunc(tree.Files, func(f *scan.File) bool {
		return unread.NamesActiveMQ(f.Text) || words.Any(f.Text, "ailover:", "jms", "JMS", ":6161", "wireFormat")
	}) {
		return evaluations
	}
	for i := 0; i < len(tree.Files); i++ {
		f := tree.Files[i]
		readable := f.Kind == scan.XML || f.Kind == scan.YAML || f.Kind == scan.Properties || f.Kind == scan.Wrapper && words.Any(f.Text, brokerMarks...)
		readable = readable || strings.HasPrefix(path.Base(f.Path), "login.config")
		if read[f.File] == nil && readable && f.Abs != "" && words.Any(f.Text, "{{", "{%") {
			evaluations[f.File] = finder.evaluate(f)
		}
	}
	return evaluations
}

type valueFinder struct {
	files *scan.Companions
	given []*source.File
	sets  map[string]*valueSet
}

// evaluate returns nil for a file without values. One that trips an evaluator is read without them.
func (v *valueFinder) evaluate(f *scan.File) (e *evaluation) {
	defer func() {
		if recover() != nil {
			e = nil
		}
	}()
	switch set := v.setOf(f); {
	case set == nil:
		return nil
	case set.language == eval.Python || f.Kind == scan.XML || f.Kind == scan.Properties || slices.Contains(set.Templates(), f.Abs):
		return set.evaluate(f.File)
	case words.Any(f.Text, brokerMarks...):
		return set.borrow(f.File)
	case settings.IsBootFile(f.Path):
		return set.evaluate(f.File)
	}
	return nil
}

func (v *valueFinder) setOf(f *scan.File) *valueSet {
	language, dir := eval.Go, ""
	if !ansible.IsJinja(f.Abs) {
		dir = helm.Root(v.files, f.File)
	}
	if dir == "" {
		language, dir = eval.Python, ansible.Root(v.files, f.File, len(v.given) > 0)
	}
	key := fmt.Sprint(language, dir)
	if _, known := v.sets[key]; known || dir == "" {
		return v.sets[key]
	}
	set := &valueSet{language: language, files: v.files, evaluations: map[*source.File]*evaluation{}}
	if language == eval.Python {
		set.renderer = ansible.Open(v.files, dir, v.given)
	} else if release := helm.Open(v.files, dir, v.given); release != nil {
		set.renderer = release
	} else {
		set = nil
	}
	v.sets[key] = set
	return set
}

// evaluate returns nil for a template that cannot be followed, or that goes past a limit.
func (s *valueSet) evaluate(f *source.File) *evaluation {
	if e, done := s.evaluations[f]; done || f == nil {
		return e
	}
	s.evaluations[f] = nil
	render := s.Renderer(f)
	if render == nil {
		return nil
	}
	e, failed := &evaluation{set: s}, false
	e.complete = branch.Explore(func(choices *branch.Choices) bool {
		output, failure := eval.Run(choices, render)
		if failed = failure != nil; !failed {
			e.outputs = append(e.outputs, output)
		}
		return !failed && (namesMessaging(f.Text) || namesMessaging(e.outputs[0].Text.String()))
	}) && !failed
	if len(e.outputs) > 0 {
		s.evaluations[f] = e
	}
	return s.evaluations[f]
}

// borrow finds the template that prints the broker XML of a values file or a named template.
func (s *valueSet) borrow(f *source.File) *evaluation {
	for _, path := range s.Templates() {
		e := s.evaluate(s.files.Read(path))
		if e != nil && slices.ContainsFunc(brokerMarks, func(mark string) bool { return len(embedded.RenderedBlocks(f, e.outputs[0].Text, mark)) > 0 }) {
			return &evaluation{set: s, outputs: e.outputs, complete: e.complete, borrowed: true}
		}
	}
	return nil
}

// rendered returns one of the outputs, with the branches of the file that it takes.
func (e *evaluation) rendered(f *source.File, i int) *rendered {
	r := &rendered{Output: e.outputs[i], borrowed: e.borrowed, only: e.complete && len(e.outputs) == 1}
	if outline, failure := template.ReadOutline(f); failure == nil {
		r.Taken, r.Omitted = outline.Divide(r.Rendered)
	}
	return r
}

// stillRead returns what was read, without the templates whose values an edit may change.
func (w *Workspace) stillRead(edited Overlay) (contents map[*source.File]*content, all bool) {
	var changed []string
	for path := range edited {
		if f := w.tree.ByPath(path); f != nil {
			changed = append(changed, f.Abs)
		}
	}
	contents = make(map[*source.File]*content, len(w.contents))
	for f, c := range w.contents {
		if c.values == nil || !slices.ContainsFunc(changed, c.values.Rests) {
			contents[f] = c
		}
	}
	return contents, len(contents) == len(w.contents)
}
