package scan

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// workTree is a folder in which real git is run.
type workTree struct {
	*testing.T
	dir string
}

func newWorkTree(t *testing.T, options ...string) workTree {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil || runtime.GOOS == "windows" {
		t.Skip("needs git, and any character in a file's name")
	}
	w := workTree{t, t.TempDir()}
	w.git(append([]string{"init", "-q"}, options...)...)
	return w
}

func (w workTree) in(dir string) workTree { return workTree{w.T, filepath.Join(w.dir, dir)} }

func (w workTree) git(args ...string) string {
	w.Helper()
	settings := []string{"--literal-pathspecs", "-c", "user.name=a", "-c", "user.email=a@example.org", "-c", "protocol.file.allow=always"}
	command := exec.CommandContext(w.Context(), "git", append(settings, args...)...)
	var stderr strings.Builder
	command.Dir, command.Stderr, command.Env = w.dir, &stderr, []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	out, err := command.Output()
	if err != nil {
		w.Fatalf("git %v: %v\n%s", args, err, &stderr)
	}
	return string(out)
}

func (w workTree) write(text string, names ...string) {
	w.Helper()
	for _, name := range names {
		abs := filepath.Join(w.dir, name)
		if err := os.MkdirAll(filepath.Dir(abs), 0o755); err != nil {
			w.Fatal(err)
		}
		if err := os.WriteFile(abs, []byte(text), 0o644); err != nil {
			w.Fatal(err)
		}
	}
}

// seenByGit goes on into submodules and nested repositories.
func (w workTree) seenByGit() []string {
	var seen []string
	for name := range strings.SplitSeq(w.git("ls-files", "-zco", "--exclude-standard"), "\x00") {
		switch info, err := os.Stat(filepath.Join(w.dir, name)); {
		case name == "" || err != nil:
		case info.IsDir():
			seen = append(seen, w.in(name).seenByGit()...)
		case KindOf(name) != Other:
			seen = append(seen, filepath.Join(w.dir, name))
		}
	}
	slices.Sort(seen)
	return slices.Compact(seen)
}

func (w workTree) listed() []string {
	return slices.Sorted(slices.Values(FileSystem{}.list([]string{w.dir}, nil).files))
}

func (w workTree) agreesWithGit() {
	w.Helper()
	if diff := cmp.Diff(w.seenByGit(), w.listed()); diff != "" {
		w.Errorf("(-git +mqlint):\n%s", diff)
	}
}

func (w workTree) lists(want ...string) {
	w.Helper()
	for i := range want {
		want[i] = filepath.Join(w.dir, want[i])
	}
	if diff := cmp.Diff(want, w.listed()); diff != "" {
		w.Errorf("(-want +got):\n%s", diff)
	}
}

var (
	someFolders  = []string{"conf", "a", "b", "Conf", "a b", "a.xml.d", "队列"}
	someNames    = []string{"a.xml", "b.xml", "A.xml", "ab.yml", "1.properties", "a b.xml", "#a.xml", "!a.xml", "[a].xml", "{a,b}.xml", "é.xml", "-.xml", "].xml", `\.xml`, "*.xml"}
	somePatterns = slices.Concat(someFolders, someFolders, someNames, []string{
		"*", "*", "**", "**", "***", "*.xml", "*.yml", "a*", "?", "?.xml", "??.xml", "*a*b*", "[ab]", "[ab].xml", "[!a].xml", "[^a-b]*", "[a-].xml", "[]a].xml",
		"[[:alpha:]].xml", "[[:digit:][:punct:]].*", "[b-a].xml", "[a/].xml", "[a", `\#a.xml`, `\!a.xml`, `\[a].xml`, `\*.xml`, `\\.xml`, `a\ b`, `a\`, "**.xml", "?**", ".", "",
	})
)

func pick(r *rand.Rand, from ...string) string { return from[r.IntN(len(from))] }

func somePath(r *rand.Rand, from []string, most int) string {
	parts := make([]string, r.IntN(most+1))
	for i := range parts {
		parts[i] = pick(r, from...)
	}
	return strings.Join(parts, "/")
}

func someRules(r *rand.Rand) string {
	var rules strings.Builder
	for range r.IntN(12) {
		rules.WriteString(pick(r, "", "", "!") + pick(r, "", "", "", "/") + somePath(r, somePatterns, 3) + pick(r, "", "", "", "/", " ") + pick(r, "\n", "\n", "\r\n"))
	}
	return rules.String()
}

func TestFoldersAreSearchedAsGitSeesThem(t *testing.T) {
	for seed := range uint64(9) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 0))
			w := newWorkTree(t, "--object-format="+pick(r, "sha1", "sha256"))
			var names []string
			for range 200 {
				names = append(names, path.Join(somePath(r, someFolders, 3), pick(r, someNames...)))
			}
			w.write("", names...)
			names = slices.Compact(slices.Sorted(slices.Values(names)))
			r.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
			w.git(append([]string{"add", "--"}, names[:100]...)...)
			w.git("update-index", "--index-version", pick(r, "2", "3", "4"))
			switch seed % 3 {
			case 1:
				w.git("config", "splitIndex.maxPercentChange", "100")
				w.git("update-index", "--split-index")
			case 2:
				w.git("commit", "-qm", "a")
			}
			w.git(append([]string{"rm", "-qf", "--cached", "--"}, names[:1+r.IntN(99)]...)...)
			w.git(append([]string{"add", pick(r, "--intent-to-add", "--force"), "--"}, names[100:105]...)...)
			for range 6 {
				for _, file := range []string{".git/info/exclude", ".gitignore", path.Join(somePath(r, someFolders, 2), ".gitignore")} {
					rules := someRules(r)
					t.Logf("%s: %q", file, rules)
					w.write(rules, file)
				}
				w.agreesWithGit()
			}
			w.write("*\n", ".gitignore")
			w.agreesWithGit()
		})
	}
}

func TestNegationKeepsAFileOfAFolderWhoseContentIsIgnored(t *testing.T) {
	w := newWorkTree(t)
	w.write("conf/**\n!conf/x.xml\n", ".gitignore")
	w.write("", "conf/x.xml", "conf/y.xml")
	w.lists("conf/x.xml")
	w.in("conf").lists("x.xml")
}

func TestSubmodulesWorkTreesAndNestedRepositories(t *testing.T) {
	library := newWorkTree(t)
	library.write("*.yml\n", ".gitignore")
	library.write("", "a.xml", "tracked.yml")
	library.git("add", "-f", ".")
	library.git("commit", "-qm", "a")

	w := newWorkTree(t)
	w.git("submodule", "add", "-q", library.dir, "lib/module")
	w.write("", "conf/tracked.xml", "adopted/tracked.xml")
	w.git("add", ".")
	w.git("commit", "-qm", "a")
	for _, nested := range []string{"nested", "lib/ignored", "adopted"} {
		w.git("init", "-q", nested)
	}
	w.write("*.xml\nlib/\n", ".git/info/exclude")
	w.write("", "conf/new.xml", "lib/module/new.xml", "lib/module/new.yml", "nested/a.xml", "lib/ignored/a.xml", "adopted/new.xml")
	w.lists("adopted/tracked.xml", "conf/tracked.xml", "lib/module/a.xml", "lib/module/new.xml", "lib/module/tracked.yml", "nested/a.xml")
	w.agreesWithGit()

	linked := workTree{t, t.TempDir()}
	w.git("worktree", "add", "-q", linked.dir)
	linked.write("", "conf/new.xml", "conf/added.xml")
	linked.git("add", "-f", "conf/added.xml")
	linked.lists("adopted/tracked.xml", "conf/added.xml", "conf/tracked.xml")
}

func TestSparseIndex(t *testing.T) {
	w := newWorkTree(t)
	w.write("", "in/a.xml", "away/deep/a.xml")
	w.git("add", ".")
	w.git("commit", "-qm", "a")
	w.git("sparse-checkout", "set", "--cone", "--sparse-index", "in")
	w.write("*.xml\n", ".gitignore")
	w.write("", "in/new.xml", "away/deep/a.xml")
	w.lists("away/deep/a.xml", "in/a.xml")
}

func TestCaseIsIgnoredWhereTheRepositorySaysSo(t *testing.T) {
	w := newWorkTree(t)
	w.write("", "Conf/Tracked.xml", "Conf/new.xml")
	w.git("add", "Conf/Tracked.xml")
	w.git("config", "core.ignoreCase", "true")
	w.write("CONF/\n", ".gitignore")
	w.lists("Conf/Tracked.xml")
	w.agreesWithGit()
}

func TestNothingIsIgnoredWhenTheIndexCannotBeRead(t *testing.T) {
	w := newWorkTree(t)
	w.write("conf/\n", ".gitignore")
	w.write("DIRC", "conf/a.xml", ".git/index")
	w.lists("conf/a.xml")
}

func TestAnIgnoredFolderIsSearchedWhenItIsGiven(t *testing.T) {
	w := newWorkTree(t)
	w.write("local/\nlocal/**\n", ".gitignore")
	w.write("", "a.xml", "local/conf/a.xml")
	w.lists("a.xml")
	w.in("local/conf").lists("a.xml")
	w.write("", "local/tracked.xml")
	w.git("add", "-f", "local/tracked.xml")
	if both := (FileSystem{}).list([]string{w.dir, w.in("local").dir}, nil).files; len(both) != 3 {
		t.Errorf("given with the folder around it: %q", both)
	}
}

func TestTrackedFilesInABuildFolderCountUnlessTheyAreOutput(t *testing.T) {
	w := newWorkTree(t)
	w.write("", "pom.xml", "build/docker/a.xml", "target/classes/a.xml")
	w.git("add", ".")
	w.write("", "build/reports/a.xml")
	w.lists("build/docker/a.xml", "pom.xml")
}
