package envvar

import (
	"iter"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

// Names holds where a file first sets each variable or system property, by its
// relaxed name. The values may be anywhere, such as in a Kubernetes Secret.
type Names map[string]source.Span

var (
	commentLine = lazy.MustCompile(`(?i)^\s*(?:#|@?rem\b|::|;|//)`)
	// settingForms capture a name: given a value, as the name of a pair, after a
	// word that passes it on, and as an item of a list.
	settingForms = []struct {
		// hints, in lower case, spare most lines the pattern.
		hints   []string
		pattern *lazy.Regexp
	}{
		{[]string{":", "="}, lazy.MustCompile(`(?:^Environment=|^|[\s"'\[,;(]|(?:^|[^$])\{|\$env:)([A-Za-z_][\w.-]*)\\?["']?\s*[:=]`)},
		{[]string{"name"}, lazy.MustCompile(`(?i)\bname["']?\s*[:=]\s*["']?([A-Za-z_][\w.-]*)`)},
		{[]string{"-e", "env", "arg", "export", "setx"}, lazy.MustCompile(`(?:^|\s)(?:-e|--env|(?i:ENV|ARG|export|setx|setenv))[\s=]+["']?([A-Za-z_][\w.-]*)`)},
		{[]string{"-"}, lazy.MustCompile(`^\s*-\s+["']?([A-Za-z_][\w.-]*)["']?\s*$`)},
	}
	// Any deployment has words such as host and port, which are nobody's variable.
	variableLike = lazy.MustCompile(`^[A-Z]+\d*$|[_.]|[a-z][A-Z]`)
)

// OptionNames returns the names that a file sets by -Dname= and --name=.
func OptionNames(f *source.File) Names {
	names := Names{}
	for line := range commandLines(f) {
		if !words.Any(line.Text(), "-D", "--") {
			continue
		}
		for _, match := range option.FindAllStringSubmatchIndex(line.Text(), mostPerLine) {
			name := f.Span(line.Start+match[4], line.Start+match[5])
			if line.Text()[match[2]:match[3]] == "-D" || variableLike.MatchString(name.Text()) {
				names.add(name.Text(), name)
			}
		}
	}
	return names
}

// DeployedNames returns all names that a deployment file sets. It goes by the
// look of each line, so that it also serves templates that do not parse.
func DeployedNames(f *source.File, propertySources []*settings.PropertySource) Names {
	names := OptionNames(f)
	for line := range commandLines(f) {
		lower := strings.ToLower(line.Text())
		if lower == line.Text() && !strings.ContainsAny(lower, "_.") {
			continue // nothing in it is like a variable
		}
		for _, form := range settingForms {
			if !words.Any(lower, form.hints...) {
				continue
			}
			for _, match := range form.pattern.FindAllStringSubmatchIndex(line.Text(), mostPerLine) {
				if name := f.Span(line.Start+match[2], line.Start+match[3]); variableLike.MatchString(name.Text()) {
					names.add(name.Text(), name)
				}
			}
		}
	}
	for _, propertySource := range propertySources {
		for _, e := range propertySource.Entries {
			names.addNested(e)
		}
	}
	return names
}

// addNested adds the ends of a path of YAML keys, as a chart's values may hold
// the application's own keys at any depth.
func (n Names) addNested(e settings.Entry) {
	const mostParts = 8
	parts := strings.Split(e.Key, ".")
	for i := max(0, len(parts)-mostParts); i < len(parts)-1; i++ {
		n.add(strings.Join(parts[i:], "."), e.KeyAt)
	}
}

func (n Names) add(name string, at source.Span) {
	if name = settings.Relaxed(name); !n[name].Valid() {
		n[name] = at
	}
}

// commandLines yields the lines of a file without their comments.
func commandLines(f *source.File) iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		for n, last := 1, f.Position(len(f.Text)).Line; n <= last; n++ {
			line := f.Line(n)
			line.End = min(line.End, line.Start+longestNamesLine)
			line.End = line.Start + commentStart(line.Text())
			if !commentLine.MatchString(line.Text()) && !yield(line) {
				return
			}
		}
	}
}

// longestNamesLine is how much of a line is searched.
const longestNamesLine = 256 << 10
