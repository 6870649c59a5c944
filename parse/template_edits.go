package parse

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/guess"
	"github.com/mqlint/mqlint/parse/internal/yamldoc"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/source"
)

// ValueObstacle says why an edit to a value of a chart or a role would do more than is
// meant, or is empty. A URL may be shared by any number of ActiveMQ's own clients.
func (w *Workspace) ValueObstacle(edit source.Edit) string {
	sets := list.Filter(w.allValueSets(), func(set *valueSet) bool {
		return set.Rests(edit.At.File.Abs) && !slices.Contains(set.Templates(), edit.At.File.Abs)
	})
	if len(sets) == 0 {
		return ""
	}
	root, _ := yamldoc.Tree(edit.At.File)
	key, scalar := scalarAt(root, "", edit.At)
	if scalar == nil {
		return ""
	}
	at, isURL := scalar.Text.Span(), guess.MayBeURL(scalar.Text.String())
	// The character beside the edit stands for the value, which may be printed in parts.
	beside := max(at.Start, edit.At.Start-1)
	var uses []valueUse
	for _, set := range sets {
		edited := at.File.Text[at.Start:edit.At.Start] + edit.New + at.File.Text[edit.At.End:at.End]
		if printed := set.language.Scalar(source.Plain(edited)).String(); scalar.Plain && !strings.EqualFold(printed, edited) {
			return fmt.Sprintf("without quotes the new value would be rendered as %q", printed)
		}
		uses = append(uses, set.usesOf(at.File.Span(beside, beside+1), key, isURL)...)
	}
	for _, u := range uses {
		if u.setting != uses[0].setting && (!isURL || !u.isClient() || !uses[0].isClient()) {
			return fmt.Sprintf("the value is shared by %s and %s, which use it for different things", uses[0].at.Place(), u.at.Place())
		}
	}
	return ""
}

// scalarAt returns the scalar that holds a span, and the last key on the way to it.
func scalarAt(n yamldoc.Node, key string, at source.Span) (string, *yamldoc.Node) {
	if n.Shape == yamldoc.Scalar && n.Text.Span().Contains(at) {
		return key, &n
	}
	for i, item := range n.Items {
		if n.Shape == yamldoc.Mapping {
			key = n.Keys[i].String()
		}
		if key, found := scalarAt(item, key, at); found != nil {
			return key, found
		}
	}
	return "", nil
}

// valueUse is a tag that prints a value, and the text that leads up to it.
type valueUse struct {
	at      source.Span
	setting string
}

var clientSetting = lazy.MustCompile(`(?i)mq|broker|jms|messag`)

func (u valueUse) isClient() bool {
	return clientSetting.MatchString(u.setting) && !guess.NamesOtherProduct(u.setting)
}

// usesOf finds where a part of a value is printed. What was not rendered counts as a
// use of its own kind if it names the value's key.
func (s *valueSet) usesOf(part source.Span, key string, isURL bool) (uses []valueUse) {
	mention := regexp.MustCompile(`\{[{%][^}]*\b` + regexp.QuoteMeta(key) + `\b`)
	var unseen []valueUse
	for _, path := range s.Templates() {
		f := s.files.Read(path)
		if f == nil {
			continue
		}
		unrendered := []source.Span{f.Span(0, len(f.Text))}
		if e := s.evaluate(f); e != nil {
			unrendered = e.rendered(f, 0).Omitted
			for i, output := range e.outputs {
				taken := e.rendered(f, i).Taken
				unrendered = slices.DeleteFunc(unrendered, func(at source.Span) bool { return slices.Contains(taken, at) })
				for _, offset := range output.Text.Copies(part) {
					uses = append(uses, valueUse{output.Text.Slice(offset, offset+1).Outermost(), settingBefore(output.Text.String()[:offset])})
				}
			}
		}
		for _, at := range unrendered {
			if match := mention.FindStringIndex(at.Text()); match != nil && !isURL {
				unseen = append(unseen, valueUse{at: f.Span(at.Start+match[0], at.Start+match[1])})
			}
		}
	}
	if len(uses) == 0 {
		return nil
	}
	return append(uses, unseen...)
}

// settingBefore returns the start of the last element or line, and of the name before a "value".
func settingBefore(text string) string {
	start := strings.LastIndexAny(text, "<\n") + 1
	if start > 0 && strings.HasPrefix(strings.TrimSpace(text[start:]), "value:") {
		start = strings.LastIndexByte(text[:start-1], '\n') + 1
	}
	return strings.Join(strings.FieldsFunc(text[start:], func(r rune) bool { return strings.ContainsRune(" \t\r\n\"'", r) }), " ")
}

// LostRendering returns the path of a template that was read with its values before an
// edit, and no longer can be. It is "" if there is none.
func (w *Workspace) LostRendering(before *Workspace) string {
	for _, f := range before.tree.Files {
		if now := w.tree.ByPath(f.Path); before.contentOf(f).rendered != nil && now != nil && hasAnyTag(now.Text) && w.contentOf(now).rendered == nil {
			return f.Path
		}
	}
	return ""
}

// allValueSets returns those of all the templates, each once.
func (w *Workspace) allValueSets() []*valueSet {
	if w.valueSets == nil {
		w.valueSets = []*valueSet{}
		for _, f := range w.tree.Files {
			if set := w.contentOf(f).values; set != nil && !slices.Contains(w.valueSets, set) {
				w.valueSets = append(w.valueSets, set)
			}
		}
	}
	return w.valueSets
}
