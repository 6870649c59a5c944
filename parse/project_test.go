package parse_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/parse/model"
)

// files maps a path to its content.
type files map[string]string

func open(t *testing.T, tree files, o parse.Options) *model.Project {
	t.Helper()
	o.Dir = t.TempDir()
	tree.writeTo(t, o.Dir)
	if o.Paths == nil {
		o.Paths = []string{"."}
	}
	w, err := parse.Open(o)
	if err != nil {
		t.Fatal(err)
	}
	if len(w.Project.Problems) > 0 {
		t.Fatalf("could not read: %s", w.Project.Problems[0].Cause)
	}
	return w.Project
}

// reading is a project and what is to be read from it, in any order.
type reading struct {
	name  string
	files files
	want  []string
}

func expect(t *testing.T, o parse.Options, describe func(*model.Model) []string, cases []reading) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			var got []string
			for _, m := range open(t, c.files, o).Models {
				for _, line := range describe(m) {
					got = append(got, strings.TrimPrefix(m.Profile+": "+line, ": "))
				}
			}
			if diff := cmp.Diff(slices.Sorted(slices.Values(c.want)), slices.Sorted(slices.Values(got))); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

// urls gives each URL with its file and, where that differs, the text it was read from.
func urls(m *model.Model) []string {
	var lines []string
	for _, u := range m.URLs {
		line := fmt.Sprintf("%s in %s", u, u.Span().File.Path)
		if !u.Text.Known() {
			line = "unknown " + line
		} else if written := u.Span().Text(); written != u.String() {
			line += " as " + written
		}
		if u.Guessed {
			line = "guessed " + line
		}
		lines = append(lines, line)
	}
	return lines
}

func are(lines ...string) []string { return lines }

const factoryClass = `class="org.apache.activemq.ActiveMQConnectionFactory"`

func beans(inside ...string) string {
	return `<beans xmlns="http://www.springframework.org/schema/beans" xmlns:amq="http://activemq.apache.org/schema/core"
		xmlns:p="http://www.springframework.org/schema/p" xmlns:c="http://www.springframework.org/schema/c"
		xmlns:util="http://www.springframework.org/schema/util" xmlns:jms="http://www.springframework.org/schema/jms"
		xmlns:context="http://www.springframework.org/schema/context">` + strings.Join(inside, "\n") + "</beans>"
}

func app(inside ...string) files { return files{"app.xml": beans(inside...)} }

func factory(url string) string {
	return `<bean id="cf" ` + factoryClass + ` p:brokerURL="` + url + `"/>`
}

func loads(location string) string {
	return `<context:property-placeholder location="` + location + `"/>`
}
