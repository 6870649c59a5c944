package parse_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/mqlint/mqlint/parse"
)

func TestEncodingsGiveTheSamePlace(t *testing.T) {
	for name, e := range map[string]encoding.Encoding{
		"UTF-8":    unicode.UTF8BOM,
		"UTF-16":   unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"GBK":      simplifiedchinese.GBK,
	} {
		for path, text := range map[string]string{
			"app.xml": `<?xml version="1.0" encoding="` + name + `"?><beans><bean ` + factoryClass + "><constructor-arg\n" +
				`name="brokerURL"><!--消息队列地址--><value>tcp://a:1</value></constructor-arg></bean></beans>`,
			"mq.properties":   "# 消息队列的连接地址\n消息队列地址.jms=" + strings.Repeat(" ", 26) + "tcp://a:1\n",
			"application.yml": "# 消息队列的连接地址\nspring.activemq.broker-url:" + strings.Repeat(" ", 10) + "tcp://a:1\n",
		} {
			if name == "UTF-16BE" && path != "app.xml" {
				continue // Without a mark, only XML shows its encoding.
			}
			t.Run(name+" "+path, func(t *testing.T) {
				raw, err := e.NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
				if err != nil {
					t.Fatal(err)
				}
				pom := "<project><properties><project.build.sourceEncoding>GBK</project.build.sourceEncoding></properties></project>"
				found := open(t, files{path: raw, "pom.xml": pom}, parse.Options{}).Models[0].URLs
				if len(found) != 1 {
					t.Fatalf("found %d URLs", len(found))
				}
				at := found[0].Span()
				if p := at.File.Position(at.Start); at.Text() != "tcp://a:1" || p.Line != 2 || p.Column != 38 {
					t.Errorf("found %q at %d:%d, want it at 2:38", at.Text(), p.Line, p.Column)
				}
			})
		}
	}
}

func TestTheBuildNamesTheEncodingOfJava(t *testing.T) {
	// In Shift_JIS, the second byte of this character is a backslash.
	const code = "import org.apache.activemq.ActiveMQConnectionFactory;\nclass A { String t = \"\x95\x5c\";\n" +
		`Object f() { return new ActiveMQConnectionFactory("tcp://a:1"); } }`
	pom := func(inside string) string { return "<project><artifactId>top</artifactId>" + inside + "</project>" }
	const property = "<properties><project.build.sourceEncoding>Shift_JIS</project.build.sourceEncoding></properties>"
	found := are("tcp://a:1 in app/A.java")
	cases := []reading{
		{"Maven's property", files{"app/pom.xml": pom(property)}, found},
		{"a parent's", files{"pom.xml": pom(property), "app/pom.xml": "<project><parent><artifactId>top</artifactId></parent></project>"}, found},
		{"the compiler's own", files{"app/pom.xml": pom(`<properties><e>MS932</e><project.build.sourceEncoding>UTF-8</project.build.sourceEncoding></properties>
			<build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId><configuration><encoding>${e}</encoding></configuration></plugin></plugins></build>`)}, found},
		{"Gradle", files{"app/build.gradle": "// options.encoding = 'UTF-8'\ncompileJava.options.encoding = 'SJIS'"}, found},
		{"Gradle's root project", files{"build.gradle.kts": `allprojects { tasks.withType<JavaCompile> { options.encoding = "SJIS" } }`, "app/build.gradle.kts": ""}, found},
	}
	for _, c := range cases {
		c.files["app/A.java"] = code
	}
	expect(t, parse.Options{}, urls, cases)
}
