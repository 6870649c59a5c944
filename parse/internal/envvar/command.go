package envvar

import (
	"path"
	"strings"

	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/source"
)

var (
	// shellWord is a separator, or a word with its quotes. A single "&" inside
	// a word is taken for a part of a URL.
	shellWord  = lazy.MustCompile(`[;|]+|&+|(?:"(?:[^"\\]|\\.)*"?|'[^']*'?|\\.|&[^\s&;|]|[^\s;|&"'])+`)
	assignment = lazy.MustCompile(`^(?:Environment=|\()?["']?([A-Za-z_][\w.-]*)=`)
	// passedOn is an assignment wherever it stands.
	passedOn = lazy.MustCompile(`(?:^|\s)(?:-e\s+|--env[\s=])["']?([A-Za-z_][\w.-]*)=`)
	batchSet = lazy.MustCompile(`(?i)(?:^|(?:^|[\s&(])@?set\s+)["']?([A-Za-z_][\w.-]*)=`)
)

// place is where a word stands in its command.
type place uint8

const (
	beforeCommand place = iota
	// inDeclaration follows a command such as export, all of whose arguments may assign.
	inDeclaration
	// asOptionValue follows the -u of env or sudo.
	asOptionValue
	amongArguments
)

// after returns the place of the word that follows one.
func (p place) after(word string) place {
	switch {
	case strings.ContainsAny(word[:1], ";|&"), p == asOptionValue:
		return beforeCommand
	case p != beforeCommand, assignment.MatchString(word), strings.HasSuffix(word, ")"):
		return p
	case word == "-u":
		return asOptionValue
	}
	switch path.Base(strings.ToLower(word)) {
	case "export", "readonly", "local", "declare", "typeset", "set":
		return inDeclaration
	case "env", "sudo", "exec", "nohup", "time", "run", "cmd", "entrypoint", "if", "then", "else", "do", "{", "(":
		return beforeCommand
	}
	if word[0] == '-' {
		return beforeCommand
	}
	return amongArguments
}

// inCommands returns what the commands of a line assign.
func inCommands(line source.Text, s syntax) []Variable {
	found := assignments(line, passedOn, s)
	if s == batch {
		return append(found, assignments(line, batchSet, s)...)
	}
	written, at, previous := line.Masked(), beforeCommand, ""
	if !strings.Contains(written, "=") {
		return found
	}
	for _, span := range shellWord.FindAllStringIndex(written, -1) {
		if len(found) >= mostPerLine {
			break
		}
		text := written[span[0]:span[1]]
		if match := assignment.FindStringSubmatch(text); match != nil && at <= inDeclaration && previous != "-e" && previous != "--env" {
			if value, ok := word(line, span[0]+len(match[0]), s); ok {
				found = append(found, Variable{Name: match[1], Value: value})
			}
		}
		at, previous = at.after(text), text
	}
	return found
}
