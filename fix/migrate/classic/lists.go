package classic

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/fix/migrate"
	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// wrapLists puts entries such as policyEntry into the list that they lack. Only
// a broker that does not validate its file, as up to 5.3, starts without it.
func wrapLists(p *pass) {
	if !p.reaches("5.4-") {
		return
	}
	for _, b := range p.Beans {
		if !b.XBean {
			continue
		}
		class := catalog.LookupElement(b.ElementName())
		for _, list := range class.Properties() {
			isEntry := func(child model.Property) bool {
				_, known := class.Property(child.Name)
				plural := list.Name == child.Name+"s" || list.Name == strings.TrimSuffix(child.Name, "y")+"ies"
				return child.IsElement() && !known && plural && catalog.LookupElement(child.Name) != nil
			}
			first := slices.IndexFunc(b.Properties, isEntry)
			if _, written := b.Property(list.Name); first < 0 || written || list.Kind != catalog.List {
				continue
			}
			end := first
			for end < len(b.Properties) && isEntry(b.Properties[end]) {
				end++
			}
			if !slices.ContainsFunc(b.Properties[end:], isEntry) {
				p.wrap(b.Properties[first], b.Properties[end-1], list.Name)
			}
		}
	}
}

func (p *pass) wrap(first, last model.Property, list string) {
	file := first.At.File
	name := strings.TrimSuffix(first.Value.Key.Text(), first.Name) + list
	gap := file.Text[file.Line(file.Position(first.At.Start).Line).Start:first.At.Start]
	if strings.TrimSpace(gap) == "" {
		gap = file.LineEnd(first.At.Start) + gap
	} else {
		gap = ""
	}
	p.propose(
		item(first.Value.Key, "<"+first.Name+">", migrate.Approximated, "now inside <"+list+">, without which "+p.target()+" refuses the file; check that you want these entries in force"),
		source.Do(
			source.Edit{At: file.Span(first.At.Start, first.At.Start), New: "<" + name + ">" + gap},
			source.Edit{At: file.Span(last.At.End, last.At.End), New: gap + "</" + name + ">"}))
}
