package catalog

import (
	_ "embed"
	"iter"
	"strings"
	"sync"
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

// blocks finds the rows of each class, without reading them.
var blocks = sync.OnceValue(func() map[string]string {
	const marker = "\nclass\t"
	byName := make(map[string]string, 512)
	for rest := generated[len(index()):]; rest != ""; {
		end := len(rest)
		if next := strings.Index(rest[1:], marker); next >= 0 {
			end = next + 1
		}
		name, _, _ := strings.Cut(rest[len(marker):], "\t")
		byName[name], rest = rest[:end], rest[end:]
	}
	return byName
})

// classBlock returns the rows of one class, or "".
func classBlock(name string) string {
	if strings.HasPrefix(name, ".") {
		return ""
	}
	return blocks()[abbreviate(name)]
}

// abbreviate drops the package that nearly every class name starts with.
func abbreviate(class string) string {
	if rest, ok := strings.CutPrefix(class, activemqPackage); ok && strings.HasPrefix(rest, ".") {
		return rest
	}
	return class
}

func expand(class string) string {
	if strings.HasPrefix(class, ".") {
		return activemqPackage + class
	}
	return class
}
