package model_test

import (
	"maps"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/redact"
	"github.com/mqlint/mqlint/parse/source"
)

// FuzzParseURL checks single addresses against net/url, that each part knows its
// place, and that setting or removing an option does that and nothing else.
func FuzzParseURL(f *testing.F) {
	maker := urlMaker{rand.New(rand.NewPCG(3, 4))}
	for i := range 60 {
		f.Add(maker.url(0), uint8(i))
	}
	for _, once := range []string{"tcp://a:1?x=1?jms.y=2", "tcp://a:1?x=1&", "tcp://a:1?x=1&&", "tcp://a:1?&", "failover:(tcp://a:1)&", "failover://tcp://a:1?jms.x=1&"} {
		f.Add(once, uint8(0))
	}
	f.Fuzz(checkURL)
}

func checkURL(t *testing.T, text string, index uint8) {
	u := parseURL(text)
	if !utf8.ValidString(text) || u.String() != text || strings.Contains(text, "\x1a") {
		return
	}
	// A URL with a password in pieces reads otherwise than it is written, and is not edited.
	if u.Text.Append("x").Refusal() != "" {
		return
	}
	all := u.All()
	for _, part := range all {
		pieces := []source.Text{part.Text, part.Host, part.Port}
		for _, o := range part.Options {
			pieces = append(pieces, o.Whole, o.Separator, o.Key, o.Value.Text)
		}
		for _, piece := range pieces {
			if piece.Len() > 0 && piece.Span().Text() != piece.String() {
				t.Fatalf("%q is placed at %q", piece, piece.Span().Text())
			}
		}
		checkAgainstNetURL(t, part)
	}
	// A faulty URL is mended by its own rule first.
	// What the test adds has made-up names, which would pass for more of a password.
	if !slices.ContainsFunc(all, isFaulty) && !slices.ContainsFunc(redact.InURL(text), func(s redact.Stretch) bool { return s.Password }) {
		checkEdits(t, u, int(index))
	}
}

func checkAgainstNetURL(t *testing.T, u *model.URL) {
	want, err := url.Parse(u.String())
	if err != nil || want.Host == "" || u.IsList() || u.Scheme == "vm" || isFaulty(u) || strings.ContainsAny(u.String(), "%(#") {
		return
	}
	if address := strings.TrimSuffix(want.Host, ":"); u.Address() != address {
		t.Fatalf("the address of %s is %q, and %q in net/url", u, u.Address(), address)
	}
	query, err := url.ParseQuery(want.RawQuery)
	if err != nil || strings.Contains(want.RawQuery, "?") {
		return
	}
	got := url.Values{}
	for _, o := range u.Options {
		got.Add(strings.ReplaceAll(o.Name, "+", " "), o.Decoded())
	}
	if !maps.EqualFunc(got, query, slices.Equal) {
		t.Fatalf("the options of %s are %q, and %q in net/url", u, got, query)
	}
}

func isFaulty(u *model.URL) bool {
	text := u.String()
	return u.Scheme == "" || !u.Complete() || strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' }) ||
		u.IsList() && (len(u.Members) == 0 || strings.Contains(text, ",,")) || u.Parent != nil && strings.Contains(text, "#") ||
		!u.IsList() && strings.ContainsAny(text, "()") || strings.Count(text, "#") > 1 ||
		strings.Count(text, "?") > 1 && (strings.Contains(text, "&&") || strings.Contains(text, "?&") || strings.Contains(text, "&?") || strings.Contains(text, "??")) ||
		slices.ContainsFunc(u.Options, func(o model.Option) bool {
			return o.Lost != model.NotLost || o.Name == "" || strings.ContainsAny(o.Whole.String(), "()")
		})
}

func checkEdits(t *testing.T, u *model.URL, index int) {
	before := settingsOf(u)
	edited := func(change source.Change, want []string) {
		if change.Refusal() != "" {
			return
		}
		raw, err := u.Span().File.Splice(change.Edits())
		if err != nil {
			t.Fatal(err)
		}
		if got := settingsOf(parseURL(string(raw))); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Fatalf("%s became %s, with %q; want %q", u, raw, got, want)
		}
	}
	if !strings.Contains(strings.ToLower(u.String()), "added") {
		edited(u.Set(model.Assignment{Name: "added", Value: "1"}), append(slices.Clone(before), "0 added=1"))
	}
	if len(u.Options) > 0 {
		o := u.Options[index%len(u.Options)]
		at := slices.Index(before, setting(u, o))
		edited(u.Remove(o), slices.Delete(slices.Clone(before), at, at+1))
	}
}

// settingsOf lists the addresses, and each option with the depth at which it works.
func settingsOf(u *model.URL) (all []string) {
	for _, part := range u.All() {
		all = append(all, part.Scheme+" "+part.Address())
		for _, o := range part.Options {
			all = append(all, setting(part, o))
		}
	}
	slices.Sort(all)
	return all
}

func setting(u *model.URL, o model.Option) string {
	depth := "0"
	switch {
	case o.Lost != model.NotLost:
		depth = "lost"
	case !u.FeedsFactory() || !strings.HasPrefix(o.Name, "jms."):
		for ; u.Parent != nil; u = u.Parent {
			depth += "+1"
		}
	}
	return depth + " " + o.Whole.String()
}
