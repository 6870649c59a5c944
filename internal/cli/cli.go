// Package cli is mqlint's command line.
package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"
	"github.com/mattn/go-colorable"
	"github.com/mattn/go-isatty"

	"github.com/mqlint/mqlint/internal/report"
)

// The exit codes.
const (
	exitClean    = 0
	exitFindings = 1
	exitFailed   = 2
)

// version is stamped in by the release build.
var version string

type commandLine struct {
	Color   string           `enum:"auto,always,never" default:"auto" placeholder:"WHEN" help:"Colour the output: auto, always or never."`
	Version kong.VersionFlag `help:"Print the version."`
}

// commandsFor returns only the command that is named, if one is. Describing all
// of them to kong would take longer than checking a file.
func commandsFor(name string) []kong.Option {
	var all []kong.Option
	for _, c := range []struct {
		name, help string
		flags      interface{ Run(*terminal) error }
	}{
		{"check", "Report what will go wrong.", &checkCommand{}},
		{"fix", "Show the repairs as a diff, or apply them with --write.", &fixCommand{}},
		{"verify", "Run the configuration and show what it does.", &verifyCommand{}},
		{"show", "Show the settings that hold for a queue or a topic.", &showCommand{}},
		{"diff", "Say what a change does to messaging.", &diffCommand{}},
		{"test", "Run the expectations in .mqlint.yaml.", &testCommand{}},
		{"migrate", "Move to a newer Classic, or to Artemis.", &migrateCommand{}},
		{"graph", "Draw the brokers, bridges and clients.", &graphCommand{}},
		{"run", "Start the brokers on loopback, for your own application to try.", &runCommand{}},
		{"lsp", "Serve an editor, as a language server on standard input and output.", &lspCommand{}},
		{"explain", "List the rules, or explain one.", &explainCommand{}},
		{"completion", "Print the completion script for a shell.", &completionCommand{}},
	} {
		command := kong.DynamicCommand(c.name, c.help, "", c.flags)
		if c.name == name {
			return []kong.Option{command}
		}
		all = append(all, command)
	}
	return all
}

const description = `mqlint finds the pitfalls in Apache ActiveMQ configuration.

  mqlint check src/main/resources
  mqlint fix --write
  mqlint check --url 'failover:(tcp://a:61616,tcp://b:61616)'

Exit status: 0 nothing to report, 1 findings, 2 could not do the job.`

// terminal is what a command runs in.
type terminal struct {
	stdin io.Reader
	// piped is what --stdin-filename has read.
	piped    []byte
	stdout   *bufio.Writer
	stderr   io.Writer
	palette  report.Palette
	progress progress
	heap     *heap
	// interactive is set when standard output is a terminal.
	interactive bool
	// status is the exit code of a command that did its job.
	status int
}

// exit ends the parsing of the command line after --help or --version.
type exit int

// Main runs the process's command line and returns its exit code.
func Main() (status int) {
	growStack()
	t := &terminal{stdin: os.Stdin, heap: newHeap()}
	t.stdout = bufio.NewWriter(afterProgress{colorable.NewColorableStdout(), &t.progress})
	t.stderr = afterProgress{colorable.NewColorableStderr(), &t.progress}
	defer func() {
		t.progress.stop()
		switch cause := recover().(type) {
		case nil:
		case exit:
			status = int(cause)
		default:
			fmt.Fprintf(t.stderr, "mqlint: crashed, which is a bug in mqlint: %v\n%s", cause, debug.Stack())
			status = exitFailed
		}
		if err := t.stdout.Flush(); err != nil {
			t.complain(fmt.Errorf("writing the output: %w", err))
			status = exitFailed
		}
	}()
	if err := t.run(os.Args[1:]); err != nil {
		t.complain(err)
		return exitFailed
	}
	return t.status
}

func (t *terminal) run(args []string) error {
	if len(args) == 0 {
		args = []string{"--help"}
	}
	var line commandLine
	options := []kong.Option{
		kong.Name("mqlint"), kong.Description(description), kong.Vars{"version": "mqlint " + ownVersion()},
		kong.Writers(t.stdout, t.stderr), kong.Exit(func(code int) { panic(exit(code)) }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true, WrapUpperBound: 100}),
	}
	parser := kong.Must(&line, append(options, commandsFor(args[0])...)...)
	if args[0] == completeWord {
		for _, candidate := range candidates(parser.Model.Node, args[1:]) {
			fmt.Fprintln(t.stdout, candidate)
		}
		return nil
	}
	command, err := parser.Parse(args)
	if err != nil {
		return errors.New(err.Error() + " (see mqlint --help)")
	}
	typing := isTerminal(os.Stdin) && slices.ContainsFunc(args, func(arg string) bool { return arg == "-" || arg == "lsp" || strings.HasPrefix(arg, "--stdin-filename") })
	if isTerminal(os.Stderr) && os.Getenv("TERM") != "dumb" && !typing {
		t.progress.start(colorable.NewColorableStderr(), command.Selected().Name, time.Second)
	}
	t.interactive = isTerminal(os.Stdout)
	t.palette.Enabled = line.Color == "always" ||
		line.Color == "auto" && t.interactive && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	if err = command.Run(t); errors.Is(err, context.Canceled) {
		return errors.New("interrupted")
	}
	return err
}

func isTerminal(f *os.File) bool { return isatty.IsTerminal(f.Fd()) || isatty.IsCygwinTerminal(f.Fd()) }

func (t *terminal) complain(err error) { fmt.Fprintln(t.stderr, "mqlint:", report.Safe(err.Error())) }

func ownVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return version
}
