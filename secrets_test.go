package main

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"html"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

var secretSeed = flag.Uint64("secret-seed", 1, "the seed of the passwords that are planted")

const failoverURL = "failover:(tcp://master:61616,tcp://slave:61616)"

var boilerplate = strings.NewReplacer(
	"BEANS", `<beans xmlns="http://www.springframework.org/schema/beans" xmlns:amq="http://activemq.apache.org/schema/core" `+
		`xmlns:p="http://www.springframework.org/schema/p" xmlns:context="http://www.springframework.org/schema/context">`,
	"BROKER ", `xmlns="http://activemq.apache.org/schema/core" `, "BROKER>", `xmlns="http://activemq.apache.org/schema/core">`,
	"FACTORY", "org.apache.activemq.ActiveMQConnectionFactory", "FAILOVER", failoverURL,
)

// sizeable is the length from which a piece of a password counts as a leak.
const sizeable = 5

// planter makes passwords, and knows them again by any sizeable piece.
type planter struct {
	*rand.Rand
	planted map[string]string // piece → where it is, and the whole password
}

func newPlanter() *planter {
	return &planter{rand.New(rand.NewPCG(*secretSeed, 0)), map[string]string{}}
}

func (p *planter) pick(choices ...string) string { return choices[p.IntN(len(choices))] }

// password joins words that no output has by chance with what some syntax acts on.
func (p *planter) password(where string) string {
	alphabet := p.pick("GHJKQVWXZ", "ghjkqvwxz", "GHJKQVWXZghjkqvwxz79", "GHJKQVWXZghjkqvwxz79", "23456789")
	var password string
	var pieces []string
	for n := range 1 + p.IntN(3) {
		if n > 0 || p.IntN(5) == 0 {
			password += p.pick(strings.Split(`& & / @ ? # , ; : = ( ) < > { } [ ] " ' \ * % $ ! + - . _ é`, " ")...) + p.pick("", "", "", "", " ")
		}
		word := make([]byte, 8)
		for i := range word {
			word[i] = alphabet[p.IntN(len(alphabet))]
		}
		password += string(word) + p.pick("", "", "", "", "", " ")
		pieces = append(pieces, piecesOf(string(word))...)
	}
	password = strings.TrimSpace(password) + p.pick("", "", "", "", "=", "==", ";", "!")
	for _, piece := range pieces {
		p.planted[piece] = where + " " + strconv.Quote(password)
	}
	return password
}

// piecesOf asks for more of a number, as outputs are full of numbers.
func piecesOf(text string) []string {
	var pieces []string
	for i := range len(text) - sizeable + 1 {
		if piece := text[i : i+sizeable]; strings.Trim(piece, "0123456789") != "" {
			pieces = append(pieces, strings.ToLower(piece))
		} else if i+sizeable+2 <= len(text) {
			pieces = append(pieces, text[i:i+sizeable+2])
		}
	}
	return pieces
}

func (p *planter) login() string {
	return p.pick("tcp://u:SECRET@a:61616", "failover:(tcp://u:SECRET@a:61616,tcp://b:61616)", "failover:(ssl://a:61616,ssl://u:SECRET@b:61616)?timeout=1",
		"tcp://a:61616?jms.password=SECRET", "failover:(tcp://a:61616,tcp://b:61616)?jms.pasword=SECRET&randomise=false",
		"failover:(tcp://a:61616,tcp://b:61616?pw=SECRET", "failover:(tcp://a:61616,tcp://b:61616)&jms.password=SECRET")
}

// fill plants a new password at every mark.
func (p *planter) fill(where, text string, escape func(string) string) string {
	text = strings.ReplaceAll(boilerplate.Replace(text), "LOGIN", escape(p.login()))
	for strings.Contains(text, "SECRET") {
		text = strings.Replace(text, "SECRET", escape(p.password(where)), 1)
	}
	return text
}

func asItIs(text string) string { return text }

func escaperFor(name string) func(string) string {
	switch {
	case strings.Contains(name, ".xml"):
		return html.EscapeString
	case path.Ext(name) == ".java":
		return strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace
	}
	return asItIs
}

var (
	// diffs are the one place where a password is shown.
	diffs = regexp.MustCompile(`(?m)^--- .*\n\+\+\+ .*\n(?:[-+@ \\].*\n)*|"diff": ".*"`)
	// hashes hold any run of digits by chance.
	hashes = regexp.MustCompile(`\b[0-9a-f]{16,}\b`)
)

func (p *planter) search(t *testing.T, command, output string) {
	t.Helper()
	if strings.Contains(output, "crashed") {
		t.Errorf("%s crashed:\n%s", command, output)
	}
	for line := range strings.Lines(hashes.ReplaceAllString(diffs.ReplaceAllString(output, ""), "")) {
		for _, piece := range piecesOf(line) {
			if where, ok := p.planted[piece]; ok {
				t.Errorf("%s shows the password of %s:\n%s", command, where, line)
				break
			}
		}
	}
}

// secretCommand is like mqlint, with standard input and a step summary.
func secretCommand(t *testing.T, dir, stdin string, args []string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), "mqlint", args...)
	command.Dir, command.Stdin = dir, strings.NewReader(stdin)
	command.Env = []string{"GOCOVERDIR=" + os.Getenv("GOCOVERDIR"), "GITHUB_STEP_SUMMARY=" + filepath.Join(dir, "summary.md")}
	return command
}

// run searches all that a command prints, and returns it.
func (p *planter) run(t *testing.T, dir, stdin, line string, more ...string) string {
	t.Helper()
	command := secretCommand(t, dir, stdin, append(strings.Fields(line), more...))
	var stdout, stderr strings.Builder
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); command.ProcessState == nil {
		t.Fatal(err)
	}
	p.search(t, line, stdout.String())
	p.search(t, line, stderr.String())
	return stdout.String()
}

func (p *planter) searchFile(t *testing.T, name string) {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	p.search(t, filepath.Base(name), string(text))
}

func placements(t *testing.T) []txtar.File {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/secrets.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return archive.Files
}

var (
	checks = []string{
		"check --select strict", "check --select strict --format json", "check --select strict --format github",
		"check --select strict --format sarif", "check --select strict --format gitlab", "check --select strict --format checkstyle",
	}
	runs      = []string{"fix --suggested", "fix --format json", "verify --trace", "verify --trace --format json"}
	drawings  = []string{"graph", "graph --format mermaid", "graph --format dot"}
	migration = []string{"--to 6.3 --from 5.8", "--to artemis", "--to artemis --clients core"}
)

func TestNoOutputHoldsAPassword(t *testing.T) {
	t.Parallel()
	p, tree := newPlanter(), files{}
	for round := range runs {
		for _, f := range placements(t) {
			name, escape := fmt.Sprintf("%d/%s", round, f.Name), asItIs
			if round%2 == 0 {
				escape = escaperFor(name)
			}
			tree[name], tree[path.Dir(name)+"/pom.xml"] = p.fill(name, string(f.Data), escape), "<project/>"
		}
	}
	dir, given := tree.write(t), "--set=given="+p.password("--set")
	for _, line := range slices.Concat(checks, drawings) {
		p.run(t, dir, "", line, given)
	}
	// These run scenarios, which take time, so each gets one round.
	for round, line := range runs {
		p.run(t, dir, "", line, given, strconv.Itoa(round))
	}
	for _, target := range migration {
		for _, format := range []string{"text --verbose", "json", "markdown"} {
			if p.run(t, dir, "", "migrate "+target+" --format "+format, given) == "" {
				t.Errorf("migrate %s printed no report", target)
			}
		}
	}
	p.searchFile(t, filepath.Join(dir, "summary.md"))

	var result struct{ Findings []struct{ File, Rule string } }
	if err := json.Unmarshal([]byte(p.run(t, dir, "", "check --select strict --format json", given)), &result); err != nil {
		t.Fatal(err)
	}
	reported := map[string]bool{}
	for _, f := range result.Findings {
		reported[path.Dir(f.File)[len("0/"):]] = true
		// A baseline takes no file that does not parse.
		if strings.HasSuffix(f.Rule, "-syntax") || f.Rule == "template-unread" || f.Rule == "not-read" {
			_ = os.Remove(filepath.Join(dir, f.File)) // it may have several findings
		}
	}
	for _, f := range placements(t) {
		if !reported[path.Dir(f.Name)] {
			t.Errorf("%s has no finding, so it tests nothing", f.Name)
		}
	}
	p.run(t, dir, "", "check --select strict --write-baseline baseline.json", given)
	p.searchFile(t, filepath.Join(dir, "baseline.json"))
}

func TestNoOutputHoldsAPasswordOfTheCommandLine(t *testing.T) {
	t.Parallel()
	p, dir := newPlanter(), t.TempDir()
	var urls []string
	for range 16 {
		urls = append(urls, "--url="+p.fill("--url", "LOGIN", asItIs))
	}
	for _, line := range slices.Concat(checks, runs) {
		p.run(t, dir, "", line, urls...)
	}
	for _, f := range placements(t) {
		if folder := path.Dir(f.Name); folder == "spring-login" || folder == "properties-misspelt" || strings.HasPrefix(folder, "yaml") {
			for _, line := range []string{checks[0], "graph"} {
				p.run(t, dir, p.fill("standard input", string(f.Data), asItIs), line, "-")
			}
		}
	}
	for _, mistake := range []string{"--set=password SECRET", "--set==SECRET", "tcp://u:SECRET@a:61616", "--password=SECRET"} {
		p.run(t, dir, "", "check", p.fill("a wrong argument", mistake, asItIs))
	}
	for _, settings := range []string{"values:\n  pw: *SECRET\n", "values:\n  pw: \"SECRET\n", "values: pw=SECRET\n", "values:\n  pw: !!int SECRET\n"} {
		p.run(t, files{".mqlint.yaml": p.fill(".mqlint.yaml", settings, asItIs)}.write(t), "", "check")
	}
}

// serve searches what `mqlint run` prints until its brokers are ready, or refuse to start.
func (p *planter) serve(t *testing.T, dir string) (ready bool) {
	t.Helper()
	command := secretCommand(t, dir, "", []string{"run"})
	var stderr strings.Builder
	command.Stderr = &stderr
	stdout, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	for lines := bufio.NewScanner(stdout); !ready && lines.Scan(); {
		p.search(t, "run", lines.Text())
		ready = strings.HasPrefix(lines.Text(), "Ready.")
	}
	_, _ = command.Process.Kill(), command.Wait() // a refusal is as good as a start
	p.search(t, "run", stderr.String())
	return ready
}

func TestARunningBrokerPrintsNoPassword(t *testing.T) {
	t.Parallel()
	p, started := newPlanter(), false
	for _, peer := range slices.Repeat([]string{"tcp://u:SECRET@far:1", "tcp://far:1?pw=SECRET", "tcp://far:1"}, 4) {
		broker := p.fill("a broker", `BEANS<broker BROKER>
			<networkConnectors><networkConnector uri="static:(`+peer+`)" password="SECRET"/></networkConnectors>
			<transportConnectors><transportConnector uri="tcp://127.0.0.1:0?keyStorePassword=SECRET"/></transportConnectors>
			</broker></beans>`, html.EscapeString)
		started = p.serve(t, files{"activemq.xml": broker}.write(t)) || started
	}
	if !started {
		t.Error("no broker started")
	}
}
