package parse_test

import (
	"maps"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/parse/source"
)

// openMarked opens files of which one has a span between « and ».
func openMarked(t *testing.T, trees ...files) (*parse.Workspace, source.Span) {
	t.Helper()
	all, disk := files{}, fstest.MapFS{}
	for _, tree := range trees {
		maps.Copy(all, tree)
	}
	var at source.Span
	for name, text := range all {
		before, rest, marked := strings.Cut(text, "«")
		inside, after, _ := strings.Cut(rest, "»")
		disk[name] = &fstest.MapFile{Data: []byte(before + inside + after)}
		if marked {
			at = source.Span{File: source.NewFile(name, "", disk[name].Data), Start: len(before), End: len(before + inside)}
		}
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, disk); err != nil {
		t.Fatal(err)
	}
	w, err := parse.Open(parse.Options{Dir: dir, Paths: []string{"."}})
	if err != nil {
		t.Fatal(err)
	}
	return w, at
}

func bootProperties(text string) files {
	return files{"src/main/resources/application.properties": text}
}

func TestInPlaceholderDefault(t *testing.T) {
	for _, c := range []struct {
		name string
		tree files
		key  string
	}{
		{"inside", bootProperties("a=${MQ_URL:tcp://«localhost»:61616}"), "MQ_URL"},
		{"before the brace", bootProperties("a=${MQ_URL:tcp://localhost:61616«»}"), "MQ_URL"},
		{"after the brace", bootProperties("a=${MQ_URL:tcp://localhost:61616}«»"), ""},
		{"the whole placeholder", bootProperties("a=«${MQ_URL:tcp://localhost:61616}»"), ""},
		{"the key", bootProperties("a=${«MQ_URL»:tcp://localhost:61616}"), ""},
		{"between two", bootProperties("a=tcp://${h:a}«:»${p:1}"), ""},
		{"escaped colon", bootProperties(`a=${mq.url\:«tcp»\://a}`), "mq.url"},
		{"continued line", bootProperties("a=${mq.url:failover:(tcp://a:1,\\\r\n  «tcp://b:1»)}"), "mq.url"},
		{"nested", bootProperties("a=${A:${B:«tcp://a:1»}}"), "B"},
		{"after a nested one", bootProperties("a=${A:tcp://${B:a}:1«»}"), "A"},
		{"never closed", bootProperties("a=${A:«tcp://a:1»"), ""},
		{"lookup", files{"a.cfg": "a=${env:MQ_URL:-«tcp://a:1»}"}, "MQ_URL"},
		{"lookup without a default", files{"a.cfg": "a=${env:«MQ_URL»}"}, ""},
		{"shell", files{"run.sh": "A=${MQ_URL-«tcp://a:1»}"}, "MQ_URL"},
		{"left open in a comment", files{"A.java": "class A {\n// as in ${a:\nString u = \"«tcp://a:1»\";\n}"}, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			w, at := openMarked(t, c.tree)
			if key, ok := w.InPlaceholderDefault(at); key != c.key || ok != (c.key != "") {
				t.Errorf("got %q, %t; want %q", key, ok, c.key)
			}
		})
	}
}

func TestOverridden(t *testing.T) {
	fallback := bootProperties("spring.activemq.broker-url=${MQ_URL:tcp://localhost:61616«»}")
	plain := bootProperties("spring.activemq.broker-url=tcp://localhost:61616«»")
	compose := func(environment string) files {
		return files{"compose.yaml": "services:\n  app:\n    environment:\n      " + environment + "\n"}
	}
	setsURL := compose("MQ_URL: tcp://mq:61616")
	for _, c := range []struct {
		name                    string
		application, deployment files
		by                      string
	}{
		{"compose mapping", fallback, setsURL, "MQ_URL"},
		{"compose list", fallback, compose("- MQ_URL=$OTHER"), "MQ_URL"},
		{"compose passes it on", fallback, compose("- MQ_URL"), "MQ_URL"},
		{"Kubernetes secret", fallback, files{"k8s/app.yaml": "env:\n- name: MQ_URL\n  valueFrom: {secretKeyRef: {name: mq, key: url}}"}, "MQ_URL"},
		{"Helm template", fallback, files{"chart/templates/a.yaml": "{{- if .Values.mq }}\n- name: \"MQ_URL\"\n  value: {{ .Values.mq }}"}, "MQ_URL"},
		{"Helm values", plain, files{"values.yaml": "config:\n  spring:\n    activemq:\n      brokerUrl: x"}, "brokerUrl"},
		{"Dockerfile", fallback, files{"Dockerfile": "FROM x\nENV MQ_URL $URL"}, "MQ_URL"},
		{".env without a URL", bootProperties("a=tcp://${MQ_HOST:«localhost»}:61616"), files{".env": "MQ_HOST=mq"}, "MQ_HOST"},
		{"docker run", fallback, files{"run.sh": "docker run -e MQ_URL app"}, "MQ_URL"},
		{"batch file", fallback, files{"run.bat": "set \"MQ_URL=%1\"\r\n"}, "MQ_URL"},
		{"systemd", fallback, files{"app.service": "[Service]\nEnvironment=MQ_URL=x"}, "MQ_URL"},
		{"task definition", fallback, files{"task.json": `{"environment":[{"name":"MQ_URL","value":"x"}]}`}, "MQ_URL"},
		{"Terraform", fallback, files{"main.tf": "variables = {\n  MQ_URL = var.url\n}"}, "MQ_URL"},
		{"relaxed variable", plain, compose("SPRING_ACTIVEMQ_BROKERURL: x"), "SPRING_ACTIVEMQ_BROKERURL"},
		{"system property", plain, files{"run.sh": "java -Dspring.activemq.broker-url=$1 -jar a.jar"}, "spring.activemq.broker-url"},
		{"argument", plain, files{"Dockerfile": `CMD ["java","--spring.activemq.broker-url=x"]`}, "spring.activemq.broker-url"},
		{"YAML", files{"application.yml": "spring.activemq:\n  broker-url: ${mq.url:«tcp://a:1»}"}, setsURL, "MQ_URL"},
		{"XML", app(factory("${mq.url:«tcp://a:1»}")), setsURL, "MQ_URL"},
		{"Java", files{"A.java": `import org.apache.activemq.*; class A { @Value("${mq.url:«tcp://a:1»}") String url; }`}, setsURL, "MQ_URL"},
		{"outer default", bootProperties("a=${MQ_URL:${b:«tcp://a:1»}}"), setsURL, "MQ_URL"},
		{"through a default", bootProperties("a=${MQ_URL:${local}}\nlocal=«tcp://a:1»"), setsURL, "MQ_URL"},
		{"through another key", bootProperties("mq.url=${local}\nlocal=«tcp://a:1»"), setsURL, "MQ_URL"},
		{"compose default and .env", compose("MQ_URL: ${MQ_URL:-«tcp://a:1»}"), files{".env": "MQ_URL=x"}, "MQ_URL"},

		{"no deployment", fallback, nil, ""},
		{"another variable", fallback, compose("MQ_URL_2: x"), ""},
		{"only read", fallback, files{"run.sh": "echo $MQ_URL ${MQ_URL:-none} ${MQ_URL}"}, ""},
		{"commented out", fallback, compose("# MQ_URL: x"), ""},
		{"test folder", fallback, files{"src/test/resources/compose.yaml": setsURL["compose.yaml"]}, ""},
		{"test by name", fallback, files{"compose.test.yaml": setsURL["compose.yaml"]}, ""},
		{"after the placeholder", bootProperties("a=${MQ_URL:tcp://a:1}«?b=c»"), setsURL, ""},
		{"a common word", bootProperties("a=tcp://${host:«a»}:1"), files{"ingress.yaml": "rules:\n- host: example.org"}, ""},
		{"the deployed value itself", compose("MQ_URL: «tcp://mq:61616»"), nil, ""},
		{"the deployed default itself", files{"run.sh": "export MQ_URL=${MQ_URL:-«tcp://a:1»}"}, nil, ""},
		{"a cycle", bootProperties("a=«x»${b}\nb=${a}"), setsURL, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			w, at := openMarked(t, c.application, c.deployment)
			for _, w := range []*parse.Workspace{w, w.With(map[string][]byte{at.File.Path: at.File.Raw})} {
				if by, ok := w.Overridden(at); by.Text() != c.by || ok != (c.by != "") {
					t.Errorf("got %q, %t; want %q", by.Text(), ok, c.by)
				}
			}
		})
	}
}
