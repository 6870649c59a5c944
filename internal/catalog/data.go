package catalog

import (
	_ "embed"
	"iter"
	"strings"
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
// with it. The key may itself be several fields.
func rows(data, key string) iter.Seq[[]string] {
	marker := "\n" + key + "\t"
	return func(yield func([]string) bool) {
		for rest := data; ; {
			_, after, found := strings.Cut(rest, marker)
			if !found {
				return
			}
			line, _, _ := strings.Cut(after, "\n")
			if !yield(strings.Split(strings.TrimSuffix(line, "\r"), "\t")) {
				return
			}
			rest = after
		}
	}
}

// index is the part of the generated file before the class blocks.
func index() string {
	before, _, _ := strings.Cut(generated, "\nclass\t")
	return before
}

// classBlock returns the rows of one class, or "".
func classBlock(name string) string {
	if !isField(name) || strings.HasPrefix(name, ".") {
		return ""
	}
	start := strings.Index(generated, "\nclass\t"+abbreviate(name)+"\t")
	if start < 0 {
		return ""
	}
	block := generated[start:]
	if next := strings.Index(block[1:], "\nclass\t"); next >= 0 {
		block = block[:next+1]
	}
	return block
}

// isField keeps a name from a user's file from matching across fields.
func isField(name string) bool { return !strings.ContainsAny(name, "\t\n") }

// abbreviate drops the package that nearly every class name starts with.
func abbreviate(class string) string {
	if rest, ok := strings.CutPrefix(class, activemqPackage+"."); ok {
		return "." + rest
	}
	return class
}

func expand(class string) string {
	if strings.HasPrefix(class, ".") {
		return activemqPackage + class
	}
	return class
}
