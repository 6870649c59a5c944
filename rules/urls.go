package rules

import (
	"iter"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/runtime/observe"
)

// transports yields every URL and member that ActiveMQ takes for a transport
// or a list of them. The members of discovery: and fanout: name agents instead.
func transports(m *model.Model) iter.Seq[*model.URL] {
	return func(yield func(*model.URL) bool) {
		for _, root := range m.URLs {
			for _, u := range root.All() {
				if !isAgent(u) && !u.IsUnknown() && !yield(u) {
					return
				}
			}
		}
	}
}

func isAgent(u *model.URL) bool {
	if u.Parent == nil {
		return u.Role == model.BridgeURL && !u.IsList()
	}
	_, discovers := catalog.DiscoveryScheme(u.Scheme)
	return u.Parent.Scheme == "discovery" || u.Parent.Scheme == "fanout" && discovers
}

// options yields the options that ActiveMQ gets to see.
func options(m *model.Model) iter.Seq2[*model.URL, model.Option] {
	return func(yield func(*model.URL, model.Option) bool) {
		for u := range transports(m) {
			for _, o := range u.Options {
				if o.Lost == model.NotLost && !yield(u, o) {
					return
				}
			}
		}
	}
}

// reportAt reports a finding on a part of a value, and names the placeholders
// that brought that part to where it is used.
func reportAt(p *lint.Pass, part source.Text, f lint.Finding) {
	f.At = part.Span()
	for _, site := range part.Sites() {
		if !site.Contains(f.At) {
			f.Related = append(f.Related, lint.Related{At: site, Message: "used here"})
		}
	}
	p.Report(f)
}

// refusal says what becomes of a URL that its transport refuses.
func refusal(u *model.URL) string {
	switch {
	case u.Role == model.ListenerURL:
		return "the broker will not start"
	case u.Role == model.BridgeURL:
		return "the bridge never comes up"
	case u.Parent == nil:
		return "creating a connection fails"
	case u.Parent.Scheme == "failover" && len(u.Parent.Members) == 1:
		return refusalByAll(u.Parent)
	}
	return "the client never connects to " + hostOf(u)
}

// refusalByAll says what becomes of a failover list with no usable member.
func refusalByAll(list *model.URL) string {
	switch f := list.Failover(); {
	case list.Role != model.ClientURL:
		return refusal(list)
	case f.Attempts.IsEndless() && f.StartupAttempts.IsEndless():
		return "the client retries without end and never connects"
	}
	return "the client never connects"
}

// hostOf names a member by its host, with the port if the host is not enough.
func hostOf(u *model.URL) string {
	sameHost := func(other *model.URL) bool { return other != u && other.Host.String() == u.Host.String() }
	switch {
	case u.Host.Len() == 0 || !strings.Contains(u.String(), "//"):
		address, _, _ := strings.Cut(u.String(), "?")
		return address
	case u.Parent != nil && slices.ContainsFunc(u.Parent.Members, sameHost):
		return u.Address()
	}
	return u.Host.String()
}

// factoryCases returns a scenario on the factory that owns a URL.
func factoryCases(scenario observe.Scenario, u *model.URL) []observe.Case {
	return []observe.Case{{Scenario: scenario, Factory: u.Root().Owner.ID}}
}

func set(name, value string) model.Setting { return model.Setting{Name: name, Value: value} }

func isHTTP(u *model.URL) bool { return u.Scheme == "http" || u.Scheme == "https" }

func optionNames(options []model.Option) []string {
	names := make([]string, len(options))
	for i, o := range options {
		names[i] = o.Name
	}
	return names
}

func isFactoryOption(name string) bool { return strings.HasPrefix(name, "jms.") }

// verb returns the form of a verb that agrees with a count.
func verb(count int, one, many string) string {
	if count == 1 {
		return one
	}
	return many
}
