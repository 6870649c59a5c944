package parse

import (
	"errors"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/artemis"
	"github.com/mqlint/mqlint/parse/internal/deploy"
	"github.com/mqlint/mqlint/parse/internal/guess"
	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/internal/spring"
	"github.com/mqlint/mqlint/parse/internal/unread"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/redact"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
	"github.com/mqlint/mqlint/parse/xmldoc"
)

// content is what one file says by itself, before anything is resolved.
type content struct {
	beans   *spring.Document
	artemis *xmldoc.Document
	inner   []innerXML
	// bootstrap is the file of Artemis's launcher.
	bootstrap        *xmldoc.Document
	code             *sourceCode
	container        container
	propertySources  []*settings.PropertySource
	systemProperties []model.Property
	problems         []model.Problem
	directives       []model.Directive
	templated
	// signs are of set-up that was not followed, and routes of Camel's, which may yet be.
	signs, routes []unread.Sign
	// These are nil until they are first needed.
	brokerTag, forArtemis *bool
	bootMentions          *bootMentions
	// opaque is set when the file may say more than was understood.
	opaque bool
	// malformed is set when it did not parse, whether or not that is reported.
	malformed bool
}

// document returns the file's beans or its Artemis broker, or nil.
func (c *content) document() *xmldoc.Document {
	if c.beans != nil {
		return c.beans.XML
	}
	return c.artemis
}

// wanted drops, before they are decoded, the files that cannot matter.
func wanted(kind scan.Kind, text string) bool {
	if strings.IndexByte(text[:min(len(text), 64)], 0) >= 0 {
		return kind != scan.Other // UTF-16
	}
	switch kind {
	case scan.XML:
		return words.Any(text, "beans", "activemq.", artemis.Namespace) || wantsContainerXML(text) || unread.MayBeIn(kind, text)
	case scan.Code:
		return wantsCode(text)
	case scan.Environment:
		return words.Any(text, "://", "failover:", "activemq", "ACTIVEMQ", "artemis", "amq-broker") || unread.MayBeIn(kind, text)
	case scan.Wrapper:
		return words.Any(text, coreSchema) || words.Any(text, artemis.KeyWords...) || unread.MayBeIn(kind, text)
	}
	return kind != scan.Other
}

var (
	classicXML   = lazy.MustCompile(`activemq\.apache\.org/schema/core|activemq\.org/config|class\s*=\s*["']org\.apache\.activemq\.(?:[^a]|a[^r])`)
	artemisXML   = lazy.MustCompile(`xmlns\s*=\s*["'](?:urn:activemq:core|http://activemq(?:\.apache)?\.org/schema)["']`)
	classicText  = lazy.MustCompile(`(?im)^[^#!\n]*(?:failover\\?:[(/a-z]|spring\.activemq|^\s*activemq:|:6161[67])`)
	templateTag  = lazy.MustCompile(`<%|\{\{|\{%|<#|(?m)^\s*#(?:if|foreach|set)\b`)
	importLine   = lazy.MustCompile(`(?m)^import (?:static )?[a-z]\w*\.[\w.*]+;?\s*$`)
	bareURLLine  = lazy.MustCompile(`^\s*[A-Za-z][\w+.-]*:[^\s=]`)
	propertyLine = lazy.MustCompile(`(?m)^\s*[\w.\-\[\]]+\s*=`)
)

// kindOfStream tells from its content what came in on standard input.
func kindOfStream(f *source.File) scan.Kind {
	switch {
	case scan.Sniff(f.Text) == scan.XML:
		return scan.XML
	case importLine.MatchString(f.Text):
		return scan.Code
	case bareURLLine.MatchString(f.Text):
		return scan.URLs
	case propertyLine.MatchString(f.TextLF()):
		return scan.Properties
	}
	return scan.YAML
}

func readRendering(f *scan.File, t templated) (c *content) {
	defer func() {
		if cause := recover(); cause != nil {
			c = &content{opaque: true, malformed: true}
			c.problems = refusalOf(f, scan.Crashed(cause))
		}
	}()
	c = &content{templated: t, systemProperties: systemPropertiesIn(f)}
	if f.Kind == scan.Build {
		c.directives = buildDirectives(f)
	} else if f.Kind != scan.XML {
		c.directives = lineDirectives(f)
	}
	switch {
	case f.Err != nil:
		// Scripts and JSON that large or that private are seldom configuration.
		if f.Kind != scan.Environment && f.Kind != scan.Wrapper || f.Named || errors.Is(f.Err, scan.ErrTooDense) || errors.Is(f.Err, scan.ErrOutside) {
			c.problems = refusalOf(f, f.Err)
		}
	case f.Kind == scan.XML:
		c.readXML(f)
	case f.Kind == scan.Properties, f.Kind == scan.YAML && (t.rendered != nil || mayConcernBrokers(f)):
		failure := c.readSources(f)
		if c.malformed = failure != nil; c.malformed && (matters(f, failure, isClassicText) || isArtemisManifest(f)) {
			c.fail(f, model.MalformedText, failure)
		}
	case f.Kind == scan.Code:
		// Even Java stays opaque, since code can always do more than is followed.
		c.code, c.opaque = &sourceCode{file: f, language: languageOf(f)}, true
	}
	if f.Err == nil && (f.Kind == scan.YAML || f.Kind == scan.Wrapper) {
		c.readEmbedded(f)
		c.readEmbeddedArtemis(f)
	}
	if f.Err == nil {
		c.readEnvironment(f)
	}
	c.findSigns(f)
	return c
}

// matters reports whether a failure is worth telling. Past a limit the text may
// be too long for a pattern, and a word has to do.
func matters(f *scan.File, failure *source.SyntaxError, recognise func(text string) bool) bool {
	if failure.Limit {
		return f.Named || scan.MayConcernActiveMQ(f.Text)
	}
	return recognise(f.TextLF())
}

func isClassicText(text string) bool {
	return classicText.MatchString(text) && !strings.Contains(text, "artemis")
}

func isBrokerXML(text string) bool {
	if !words.Any(text, "activemq.apache.org/schema", "activemq.org/", "org.apache.activemq.", artemis.Namespace) {
		return false
	}
	return classicXML.MatchString(text) || artemisXML.MatchString(text)
}

func refusalOf(f *scan.File, why error) []model.Problem {
	return []model.Problem{{Kind: model.Unreadable, At: f.Span(0, 0), Cause: why.Error()}}
}

func mayConcernBrokers(f *scan.File) bool {
	return settings.IsBootFile(f.Path) || words.Any(f.Text, "ailover:", "tcp:", "ssl:", "nio:", "vm:", "udp:", "activemq", "ACTIVEMQ", "artemis", "jms", "amqp") || deploy.MayHoldResource(f.Text)
}

func (c *content) readXML(f *scan.File) {
	document, failure := c.parseXML(f)
	c.directives = xmlDirectives(document)
	if failure != nil {
		c.opaque, c.malformed = true, true
		if matters(f, failure, isBrokerXML) {
			c.fail(f, model.MalformedXML, failure)
		}
		return
	}
	if artemis.Holds(document) {
		c.readArtemis(f, document)
		return
	}
	if artemis.IsBootstrap(document) {
		c.bootstrap = document
		return
	}
	c.readBeans(f, document)
}

func (c *content) readBeans(f *scan.File, document *xmldoc.Document) {
	classic := func() bool { return classicXML.MatchString(f.Text) }
	if c.beans = spring.NewDocument(f, document); c.beans == nil {
		c.readContainerXML(document)
		return
	}
	for _, bare := range document.BareAmpersands {
		value := bare.Value.String()
		if guess.MayBeURL(value) && (classic() || strings.Contains(value, "failover:")) || strings.Contains(value, "?") && classic() {
			c.mendAmpersand(bare.At)
		} else if classic() {
			c.refuseAmpersand(f, bare.At)
			return
		}
	}
}

// mendAmpersand is for one in a URL, which is read as if it were right.
func (c *content) mendAmpersand(at source.Span) {
	c.problems = append(c.problems, model.Problem{Kind: model.BareAmpersand, At: at, Repair: source.Do(source.Edit{At: at, New: "&amp;"})})
}

func (c *content) refuseAmpersand(f *scan.File, at source.Span) {
	c.beans, c.artemis, c.inner, c.problems = nil, nil, nil, nil
	c.fail(f, model.MalformedXML, &source.SyntaxError{At: at, Cause: `"&" must be written "&amp;"`})
}

func (c *content) fail(f *scan.File, kind model.ProblemKind, failure *source.SyntaxError) {
	switch {
	case failure.Limit:
		kind = model.Unreadable
	case templateTag.MatchString(f.TextLF()), scan.IsTemplate(f.Path):
		kind = model.Template
	}
	c.opaque = true
	if slices.ContainsFunc(c.problems, func(p model.Problem) bool { return p.Kind == kind }) {
		return
	}
	c.problems = append(c.problems, problemOf(f, kind, failure))
}

func problemOf(f *scan.File, kind model.ProblemKind, failure *source.SyntaxError) model.Problem {
	return model.Problem{Kind: kind, At: failure.At.Or(f.Span(0, 0)), Cause: redact.Cause(failure)}
}
