package syntax

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mqlint/mqlint/parse/source"
)

const java, kotlin = false, true

type treeCase struct {
	kotlin     bool
	code, want string
}

func inMethod(code string, kotlin bool) string {
	if kotlin {
		return "fun m() {\n" + code + "\n}"
	}
	return "class A { void m() {\n" + code + "\n} }"
}

func statementsOf(code string, kotlin bool) []Node {
	return parseText(inMethod(code, kotlin), kotlin).Classes[0].Methods[0].Body.Statements
}

var statementCases = []treeCase{
	{java, `final Map<String, List<? extends a.B>> m = new HashMap<>(), n[];`, `final m:Map<String,List<a.B>>=new HashMap(); final n:[]<Map<String,List<a.B>>>`},
	{java, `var x = a + b * c - d >> 1 >= e && !f || g;`, `x:=(|| (&& (>= (>> (- (+ a (* b c)) d) 1) e) (! f)) g)`},
	{java, `f(a < b, c > d); a >>>= 2; a[i][j] = b = 3;`, `f((< a b), (> c d)); (>>>= a 2); (= a.get(i).get(j) (= b 3))`},
	{java, `x = (A<B>) (c) + (d) - (int) -e + (f) - g;`, `(= x (- (+ (- (+ (cast A<B> c) d) (cast int (- e))) f) g))`},
	{java, `r = (Runnable & Serializable) () -> a ? b : c -> { return; };`, `(= r (cast Runnable (lambda () (if a b (lambda (c:) {(return _)})))))`},
	{java, `f((a, b) -> a, (final String s, var t) -> s, List<A>::new, int[]::new, super::g, A[].class);`,
		`f((lambda (a:, b:) a), (lambda (final s:String, t:) s), List::new, int::new, super::g, A.class)`},
	{java, `this.<T>f(A.this.x, outer.new B(), new int[2][], new String[] {"a", "b",});`, `this.f<T>(this.x, new B(), new []<[]<int>>(2), (list "a" "b"))`},
	{java, `new B(1) { int x; { setA(2); } };`, `new B(1) :B[x:int | <init>() {setA(2)}]`},
	{java, `if (a instanceof final B<?> b && c instanceof P(int x, var y)) f(); else if (d) ; else { }`,
		`(if (&& (instanceof a final b:B<>) (instanceof c)) f() (if d ~{} {}))`},
	{java, `out: for (int i = 0, j = 1; i < j; i++, --j) for (var s : all) continue out;`,
		`(loop [i:int=0; j:int=1; (< i j); (++ i); (-- j)] (loop [s:; all] jump))`},
	{java, `do f(); while (a); while (b) synchronized (this) { throw e; }`, `(loop [a] f()); (loop [b] {(throw e)})`},
	{java, `try (var a = f(); b) { g(); } catch (X | Y e) { h(); } finally { i(); }`, `(try {a:=f(); b; g()} [{e:X; h()}] {i()})`},
	{java, `switch (a) { case 1: case 2: f(); break; default: g(); }`, `(switch! a ~{f(); jump} ~{g()})`},
	{java, `x = switch (a) { case B b when b.c() -> 1; case null, default -> { yield -2; } };`, `(= x (switch! a 1 {(return@ -2)}))`},
	{java, `yield = record; Thread.yield(); assert a : "b"; record P(int x) {}`,
		`(= yield record); Thread.yield(); assert(a, "b"); new () P[final x:int | constructor P(final x:int) _]`},
	{java, `f(1_000L, 0x1F, 0xFFFFFFFF, 017, 0b11, 1e3, .5f, 2., 1.50d, -1, - 1, 'a', '\n', true, null);`,
		`f(1000, 31, -1, 15, 3, 1000, 0.5, 2, 1.50, -1, (- 1), "a", "\n", true, null)`},
	{java, `\u0061b\uu0063("\u00e9\ud83d\ude00\101\0\s\\u0041"); // \u000a g();`, `abc("é😀A\x00 \\u0041"); g()`},
	{java, "f(\"\"\"\n    a  \n      b\\\n    c\\s\n\n   \"\"\");", `f(" a\n   b c \n\n")`},

	{java, `a(); b c d; e();`, `a(); bad‹b c d;›; e()`},
	{java, `a(1; b(); c)); d();`, `bad‹a(1;›; b(); bad‹c));›; d()`},
	{java, `if (a b) { c(); } else { d(); } e(() -> { # ; f(); });`, `bad‹if (a b) { c(); } else { d(); }›; e((lambda () {bad‹# ;›; f()}))`},
	{java, `a("\u0022 + b + \u0022"); c();`, `bad‹a("\u0022 + b + \u0022");›; c()`},

	{kotlin, "val a = b\n-c\n(d)\n[e]", `final a:=b; (- c); d; (list e)`},
	{kotlin, "var a: B? = b\n  .c()\n  ?.d!!\n  ?: e +\n f(g\n + h)\n && i", `a:B=(&& (?: b.c().d (+ e f((+ g h)))) i)`},
	{kotlin, `F(url = "a", *rest).apply { user = b; c += 1 }`, `F(url="a", (* rest)).apply((lambda () {(= user b); (+= c 1)}))`},
	{kotlin, `f<A, B<*>>(1) { a, (b, _): P -> a }; g<A> { }; h(a < b, c > d)`,
		`f<A,B<>>(1, (lambda (a:, (b, _):P) {final b:=(b, _).component1(); final _:=(b, _).component2(); a})); g<A>((lambda () {})); h((< a b), (> c d))`},
	{kotlin, `val (a, b) = c to d + 1`, `final (a, b):=c.to((+ d 1)); final a:=(a, b).component1(); final b:=(a, b).component2()`},
	{kotlin, `x = a as? B ?: c !in 1..<2 && d !is E<*>`, `(= x (&& (!in (?: (cast B a) c) (..< 1 2)) (!is d)))`},
	{kotlin, "val a = if (b) c\nelse d\nif (e) return else throw f", `final a:=(if b c d); (if e (return _) (throw f))`},
	{kotlin, "when (val a = f()) {\n is B, in c -> if (d) e\n else -> { g }\n}\nwhen { a -> b; c -> d }", `(switch! final a:=f() (if d e _) {g}); (switch _ b d)`},
	{kotlin, "out@ for ((k, v) in m) { continue@out }\ndo a() while (b)",
		`(loop [final (k, v):; final k:=(k, v).component1(); final v:=(k, v).component2(); m] {jump}); (loop [b] a())`},
	{kotlin, "val a = try { b }\ncatch (e: E) { null }\nfinally { c() }", `final a:=(try {b} [{e:E; null}] {c()})`},
	{kotlin, "a.forEach each@{ return@each this@A.b }\nreturn\nc", `a.forEach((lambda () {(return@ this.b)})); (return _); c`},
	{kotlin, "f(A::class.java, ::g, a::h, a[1], b(1)(2), synchronized(l) { c })", `f(A.class.java, _::g, a::h, a.get(1), b(1).invoke(2), {c})`},
	{kotlin, "val `a b` by lazy { 1uL } /* a /* b */ c */\nvalue\nval data = open", `final a b:=lazy((lambda () {1})); value; final data:=open`},
	{kotlin, "fun f(a: Int) = a\nval g: suspend A.(b: B) -> C = fun(x) { }", `final f:=(lambda (final a:Int) ~{(return a)}); final g:-><C>=(lambda (final x:) {})`},
	{kotlin, `object : I, B(1) { val a = 2 }`, `new B(1) :B,I[final a:=2]`},
	{kotlin, `f("tcp://$a:${b("}$c")}$d.e", "\${a} $ $1 \u0041", '$')`,
		`f((template "tcp://" a ":" b((template "}" c "")) "" d ".e"), "${a} $ $1 A", "$")`},
	{kotlin, "f(\"\"\"a\\n\n$b\"\"\"\", $$\"${a} $$$b\")", `f((template "a\\n\n" b "\""), (template "${a} $" b ""))`},

	{kotlin, "a()\nb c\n  .d()\nval = 1\ne()", `a(); bad‹b c` + "\n" + `  .d()›; bad‹val = 1›; e()`},
	{kotlin, "val a =\nval b = \"c\nd()", `bad‹val a =›; bad‹val b = "c›; d()`},
	{kotlin, `a("\é"); b("$c\1"); d()`, `bad‹a("\é");›; bad‹b("$c\1");›; d()`},
	{kotlin, "when (a) {\n 1 -> #\n 2 -> b\n}", `(switch a bad‹1 -> #› b)`},
}

func TestStatements(t *testing.T) {
	for _, c := range statementCases {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			got := joined(statementsOf(strings.ReplaceAll(c.code, "\n", lineEnd), c.kotlin), "; ", show)
			if got = strings.ReplaceAll(got, "\r", ""); got != c.want {
				t.Errorf("%s\n got %s\nwant %s", c.code, got, c.want)
			}
		}
	}
}

var classCases = []treeCase{
	{java, `@a.B(c = {1, @D("e")}) public sealed class A<T extends B<T>> extends C<T> implements D, E permits F {
			@V("x") private static final String a = "b", c;
			static { f(); }
			A(int... a) throws X { super(a); }
			@Bean public <T> List<T>[] m(A this, @Q final T t) { }
			non-sealed interface I { int N = 1; default void d() { } void e(); }
			@interface N { String[] v() default {}; }
		}`,
		`@a.B(c=(list 1 D(value="e"))) A:C<T>,D,E[@V(value="x") static final a:String="b" | @V(value="x") static final c:String | static <init>() {f()} | ` +
			`constructor A(a:[]<int>) {super(a)} | @Bean m(@Q final t:T)[]<List<T>> {} | I[static final N:int=1 | d()void {} | e()void _] | N[v()[]<String> _]]`},
	{java, `enum E implements I { @D A("a") { void m() { } }, B, ; E(String s) { } }`,
		`E:I[@D static final A:E=new E("a") :E[m()void {}] | static final B:E=new E() | constructor E(s:String) {}]`},
	{java, `record R(@V String a) { R { f(a); } R() { this("b"); } }`, `R[@V final a:String | constructor R(@V final a:String) {f(a)} | constructor R() {this("b")}]`},
	{java, `open module a.b { requires c; }`, ``},
	{java, `class A { int a; void b(int int int) { } int c = ; int d; }`, `A[a:int | d:int] gaps ‹void b(int int int) { }› ‹int c = ;›`},
	{java, `class A { void a() { b();`, `A[a()void {b()}] gaps ‹{› ‹{›`},

	{kotlin, `@C class A<T> @Inject private constructor(@param:V("x") private val a: String = "b", vararg c: Int) : I by d, B(a) where T : X {
			@field:[P Q(1)] lateinit var e: E
				private set
			val url: String get() = "f"
			init { g() }
			constructor() : this("h") { i() }
			@Bean fun <T> m(): T = j()
			companion object Named : J { const val K = 1; fun l() { } }
			data object O { val n = 2 }
		}`,
		`@C A:B,I[@V(value="x") final a:String="b" | final <delegate>:I=d | @P @Q(value=1) e:E | final url:String | static final K:=1 | ` +
			`@Inject constructor A(@V(value="x") final a:String="b", final c:[]<Int>) ~{super(a)} | getUrl()String ~{(return "f")} | <init>() {g()} | ` +
			`constructor A() {this("h"); i()} | @Bean m()T ~{(return j())} | static l() {} | O[static final n:=2]]`},
	{kotlin, "typealias F = (A) -> B\nfun interface I { fun m() }\nval a = 1\nfun a.B<C>?.f() { }\nval B.g get() = 2\nclass D : E\n(3)",
		`I[m() _] D:E[constructor D() ~{super(3)}] [static final a:=1 | static a.B<C>.f() {} | static B.getG() ~{(return 2)}]`},
	{kotlin, `enum class E(val a: Int) { A(1), B(2) { }; fun m() { } }`,
		`E[final a:Int | static final A:E=new E(1) | static final B:E=new E(2) :E[] | constructor E(final a:Int) _ | m() {}]`},
	{kotlin, "class A {\n fun (a b) { }\n val c = 1\n}", `A[final c:=1] gaps ‹fun (a b) { }›`},
	{kotlin, "class A {\n @P(a b)\n fun c() { }\n}", `A[@P(value=bad‹(a b)›) c() {}] gaps ‹(a b)›`},
}

func TestClasses(t *testing.T) {
	for _, c := range classCases {
		f := parseText(c.code, c.kotlin)
		got := joined(f.Classes, " ", showClass) + when(len(f.Gaps) > 0, " gaps") + joined(f.Gaps, "", func(at source.Span) string { return " ‹" + at.Text() + "›" })
		if got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.code, got, c.want)
		}
	}
}

func TestPackageAndImports(t *testing.T) {
	for _, c := range []struct {
		file *File
		want []Import
	}{
		{parseText("\ufeffpackage a . b; import c.D; import static e.F.*;", java), []Import{{Path: "c.D"}, {Path: "e.F", Static: true, Wildcard: true}}},
		{parseText("@file:N(\"x\")\npackage a.`b`\nimport c.D as E\nimport f.*\nclass A", kotlin), []Import{{Path: "c.D", Alias: "E"}, {Path: "f", Wildcard: true}}},
	} {
		if diff := cmp.Diff(c.want, c.file.Imports); diff != "" || c.file.Package != "a.b" || len(c.file.Gaps) > 0 {
			t.Errorf("package %q, gaps %v, imports %s", c.file.Package, c.file.Gaps, diff)
		}
	}
}

func TestWalkGivesEachNodeWithItsText(t *testing.T) {
	for _, c := range []treeCase{
		{java, `if (a) (b).c(1); new D() { int e = 2; };`, `if (a) (b).c(1)|a|(b).c(1)|b|1|new D() { int e = 2; }|int e = 2|2`},
		{kotlin, `val a = b!!.c("$d") { e }`, `val a = b!!.c("$d") { e }|b!!.c("$d") { e }|b|"$d"||d||{ e }|{ e }|e`},
		{kotlin, `class A(val b: B, c: C)`, `class A(val b: B, c: C)|val b: B|c: C`},
	} {
		var got []string
		Walk(&Block{Statements: statementsOf(c.code, c.kotlin)}, func(n Node) bool {
			got = append(got, n.Span().Text())
			return true
		})
		if got := strings.Join(got[1:], "|"); got != c.want {
			t.Errorf("got %s\nwant %s", got, c.want)
		}
	}
}

func TestOuterClasses(t *testing.T) {
	top := parseText(`class A { class B { Object c = new C() { }; } }`, java).Classes[0]
	if anonymous := top.Nested[0].Fields[0].Value.(*New).Body; anonymous.Outer != top.Nested[0] || anonymous.Outer.Outer != top || top.Outer != nil {
		t.Error("the classes are not linked from the inside out")
	}
}

func TestLimits(t *testing.T) {
	const tooDeep = "statements and expressions are nested deeper than the limit of 1280"
	for _, c := range []treeCase{
		{java, strings.Repeat("(", 300), "brackets are nested deeper than the limit of 256"},
		{kotlin, strings.Repeat(`"${`, 300), "brackets are nested deeper than the limit of 256"},
		{java, strings.Repeat("a.", 1_000_000), "the code has more tokens than the limit of 2000000"},
		{java, strings.Repeat("if (a) ", 1300) + ";", tooDeep},
		{java, "x = " + strings.Repeat("(A) ", 1300) + "b;", tooDeep},
		{java, strings.Repeat("A<", 1300) + "B" + strings.Repeat(">", 1300) + " c;", tooDeep},
		{kotlin, strings.Repeat("- ", 1300) + "a", tooDeep},
	} {
		if f := parseText(inMethod(c.code, c.kotlin), c.kotlin); f.PastLimit == nil || f.PastLimit.Cause != c.want || len(f.Classes) > 0 {
			t.Errorf("%.20s: got %v, want %s", c.code, f.PastLimit, c.want)
		}
	}
}

// These would not end if the parser searched any run of tokens once for each of them.
func TestALongChainIsAGap(t *testing.T) {
	for _, link := range []string{"a < ", "a + ", "a.", "a().", "a[0].", "a<b>.", "@A a < "} {
		for _, kotlin := range []bool{java, kotlin} {
			statements := statementsOf(strings.Repeat(link, 200_000)+"a; b();", kotlin)
			if _, bad := statements[0].(*Bad); !bad || show(statements[len(statements)-1]) != "b()" {
				t.Errorf("%q, Kotlin %t: got %T first", link, kotlin, statements[0])
			}
		}
	}
}

func TestIndexPassesOverComments(t *testing.T) {
	for text, want := range map[string]int{`/* a */ a`: 8, "// a\n\"//\" a": 10, `"a"`: 1, `/* a`: -1, `b`: -1} {
		if got := Index(text, "a"); got != want {
			t.Errorf("%q: got %d, want %d", text, got, want)
		}
	}
}

func TestOnlyTheBodiesWithAWordAreRead(t *testing.T) {
	const code = `class A { void a() { f("}"); } void b() { new B() { void c() { wanted(); } }; } int d = 1; void e() { g(`
	file := Parse(source.NewFile("A.java", "", []byte(code)), java, "wanted")
	class := file.Classes[0]
	if len(class.Methods) != 3 || len(class.Fields) != 1 {
		t.Fatalf("got %d methods and %d fields", len(class.Methods), len(class.Fields))
	}
	if passed := class.Methods[0].Body; len(passed.Statements) != 0 || passed.At.Text() != `{ f("}"); }` {
		t.Errorf("got %d statements in %s", len(passed.Statements), passed.At.Text())
	}
	if inner := class.Methods[1].Body.Statements[0].(*New).Body.Methods[0]; len(inner.Body.Statements) != 1 {
		t.Error("the body with the word is empty")
	}
}

func TestWhereABlockCommentEnds(t *testing.T) {
	for _, c := range []struct {
		text         string
		java, kotlin int // 0 for never
	}{{"/**/a", 4, 4}, {"/*/a", 0, 0}, {"/* a/b **/c", 10, 10}, {"/* /* */ */", 8, 11}, {"/*/*/ */", 5, 0}, {"/* /**/*/", 7, 9}} {
		for nests, want := range map[bool]int{java: c.java, kotlin: c.kotlin} {
			if kind, length := measureBlockComment(c.text, nests); (kind == commentToken) != (want > 0) || want > 0 && length != want {
				t.Errorf("%q, nested %t: got kind %d and %d bytes, want %d", c.text, nests, kind, length, want)
			}
		}
	}
}

func TestEachWordOfALongFileHasItsNeighbours(t *testing.T) {
	const statements = 500
	count := 0
	for w := range Words(source.NewFile("A.java", "", []byte(";"+strings.Repeat("x /* y */ ();", statements)))) {
		if count++; w.At.Text() != "x" || w.Before != ";" || w.After != [2]string{"(", ")"} {
			t.Fatalf("word %d is %q, between %q and %q", count, w.At.Text(), w.Before, w.After)
		}
	}
	if count != statements {
		t.Errorf("got %d words", count)
	}
}
