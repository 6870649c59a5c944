package fix

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"
)

const contextLines = 3

type diffLine struct {
	mark byte // ' ', '-' or '+'
	text string
}

// unifiedDiff returns the diff of two contents of a file, as git apply and
// patch -p1 take it. It works on bytes, whatever their encoding.
func unifiedDiff(path, before, after string) string {
	lines := diffLines(before, after)
	var b strings.Builder
	oldLine, newLine := 1, 1
	for start := 0; start < len(lines); {
		from, to := nextHunk(lines, start)
		if from == to {
			break
		}
		if b.Len() == 0 {
			fmt.Fprintf(&b, "--- %s\n+++ %s\n", quotedPath("a/"+path), quotedPath("b/"+path))
		}
		oldLine, newLine = oldLine+from-start, newLine+from-start
		oldCount, newCount := count(lines[from:to], '+'), count(lines[from:to], '-')
		fmt.Fprintf(&b, "@@ -%d,%d +%d,%d @@\n", oldLine, oldCount, newLine, newCount)
		for _, line := range lines[from:to] {
			b.WriteByte(line.mark)
			if b.WriteString(line.text); !strings.HasSuffix(line.text, "\n") {
				b.WriteString("\n\\ No newline at end of file\n")
			}
		}
		oldLine, newLine, start = oldLine+oldCount, newLine+newCount, to
	}
	return b.String()
}

// diffLines compares whole lines: a diff of characters would cut them, and
// would damage text that is not UTF-8.
func diffLines(before, after string) []diffLine {
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0
	a, b, texts := differ.DiffLinesToRunes(before, after)
	var lines []diffLine
	for _, d := range differ.DiffCharsToLines(differ.DiffMainRunes(a, b, false), texts) {
		for text := range strings.Lines(d.Text) {
			lines = append(lines, diffLine{mark: "- +"[d.Type-diffmatchpatch.DiffDelete], text: text})
		}
	}
	return lines
}

// nextHunk returns the next changes that lie close together, with their context.
func nextHunk(lines []diffLine, start int) (from, to int) {
	first, last := -1, -1
	for i := start; i < len(lines) && (first < 0 || i-last <= 2*contextLines+1); i++ {
		if lines[i].mark != ' ' {
			if last = i; first < 0 {
				first = i
			}
		}
	}
	if first < 0 {
		return start, start
	}
	return max(first-contextLines, start), min(last+1+contextLines, len(lines))
}

func count(lines []diffLine, without byte) int {
	n := 0
	for _, line := range lines {
		if line.mark != without {
			n++
		}
	}
	return n
}

// quotedPath writes a name as git does: C-quoted when it holds a control
// character, and followed by a tab when it holds a space.
func quotedPath(path string) string {
	var quoted strings.Builder
	for _, c := range []byte(path) {
		switch {
		case c < ' ' || c == 0x7f:
			quoted.WriteString(`\` + strconv.FormatInt(0o1000+int64(c), 8)[1:])
		case c == '"' || c == '\\':
			quoted.WriteString(`\` + string(c))
		default:
			quoted.WriteByte(c)
		}
	}
	switch {
	case quoted.String() != path:
		return `"` + quoted.String() + `"`
	case strings.Contains(path, " "):
		return path + "\t"
	}
	return path
}

// Diff returns the patch for the file's bytes.
func (e Edited) Diff() string { return unifiedDiff(e.File.Path, string(e.File.Raw), string(e.New)) }

// TextDiff returns the diff of the decoded text, to be read and not applied.
func (e Edited) TextDiff() string {
	return unifiedDiff(e.File.Path, e.File.Text, e.File.With(e.New).Text)
}
