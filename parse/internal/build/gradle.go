package build

import (
	"cmp"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/model"
)

// A Gradle script is a program, so only the usual ways to declare are read.
var (
	gradleComment = lazy.MustCompile(`(?s)(?:^|\s)(?:/\*.*?\*/|//[^\r\n]*)`)
	shortForm     = lazy.MustCompile(`(\w+)[\s(]+(?:platform\()?["']([\w.-]+):([\w.-]+)(?::([^"':@]+))?[^"']*["']`)
	longForm      = lazy.MustCompile(`(\w+)[\s(]+group\s*[:=]\s*["']([\w.-]+)["']\s*,\s*name\s*[:=]\s*["']([\w.-]+)["'](?:\s*,\s*version\s*[:=]\s*["']([^"']+)["'])?`)
	bootPlugin    = lazy.MustCompile(`["']org\.springframework\.boot["']\)?\s*version\s*\(?["']([^"']+)["']`)
	assignment    = lazy.MustCompile(`(?m)([\w.]+)["']?\]?\s*=\s*["']?(\d[\w.-]*)`)
	variable      = lazy.MustCompile(`^\$\{?(?:\w+\.)*(\w+)\}?$`)
	unreadSource  = lazy.MustCompile(`\blibs\.|apply\s*\(?\s*from|\bproject\s*\(|\bfileTree\b|\bfiles\s*\(`)
)

// Gradle returns what a build script declares. beside are the other Gradle
// files of its folder and those above, the nearest first, which may define its
// variables and add dependencies.
func Gradle(f *scan.File, beside []*scan.File) *Build {
	variables := map[string]written{}
	for _, other := range append([]*scan.File{f}, beside...) {
		text := withoutComments(other)
		for _, m := range assignment.FindAllStringSubmatchIndex(text, -1) {
			name := strings.TrimPrefix(text[m[2]:m[3]], "ext.")
			variables[name] = cmp.Or(variables[name], written{text[m[4]:m[5]], other.Span(m[4], m[5])})
		}
	}
	text := withoutComments(f)
	versionAt := func(start, end int) written {
		if start < 0 {
			return written{}
		}
		if name := variable.FindStringSubmatch(text[start:end]); name != nil {
			return variables[name[1]]
		}
		return written{text[start:end], f.Span(start, end)}
	}
	b := &Build{Complete: !unreadSource.MatchString(text), override: variables["activemq.version"]}
	for _, other := range beside {
		b.Complete = b.Complete && other.Kind != scan.Build
	}
	if m := bootPlugin.FindStringSubmatchIndex(text); m != nil {
		b.Boot = bootVersion(versionAt(m[2], m[3]).text)
	}
	for _, m := range append(shortForm.FindAllStringSubmatchIndex(text, -1), longForm.FindAllStringSubmatchIndex(text, -1)...) {
		version := versionAt(m[8], m[9])
		d := model.Dependency{
			Group: text[m[4]:m[5]], Artifact: text[m[6]:m[7]], Version: version.text,
			Test: strings.HasPrefix(text[m[2]:m[3]], "test"), At: f.Span(m[6], m[7]),
		}
		if d.Group == bootGroup {
			b.Boot = cmp.Or(b.Boot, bootVersion(d.Version))
		}
		if d.Artifact == "activemq-bom" {
			b.override = version
		}
		b.Dependencies = append(b.Dependencies, Dependency{d, version.at})
	}
	return b
}

// withoutComments keeps the offsets.
func withoutComments(f *scan.File) string {
	return gradleComment.ReplaceAllStringFunc(f.Text, func(comment string) string { return strings.Repeat(" ", len(comment)) })
}
