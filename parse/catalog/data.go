package catalog

import (
	_ "embed"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/mqlint/mqlint/parse/lazy"
)

// README.md describes the format of both files.
var (
	//go:embed catalog.txt
	generated string

	//go:embed patches.txt
	patches string
)

const activemqPackage = "org.apache.activemq"

// rows yields the fields that follow key in each tab-separated row that starts
// with it. The key may itself be several fields. Each row overwrites the one before.
func rows(data, key string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		marker := "\n" + key + "\t"
		var row []string
		for _, rest, found := strings.Cut(data, marker); found; _, rest, found = strings.Cut(rest, marker) {
			if row = appendFields(slices.Grow(row[:0], 8), rest); !yield(row) {
				return
			}
		}
	}
}

// appendFields adds those of the first line.
func appendFields(row []string, text string) []string {
	line, _, _ := strings.Cut(text, "\n")
	return slices.AppendSeq(row, strings.SplitSeq(strings.TrimSuffix(line, "\r"), "\t"))
}

const classMarker = "\nclass\t"

// index is the part of the generated file before the class blocks.
var index = sync.OnceValue(func() string {
	before, _, _ := strings.Cut(generated, classMarker)
	return before
})

// classBlock returns the rows of one class, from its name on, or "".
func classBlock(name string) string {
	short, ours := strings.CutPrefix(name, activemqPackage)
	if ours != strings.HasPrefix(short, ".") {
		return ""
	}
	return lazy.Record(generated[len(index()):], classMarker, short)
}

// expand adds the package that the files leave out, as nearly every class name starts with it.
func expand(class string) string {
	if strings.HasPrefix(class, ".") {
		return activemqPackage + class
	}
	return class
}

// patch is a row of patches.txt about a class. It holds for the subclasses too.
type patch struct {
	kind, class string
	fields      []string
}

var classPatches = sync.OnceValue(func() (all []patch) {
	for _, kind := range []string{"missed", "property", "default"} {
		for r := range rows(patches, kind) {
			all = append(all, patch{kind, expand(r[0]), slices.Clone(r[1:])})
		}
	}
	return all
})

// applyPatches adds what sampling one release of each line cannot see.
func (c *Class) applyPatches() {
	for _, row := range classPatches() {
		if !c.Is(row.class) {
			continue
		}
		switch i := c.indexOf(row.fields[0]); {
		case row.kind == "missed":
			if p := decodeProperty(row.fields).within(c.Versions); p.Versions.Has(Version{}) {
				c.add(p)
			}
		case i < 0:
		case row.kind == "property":
			c.properties[i].property().Versions = parseVersions(row.fields[1]).intersect(c.Versions)
		default:
			p := c.properties[i].property()
			p.defaults = slices.Insert(p.defaults, 0, decodeVersioned(row.fields[1]))
		}
	}
}
