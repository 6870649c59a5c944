package clients

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

const notPlain = " is not written as a plain key at the start of a line"

var (
	productName = lazy.MustCompile(`(?i)\bactive[-_]?mq\b`)
	keyOnLine   = lazy.MustCompile(`^([ \t]*)([\w.\[\]-]+)[ \t]*[:=]`)
	yamlAlias   = lazy.MustCompile(`:[ \t]+&\w`)
)

func isYAML(f *source.File) bool {
	return strings.HasSuffix(f.Path, ".yml") || strings.HasSuffix(f.Path, ".yaml")
}

// keyPath returns where the parts of a key are written: its own, and then those
// of the YAML mappings around it. It is nil for other styles than plain blocks.
func keyPath(k model.Key) []source.Span {
	f := k.Value.Key.File
	if isYAML(f) && yamlAlias.MatchString(f.Text) {
		return nil
	}
	var path []source.Span
	depth := len(f.Text)
	for number := f.Position(k.Value.Key.Start).Line; number > 0 && depth > 0; number-- {
		line := f.Line(number)
		indent, holdsText := indentOf(line.Text())
		if !holdsText || indent >= depth {
			continue
		}
		match := keyOnLine.FindStringSubmatch(line.Text())
		if match == nil || len(path) == 0 && line.Start+indent != k.Value.Key.Start {
			return nil
		}
		path, depth = append(path, f.Span(line.Start+indent, line.Start+indent+len(match[2]))), indent
		if !isYAML(f) {
			break
		}
	}
	return path
}

func indentOf(line string) (indent int, holdsText bool) {
	text := strings.TrimLeft(line, " \t")
	return len(line) - len(text), strings.TrimSpace(text) != "" && text[0] != '#'
}

// moveToArtemis renames the "activemq" of a key, in whichever mapping it is written.
func moveToArtemis(k model.Key) source.Change {
	for _, part := range keyPath(k) {
		if at := productName.FindStringIndex(part.Text()); at != nil {
			return overwrite(part.File.Span(part.Start+at[0], part.Start+at[1]), "artemis")
		}
	}
	return source.Refuse(k.Name + notPlain)
}

// removeKey deletes a key, with the mappings that hold only dropped keys.
func removeKey(k model.Key, all, dropped []model.Key) source.Change {
	change := source.Refuse(k.Name + notPlain)
	for _, part := range keyPath(k) {
		block := blockOf(part)
		holdsKept := slices.ContainsFunc(all, func(other model.Key) bool {
			return block.Contains(other.Value.Key) && !slices.ContainsFunc(dropped, func(d model.Key) bool { return d.Value.Key == other.Value.Key })
		})
		if holdsKept {
			break
		}
		change = overwrite(block, "")
	}
	return change
}

// blockOf returns the whole lines of a key and its value.
func blockOf(key source.Span) source.Span {
	f := key.File
	start := f.Line(f.Position(key.Start).Line).Start
	depth, end, offset, continued := key.Start-start, start, start, true
	for line := range strings.Lines(f.Text[start:]) {
		offset += len(line)
		indent, holdsText := indentOf(line)
		inside := isYAML(f) && (indent > depth || indent == depth && strings.HasPrefix(line[indent:], "- "))
		if !continued && holdsText && !inside {
			break
		}
		if continued || holdsText {
			end = offset
		}
		continued = !isYAML(f) && strings.HasSuffix(strings.TrimRight(line, "\r\n"), `\`)
	}
	return f.Span(start, end)
}
