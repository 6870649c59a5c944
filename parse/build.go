package parse

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/mqlint/mqlint/parse/internal/build"
	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/words"
)

// modules reads each module's build when it is first asked about.
type modules struct {
	maven         build.Maven
	brokerRelease func(*model.Module) model.Release
	files         map[*model.Module]*scan.File
	gradle        []*scan.File
	scripts       build.Scripts
	catalogs      build.Catalogs
	siblings      siblings
	builds        map[*model.Module]*build.Build
	facts         map[*model.Module]*model.Facts
	images        []model.Image
	artemisImages func() []model.Image
	buildsName    func(word string) bool
	// shipped is nil until it is first needed.
	shipped []model.Release
}

func (r *resolver) describeModules() {
	r.modules = modules{
		maven: build.NewMaven(r.tree), files: map[*model.Module]*scan.File{},
		builds: map[*model.Module]*build.Build{}, facts: map[*model.Module]*model.Facts{},
		images: build.Images(r.tree.Files), catalogs: build.Catalogs{Tree: r.tree}, scripts: build.Scripts{},
		artemisImages: sync.OnceValue(func() []model.Image { return build.ArtemisImages(r.tree.Files) }),
		siblings:      siblings{direct: map[*model.Module][]sibling{}, all: map[*model.Module][]sibling{}},
	}
	r.brokerRelease = lazy.Each(func(module *model.Module) model.Release { return r.buildOf(module).BrokerRelease() })
	r.buildsName = build.Namer(r.tree.Files)
	for _, f := range r.tree.Files {
		switch name := path.Base(f.Path); name {
		case "pom.xml":
			r.files[f.Module] = f
		case "build.gradle", "build.gradle.kts":
			r.files[f.Module] = cmp.Or(r.files[f.Module], f)
			r.gradle = append(r.gradle, f)
		case "gradle.properties", "settings.gradle", "settings.gradle.kts":
			r.gradle = append(r.gradle, f)
		}
	}
	slices.SortStableFunc(r.gradle, func(a, b *scan.File) int { return len(b.Module.Dir) - len(a.Module.Dir) })
	r.describeCode()
	for _, f := range r.tree.Files {
		if hasAnonymousLDAP(f) {
			r.factsOf(f.Module).AnonymousLDAP = true
		}
	}
}

func (r *resolver) buildOf(module *model.Module) *build.Build {
	if r.builds[module] != nil {
		return r.builds[module]
	}
	b := &build.Build{}
	switch f := r.files[module]; {
	case f == nil:
	case path.Base(f.Path) == "pom.xml":
		b = r.maven.Read(f)
	default:
		b = r.scripts.Gradle(r.tree, f, r.catalogs.For(f), slices.DeleteFunc(slices.Clone(r.gradle), func(other *scan.File) bool {
			return other == f || !scan.Within(other.Module.Dir, module.Dir)
		}))
	}
	r.builds[module] = b
	return b
}

func (r *resolver) factsOf(module *model.Module) *model.Facts {
	if r.facts[module] != nil {
		return r.facts[module]
	}
	b := r.buildOf(module)
	others := r.siblingBuilds(module)
	facts := &model.Facts{
		Release: cmp.Or(model.Release{Version: r.targetOf(r.settingsIn(module))}, b.ClientRelease(others)),
		Boot:    b.Boot, AllDependencies: b.Complete, Declare: b.Declare, Dependencies: b.Declared(),
	}
	facts.Packaging = r.maven.Packaging(r.files[module], b, r.buildsName)
	target := r.artemisTarget(r.settingsIn(module))
	facts.Artemis, facts.ArtemisServer = cmp.Or(target, b.ArtemisClientRelease(others)), cmp.Or(target, b.ArtemisBrokerRelease())
	for _, other := range others {
		for _, d := range list.Filter(other.Dependencies, build.Dependency.HandedOn) {
			facts.Inherited = append(facts.Inherited, d.Dependency)
		}
	}
	r.facts[module] = facts
	return facts
}

func (r *resolver) siblingBuilds(module *model.Module) []*build.Build {
	return list.Map(r.siblingsOf(module), func(s sibling) *build.Build { return r.buildOf(s.Module) })
}

// shippedClients returns the versions of the client that the builds put on a class path.
// A target stands for them all.
func (r *resolver) shippedClients() []model.Release {
	if r.shipped != nil {
		return r.shipped
	}
	r.shipped = []model.Release{}
	for _, f := range r.tree.Files {
		if r.files[f.Module] == f && !f.Test && r.tree.Searched(f.Module.Dir) && !r.targetOf(r.settingsIn(f.Module)).Known() {
			r.shipped = append(r.shipped, r.buildOf(f.Module).ShippedClients(r.siblingBuilds(f.Module))...)
		}
	}
	return r.shipped
}

var brokerTag = lazy.MustCompile(`<(?:\w+:)?broker[\s>]`)

// releaseOf returns the version that a file runs on. A module's client jars say
// nothing of the server that a broker file in it is deployed to; an image may.
func (r *resolver) releaseOf(f *scan.File) model.Release {
	if target := r.targetOf(r.settingsOf(f.File)); target.Known() {
		return model.Release{Version: target}
	}
	if f.Kind == scan.Code || !r.contentOf(f).hasBrokerTag(f) {
		return r.factsOf(f.Module).Release
	}
	embedded := r.brokerRelease(f.Module)
	if embedded.Known() && isOnClassPath(f) {
		return embedded
	}
	return cmp.Or(imageRelease(r.images, f), embedded)
}

// artemisReleaseOf is releaseOf for a file of an Artemis broker. stated is the version that
// the broker's own workload or resource names, if any.
func (r *resolver) artemisReleaseOf(f *scan.File, stated model.Release) model.Release {
	if given := cmp.Or(r.artemisTarget(r.settingsOf(f.File)), stated); given != (model.Release{}) {
		return given
	}
	embedded := r.buildOf(f.Module).ArtemisBrokerRelease()
	if embedded.Known() && isOnClassPath(f) {
		return embedded
	}
	return cmp.Or(imageRelease(r.artemisImages(), f), embedded)
}

func isOnClassPath(f *scan.File) bool { return strings.Contains("/"+f.Path, "/src/") }

// hasBrokerTag searches the file once, as each of its values may ask.
func (c *content) hasBrokerTag(f *scan.File) bool {
	if c.brokerTag == nil {
		c.brokerTag = new(words.Any(f.Text, "<broker ") || words.Any(f.Text, "broker") && brokerTag.MatchString(f.Text))
	}
	return *c.brokerTag
}

// imageRelease returns the one version of the images in a file, or else in its module.
func imageRelease(all []model.Image, f *scan.File) model.Release {
	images := list.Filter(all, func(image model.Image) bool { return image.Release.At.Valid() && image.Release.At.File.Path == f.Path })
	if len(images) == 0 {
		images = list.Filter(all, func(image model.Image) bool { return image.Module == f.Module })
	}
	return build.Agreed(list.Map(images, func(image model.Image) model.Release { return image.Release }))
}
