package java

import (
	"strconv"
	"strings"
	"testing"

	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

func TestIndexSkipsComments(t *testing.T) {
	for text, want := range map[string]int{
		"// word\n/* word */": -1, "/* word */ word": 11, `"//" word`: 5, `'"' /* word`: -1,
		"\"\"\"\n\"/*\n\"\"\" word": 12, `"\"//" word`: 7, "other": -1,
	} {
		if got := Index(text, "word"); got != want {
			t.Errorf("%q: got %d, want %d", text, got, want)
		}
	}
}

func TestStringsReadBackAsWritten(t *testing.T) {
	read := func(literal string) string {
		return stringLiteral(source.NewFile("A.java", "", []byte(literal)).Span(0, len(literal))).String()
	}
	if got := read(`"a\u0026\t\101\\\"\s"`); got != "a&\tA\\\" " {
		t.Errorf("got %q", got)
	}
	const plain = "a\"b\\u\n1é"
	if written, _ := inString(plain); read(`"`+written+`"`) != plain {
		t.Errorf("%q is written as %s", plain, written)
	}
}

func TestEndlessInputIsGivenUp(t *testing.T) {
	for _, body := range []string{strings.Repeat("(", 9999) + strings.Repeat(")", 9999), strings.Repeat("if (a) ", 9999), strings.Repeat("a = ", 9999), "("} {
		if !summarise(source.NewFile("A.java", "", []byte("class A { void f() {"+body+"x; } }")), false).broken {
			t.Errorf("followed %.20s", body)
		}
	}
	doubling := `String s0 = "failover:(tcp://a)";`
	for i := range 60 {
		doubling += "String s" + strconv.Itoa(i+1) + " = s" + strconv.Itoa(i) + " + s" + strconv.Itoa(i) + ";"
	}
	if m := collect("import org.apache.activemq.*; class A { void f() {" + doubling + "new ActiveMQConnectionFactory(s60); } }"); !m.Factories[0].URL.IsUnknown() {
		t.Error("a text that doubles 60 times is known")
	}
}

func collect(text string) *model.Model {
	m := &model.Model{Facts: func(*model.Module) *model.Facts { return &model.Facts{} }}
	environment := &settings.Environment{Profiles: settings.NewProfiles(func(*model.Module) []string { return nil }), Sources: settings.NewSources(nil)}
	never := func(*model.Module, string) bool { return false }
	Collect([]*Unit{NewUnit(&scan.File{File: source.NewFile("A.java", "", []byte(text)), Module: &model.Module{}})}, Setting{
		Model: m, Unread: never, Configured: never, Release: func(*scan.File) model.Release { return model.Release{} },
		View: func(f *scan.File) *settings.View { return &settings.View{Environment: environment, File: f} },
	})
	return m
}
