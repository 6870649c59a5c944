package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// files maps a path to its content.
type files map[string]string

func (tree files) write(t *testing.T) (dir string) {
	t.Helper()
	dir = t.TempDir()
	for name, text := range tree {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// mqlint runs the command that TestMain has put on the path.
func mqlint(t *testing.T, dir string, args ...string) (stdout, stderr string, status int) {
	t.Helper()
	var out, errs strings.Builder
	command := exec.CommandContext(t.Context(), "mqlint", args...)
	command.Dir, command.Stdout, command.Stderr = dir, &out, &errs
	command.Env = []string{"GOCOVERDIR=" + os.Getenv("GOCOVERDIR")}
	if err := command.Run(); command.ProcessState == nil {
		t.Fatal(err)
	}
	return out.String(), errs.String(), command.ProcessState.ExitCode()
}

// findingsIn returns each finding as "file rule severity: message", and what
// was written to standard error.
func findingsIn(t *testing.T, tree files) []string {
	t.Helper()
	args := []string{"check", "--format", "json"}
	if _, ok := tree["baseline.json"]; ok {
		args = append(args, "--baseline", "baseline.json")
	}
	stdout, stderr, _ := mqlint(t, tree.write(t), args...)
	if stderr != "" {
		return []string{stderr}
	}
	var result struct {
		Findings []struct{ File, Rule, Severity, Message string }
	}
	if err := json.Unmarshal([]byte(stdout), &result); err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, f := range result.Findings {
		lines = append(lines, fmt.Sprintf("%s %s %s: %s", f.File, f.Rule, f.Severity, f.Message))
	}
	return slices.Sorted(slices.Values(lines))
}

// cleanFiles returns a project with a module for each kind of input, and the
// starts of the findings that show that each is read.
func cleanFiles(t *testing.T) (tree files, shown []string) {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/saved.txtar")
	if err != nil {
		t.Fatal(err)
	}
	tree = files{}
	for _, f := range archive.Files {
		tree[f.Name] = string(f.Data)
	}
	return tree, strings.Split(strings.TrimSpace(string(archive.Comment)), "\n")[1:]
}

func replacing(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }

func rewriting(pattern, with string) func(string) string {
	return func(text string) string { return regexp.MustCompile(pattern).ReplaceAllString(text, with) }
}

func savedAs(e encoding.Encoding, declared string) func(string) string {
	return func(text string) string {
		raw, _ := e.NewEncoder().String(strings.Replace(text, `encoding="UTF-8"`, `encoding="`+declared+`"`, 1))
		return raw
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const anyFile, xml = `.`, `\.xml(\.j2)?$`
	clean, shown := cleanFiles(t)
	want := findingsIn(t, clean)
	for _, start := range shown {
		absent, negated := strings.CutPrefix(start, "no ")
		if slices.ContainsFunc(want, func(line string) bool { return strings.HasPrefix(line, absent) }) == negated {
			t.Fatalf("want %s, but the clean files give:\n%s", start, strings.Join(want, "\n"))
		}
	}
	for _, c := range []struct {
		name, paths string
		change      func(string) string
		// refusal is a part of the message, where the real loader refuses the file too.
		refusal string
	}{
		{"CRLF", anyFile, replacing("\n", "\r\n"), ""},
		{"CR", anyFile, replacing("\n", "\r"), ""},
		{"no last line end", anyFile, rewriting(`\n$`, ""), ""},
		{"byte order mark", anyFile, savedAs(unicode.UTF8BOM, "UTF-8"), ""},
		{"UTF-16LE", anyFile, savedAs(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16"), ""},
		{"UTF-16BE", anyFile, savedAs(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "UTF-16"), ""},
		{"GBK", anyFile, savedAs(simplifiedchinese.GBK, "GBK"), ""},
		{"GB2312 in lower case", xml, savedAs(simplifiedchinese.GBK, "gb2312"), ""},
		{"UTF-32", xml, savedAs(utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM), "UTF-32"), ""},
		{"tabs", xml + `|\.(java|gradle|properties|tf|json)$|Dockerfile`, replacing("  ", "\t"), ""},
		{"spaces at line ends", xml + `|\.(java|gradle|ya?ml|tf|json)$`, replacing("\n", "  \n"), ""},
		{"single quotes", xml + `|\.(gradle|ya?ml)$|Dockerfile`, rewriting(`"([^"$\n]*|\$\{[^"]*)"`, "'$1'"), ""},
		{"CDATA", xml, rewriting(`>([^<>&\s{]+)</`, "><![CDATA[$1]]></"), ""},
		{"value in CDATA", `app\.xml`, rewriting(`value="(.*)&amp;(.*)"/>`, "><value><![CDATA[$1&$2]]></value></property>"), ""},
		{"character references", xml, replacing("tcp:", "&#116;cp&#x3A;", "&amp;", "&#38;"), ""},
		{"wrapped attributes", xml, rewriting(` ([\w-]+)="`, "\n\t\t$1\n\t\t=\n\t\t\""), ""},
		{"wrapped text", `pom\.xml|broker\.xml`, rewriting(`>([^<>&\s]+)</`, ">\n      $1\n    </"), ""},
		{"end tags", xml, rewriting(`<([\w:-]+)( [^<>]*)/>`, "<$1$2></$1 >"), ""},
		{"namespace prefix", `activemq\.xml$`, func(text string) string {
			return rewriting(`<(/?)(broker|network|transport)`, "<${1}amq:$2")(replacing(`<broker xmlns=`, `<broker xmlns:amq=`)(text))
		}, ""},
		{"TRUE", `app\.xml|application\.`, replacing("true", "TRUE"), ""},
		{"yes", `app\.xml|application\.`, replacing("true", "yes"), ""},
		{"capital in a bean's property", `app\.xml`, replacing(`"brokerURL"`, `"BrokerURL"`, `"trustAll`, `"TrustAll`), ""},
		{"camel case in Boot's keys", `application\.`, replacing("broker-url", "brokerUrl", "trust-all", "trustAll"), ""},
		{"capitals in Boot's keys", `application\.`, replacing("broker-url", "BROKER_URL", "activemq", "ActiveMQ"), ""},
		{"colon after a key", `\.properties$`, rewriting(`(?m)^([\w.-]+)=`, "$1 : "), ""},
		{"escapes of Properties.store", `\.properties$`, replacing("tcp:", `tcp\:`, "failover:", `failover\:`), ""},
		{"lower case in a Dockerfile", `Dockerfile`, replacing("FROM", "from", "ENV", "env"), ""},
		{"NUL in a comment", `\.java$`, replacing("地址", "地址\x00"), ""},

		{"GBK that says UTF-8", `app\.xml`, savedAs(simplifiedchinese.GBK, "UTF-8"), "the file declares UTF-8, but these bytes are not UTF-8"},
		{"UTF-16 that says UTF-8", `app\.xml`, savedAs(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-8"), "is saved as UTF-16LE"},
		{"UTF-16 without a mark", `\.properties$`, savedAs(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), ""), "no byte order mark"},
		{"line before the declaration", `app\.xml`, rewriting(`^`, "\n"), "at the very start of the file"},
		{"typographic quotes", `app\.xml`, replacing(`"f"`, "“f”"), "U+201C"},
		{"NULs at the end", `app\.xml`, rewriting(`$`, "\x00\x00"), "U+0000"},
		{"capital in a URL's scheme", `app\.xml`, replacing("failover:", "Failover:"), "url-bad-scheme"},
		{"tabs in YAML", `application\.yml`, replacing("  ", "\t"), "a tab indents the line"},
		{"no-break space in YAML", `application\.yml`, replacing("url: ", "url:\u00a0"), "U+00A0"},
		{"full-width colon in YAML", `application\.yml`, replacing("url: ", "url："), "U+FF1A"},
		{"tabs in the settings", `\.mqlint\.yaml`, replacing("  ", "\t"), "a tab indents the line"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			tree := maps.Clone(clean)
			for path, text := range tree {
				if regexp.MustCompile(c.paths).MatchString(path) {
					tree[path] = c.change(text)
				}
			}
			if maps.Equal(tree, clean) {
				t.Fatal("no file was changed")
			}
			got := findingsIn(t, tree)
			if c.refusal != "" {
				if all := strings.Join(got, "\n"); !strings.Contains(all, c.refusal) {
					t.Errorf("want %q in:\n%s", c.refusal, all)
				}
			} else if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("(-clean +saved):\n%s", diff)
			}
		})
	}
}

func TestSpacesAndChineseInPaths(t *testing.T) {
	const path = "我的 项目/配置 文件/消息 队列.properties"
	dir := files{
		".git/HEAD":            "",
		path:                   "url=failover:(tcp://master:61616,tcp://slave:61616)\n",
		"我的 项目/应用 (旧)/app.xml": `<beans><import resource="../配置 文件/工厂 [1].xml"/></beans>`,
		"我的 项目/配置 文件/工厂 [1].xml": `<beans xmlns:c="http://www.springframework.org/schema/context">
			<c:property-placeholder location="classpath:消息 队列.properties"/>` + factory("${url}") + `</beans>`,
	}.write(t)
	for format, want := range map[string]string{
		"text": path + ":1:5: warning failover-randomize-default", "json": `"` + path + `"`, "gitlab": `"` + path + `"`,
		"github": "file=" + path + ",", "checkstyle": `name="` + path + `"`, "sarif": (&url.URL{Path: path}).EscapedPath(),
	} {
		if stdout, stderr, _ := mqlint(t, dir, "check", "--format", format, "我的 项目"); !strings.Contains(stdout, want) {
			t.Errorf("want %s in %s:\n%s%s", want, format, stdout, stderr)
		}
	}
	if _, stderr, status := mqlint(t, dir, "check", "--write-baseline", "基 线.json"); status != 0 {
		t.Fatal(stderr)
	}
	if stdout, stderr, status := mqlint(t, dir, "check", "--baseline", "基 线.json"); status != 0 {
		t.Errorf("the baseline does not hold:\n%s%s", stdout, stderr)
	}
	mqlint(t, dir, "fix", "--write")
	if fixed, _ := os.ReadFile(filepath.Join(dir, path)); !strings.Contains(string(fixed), "randomize=false") {
		t.Errorf("not fixed: %s", fixed)
	}
}

func TestFixesKeepBytesThatAreNotUTF8(t *testing.T) {
	gbk := savedAs(simplifiedchinese.GBK, "GBK")
	const url = "failover:(tcp://a:61616,tcp://b:61616)?jms.clientID=订单誠&randomise=false"
	for _, build := range []string{"", "compileJava.options.encoding = 'GBK'"} {
		tree := files{
			"build.gradle":    build,
			"mq.properties":   gbk("# 消息队列\r\nurl=" + strings.Replace(url, "誠", "", 1) + "\r\n"),
			"application.yml": gbk("# 消息队列\nspring.activemq.broker-url: " + url + "\n"),
			"app.xml":         gbk(`<?xml version="1.0" encoding="UTF-8"?>` + beans(factory(strings.Replace(url, "&", "&amp;", 1)))),
			"A.java": gbk("import org.apache.activemq.*; // 消息队列\n" +
				`class A { Object f() { return new ActiveMQConnectionFactory("` + strings.Replace(url, "誠", "", 1) + `"); } }`),
		}
		dir := tree.write(t)
		stdout, stderr, _ := mqlint(t, dir, "fix", "--write", "--suggested", "--select", "url-unknown-option")
		for name, before := range tree {
			if after, _ := os.ReadFile(filepath.Join(dir, name)); string(after) != strings.Replace(before, "randomise", "randomize", 1) {
				t.Errorf("with %q, %s became %q:\n%s%s", build, name, after, stdout, stderr)
			}
		}
	}
}
