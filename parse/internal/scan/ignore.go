package scan

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/internal/source"
)

// maxIgnoreSize bounds a .gitignore. Passing over one only means that more is checked.
const maxIgnoreSize = 1 << 20

// ignoreRule is one line of a .gitignore.
type ignoreRule struct {
	base                          string
	pattern                       glob
	anchored, negated, folderOnly bool
}

// Braces mean nothing to git.
var plainBraces = strings.NewReplacer("{", `\{`, "}", `\}`)

// withIgnoreFile returns rules followed by those of dir's .gitignore.
func withIgnoreFile(rules []ignoreRule, dir string) []ignoreRule {
	raw, err := source.ReadFile(filepath.Join(dir, ".gitignore"), maxIgnoreSize)
	if err != nil {
		return rules
	}
	rules = slices.Clone(rules)
	for line := range strings.Lines(strings.TrimPrefix(string(raw), "\ufeff")) {
		line = strings.TrimRight(line, " \r\n")
		if line == "" || line[0] == '#' {
			continue
		}
		rule := ignoreRule{base: dir}
		line, rule.negated = strings.CutPrefix(line, "!")
		line, rule.folderOnly = strings.CutSuffix(line, "/")
		rule.anchored = strings.Contains(line, "/")
		rule.pattern = newGlob(plainBraces.Replace(strings.TrimPrefix(line, "/")))
		rules = append(rules, rule)
	}
	return rules
}

func ignored(rules []ignoreRule, abs string, folder bool) bool {
	base := filepath.Base(abs)
	for _, rule := range slices.Backward(rules) {
		name := base
		if rule.anchored {
			name = strings.TrimPrefix(filepath.ToSlash(abs[len(rule.base):]), "/")
		}
		if (folder || !rule.folderOnly) && rule.pattern.matches(name) {
			return !rule.negated
		}
	}
	return false
}

// inheritedRules returns the rules that the folders above dir, up to the
// repository's root, lay on it.
func inheritedRules(dir string) []ignoreRule {
	root := RepositoryOf(dir)
	if root == "" || root == dir {
		return nil
	}
	parent := filepath.Dir(dir)
	return withIgnoreFile(inheritedRules(parent), parent)
}
