package rules_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/rules"
)

// expect runs the selected rules and wants exactly the given findings, each as
// "severity rule ‹marked text› part of the message".
func expect(t *testing.T, w *parse.Workspace, selected []string, want ...string) {
	t.Helper()
	chosen, err := lint.Select(rules.All(), selected, nil)
	if err != nil {
		t.Fatal(err)
	}
	result := lint.Run(w.Project, lint.Options{Rules: chosen})
	if result.Files == 0 || result.NotChecked > 0 || len(result.Failures) > 0 {
		t.Fatalf("%d files, %d not checked, failures %v", result.Files, result.NotChecked, result.Failures)
	}
	var got []string
	matches := len(result.Findings) == len(want)
	for i, f := range result.Findings {
		head := fmt.Sprintf("%s %s ‹%s›", f.Severity, f.Rule.ID, f.At.Text())
		got = append(got, head+" "+f.Message)
		if matches {
			part, ok := strings.CutPrefix(want[i], head+" ")
			matches = ok && strings.Contains(f.Message, part)
		}
	}
	if !matches {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

var shorthand = regexp.MustCompile(`\b[AB]\b`)

// spelt writes tcp://a:61616 for A and tcp://b:61616 for B.
func spelt(text string) string {
	return shorthand.ReplaceAllStringFunc(text, func(host string) string { return "tcp://" + strings.ToLower(host) + ":61616" })
}

// urlCase is a URL, and its one finding or none.
type urlCase struct{ url, want string }

func expectURLs(t *testing.T, target string, cases []urlCase) {
	t.Helper()
	var version catalog.Version
	if target != "" {
		version, _ = catalog.ParseVersion(target)
	}
	for _, c := range cases {
		t.Run(c.url, func(t *testing.T) {
			w, err := parse.Open(parse.Options{Dir: t.TempDir(), URLs: []string{spelt(c.url)}, Target: version})
			if err != nil {
				t.Fatal(err)
			}
			expect(t, w, urlRules(), lines(spelt(c.want))...)
		})
	}
}

// fileCase is Spring files without their root element, and a finding a line.
type fileCase struct {
	name  string
	files []string
	want  string
}

func expectFiles(t *testing.T, selected string, cases []fileCase) {
	t.Helper()
	const opening = `<beans xmlns:amq="http://activemq.apache.org/schema/core" xmlns:jms="http://www.springframework.org/schema/jms"
		xmlns:p="http://www.springframework.org/schema/p">`
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			var files []lint.Example
			for i, beans := range c.files {
				files = append(files, lint.Example{Name: fmt.Sprintf("%d.xml", i+1), Text: opening + spelt(beans) + "</beans>"})
			}
			expect(t, openExample(t, files), strings.Split(selected, ","), lines(spelt(c.want))...)
		})
	}
}

func lines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
}

func in(files ...string) []string { return files }

// broker listens on port 61616 of the host named like it.
func broker(name string, inside ...string) string {
	return `<broker xmlns="http://activemq.apache.org/schema/core" brokerName="` + name + `">` + strings.Join(inside, "") +
		`<transportConnectors><transportConnector uri="tcp://0.0.0.0:61616"/></transportConnectors></broker>`
}

func bridges(connectors ...string) string {
	return "<networkConnectors>" + strings.Join(connectors, "") + "</networkConnectors>"
}

func to(host, attributes string, inside ...string) string {
	return `<networkConnector uri="static:(tcp://` + host + `:61616)" ` + attributes + ">" + strings.Join(inside, "") + "</networkConnector>"
}

func entry(queue, property, element string) string {
	return fmt.Sprintf(`<destinationPolicy><policyMap><policyEntries><policyEntry queue=%q><%[2]s><%[3]s/></%[2]s></policyEntry>
		</policyEntries></policyMap></destinationPolicy>`, queue, property, element)
}

func factory(url string) string {
	return `<amq:connectionFactory id="connectionFactory" brokerURL="` + url + `"/>`
}
