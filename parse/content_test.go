package parse

import (
	"strings"
	"testing"

	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

func TestPanicWhileReadingIsAProblemOfTheFile(t *testing.T) {
	f := &scan.File{File: source.NewFile("a.xml", "", nil), Kind: scan.XML, Err: panics{}}
	problems := readContent(f, nil).problems
	if len(problems) != 1 || problems[0].Kind != model.Unreadable || problems[0].At.File != f.File ||
		!strings.HasSuffix(problems[0].Cause, "which is a bug in mqlint: boom") {
		t.Errorf("got %+v", problems)
	}
}

type panics struct{}

func (panics) Error() string { panic("boom") }

func TestBootsURLIsNamedInAnySpelling(t *testing.T) {
	for text, want := range map[string]bool{
		"SPRING_ACTIVEMQ_BROKERURL=x": true, "-Dspring.activemq.brokerUrl=x": true, "SPRING_ACTIVEMQ_BROKER_URL": true,
		"activemq:\n  Broker-URL: x": true, "Spring_Application_Json": true, "KAFKA_BROKER_URL": false, "activemq.broker.name": false,
	} {
		if namesBootURL(text) != want {
			t.Errorf("%q: want %t", text, want)
		}
	}
}

func TestPanicWhileReadingCodeIsAProblemOfTheFile(t *testing.T) {
	// Without its text, the first look at the file panics.
	code := &sourceCode{file: &scan.File{Kind: scan.Code}, language: "Java"}
	if problems := code.problems(); code.unit() != nil || len(problems) != 1 || !strings.Contains(problems[0].Cause, "which is a bug in mqlint") {
		t.Errorf("got %+v", problems)
	}
}
