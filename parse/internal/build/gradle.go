package build

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

// configuration is how a declaration starts: its configuration, and whether it names a platform.
const configuration = `(\w+)[\s(]+((?:enforcedP|p)latform\s*\(\s*)?`

// A Gradle script is a program, so only the usual ways to declare are read.
var (
	gradleComment = lazy.MustCompile(`(?s)(?:^|\s)(?:/\*.*?\*/|//[^\r\n]*)`)
	shortForm     = lazy.MustCompile(configuration + `["']([\w.-]+):([\w.-]+)(?::(\$\{[^}]*\}|[^"':@]+))?[^"']*["']`)
	longForm      = lazy.MustCompile(configuration + `group\s*[:=]\s*["']([\w.-]+)["']\s*,\s*name\s*[:=]\s*["']([\w.-]+)["'](?:\s*,\s*version\s*[:=]\s*(?:["']([^"']+)["']|([\w.]+)))?`)
	catalogForm   = lazy.MustCompile(configuration + `libs\.([\w.]+)`)
	bootPlugin    = lazy.MustCompile(`["']org\.springframework\.boot["']\)?\s*version\s*\(?(?:["']([^"']+)["']|([\w.]+))`)
	assignment    = lazy.MustCompile(`(?m)(?:([\w.]+)["']?\]?\s*=|\bset\(\s*["']([\w.]+)["']\s*,)\s*["']?(\d[\w.-]*)`)
	variable      = lazy.MustCompile(`^\$?\{?(?:libs\.versions\.([\w.]+?)(?:\.get(?:\(\))?)?|property\(["']([\w.]+)["']\)|(?:\w+\.)*([A-Za-z_]\w*))\}?$`)
	appliedScript = lazy.MustCompile(`\bapply\s*\(?\s*from\s*[:=]\s*["'](\$\{?[\w.]*Dir\}?/)?([\w./-]+)["']`)
	unreadSource  = lazy.MustCompile(`apply\s*\(?\s*from|\bproject\s*\(|\bprojects\.\w|\bfileTree\b|\bfiles\s*\(`)
	ownResolution = lazy.MustCompile(`(?:resolutionStrategy|constraints|dependencySet)\b[^}]*(?:activemq|artemis)`)
	exclusion     = lazy.MustCompile(`\bexclude[\s(]+(?:group\s*[:=]\s*["']([\w.-]+)["'][\s,]*)?(?:module\s*[:=]\s*["']([\w.-]+)["'])?`)
)

// script is a Gradle file without its comments.
type script struct {
	*scan.File
	*scriptText
	// own is set for the module's script and those that it applies.
	own bool
}

// scriptText is what is kept of a script between the modules that see it.
type scriptText struct {
	code    string
	matches map[*lazy.Regexp][][]int
}

// Scripts searches each script once, as that of the root counts for every module.
type Scripts map[*scan.File]*scriptText

func (all Scripts) of(f *scan.File, own bool) script {
	if all[f] == nil {
		all[f] = &scriptText{withoutComments(f), map[*lazy.Regexp][][]int{}}
	}
	return script{f, all[f], own}
}

func (s script) all(pattern *lazy.Regexp) [][]int {
	matches, done := s.matches[pattern]
	if !done {
		matches = pattern.FindAllStringSubmatchIndex(s.code, -1)
		s.matches[pattern] = matches
	}
	return matches
}

// gradleBuild is a module's script and those around it, the nearest first.
type gradleBuild struct {
	scripts   []script
	libs      *Catalog
	variables map[string]written
	// plugin is the version of Spring Boot's plugin, and springManages is set by
	// io.spring.dependency-management, which resolves as Maven does.
	plugin        written
	springManages bool
	// platforms are the BOMs that are imported, and the versions that are pinned.
	platforms []Dependency
}

// declaration is a dependency in one of Gradle's configurations.
type declaration struct {
	Dependency
	configuration string
	platform      bool
}

// Gradle returns what a build script declares. beside are the other Gradle
// files of its folder and those above, the nearest first, which may define its
// variables and add dependencies.
func (all Scripts) Gradle(tree *scan.Tree, f *scan.File, libs *Catalog, beside []*scan.File) *Build {
	g := &gradleBuild{libs: libs, variables: map[string]written{}}
	for _, other := range append([]*scan.File{f}, beside...) {
		g.addScript(all.of(other, other == f))
	}
	if tree != nil {
		g.addApplied(tree, all)
	}
	b := &Build{Complete: !unreadSource.MatchString(g.scripts[0].code), managed: g.managed, inventory: g.inventory}
	for _, s := range g.scripts {
		declared, complete := g.declarations(s)
		g.readPlugins(s, declared)
		for _, d := range declared {
			if d.platform || slices.Contains([]string{"mavenBom", "dependency"}, d.configuration) {
				g.platforms = append(g.platforms, d.Dependency)
			} else if s.own && d.configuration != "classpath" {
				b.Dependencies = append(b.Dependencies, d.Dependency)
			}
		}
		b.Complete = b.Complete && (s.File == f && complete || s.File != f && !strings.HasPrefix(path.Base(s.Path), "build."))
		b.overruled = b.overruled || len(s.all(ownResolution)) > 0
	}
	b.newestWins = !g.springManages
	// A plugin that the root only declares says nothing of a module without Boot's jars.
	for _, d := range b.Dependencies {
		if d.Group == bootGroup {
			b.Boot = cmp.Or(b.Boot, bootVersion(g.boot().text), bootVersion(d.Version))
		}
	}
	if g.scripts[0].appliesBoot() {
		b.Boot = cmp.Or(b.Boot, bootVersion(g.boot().text))
	}
	return b
}

func (s script) appliesBoot() bool {
	return strings.Contains(s.code, bootGroup) || strings.Contains(s.code, "libs.plugins.")
}

func (g *gradleBuild) addScript(s script) {
	g.scripts = append(g.scripts, s)
	for _, m := range s.all(assignment) {
		name := strings.TrimPrefix(s.group(m, 1, 2).text, "ext.")
		g.variables[name] = cmp.Or(g.variables[name], s.group(m, 3))
	}
}

// addApplied adds the scripts that the module's and its parents' name in "apply from".
func (g *gradleBuild) addApplied(tree *scan.Tree, all Scripts) {
	const mostApplied = 64
	root := g.scripts[len(g.scripts)-1].File
	for _, s := range slices.Clone(g.scripts) {
		applied := s.all(appliedScript)
		for _, m := range applied[:min(len(applied), mostApplied)] {
			from := s.File
			if strings.Contains(s.group(m, 1).text, "root") {
				from = root
			}
			if found := tree.Locate(source.Plain(s.group(m, 2).text), from); len(found) == 1 && found[0].Kind == scan.Build {
				g.addScript(all.of(found[0], s.own))
			}
		}
	}
}

// group returns the first of a match's groups that took part in it.
func (s script) group(match []int, groups ...int) written {
	for _, i := range groups {
		if 2*i < len(match) && match[2*i] >= 0 {
			return written{s.code[match[2*i]:match[2*i+1]], s.Span(match[2*i], match[2*i+1])}
		}
	}
	return written{}
}

// resolved follows a version that is one variable.
func (g *gradleBuild) resolved(version written) written {
	switch name := variable.FindStringSubmatch(version.text); {
	case name == nil:
		return version
	case name[1] != "":
		return g.libs.version(name[1])
	default:
		return g.variables[name[2]+name[3]]
	}
}

// declarations also reports whether every accessor of the catalogue was found.
func (g *gradleBuild) declarations(s script) (declared []declaration, complete bool) {
	var excluded []string
	for _, m := range s.all(exclusion)[:min(len(s.all(exclusion)), mostMatches)] {
		if group, module := s.group(m, 1).text, s.group(m, 2).text; group == activeMQGroup || group == "" && module != "" {
			excluded = append(excluded, cmp.Or(module, "*"))
		}
	}
	add := func(m []int, group, artifact string, at source.Span, version *written) {
		in := s.group(m, 1).text
		d := Dependency{
			Dependency: model.Dependency{Group: group, Artifact: artifact, At: at, Test: strings.HasPrefix(in, "test") || strings.Contains(in, "Test")},
			stated:     version, provided: in == "compileOnly" || strings.HasPrefix(in, "provided"), excluded: excluded,
		}
		if version != nil {
			d.Version = version.text
		}
		declared = append(declared, declaration{d, in, s.group(m, 2).text != ""})
	}
	for _, m := range slices.Concat(s.all(shortForm), s.all(longForm)) {
		var version *written
		if stated := s.group(m, 5, 6); stated.text != "" {
			version = new(g.resolved(stated))
		}
		add(m, s.group(m, 3).text, s.group(m, 4).text, s.group(m, 4).at, version)
	}
	complete = true
	for _, m := range s.all(catalogForm) {
		accessor := s.group(m, 3)
		aliases := []written{{text: strings.TrimSuffix(accessor.text, ".get")}}
		switch section, name, _ := strings.Cut(aliases[0].text, "."); section {
		case "plugins", "versions":
			continue
		case "bundles":
			aliases = g.libs.all(section, name, "")
			complete = complete && len(aliases) > 0
		}
		for _, alias := range aliases {
			if name, version := g.libs.entry("libraries", alias.text); len(name) == 2 {
				add(m, name[0], name[1], accessor.at, version)
			} else {
				complete = false
			}
		}
	}
	return declared, complete
}

func (g *gradleBuild) readPlugins(s script, declared []declaration) {
	const springManagement = "io.spring.dependency-management"
	if m := s.all(bootPlugin); len(m) > 0 {
		g.plugin = cmp.Or(g.plugin, g.resolved(s.group(m[0], 1, 2)))
	}
	for _, d := range declared {
		if d.Artifact == "spring-boot-gradle-plugin" && d.stated != nil {
			g.plugin = cmp.Or(g.plugin, *d.stated)
		}
	}
	for _, m := range s.all(catalogForm) {
		if alias, ok := strings.CutPrefix(s.group(m, 3).text, "plugins."); ok {
			id, version := g.libs.entry("plugins", alias)
			if g.springManages = g.springManages || id[0] == springManagement; id[0] == bootGroup && version != nil {
				g.plugin = cmp.Or(g.plugin, *version)
			}
		}
	}
	// Boot 1's plugin applies the other one by itself.
	g.springManages = g.springManages || strings.Contains(s.code, springManagement) || bootVersion(g.plugin.text).Before(2, 0, 0)
}

func (g *gradleBuild) platform(artifact string) *written {
	for _, d := range list.Filter(g.platforms, func(d Dependency) bool { return d.Artifact == artifact }) {
		return cmp.Or(d.stated, &written{})
	}
	return nil
}

func (g *gradleBuild) boot() written { return *cmp.Or(g.platform(bootBOM), &g.plugin) }

func (g *gradleBuild) mentions(texts ...string) bool {
	return slices.ContainsFunc(g.scripts, func(s script) bool { return words.Any(s.code, texts...) })
}

// managed lets the product's property override Boot's only under Spring's plugin: Gradle's platforms take no properties.
func (g *gradleBuild) managed(artifact string) (model.Release, bool) {
	p := productOf(artifact)
	if pinned := cmp.Or(g.platform(artifact), g.platform(p.boms[0])); pinned != nil {
		return p.release(*pinned), true
	}
	if g.boot().text == "" {
		return model.Release{}, false
	}
	var property *written
	if g.springManages && g.mentions(p.property) {
		property = new(g.variables[p.property])
	}
	release, managed := p.underBoot(g.boot(), property)
	if !g.springManages && g.platform(bootBOM) == nil && !g.mentions("BOM_COORDINATES") {
		release = asHint(release) // what applies the BOM was not seen
	}
	return release, managed
}

// withoutComments keeps the offsets.
func withoutComments(f *scan.File) string {
	return gradleComment.ReplaceAllStringFunc(f.Text, func(comment string) string { return strings.Repeat(" ", len(comment)) })
}
