package benchmark

import (
	"archive/zip"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mqlint/mqlint/runtime/jvm/jvmtest"
)

func BenchmarkOneFile(b *testing.B) {
	jars := setting(b, "MQLINT_ACTIVEMQ")
	typical, err := os.ReadFile("testdata/activemq.xml")
	must(b, err)
	dir := project{"activemq.xml": string(typical)}.write(b, b.TempDir())
	tools := project{
		"activemq.xsd": inJar(b, jars, "activemq-spring-*.jar", "activemq.xsd"),
		"beans.xsd":    inJar(b, jars, "spring-beans-*.jar", "org/springframework/beans/factory/xml/spring-beans.xsd"),
		"both.xsd": `<schema xmlns="http://www.w3.org/2001/XMLSchema">
			<import namespace="http://www.springframework.org/schema/beans" schemaLocation="beans.xsd"/>
			<import namespace="http://activemq.apache.org/schema/core" schemaLocation="activemq.xsd"/></schema>`,
	}.write(b, b.TempDir())
	program, err := jvmtest.Compile(tools, jars, "testdata/Start.java")
	must(b, err)

	times := milliseconds(b, 101, mqlint(b, dir, "check", "activemq.xml"),
		job{dir: dir, args: []string{"xmllint", "--nonet", "--noout", "--schema", filepath.Join(tools, "both.xsd"), "activemq.xml"}})
	data := filepath.Join(tools, "data")
	broker := milliseconds(b, 3, job{
		dir: tools, args: program.Command("-Dactivemq.data="+data, "-cp", filepath.Join(jars, "*")+string(os.PathListSeparator)+tools, "Start", filepath.Join(dir, "activemq.xml")).Args,
		before: func() { must(b, os.RemoveAll(data)) },
	})[0]
	b.ReportMetric(times[0], "mqlint-ms")
	b.ReportMetric(times[1], "xmllint-ms")
	b.ReportMetric(broker, "broker-ms")
}

func BenchmarkOneBrokerOfEachProduct(b *testing.B) {
	alone := func(name string) job {
		typical, err := os.ReadFile(filepath.Join("testdata", name))
		must(b, err)
		return mqlint(b, project{name: string(typical)}.write(b, b.TempDir()), "check", name)
	}
	times := milliseconds(b, 101, alone("activemq.xml"), alone("broker.xml"))
	b.ReportMetric(times[0], "classic-ms")
	b.ReportMetric(times[1], "artemis-ms")
}

func inJar(b *testing.B, folder, pattern, name string) string {
	found, _ := filepath.Glob(filepath.Join(folder, pattern))
	if len(found) == 0 {
		b.Fatal(folder, "has no", pattern)
	}
	jar, err := zip.OpenReader(found[0])
	must(b, err)
	content, err := fs.ReadFile(jar, name)
	must(b, err)
	must(b, jar.Close())
	return string(content)
}

func BenchmarkLargeTree(b *testing.B) {
	tree := setting(b, "MQLINT_TREE")
	check := mqlint(b, tree, "check")
	times := milliseconds(b, 21, check, job{dir: tree, args: []string{"grep", "-rcE", "--exclude-dir=.git", "activemq|failover:"}})
	b.ReportMetric(times[0], "mqlint-ms")
	b.ReportMetric(times[1], "grep-ms")
	b.ReportMetric(check.megabytes(b), "mqlint-MB")
}

func BenchmarkOneFileOfAModule(b *testing.B) {
	dir := module(500).write(b, b.TempDir())
	b.ReportMetric(milliseconds(b, 51, mqlint(b, dir, "check", "src/main/resources/context0.xml"))[0], "ms")
}

func BenchmarkTenfold(b *testing.B) {
	const check, migrate = "check", "migrate --to artemis"
	for _, c := range []struct {
		name, command string
		make          func(int) project
		few           int
	}{
		{"files", check, manyFiles, 1000}, {"beans", check, manyBeans, 1000},
		{"findings", check, manyFindings, 1000}, {"placeholders", check, manyPlaceholders, 1000},
		{"profiles", check, manyProfiles, 100}, {"profiles-fix", "fix", manyProfiles, 20}, {"services", check, manyServices, 100},
		{"maven", check, mavenModules, 100}, {"gradle", check, gradleModules, 100},
		{"policies", check, manyPolicies, 200}, {"policies-migrate", migrate, manyPolicies, 200},
		{"rights", check, manyRights, 200}, {"rights-migrate", migrate, manyRights, 200},
		{"clients-migrate", migrate + " --clients core", manyFiles, 100},
	} {
		b.Run(c.name, func(b *testing.B) {
			sized := func(n int) job { return mqlint(b, c.make(n).write(b, b.TempDir()), strings.Fields(c.command)...) }
			few, many := sized(c.few), sized(10*c.few)
			times := milliseconds(b, 11, few, many)
			b.ReportMetric(times[0], "few-ms")
			b.ReportMetric(times[1], "many-ms")
			b.ReportMetric(times[1]/times[0], "x-time")
			b.ReportMetric(many.megabytes(b)/few.megabytes(b), "x-memory")
		})
	}
}

func BenchmarkNetworkOf200(b *testing.B) {
	times := milliseconds(b, 5, mqlint(b, ring(200).write(b, b.TempDir()), "check"), mqlint(b, mesh(200).write(b, b.TempDir()), "check"))
	b.ReportMetric(times[0], "ring-ms")
	b.ReportMetric(times[1], "mesh-ms")
}

func BenchmarkFix1000Factories(b *testing.B) {
	dir, files := b.TempDir(), manyFindings(1000)
	fix := mqlint(b, dir, "fix", "--write")
	fix.before = func() { files.write(b, dir) }
	b.ReportMetric(milliseconds(b, 3, fix)[0], "ms")
	if err := exec.Command(fix.args[0], "check", dir).Run(); err != nil {
		b.Fatal("findings are left:", err)
	}
}

// The second fix of each factory needs a version that is not stated, and is held back.
func BenchmarkSuggestFor1000Factories(b *testing.B) {
	b.ReportMetric(milliseconds(b, 3, mqlint(b, manyFindings(1000).write(b, b.TempDir()), "fix", "--suggested"))[0], "ms")
}

func BenchmarkQuestions(b *testing.B) {
	dir, earlier := landscape(true).write(b, b.TempDir()), landscape(false).write(b, b.TempDir())
	test := mqlint(b, dir, "test")
	if output, err := exec.Command(test.args[0], "test", dir).Output(); err != nil || !strings.Contains(string(output), ": 50 held.") {
		b.Fatalf("%v\n%s", err, output)
	}
	times := milliseconds(b, 11, mqlint(b, dir, "show", "--queue", "team7.work", "--profile", "prod"), mqlint(b, dir, "diff", earlier), test)
	b.ReportMetric(times[0], "show-ms")
	b.ReportMetric(times[1], "diff-ms")
	b.ReportMetric(times[2], "test-ms")
}
