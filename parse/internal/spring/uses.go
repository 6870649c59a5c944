package spring

import (
	"cmp"

	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/xmldoc"
)

// Use is a placeholder where it is written, on any bean.
type Use struct {
	File *scan.File
	At   source.Span
	Key  string
	// Setting is the property that it fills, of a bean of Class.
	Setting, Class string
}

var placeholderKey = lazy.MustCompile(`\$\{([^${}:]+)[:}]`)

// PlaceholderUses returns every placeholder in the document.
func (d *Document) PlaceholderUses() []Use {
	var uses []Use
	d.XML.Root.Walk(func(e *xmldoc.Element) {
		property, class := "", ""
		for owner := e; owner != nil && class == ""; owner = owner.Parent {
			if class = owner.Value("class"); isSpring(owner, "property") {
				property = cmp.Or(property, owner.Value("name"))
			}
		}
		note := func(setting string, value source.Text) {
			for _, match := range placeholderKey.FindAllStringSubmatch(value.String(), -1) {
				uses = append(uses, Use{File: d.File, At: value.Span(), Key: match[1], Setting: setting, Class: class})
			}
		}
		for _, a := range e.Attrs {
			if a.Name == "value" {
				note(property, a.Value)
			} else {
				note(a.Name, a.Value)
			}
		}
		note(cmp.Or(property, e.Name), e.Text)
	})
	return uses
}
