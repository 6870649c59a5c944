package parse

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/mqlint/mqlint/parse/internal/code"
	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/unread"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/words"
)

// sourceCode is what a source file says by itself. Each part is worked out once, by whoever
// asks first, so that other cores can go ahead while Spring's files are resolved. A nil one says nothing.
type sourceCode struct {
	file     *scan.File
	language string

	preparing, searching sync.Once
	prepared             *code.Unit
	found                []unread.Sign
	// failure is why the file could not be prepared, and crash why it could not be searched.
	failure, crash []model.Problem
}

// wantsCode drops, before it is decoded, source that has nothing to do with JMS.
func wantsCode(text string) bool {
	return words.Any(text, "activemq", "edeliveryPolicy", "ActiveMQ", ".jms.", "failover:", `"tcp://`, `"ssl://`, `"nio://`, `"vm://`,
		"artemis", "qpid.jms", "@ImportResource", `"jms:`, `"amq:`, `"sjms`) ||
		// Kotlin's file need not be named after its class, so it cannot be looked up later.
		words.Any(text, "@ConfigurationProperties") && words.Any(text, "val ", "var ")
}

var javaImport = lazy.MustCompile(`(?m)^\s*import\s[\w.* ]+;`)

func languageOf(f *scan.File) string {
	switch ending := strings.ToLower(path.Ext(f.Path)); {
	case ending == ".java", f.Abs == "" && javaImport.MatchString(f.Text):
		return "Java"
	case ending == ".cs":
		return "C#"
	case ending == ".kt", ending == ".kts":
		return "Kotlin"
	case ending == ".groovy":
		return "Groovy"
	case ending == ".scala":
		return "Scala"
	}
	return "source"
}

// isParsed is true of Java and Kotlin. Other languages are only searched for words.
func (s *sourceCode) isParsed() bool {
	return s != nil && (s.language == "Java" || s.language == "Kotlin")
}

// unit returns nil for a file that is not parsed.
func (s *sourceCode) unit() *code.Unit {
	if !s.isParsed() {
		return nil
	}
	s.preparing.Do(func() {
		defer s.noteCrash(&s.failure)
		unit := code.NewUnit(s.file, s.language == "Kotlin")
		if limit := unit.PastLimit(); limit != nil && (s.file.Named || scan.MayConcernActiveMQ(s.file.Text)) {
			s.failure = []model.Problem{problemOf(s.file, model.Unreadable, limit)}
		}
		s.prepared = unit
	})
	return s.prepared
}

func (s *sourceCode) isBroken() bool { return s.unit() != nil && s.unit().Broken().Valid() }

// signs returns the set-up in the file. Each resolution strikes off what it followed.
func (s *sourceCode) signs() []unread.Sign {
	if s == nil || s.file.Test && !s.file.Named {
		return nil
	}
	s.searching.Do(func() {
		defer s.noteCrash(&s.crash)
		s.found = s.search()
	})
	return s.found
}

func (s *sourceCode) search() (signs []unread.Sign) {
	f := s.file
	if !unread.MayBeInCode(f.Text) {
		return nil
	}
	searched := unread.Code{File: f.File, What: s.language + " code", Java: s.language == "Java", Parsed: s.isParsed()}
	if s.isBroken() {
		searched.What += " that could not be parsed"
		at := s.unit().Broken()
		signs = []unread.Sign{{At: startOf(at), What: searched.What, Unchecked: "any messaging that it sets up", AnyProvider: !unread.NamesActiveMQ(f.Text)}}
	} else if s.isParsed() {
		searched.What = partOfCode(f)
	}
	signs = append(signs, unread.InCode(searched)...)
	// The .NET client shares no object with Java's.
	for i := 0; i < len(signs) && s.language == "C#"; i++ {
		signs[i].Reach = 0
	}
	return signs
}

func partOfCode(f *scan.File) string { return "some of this " + languageOf(f) + " code" }

func (s *sourceCode) problems() []model.Problem {
	if s == nil {
		return nil
	}
	s.signs()
	if s.unit(); s.failure != nil {
		return s.failure
	}
	return s.crash
}

func (s *sourceCode) noteCrash(problems *[]model.Problem) {
	if cause := recover(); cause != nil {
		*problems = refusalOf(s.file, scan.Crashed(cause))
	}
}

// readCodeAhead prepares all source files, and then searches them, on the cores that resolving leaves idle.
func readCodeAhead(sources []*sourceCode) *scan.Job {
	return scan.Start(2*len(sources), func(i int) {
		if i < len(sources) {
			sources[i].unit()
		} else {
			sources[i-len(sources)].signs()
		}
	})
}

// catchUp asks for a part of each file from the last to the first, and so meets the other cores halfway.
func catchUp[Part any](r *resolver, files []*scan.File, part func(*sourceCode) Part) {
	for _, f := range slices.Backward(files) {
		part(r.contentOf(f).code)
	}
}
