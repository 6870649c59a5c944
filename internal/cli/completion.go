package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/rules"
)

// completeWord is the first argument by which the scripts ask for candidates.
// With none to offer, the shell completes file names.
const completeWord = "__complete"

const (
	bashCompletion = `_mqlint() {
  local IFS=$'\n'
  COMPREPLY=($(mqlint __complete "${COMP_WORDS[@]:1:COMP_CWORD}"))
}
complete -o default -F _mqlint mqlint
`
	zshCompletion = `#compdef mqlint
_mqlint() {
  local -a found=(${(f)"$(mqlint __complete "${(@)words[2,CURRENT]}")"})
  if (( $#found )); then compadd -- $found; else _files; fi
}
if [[ $funcstack[1] == _mqlint ]]; then _mqlint; else compdef _mqlint mqlint; fi
`
	fishCompletion = `function __mqlint_candidates
    set -l current (commandline -ct)
    mqlint __complete (commandline -opc)[2..] "$current"
end
complete -c mqlint -n 'count (__mqlint_candidates) >/dev/null' -f -a '(__mqlint_candidates)'
`
)

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (c *completionCommand) Run(t *terminal) error {
	fmt.Fprint(t.stdout, map[string]string{"bash": bashCompletion, "zsh": zshCompletion, "fish": fishCompletion}[c.Shell])
	return nil
}

// candidates returns what the last of the words typed so far may become.
func candidates(root *kong.Node, typed []string) []string {
	// Bash makes three words of --format=json.
	if n := len(typed); n == 0 || typed[n-1] == "=" {
		typed = append(typed, "")
	}
	typed = slices.DeleteFunc(slices.Clone(typed), func(word string) bool { return word == "=" })
	current, earlier := typed[len(typed)-1], typed[:len(typed)-1]
	node := root
	for _, command := range root.Children {
		if node == root && slices.Contains(earlier, command.Name) {
			node = command
		}
	}
	// An item of a list is completed after those before it.
	done := current[:strings.LastIndexByte(current, ',')+1]
	var all []string
	for _, word := range choices(node, earlier, current) {
		if strings.HasPrefix(done+word, current) {
			all = append(all, done+word)
		}
	}
	return all
}

func choices(node *kong.Node, earlier []string, current string) (words []string) {
	flags := slices.Concat(node.AllFlags(true)...)
	for _, flag := range flags {
		if len(earlier) > 0 && earlier[len(earlier)-1] == "--"+flag.Name && !flag.IsBool() {
			return valuesOf(flag.Value)
		}
	}
	switch {
	case strings.HasPrefix(current, "-"):
		for _, flag := range flags {
			words = append(words, "--"+flag.Name)
		}
	case len(node.Positional) > 0:
		return valuesOf(node.Positional[0])
	default:
		for _, command := range node.Children {
			words = append(words, command.Name)
		}
	}
	return words
}

func valuesOf(v *kong.Value) (words []string) {
	switch {
	case v.Enum != "":
		return v.EnumSlice()
	case v.Name == "select" || v.Name == "ignore" || v.Name == "rule":
		for _, rule := range rules.All() {
			words = append(words, rule.ID)
		}
	case v.Name == "target":
		for _, release := range catalog.Releases() {
			words = append(words, fmt.Sprintf("%d.%d", release.Major, release.Minor))
		}
	}
	return words
}
