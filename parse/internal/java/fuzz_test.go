package java

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/mqlint/mqlint/parse/model"
)

// FuzzRead checks the lexer against a regular expression, and that comments and
// line breaks between the tokens do not change what the reader finds.
func FuzzRead(f *testing.F) {
	f.Add(`import org.apache.activemq.*; class A { static final String U = "failover:(tcp://a\u003a1" + B.P + ")"; @Value("${u:x}") String v;
		@Bean ActiveMQConnectionFactory f(@Qualifier("q") ConnectionFactory c) { var f = new ActiveMQConnectionFactory(U); RedeliveryPolicy p = f.getRedeliveryPolicy();
		if (v != null) p.setRedeliveryDelay(-1 * 5L); else switch (v) { case "a" -> f.setBrokerURL(String.format("%s", 'c')); }
		f.createConnection().createSession(true, 0).createConsumer(q).set(m -> new X<>() { int i = 0; void g() {} }); return f; }
		@JmsListener(destination = """
		q""") void l() {} /* c */ }`)
	f.Add(`import org.apache.activemq.*; class B { ActiveMQConnectionFactory f = new ActiveMQConnectionFactory("u", "p", "tcp://a:" + 61616 + "?x=\\1\t");
		B() throws E { try (var c = f.createConnection()) { for (int i = 0; i < 0x1F; i++) f.setUseAsyncSend(!true); } catch (E | F e) { } finally { f.setTrustAllPackages(true); }
		RedeliveryPolicy p = new RedeliveryPolicy() {{ setMaximumRedeliveries((int) 1_0); setBackOffMultiplier(2.5d); }}; f.setRedeliveryPolicy(p); // d
		f.setTrustedPackages(Arrays.asList("a", x ? "b" : null)); BrokerService b = new BrokerService(); b.addConnector(url()); b.start(); }
		static String url() { return new StringBuilder("tcp://").append(H).toString(); } enum K { A, B } record R(int a) {} }`)
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || strings.ContainsAny(text, "\x00\uFEFF") || strings.HasPrefix(text, "<?xml") {
			return // these are matters of decoding
		}
		var words, code []string
		for token, ok := nextToken(text, 0); ok; token, ok = nextToken(text, token.end) {
			if words = append(words, text[token.start:token.end]); token.kind != commentToken {
				code = append(code, text[token.start:token.end])
			}
		}
		if want := tokenPattern.FindAllString(text, -1); !slices.Equal(words, want) {
			t.Fatalf("got %q, want %q", words, want)
		}
		m := collect(text)
		for _, factory := range m.Factories {
			if !strings.HasSuffix(factory.At.Text(), "ConnectionFactory") {
				t.Fatalf("a factory at %q", factory.At.Text())
			}
		}
		// A literal that is not closed would take in what is added.
		if slices.ContainsFunc(code, func(word string) bool { return strings.ContainsAny(word[:1], `"'`) && !closedPattern.MatchString(word) }) {
			return
		}
		plain, spread := strings.Join(code, " "), strings.Join(code, " /* ( */ // \"\r\n\t")
		if want, got := digest(collect(plain)), digest(collect(spread)); got != want {
			t.Fatalf("with comments it reads\n%s\nand without\n%s", got, want)
		}
	})
}

const (
	textBlock = `"""(?:\\.|[^\\])*?"""`
	letter    = `\w$\x{80}-\x{10FFFF}`
)

var (
	tokenPattern = regexp.MustCompile(`(?s)\d[.` + letter + `]*|[` + letter + `]+|//[^\r\n]*|/\*.*?(?:\*/|$)|` + textBlock + `|""".*|` +
		`"(?:\\.?|[^\\"\n])*"?|'(?:\\.?|[^\\'\n])*'?|->|::|\+\+|--|[-=!<>+*/%|&^]=|[^\x00- ]`)
	closedPattern = regexp.MustCompile(`(?s)^(?:` + textBlock + `|"(?:\\.|[^\\"])*"|'(?:\\.|[^\\'])*')$`)
)

// digest is what was found, without the places.
func digest(m *model.Model) string {
	var b strings.Builder
	fmt.Fprintln(&b, len(m.Brokers), len(m.Consumers), len(m.Producers), len(m.Policies))
	for _, u := range m.URLs {
		fmt.Fprintf(&b, "%q\n", u.Text.Masked())
	}
	for _, factory := range m.Factories {
		for _, p := range factory.Properties {
			fmt.Fprintf(&b, "%s=%q\n", p.Name, p.Value.Text.Masked())
		}
	}
	return unknownPart.ReplaceAllString(b.String(), "?")
}

// unknownPart is as long as the code that it stands for.
var unknownPart = regexp.MustCompile(`(?:\\x1a)+`)
