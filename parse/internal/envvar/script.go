package envvar

import (
	"path"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

type syntax uint8

const (
	shell syntax = iota
	batch
	dotenv
	dockerfile
)

func syntaxOf(f *source.File) syntax {
	parts := strings.Split(strings.ToLower(path.Base(f.Path)), ".")
	has := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(parts, name) })
	}
	switch {
	case has("bat", "cmd"):
		return batch
	case has("sh"):
		return shell
	case strings.HasPrefix(parts[0], "dockerfile") || has("dockerfile", "containerfile"):
		return dockerfile
	case slices.Contains(parts[1:], "env"):
		return dotenv
	}
	return shell
}

var (
	dotenvLine     = lazy.MustCompile(`^(?:export\s+)?([A-Za-z_][\w.-]*)\s*=\s*`)
	envInstruction = lazy.MustCompile(`(?i)^\s*(?:ENV|ARG)\s`)
	envPair        = lazy.MustCompile(`(?:^|\s)([A-Za-z_][\w.-]*)=`)
	// The older form, ENV NAME value.
	envSingle = lazy.MustCompile(`(?i)^ENV\s+([A-Za-z_][\w.-]*)\s+`)
)

// InScript returns what a script, a .env file, a unit or a Dockerfile sets.
func InScript(f *source.File) ([]Variable, *source.SyntaxError) {
	const maxLine = 256 << 10
	var found []Variable
	s, inEnv := syntaxOf(f), false
	for n, last := 1, f.Position(len(f.Text)).Line; n <= last; n++ {
		at := f.Line(n)
		if at.End-at.Start > maxLine {
			return nil, source.PastLimit(f.Span(at.Start, at.Start), "the line is longer than the limit of %d KiB", maxLine>>10)
		}
		inEnv = s == dockerfile && (inEnv || envInstruction.MatchString(at.Text()))
		line := statement(source.Literal(at, source.Verbatim))
		found = append(found, options(line, s)...)
		switch {
		case s == dotenv:
			found = append(found, restOfLine(line, dotenvLine, s)...)
		case inEnv && envSingle.MatchString(line.Masked()):
			found = append(found, restOfLine(line, envSingle, s)...)
		case inEnv:
			found = append(found, assignments(line, envPair, s)...)
		default:
			found = append(found, inCommands(line, s)...)
		}
		written := strings.TrimSpace(at.Text())
		inEnv = inEnv && (strings.HasSuffix(written, `\`) || strings.HasPrefix(written, "#"))
	}
	if len(found) == 0 {
		return nil, nil
	}
	extended := extendedNames(f.Text)
	// "&amp;" shows XML that the script writes.
	return slices.DeleteFunc(found, func(v Variable) bool { return extended[v.Name] || strings.Contains(v.Value.String(), "&amp;") }), nil
}

func assignments(line source.Text, pattern *lazy.Regexp, s syntax) []Variable {
	var found []Variable
	written := line.Masked()
	for _, match := range pattern.FindAllStringSubmatchIndex(written, mostPerLine) {
		if value, ok := word(line, match[1], s); ok {
			found = append(found, Variable{Name: written[match[2]:match[3]], Value: value})
		}
	}
	return found
}

// restOfLine reads a value that may hold spaces without being quoted.
func restOfLine(line source.Text, pattern *lazy.Regexp, s syntax) []Variable {
	match := pattern.FindStringSubmatch(line.Masked())
	if match == nil {
		return nil
	}
	value := line.From(len(match[0]))
	if strings.ContainsAny(value.Masked(), quotes+`\;`) {
		return assignments(line, pattern, s)
	}
	return []Variable{{Name: match[1], Value: writable(value, provenSafe(value, s))}}
}

var extension = lazy.MustCompile(`(?:\$\{?|%)(\w+)[}%]?"?(?:\\?[?&,]\S|:[\d$]|\$)|[(,]"?(?:\$\{?|%)(\w+)|\b(\w+)\+=`)

// extendedNames returns the variables that are only a part of some longer value.
func extendedNames(script string) map[string]bool {
	names := map[string]bool{}
	for word := range strings.FieldsFuncSeq(script, func(r rune) bool { return r == ' ' || r == '\n' }) {
		if !words.Any(word, "$", "%", "+=") {
			continue
		}
		for _, match := range extension.FindAllStringSubmatch(word, -1) {
			names[match[1]+match[2]+match[3]] = true
		}
	}
	return names
}
