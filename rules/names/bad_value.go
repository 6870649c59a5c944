package names

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/rules/internal/urlcheck"
)

var badValue = &lint.Rule{
	ID:       "bad-value",
	Summary:  "a value is not the number, boolean or address that it has to be",
	Severity: lint.Error,
	Why: "Times are plain milliseconds, without a unit. An attribute of an ActiveMQ element takes `true` or `false`, not `yes`. A " +
		"tcp, nio or ssl URL has no default port, and `java.net.URI` finds no host in a name with `_`. A space after a class name in " +
		"`jndi.properties` becomes part of the name. Sizes are checked by `size-bad-unit`.\n\n" +
		"The rule is silent about a token that a script replaces, such as `@port@`, `__PORT__` or `##### PORT #####`.",
	Fix: "Writes the number or boolean that was meant, such as `5000` for `5s`, or drops the space (safe). " +
		"Where that is a guess, as with `5m` or a missing port, the fix is suggested.",
	Basis: "IntrospectionSupport.setProperty, TcpTransport.connect, Spring's property editors",
	Run: func(p *lint.Pass) {
		for _, c := range cataloguedBeans.In(p) {
			for _, setting := range c.Properties {
				class, name := settingOf(c.class, setting.Name)
				known, _ := class.Property(name)
				reader := bySpring
				if c.XBean && setting.IsAttribute() {
					reader = bySchema
				}
				checkValue(p, setting, known, reader)
			}
		}
		for b, class := range springBeans(p.Model) {
			for _, setting := range b.Properties {
				known, _ := class.Property(setting.Name)
				checkValue(p, setting, known, bySpring)
				checkConstant(p, setting)
			}
		}
		for _, c := range p.Model.Consumers {
			if setting, written := c.Property("concurrency"); written && c.Element.Valid() {
				checkConcurrency(p, setting.Value)
			}
		}
		for u, o := range urlcheck.Options(p.Model) {
			checkOptionValue(p, u, o)
		}
		for _, class := range p.Model.Keys.Providers {
			if space := class.From(class.TrimSpace().Len()); space.Len() > 0 {
				p.ReportAt(class, lint.Finding{
					Message: "the space at the end is part of the class name, so JNDI does not find the class",
					Fix:     &lint.Fix{Title: "remove the space", Effect: "JNDI finds the class", Class: lint.Safe, Change: space.Delete()},
				})
			}
		}
		for u := range urlcheck.Transports(p.Model) {
			checkAddress(p, u)
		}
	},
}

var (
	wholeNumber  = lazy.MustCompile(`^[+-]?(?:\d+|(?:0[xX]|#)[\da-fA-F]+)$`)
	javaFraction = lazy.MustCompile(`^[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?[fFdD]?$`)
)

// valueReader is what turns a text into a number or a boolean.
type valueReader uint8

const (
	byURL    valueReader = iota // IntrospectionSupport
	bySpring                    // its property editors, which drop all white space from a number
	bySchema                    // activemq.xsd, before those
)

func checkValue(p *lint.Pass, setting model.Property, known catalog.Property, reader valueReader) {
	if wanted := valueFault(known, setting.Value, reader); wanted != "" {
		p.ReportAt(setting.Value.Text, lint.Finding{
			Message: fmt.Sprintf("%s takes %s, not %q, so %s", setting.Name, wanted, setting.Value, willNotLoad),
			Fix:     valueFix(known, setting.Value.Text),
		})
	}
}

// valueFault returns what a setting takes, if its value is not that.
func valueFault(known catalog.Property, v model.Value, reader valueReader) string {
	text := strings.ToLower(strings.TrimSpace(v.String()))
	// Spring makes null of an empty text for a boxed type.
	if !v.IsSet() || text == "" && strings.HasPrefix(known.Type, "java.") || model.Blanks(v.String()) != nil {
		return ""
	}
	if reader == bySpring {
		text = strings.Join(strings.Fields(text), "")
	}
	_, lenientlyRead := v.Bool()
	switch known.Kind {
	case catalog.Bool:
		if !lenientlyRead || reader == bySchema && !slices.Contains([]string{"true", "false", "1", "0"}, text) {
			return "true or false"
		}
	case catalog.Int:
		if !wholeNumber.MatchString(text) {
			return "a whole number"
		}
		if n, err := strconv.ParseInt(text, 10, 64); err == nil && (known.Type == "int" || known.Type == "java.lang.Integer") && n != int64(int32(n)) {
			return "a number up to 2147483647"
		}
	case catalog.Float:
		if !javaFraction.MatchString(text) {
			return "a number"
		}
	}
	return ""
}

func checkOptionValue(p *lint.Pass, u *model.URL, o model.Option) {
	known, _ := u.Definition(o.Name)
	// Booleans and values that run into the next option have rules of their own.
	if known.Kind == catalog.Bool || strings.ContainsAny(o.Value.String(), "=,;?% ") || u.Role == model.BridgeURL && u.Parent == nil {
		return
	}
	if known.Kind == catalog.Size {
		known.Kind = catalog.Int
	}
	wanted := valueFault(known, o.Value, byURL)
	if wanted == "" {
		return
	}
	f := lint.Finding{Message: fmt.Sprintf("%s takes %s, not %q, so ", o.Name, wanted, o.Value), Fix: valueFix(known, o.Value.Text)}
	switch {
	case u.Role == model.ListenerURL || !u.Accepted().RefusesUnknown() || strings.HasPrefix(o.Name, "broker."):
		f.Severity, f.Message = lint.Warning, f.Message+"it has no effect"
	case urlcheck.IsFactoryOption(o.Name):
		f.Message += urlcheck.Refusal(u.Root())
	case strings.HasPrefix(o.Name, "nested."):
		f.Message += "no member can be reached"
	default:
		f.Message += urlcheck.Refusal(u)
	}
	p.ReportAt(o.Whole, f)
}

func checkAddress(p *lint.Pass, u *model.URL) {
	protocol, _, _ := strings.Cut(u.Scheme, "+")
	// A malformed list or URL is url-bad-scheme's or url-parens'.
	if !slices.Contains([]string{"tcp", "nio", "ssl", "auto"}, protocol) || u.Host.Len() == 0 || !u.Host.Known() || !u.Port.Known() ||
		model.Blanks(u.Text.String()) != nil ||
		!u.Complete() || strings.ContainsAny(u.Address(), ",;() \t\r\n%\"'") || strings.Count(u.Base(), ":") > 2 && u.Host.String()[0] != '[' {
		return
	}
	port, err := strconv.Atoi(u.Port.String())
	switch {
	// Code may add the port to a URL that was recognised only by its value.
	case u.Root().Guessed && err != nil:
	case u.Port.Len() == 0:
		p.ReportAt(u.Host, lint.Finding{Message: fmt.Sprintf("%s: has no default port, so %s", u.Scheme, urlcheck.Refusal(u)), Fix: portFix(u)})
	case err != nil || port < 0 || port > 65535:
		p.ReportAt(u.Port, lint.Finding{Message: fmt.Sprintf("%s is not a port, so %s", u.Port, urlcheck.Refusal(u))})
	case strings.Contains(u.Host.String(), "_") && u.Host.String() != strings.ToUpper(u.Host.String()):
		// A name in capitals is a blank that a script fills in.
		p.ReportAt(u.Host, lint.Finding{Message: `Java finds no host or port in a name with "_", so ` + urlcheck.Refusal(u)})
	}
}
