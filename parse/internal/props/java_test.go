package props

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mqlint/mqlint/runtime/jvm/jvmtest"
)

var fragments = []string{
	"a", "b.c", "u", "t", "0", "00", "4f", "é", "队", "😀", "=", "=", ":", " ", " ", "\t", "\f", "\v", "\u00a0", "\u0085", "\u2028", "#", "!", "#---",
	"\n", "\n", "\r", "\r\n", "\r\n", `\`, `\`, `\\`, "\\\n", "\\\r\n", "\\\r", `\ `, `\=`, `\n`, `\t`, `\f`, `\r`, `\b`, `\U0041`,
	`\u0041`, `\u003d`, `\u005C`, `\u000a`, `\uD83D`, `\uDE00`, `\uD83D\uDE00`, "\\u00\\\n e9", "\\uD83D\\\n\\uDE00", "${a:b}", "\x1a", "+", "_",
}

func TestAgreesWithJava(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	texts := make([]string, 30_000)
	for i := range texts {
		for range random.IntN(1 + i%24) {
			if random.IntN(150) == 0 {
				texts[i] += `\u`
			}
			texts[i] += fragments[random.IntN(len(fragments))]
		}
	}
	refused, differing := 0, 0
	for i, want := range jvmtest.Ask(t, "testdata/ReadProperties.java", texts) {
		doc, err := Parse(file(texts[i]))
		got := listed(pairs(doc))
		if err != nil {
			got = "refused"
			refused++
		}
		if plain := plainReading(texts[i]); got != want || plain != want {
			t.Errorf("%q: got %q, and %q from the plain reading; Java has %q", texts[i], got, plain, want)
			if differing++; differing == 20 {
				t.FailNow()
			}
		}
	}
	t.Logf("%d texts, of which both refuse %d", len(texts), refused)
}

func listed(pairs [][2]string) string {
	var b strings.Builder
	for _, pair := range pairs {
		b.WriteString("«" + pair[0] + "→" + pair[1] + "»")
	}
	return b.String()
}
