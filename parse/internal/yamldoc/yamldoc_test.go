package yamldoc

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mqlint/mqlint/parse/source"
)

func file(text string) *source.File { return source.NewFile("a.yml", "", []byte(text)) }

func mustParse(t *testing.T, f *source.File) []Document {
	t.Helper()
	documents, err := Parse(f)
	if err != nil {
		t.Fatal(err)
	}
	return documents
}

func TestFlatten(t *testing.T) {
	tests := []struct{ name, text, want string }{
		{"nested", "a:\n  b:\n    - c: 1\n    - [2, 3]\n  d.e: 4", "a.b[0].c=1@c a.b[1][0]=2@b a.b[1][1]=3@b a.d.e=4@d.e"},
		{"brackets", "a:\n  '[x.y]': 1\n  80: 2", "a[x.y]=1@[x.y] a[80]=2@80"},
		{"empty", "a:\nb: ~\nc: ''\nd: []\ne: {}", "a=(null)@a b=~(null)@b c=@c d=@d"},
		{"documents", "a: 1\n---\n---\nb: 2", "a=1@a | | b=2@b"},
		{"no document", "# nothing", ""},
		{"root list", "- 1", "document[0]=1@-"},
		{"alias", "a: &x {b: 1}\nc: *x", "a.b=1@b c.b=1@b"},
		{"merge", "a: &x {k: 1, l: 1}\nb: &y {l: 2, m: 2}\nc:\n  <<: [*x, *y]\n  k: 3", "a.k=1@k a.l=1@l b.l=2@l b.m=2@m c.l=1@l c.m=2@m c.k=3@k"},
		{"Maven tokens", "a: @x.y@\nb: [@p@, '@q@', me @r@]\n@k@: u@h", "a=@x.y@@a b[0]=@p@@b b[1]=@q@@b b[2]=me @r@@b @k@=u@h@@k@"},
		{"repeated key", "a: 1\na: 2", "a=1@a a=2@a"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			var got []string
			for i, document := range mustParse(t, file(tt.text)) {
				if i > 0 {
					got = append(got, "|")
				}
				for _, e := range document.Entries {
					value := e.Value.String()
					if e.Null {
						value += "(null)"
					}
					got = append(got, e.Key+"="+value+"@"+e.KeyAt.Text())
				}
			}
			if diff := cmp.Diff(tt.want, strings.Join(got, " ")); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestValuesMapToTheFile(t *testing.T) {
	// The last value of each text holds the only "HERE".
	tests := []struct{ name, text, value string }{
		{"plain", "队😀: 列 HERE # c", "列 HERE"},
		{"byte order mark", "\ufeffa: xHERE", "xHERE"},
		{"plain over lines", "a: x \n  y\n\n  HERE\n", "x y\nHERE"},
		{"single", "a: 'it''s\n  HERE '", "it's HERE "},
		{"double", `a: "\u961f\t\"\x41 HERE"`, "队\t\"A HERE"},
		{"double over lines", "a: \"x \\\n  y\n  \\ HERE\"", "x y  HERE"},
		{"literal", "a: |\n  x \n\n    y\n  HERE\n", "x \n\n  y\nHERE\n"},
		{"literal with an indicator", "a: |2+ # c\n\n    HERE\n\n", "\n  HERE\n\n"},
		{"folded", "a: >-\n  x\n  y\n\n  HERE\n", "x y\nHERE"},
		{"anchor and tag", "a: &x !!str # c\n  xHERE", "xHERE"},
		{"alias", "a: &x xHERE\nb: *x", "xHERE"},
		{"after a Maven token", "a: [@v@, @w@-HERE]", "@w@-HERE"},
		{"after a line separator", "a: 'x\u2028 y'\nb: xHERE", "xHERE"},
		{"far along a line", "a: [" + strings.Repeat("é, ", 99) + "xHERE]", "xHERE"},
	}
	for _, tt := range tests {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			t.Run(tt.name, func(t *testing.T) {
				f := file(strings.ReplaceAll(tt.text, "\n", lineEnd))
				entries := mustParse(t, f)[0].Entries
				value := entries[len(entries)-1].Value
				if value.String() != tt.value {
					t.Fatalf("value = %q, want %q", value.String(), tt.value)
				}
				start := strings.Index(tt.value, "HERE")
				if got := value.Slice(start, start+len("HERE")).Span().Text(); got != "HERE" {
					t.Errorf("HERE maps to %q", got)
				}
			})
		}
	}
}

func TestEdits(t *testing.T) {
	const refused = ""
	tests := []struct{ text, value, want string }{
		{"a: tcp://h # c", "tcp://h?x=1&y=2", "a: tcp://h?x=1&y=2 # c"},
		{"a: h?x=1", "h?x=1&y=2", "a: h?x=1&y=2"},
		{"a: (tcp://h)", "failover:(tcp://h)", "a: failover:(tcp://h)"},
		{"a: tcp://h", "failover:(tcp://h)", "a: failover:(tcp://h)"},
		{"a: 6", "-1", "a: -1"},
		{"a: -1", "1", "a: 1"},
		{"a: true", "false", "a: false"},
		{"a: xy", "&y", refused},
		{"a: xy", "xy: z", refused},
		{"a: xy", "xy #z", refused},
		{"a: xy", "xy:", refused},
		{"a: xy", "xy,z", "a: xy,z"},
		{"a: [xy]", "xy,z", refused},
		{"a: 'x'", "x's: #", "a: 'x''s: #'"},
		{"a: 'x'", "x\n", refused},
		{`a: ""`, "\"\\\n队", `a: "\"\\\n队"`},
		{"a: \"\xe9\"", "\uf7e9队", "a: \"\xe9\\u961f\""},
		{"a: >-\n  x,\n  y\nb: 1", "x, y: #z", "a: >-\n  x,\n  y: #z\nb: 1"},
		{"a: |\n  x\nb: 1", "x\ny", refused},
		{"a: # c\nb: 1", "x", "a: x # c\nb: 1"},
		{"a: []", "x", refused},
	}
	for _, tt := range tests {
		f := file(tt.text)
		change := mustParse(t, f)[0].Entries[0].Value.Replace(tt.value)
		got, err := f.Splice(change.Edits())
		if change.Refusal() != "" {
			got = []byte(refused)
		}
		if err != nil || string(got) != tt.want {
			t.Errorf("%q set to %q gives %q, %v; want %q", tt.text, tt.value, got, err, tt.want)
		}
	}
}

func TestErrors(t *testing.T) {
	multiplied := func(level string) string {
		text := "a0: &a0 {k: x}\n"
		for i := range 30 {
			text += fmt.Sprintf("a%d: &a%[1]d "+level+"\n", i+1, i)
		}
		return text
	}
	tests := []struct {
		name, text, cause string
		line, documents   int
		limit             bool
	}{
		{"second document", "a: 1\n---\nb: 1\nc: d: e\n", "mapping values", 4, 1, false},
		{"tab", "a:\n\tb: 1", "cannot start any token", 2, 0, false},
		{"indentation", "a:\n    b: 1\n  c: 2\n", "expected key", 3, 0, false},
		{"unknown anchor", "a: 1\nb: *x", "unknown anchor", 2, 0, false},
		{"control character", "a: 1\nb: \x01", "control characters", 2, 0, false},
		{"merged scalar", "a: 1\n<<: x", "merge", 2, 0, false},
		{"deep", strings.Repeat("[", 300) + strings.Repeat("]", 300), "limit of 256", 1, 0, true},
		{"too deep for the library", strings.Repeat("[", 20_000), "limit of 256", 1, 0, true},
		{"cycle", "a: &x [*x]", "limit of 256", 1, 0, true},
		{"merge cycle", "a: &x {<<: *x}", "limit of 256", 1, 0, true},
		{"multiplied aliases", multiplied("[*a%[2]d, *a%[2]d]"), "aliases repeat", 0, 0, true},
		{"multiplied merges", multiplied("{<<: [*a%[2]d, *a%[2]d]}"), "aliases repeat", 0, 0, true},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			f := file(tt.text)
			documents, err := Parse(f)
			if err == nil {
				t.Fatal("no error")
			}
			line := f.Position(err.At.Start).Line
			if !strings.Contains(err.Cause, tt.cause) || err.Limit != tt.limit || len(documents) != tt.documents || tt.line != 0 && line != tt.line {
				t.Errorf("got %q on line %d, Limit %v, after %d documents", err, line, err.Limit, len(documents))
			}
		})
	}
}
