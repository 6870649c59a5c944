package parse_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mqlint/mqlint/parse"
)

func (tree files) writeTo(t *testing.T, dir string) {
	t.Helper()
	for name, text := range tree {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestSamplesAreToldFromConfiguration(t *testing.T) {
	const (
		fixture, chart, copied, example = "a test fixture", "a chart's test", "a build's copy", "an example of a distribution"
		genuine, unread                 = "", "not read"
	)
	for _, c := range []struct{ file, beside, paths, want string }{
		{"src/test/resources/a.xml", "src/dev/x", ".", fixture},
		{"src/test/resources/a.xml", "", "src", fixture},
		{"src/test/resources/a.xml", "", "src/test", genuine},
		{"src/test/resources/a.xml", "", ". src/test/resources", genuine},
		{"src/test/resources/a.xml", "", "src/test/resources/a.xml", genuine},
		{"src/integrationTest/resources/a.xml", "", ".", fixture},
		{"src/it/a.xml", "", ".", fixture},
		{"pkg/testdata/a.xml", "", ".", fixture},
		{"__fixtures__/a.xml", "", ".", fixture},
		{"test/a.xml", "", ".", fixture},
		{"spec/a.xml", "spec/spec_helper.rb", ".", fixture},
		{"spec/a.xml", "", ".", genuine},
		{"overlays/test/a.xml", "overlays/prod/x", ".", genuine},
		{"src/main/resources/test/a.xml", "", ".", genuine},
		{"src/latest/a.xml", "", ".", genuine},
		{"a.xml", "", ".", genuine},

		{"chart/tests/a.xml", "chart/Chart.yaml", ".", unread},
		{"chart/tests/a.xml", "chart/Chart.yaml", "chart/tests", genuine},
		{"chart/tests/a.xml", "chart/Chart.yaml", "chart/tests/a.xml", genuine},
		{"charts/shop/tests/a.xml", "", ".", unread},
		{"chart/ci/a.xml", "chart/Chart.yaml", ".", chart},
		{"chart/templates/tests/a.xml", "chart/Chart.yaml", ".", fixture},
		{"ci/a.xml", "", ".", genuine},

		{"target/classes/a.xml", "", ".", unread},
		{"target/classes/a.xml", "", "target/classes", genuine},
		{"target/test-classes/a.xml", "", ".", copied},
		{"build/resources/main/a.xml", "", ".", copied},
		{"out/production/shop/a.xml", "", ".", copied},
		{"bin/main/a.xml", "src/main/resources/a.xml", ".", copied},
		{"bin/a.xml", "conf/a.xml .classpath", ".", copied},
		{"bin/a.xml", "conf/a.xml", ".", genuine},
		{"build/docker/a.xml", "", ".", genuine},
		{"WebRoot/WEB-INF/classes/a.xml", "", ".", copied},
		{"WebRoot/WEB-INF/a.xml", "", ".", genuine},
		{"src/main/webapp/WEB-INF/classes/a.xml", "", ".", genuine},
		{"test/war/WEB-INF/classes/a.xml", "", "test", copied},

		{"mq/examples/conf/a.xml", "mq/lib/activemq-broker-5.19.6.jar", ".", unread},
		{"mq/webapps-demo/a.xml", "mq/bin/activemq", ".", unread},
		{"mq/examples/a.xml", "mq/bin/artemis", "mq/examples", genuine},
		{"mq/examples/a.xml", "mq/bin/artemis mq/examples/b.xml", ". mq/examples/b.xml", example},
		{"mq/conf/a.xml", "mq/bin/activemq", ".", genuine},
		{"examples/a.xml", "lib/activemq-broker-5.19.6.jar src/A.java", ".", genuine},
	} {
		t.Run(c.file+" beside "+c.beside+" given "+c.paths, func(t *testing.T) {
			dir := filepath.Join(t.TempDir(), "test", "shop")
			tree := files{c.file: beans(factory("tcp://a:1"))}
			for name := range strings.FieldsSeq(c.beside) {
				tree[name] = beans()
			}
			tree.writeTo(t, dir)
			w, err := parse.Open(parse.Options{Dir: dir, Paths: strings.Fields(c.paths)})
			if err != nil {
				t.Fatal(err)
			}
			got := unread
			for _, f := range w.Project.Files {
				if f.Path == c.file {
					got = w.Sample(f)
				}
			}
			if got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
