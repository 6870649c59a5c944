package urls

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
	"github.com/mqlint/mqlint/rules/internal/urlcheck"
)

var urlOptionShadowed = &lint.Rule{
	ID:       "url-option-shadowed",
	Summary:  "a URL option is hidden by a repeat or by a wrong separator",
	Severity: lint.Warning,
	Why: "ActiveMQ reads only what follows the last `?`, splits it at `&` alone, and keeps the last value of a repeated key. The " +
		"other options are silently lost. The finding is an error if what remains makes the URL unusable.\n\n" +
		"The same option on different brokers of a list is fine.",
	Fix: "Writes `&` for the wrong separator (safe where the URL was refused or mqlint can check the effect of the options, and " +
		"otherwise suggested). Drops the value that has no effect (suggested, as it may be the one that was meant).",
	Basis: "URISupport.parseQuery",
	Run: func(p *lint.Pass) {
		for u := range urlcheck.Transports(p.Model) {
			checkSecondMark(p, u)
			for _, o := range u.Options {
				if winner, _ := u.Option(o.Name); o.Lost == model.Repeated && winner.Value.String() != o.Value.String() {
					p.ReportAt(o.Whole, lint.Finding{
						Message: fmt.Sprintf("%s is given again further on, and only the last value counts", o.Name),
						Fix:     &lint.Fix{Title: "drop the earlier " + o.Name, Effect: "the later value stays in force", Class: lint.Suggested, Change: u.Remove(o)},
					})
				}
				checkSwallowed(p, u, o)
			}
		}
	},
}

func checkSecondMark(p *lint.Pass, u *model.URL) {
	lost := slices.DeleteFunc(slices.Clone(u.Options), func(o model.Option) bool { return o.Lost != model.BeforeLastMark })
	// The value of brokerConfig is a URI that may have a query of its own.
	if len(lost) == 0 || slices.Contains(urlcheck.OptionNames(lost), "brokerConfig") || !u.IsList() && listsAddresses(u) {
		return
	}
	var change source.Change
	for _, o := range u.Options[1:] {
		if o.Separator.String() == "?" {
			change = change.And(o.Separator.Replace("&"))
		}
	}
	f := lint.Finding{
		Message: fmt.Sprintf(`only what follows the last "?" is read, so %s %s no effect`, words.List(urlcheck.OptionNames(lost)), words.Verb(len(lost), "has", "have")),
		Fix:     &lint.Fix{Title: `join the options with "&"`, Effect: "all of them take effect", Class: lint.Safe, Change: change},
	}
	// The factory cuts off a last query that is all its own, which bares the one before.
	bared := u.Parent == nil && !u.IsList() && u.FeedsFactory() && len(u.FactoryOptions()) == len(u.Options)-len(lost)
	if i := slices.IndexFunc(urlcheck.OptionNames(lost), urlcheck.IsFactoryOption); bared && i >= 0 && u.Accepted().RefusesUnknown() {
		f.Severity = lint.Error
		f.Message = fmt.Sprintf(`the factory reads only what follows the last "?", and %s: refuses %s, so %s`, u.Scheme, lost[i].Name, urlcheck.Refusal(u))
	} else {
		urlcheck.Waking(f.Fix, urlcheck.SettingsOf(lost)...)
	}
	p.ReportAt(lost[0].Whole, f)
}

var optionInValue = lazy.MustCompile(`[;,]([A-Za-z][\w.]*)=`)

// swallowed returns where, in an option's value, other options follow a ";" or ",".
func swallowed(u *model.URL, o model.Option) [][]int {
	value := o.Value.Text.Masked()
	if !strings.Contains(value, "=") {
		return nil
	}
	return slices.DeleteFunc(optionInValue.FindAllStringSubmatchIndex(value, -1), func(match []int) bool {
		return !urlcheck.Accepts(u, value[match[2]:match[3]])
	})
}

func checkSwallowed(p *lint.Pass, u *model.URL, o model.Option) {
	matches := swallowed(u, o)
	if len(matches) == 0 || o.Lost != model.NotLost {
		return
	}
	var change source.Change
	woken := []model.Assignment{urlcheck.Set(o.Name, o.Value.String()[:matches[0][0]])}
	for _, match := range matches {
		value := o.Value.String()[match[1]:]
		woken = append(woken, urlcheck.Set(o.Value.String()[match[2]:match[3]], value[:strings.IndexAny(value+";", ";,")]))
		change = change.And(o.Value.Text.Slice(match[0], match[2]).Replace("&"))
	}
	first := o.Value.Text.Slice(matches[0][2], matches[0][3])
	f := lint.Finding{
		Message: fmt.Sprintf(`only "&" separates options, so %s is read as part of the value of %s`, first, o.Name),
		Fix:     &lint.Fix{Title: `join the options with "&"`, Effect: "all of them take effect", Class: lint.Safe, Change: change},
	}
	if known, _ := u.Definition(o.Name); known.Kind == catalog.Int && u.Role == model.ClientURL && u.Accepted().RefusesUnknown() {
		f.Severity = lint.Error
		f.Message += "; that is no number, so " + urlcheck.Refusal(u)
	} else {
		urlcheck.Waking(f.Fix, woken...)
	}
	p.ReportAt(first, f)
}
