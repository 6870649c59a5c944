package envvar

import (
	"strings"
	"testing"

	"github.com/mqlint/mqlint/parse/source"
)

func TestSeveralAssignmentsOnALine(t *testing.T) {
	for _, c := range []struct{ file, line, want string }{
		{"a.sh", `A=1 B=x:y`, "A=1 B=x:y"},
		{"a.sh", `export A=1 C B="x:(y)?p=1&q=2"`, "A=1 B=x:(y)?p=1&q=2"},
		{"a.sh", `declare -x A='one C=two' B=x:y`, "A=one C=two B=x:y"},
		{"a.sh", `A="say \"C=1 D=2\"" B=x:y java C=x:z`, "B=x:y"},
		{"a.sh", `exec /usr/bin/env -i -u C A=1 "B=x:y" java C=x:z`, "A=1 B=x:y"},
		{"a.sh", `A=1; B=x:y; export B`, "A=1 B=x:y"},
		{"a.sh", `cd app && A=1 B=x:y ./run`, "A=1 B=x:y"},
		{"a.sh", `if [ -z "$B" ]; then B=x:y; fi`, "B=x:y"},
		{"a.sh", `prod) A=1 B=x:y ;;`, "A=1 B=x:y"},
		{"a.sh", `echo "set it; B=x:y" C=x:z`, ""},
		{"a.sh", `curl http://h/?a=1&B=x:y`, ""},
		{"a.sh", `  -e A=1 --env B=x:y \`, "A=1 B=x:y"},
		{"a.service", `Environment="A=1" "B=x:y"`, "A=1 B=x:y"},
		{"Dockerfile", `ENV a=1 b="x:y"`, "a=1 b=x:y"},
		{"Dockerfile", `RUN A=1 B=x:y ./run`, "A=1 B=x:y"},
		{"a.bat", `set A=1 && set "B=x:y"`, "A=1 B=x:y"},
		{"a.bat", `set A=1 B=x:y`, "A=1"},
	} {
		found, failure := InScript(source.NewFile(c.file, "", []byte(c.line)))
		var got []string
		for _, v := range found {
			got = append(got, v.Name+"="+v.Value.String())
		}
		if strings.Join(got, " ") != c.want || failure != nil {
			t.Errorf("%s gives %q and %v, want %s", c.line, got, failure, c.want)
		}
	}
}

func FuzzScript(f *testing.F) {
	f.Add(`export A="1 \" 2" B=${C:-x:y} && env -u D 'E=x:z' run`)
	f.Fuzz(func(t *testing.T, script string) {
		for _, name := range []string{"a.sh", "a.bat", ".env", "Dockerfile"} {
			file := source.NewFile(name, "", []byte(script))
			found, _ := InScript(file)
			for _, v := range found {
				if at := v.Value.Span(); v.Name == "" || at.Valid() && !file.Span(0, len(file.Text)).Contains(at) {
					t.Fatalf("%s: %q=%q is not in the script", name, v.Name, v.Value)
				}
			}
		}
	})
}
