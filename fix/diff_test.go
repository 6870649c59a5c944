package fix

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestGitAppliesTheDiff(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	random := rand.New(rand.NewPCG(3, 4))
	lines := []string{"a\n", "b\r\n", "\n", "\xb1\x5c\n", "-- c\n", "\x00d\x00\n", "+e\n"}
	for _, name := range []string{"plain.xml", "with space.xml", "配置.xml"} {
		for range 20 {
			var before, after strings.Builder
			for range 1 + random.IntN(40) {
				line := lines[random.IntN(len(lines))]
				before.WriteString(line)
				after.WriteString([]string{"", "new\n" + line, line}[min(random.IntN(12), 2)])
			}
			before.WriteString([]string{"", "end"}[random.IntN(2)])
			after.WriteString([]string{"last\n", "end!"}[random.IntN(2)])
			dir := t.TempDir()
			if err := os.WriteFile(filepath.Join(dir, name), []byte(before.String()), 0o644); err != nil {
				t.Fatal(err)
			}
			diff := unifiedDiff(name, before.String(), after.String())
			git := exec.Command("git", "-c", "core.autocrlf=false", "apply", "--whitespace=nowarn")
			git.Dir, git.Stdin = dir, strings.NewReader(diff)
			output, err := git.CombinedOutput()
			if got, _ := os.ReadFile(filepath.Join(dir, name)); err != nil || string(got) != after.String() {
				t.Fatalf("%v %s\ndiff %q\ngot  %q\nwant %q", err, output, diff, got, after.String())
			}
		}
	}
}
