package versions

import (
	"fmt"
	"slices"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/rules/internal/releases"
)

var trustDefaultShrank = &lint.Rule{
	ID:       "trust-default-shrank",
	Summary:  "an ObjectMessage holds a JDK class that is no longer trusted by default",
	Severity: lint.Warning,
	Why: "`java.util` left the default list of trusted packages in 5.15.12, and `java.lang`, apart from strings and boxed values, in " +
		"5.19.7 and 6.2.6. Reading their classes from an ObjectMessage then fails.\n\n" +
		"The rule looks for code that casts the result of `getObject()` to such a class, in a module where no factory and no system " +
		"property lists trusted packages. It does not look at the fields of the project's own classes. The finding is an info when " +
		"the version is unknown.",
	Fix:   "Adds `trustedPackages` to the factory's Spring bean (suggested). Add the packages of a collection's elements by hand.",
	Basis: "ClassLoadingAwareObjectInputStream",
	Run:   func(p *lint.Pass) { eachDefaultTrust(p, checkPayloadCasts) },
}

// eachDefaultTrust visits the modules that read an ObjectMessage and list no packages, with a factory of each.
func eachDefaultTrust(p *lint.Pass, visit func(*lint.Pass, *model.Factory, []model.PayloadCast)) {
	if len(p.Model.SystemProperties(model.TrustedPackagesProperty)) > 0 {
		return
	}
	for _, module := range p.Model.Modules() {
		code := p.Model.Facts(module).Code
		_, reads := code.Mentions("ObjectMessage")
		_, inCode := code.Mentions("setTrustedPackages", "setTrustAllPackages", "SERIALIZABLE_PACKAGES")
		if !reads || inCode {
			continue
		}
		factories := p.Model.FactoriesIn(module)
		if len(factories) > 0 && !slices.ContainsFunc(factories, mayListPackages) {
			visit(p, factories[0], code.PayloadCasts())
		}
	}
}

// trustPackage lists one package on a Spring bean, which makes a list of one value.
func trustPackage(f *model.Factory, name string) *lint.Fix {
	change := source.Refuse("a list of packages cannot be written here")
	if f.Element.Valid() && !f.IsBlueprint() {
		change = f.TrustedPackages().Write(name)
	}
	return &lint.Fix{
		Title: "trust " + name, Effect: "this list replaces the default one; add the packages of what the payload holds",
		Class: lint.Suggested, Change: change,
	}
}

// untrustedPayloads are the casts that show a package to be needed.
var untrustedPayloads = []struct {
	name, since string
	dropped     releases.ChangedIn
	classes     *lazy.Regexp
}{
	{"java.util", "5.15.12", releases.Change("5.15.12"), lazy.MustCompile(`^(?:(?:Array|Linked)?List|(?:Hash|LinkedHash|Tree)?(?:Map|Set)|Collection|Vector|Hashtable|Properties|UUID)$`)},
	{"java.lang", "5.19.7 and 6.2.6", releases.Change("5.19.7", "6.2.6"), lazy.MustCompile(`^(?:StringBuilder|StringBuffer|RuntimeException)$`)},
}

func mayListPackages(f *model.Factory) bool {
	return !f.TrustedPackages().IsDefault() || !f.TrustAllPackages().IsFalse()
}

func checkPayloadCasts(p *lint.Pass, f *model.Factory, casts []model.PayloadCast) {
	version := f.Release.Firm()
	for _, payload := range untrustedPayloads {
		i := slices.IndexFunc(casts, func(cast model.PayloadCast) bool { return !cast.Own && payload.classes.MatchString(cast.At.Text()) })
		if i < 0 || payload.dropped.MissingFrom(version) {
			continue
		}
		cast := casts[i].At
		finding := lint.Finding{
			At:      f.At,
			Message: fmt.Sprintf("%s is not trusted by default from %s on, so reading the %s in an ObjectMessage fails there", payload.name, payload.since, cast.Text()),
			Related: []lint.Related{{At: cast, Message: "read here"}},
			Fix:     trustPackage(f, payload.name),
		}
		if !version.Known() {
			finding.Severity = lint.Info
			finding.Fix.Change = source.Refuse("whether it is needed depends on the version, which is not known; give it with --target")
		}
		p.Report(finding)
		return
	}
}
