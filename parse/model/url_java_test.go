package model_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/jvm/jvmtest"
)

// urlMaker writes URLs, and now and then something odd in each part.
type urlMaker struct{ *rand.Rand }

func (m urlMaker) any(choices ...string) string { return choices[m.IntN(len(choices))] }

func (m urlMaker) mostly(usual string, odd ...string) string {
	if m.IntN(8) > 0 {
		return usual
	}
	return m.any(odd...)
}

func (m urlMaker) url(depth int) string {
	if depth > 2 || m.IntN(2+2*depth) > 0 {
		return m.any("tcp", "ssl", "nio+ssl", "http") + m.mostly("://", "://", "://", "://", "://u:p@", "://u@", ":", ":/") +
			m.mostly(m.any("a", "b.example", "10.0.0.1"), "[::1]", "[fe80::1%eth0]", "A-1", "a.", "a_b", "") +
			m.mostly(":61616", "", ":", ":0", ":061", ":99999") + m.mostly("", "/", "/localhost:2", "/a@b", "/(x)") + m.query()
	}
	members := m.url(depth + 1)
	for range m.IntN(3) {
		members += m.mostly(",", ",", ",", ",,", ";", ", ", "),(") + m.url(depth+1)
	}
	if members += m.mostly("", ","); m.IntN(5) > 0 {
		members = m.mostly("(", "(", "(", "(", "((", "") + members + m.mostly(")", ")", ")/", ")/p", "))", "")
	}
	return m.mostly("failover", "fanout", "static") + m.mostly(":", "://") + members + m.query()
}

func (m urlMaker) query() string {
	var query string
	for i := range m.IntN(4) {
		separator := m.mostly("&", "&", "?", "?", "&&", ";", "&amp;")
		if i == 0 {
			separator = m.mostly("?", "?", "&", "??", "?&", "")
		}
		query += separator + m.mostly(m.any("x", "y", "w.z", "jms.p", "jms.q", "nested.x"), "X1", "%78", "jms%2Ep", "x+", "jms.", "nested.jms.p", "") +
			m.mostly("=", "=", "=", "", "==", "%3D") +
			m.mostly(m.any("1", "2", "true"), "", "a,b", "(a,b)", "a+b", "a%20b", "a%2Bb", "%2541", "a%26b=c", "a%3Fb", "%E9%98%9F", "队", "%FF", "tcp://c:1", "a@b", "a#b", "%", ")")
	}
	return query + m.mostly("", "", "", "", "&", "?", "#f")
}

func TestURLsAgreeWithJava(t *testing.T) {
	maker := urlMaker{rand.New(rand.NewPCG(1, 2))}
	var texts []string
	for seen := map[string]bool{}; len(texts) < 22_000; {
		if text := maker.url(0); !seen[text] {
			seen[text], texts = true, append(texts, text)
		}
	}
	slices.SortStableFunc(texts, func(a, b string) int { return len(a) - len(b) })
	compared, undecided, differing := 0, 0, 0
	for i, want := range jvmtest.Ask(t, "testdata/ReadURL.java", texts) {
		// ParseURL reads on where Java gives up, for the rules to say what is wrong.
		if strings.HasPrefix(want, "refused") {
			continue
		}
		u := parseURL(texts[i])
		if slices.ContainsFunc(u.All(), func(part *model.URL) bool { return !part.Complete() && !part.Unbalanced() }) {
			undecided++
			continue
		}
		factory := map[string]string{}
		for _, o := range u.FactoryOptions() {
			factory[strings.TrimPrefix(o.Name, "jms.")] = javaValue(o)
		}
		got := javaMap(factory) + " " + describe(u)
		// What may be part of a password reads as asterisks.
		if strings.Contains(got, "*") && !strings.Contains(texts[i], "*") {
			undecided++
			continue
		}
		if compared++; got != want {
			if differing++; differing <= 40 {
				t.Errorf("%s\n got %s\nJava %s", texts[i], got, want)
			}
		}
	}
	t.Logf("%d URLs, of which Java accepts %d: %d not claimed to be known, %d compared, %d different", len(texts), compared+undecided, undecided, compared, differing)
	if compared < 10_000 {
		t.Error("too few URLs were compared")
	}
}

// describe writes what reaches a transport, as ReadURL.java does.
func describe(u *model.URL) string {
	options := map[string]string{}
	for _, o := range u.Options {
		ofFactory := u.FeedsFactory() && strings.HasPrefix(o.Name, "jms.")
		if o.Lost == model.NotLost && !ofFactory && (u.Scheme != "failover" || !strings.HasPrefix(o.Name, "nested.")) {
			options[o.Name] = javaValue(o)
		}
	}
	if u.Parent != nil && u.Parent.Scheme == "failover" {
		for _, o := range u.Parent.Options {
			if name, nested := strings.CutPrefix(o.Name, "nested."); nested && o.Lost == model.NotLost {
				options[name] = javaValue(o)
			}
		}
	}
	if !u.IsList() {
		port := cmp.Or(u.Port.String(), "-1")
		return fmt.Sprint(u.Scheme, " ", u.Host, " ", cmp.Or(strings.TrimLeft(port, "0"), "0"), " ", javaMap(options))
	}
	var members []string
	for _, member := range u.Members {
		members = append(members, describe(member))
	}
	return u.Scheme + " [" + strings.Join(members, ", ") + "] " + javaMap(options)
}

func javaValue(o model.Option) string {
	if o.Bare {
		return "null"
	}
	return o.Decoded()
}

func javaMap(options map[string]string) string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(options)) {
		pairs = append(pairs, name+"="+options[name])
	}
	return "{" + strings.Join(pairs, ", ") + "}"
}
