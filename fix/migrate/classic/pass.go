package classic

import (
	"slices"
	"strings"
	"sync"

	"github.com/mqlint/mqlint/fix/migrate"
	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/xmldoc"
)

// pass is one step's look at one profile.
type pass struct {
	Options
	*model.Model
	*round
	rewrites []rewrite
}

// round is what the passes over all profiles of one text share.
type round struct {
	workspace *parse.Workspace
	// documents returns the XML files with ActiveMQ configuration that were asked for, a template in each of its renderings.
	documents func() []*xmldoc.Document
	// withJavax returns those of the files beside them that name a javax package.
	withJavax func() []*source.File
}

func newRound(w *parse.Workspace) *round {
	return &round{
		workspace: w,
		documents: sync.OnceValue(func() (documents []*xmldoc.Document) {
			for _, f := range w.Project.Files {
				documents = append(documents, w.Renderings(f)...)
			}
			return documents
		}),
		withJavax: sync.OnceValue(func() []*source.File {
			return list.Filter(w.Neighbours(), func(f *source.File) bool { return strings.Contains(f.Text, "javax.") })
		}),
	}
}

func item(at source.Span, setting string, outcome migrate.Outcome, note string) migrate.Item {
	return migrate.Item{At: at, Setting: setting, Outcome: outcome, Note: note}
}

func (p *pass) concerns(at source.Span) bool {
	return at.Valid() && p.workspace.Project.Concerns(at.File)
}

// propose asks for a change, if the item lies in a file that was asked for.
func (p *pass) propose(i migrate.Item, change source.Change, along ...migrate.Item) {
	if p.concerns(i.At) {
		p.rewrites = append(p.rewrites, rewrite{Item: i, change: change, along: along})
	}
}

// proposeFor is for a value of an object, which may be defined in another file.
func (p *pass) proposeFor(owner *model.Object, i migrate.Item, change source.Change, along ...migrate.Item) {
	if i.At.Valid() && (p.concerns(i.At) || owner != nil && p.concerns(owner.At)) {
		p.rewrites = append(p.rewrites, rewrite{Item: i, change: change, along: along})
	}
}

func (p *pass) note(i migrate.Item) { p.propose(i, source.Change{}) }

func (p *pass) holdsBroker(f *source.File) bool {
	return slices.ContainsFunc(p.Brokers, func(b *model.Broker) bool { return b.At.File == f })
}

// extentOf returns the element that defines a bean. The model does not keep it for Blueprint.
func extentOf(w *parse.Workspace, b model.Bean) source.Span {
	extent := b.Element
	if !extent.Valid() && b.At.Valid() && w.XML(b.At.File) != nil {
		w.XML(b.At.File).Root.Walk(func(e *xmldoc.Element) {
			if e.StartTag.Contains(b.At) {
				extent = e.At
			}
		})
	}
	return extent
}

// objectsOf returns each of ActiveMQ's objects once, in whatever syntax it is written.
func objectsOf(m *model.Model) []*model.Object {
	var objects []*model.Object
	seen := map[string]bool{}
	add := func(o *model.Object) {
		if o.At.Valid() && (o.ID == "" || !seen[o.ID]) {
			seen[o.ID], objects = true, append(objects, o)
		}
	}
	for _, f := range m.Factories {
		add(f.Object)
	}
	for _, b := range m.Brokers {
		add(b.Object)
	}
	for _, b := range m.Beans {
		add(b.Object)
	}
	return objects
}

// kindOf names an object's element, or its class where it is written as one.
func kindOf(o *model.Object) string {
	if o.Element.Valid() && o.At.Start == o.Element.Start+len("<") {
		return model.Bean{Object: o}.ElementName()
	}
	return o.SimpleClass()
}

func beanLabel(b model.Bean) string {
	if b.XBean {
		return "<" + b.ElementName() + ">"
	}
	return "bean@class"
}

func settingLabel(o *model.Object, setting model.Property) string {
	if setting.IsElement() {
		return "<" + setting.Name + ">"
	}
	return kindOf(o) + "@" + setting.Name
}

// become returns the change that gives a bean another class.
func (p *pass) become(b model.Bean, class string) source.Change {
	if b.XBean {
		return b.Rename(catalog.LookupClass(class).Element())
	}
	if e := p.workspace.ElementAt(extentOf(p.workspace, b)); e != nil && e.Value("class") == b.Class {
		return e.Attr("class").Value.Replace(class)
	}
	return source.Refuse("the class is not named here")
}

const (
	commentOpening = "<!-- Not in "
	commentClosing = " -->"
)

// commentOut keeps an element's text for whoever has to replace it.
func (p *pass) commentOut(at source.Span) source.Change {
	e := p.workspace.ElementAt(at)
	if e == nil || e.Parent == nil || !strings.HasPrefix(at.Text(), "<") || e.CutByBranch() {
		return source.Refuse("it is not written as a whole XML element of its own")
	}
	insertion := func(offset int, text string) source.Edit {
		return source.Edit{At: at.File.Span(offset, offset), New: text}
	}
	edits := []source.Edit{insertion(at.Start, commentOpening+p.target()+" ")}
	// A comment may not hold "--".
	for i, text := 1, at.Text(); i < len(text); i++ {
		if text[i-1:i+1] == "--" {
			edits = append(edits, insertion(at.Start+i, " "))
		}
	}
	return source.Do(append(edits, insertion(at.End, commentClosing))...)
}

// commentedOut returns what the edits of commentOut enclose.
func commentedOut(edits []source.Edit) (source.Span, bool) {
	if len(edits) < 2 || !strings.HasPrefix(edits[0].New, commentOpening) {
		return source.Span{}, false
	}
	return edits[0].At.File.Span(edits[0].At.Start, edits[len(edits)-1].At.End), true
}

// takeOut comments out a setting that is an element, and removes any other.
func (p *pass) takeOut(o *model.Object, setting model.Property) source.Change {
	if p.workspace.ElementAt(setting.At) != nil {
		return p.commentOut(setting.At)
	}
	return o.Remove(setting.Name)
}
