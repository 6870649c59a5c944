package parse_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

func TestCodeIsReadTheSameOnAnyNumberOfCores(t *testing.T) {
	const classes = 150
	project := map[string]string{"app.xml": beans(factory("tcp://xml:1"))}
	for i := range classes {
		project[fmt.Sprintf("src/main/java/C%d.java", i)] = javaImports + fmt.Sprintf(`class C%d {
			static final String HOST = "h%[1]d";
			void run() { new ActiveMQConnectionFactory("tcp://" + C%d.HOST + ":1").createConnection(); }
			void unread() { var l = new DefaultMessageListenerContainer( }
		}`, i, (i+1)%classes)
	}
	read := func(cores int) string {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		m := openJava(t, project)
		if len(m.Factories) != classes+1 || len(m.Unread) < classes {
			t.Errorf("%d cores: got %d factories and %d places not read", cores, len(m.Factories), len(m.Unread))
		}
		return describeJava(m)
	}
	if alone, many := read(1), read(8); alone != many {
		t.Errorf("one core:\n%s\neight:\n%s", alone, many)
	}
}

func TestAMentionPrefersTheEarlierWordAndThenTheMainCode(t *testing.T) {
	class := func(body string) string { return javaImports + "class A { " + body + " }" }
	m := openJava(t, map[string]string{
		"pom.xml": "<project/>", "src/main/resources/app.xml": beans(factory("tcp://a:1")),
		"src/it/java/A.java": class("int both, tested;"), "src/main/java/B.java": class("int second; /* first */"),
		"src/main/java/C.java": class("int first, second, both;"), "src/test/java/D.java": class("int tested, first;"),
	})
	for words, want := range map[string]string{
		"first second": "C.java", "absent second first": "B.java", "both": "C.java", "tested first": "A.java", "absent": "",
	} {
		at, found := m.Facts(m.Factories[0].Module).Code.Mentions(strings.Fields(words)...)
		if found != (want != "") || found && !strings.HasSuffix(at.File.Path, want) {
			t.Errorf("%s: got %s, want %s", words, at.Place(), want)
		}
	}
}
