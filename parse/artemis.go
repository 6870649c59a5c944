package parse

import (
	"path"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/artemis"
	"github.com/mqlint/mqlint/parse/internal/deploy"
	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/internal/unread"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
	"github.com/mqlint/mqlint/parse/xmldoc"
)

func (c *content) readArtemis(f *scan.File, document *xmldoc.Document) {
	if c.mendArtemis(f, document) {
		c.artemis = document
	}
}

// mendArtemis reports whether a document can be read in spite of its bare ampersands.
func (c *content) mendArtemis(f *scan.File, document *xmldoc.Document) bool {
	for _, bare := range document.BareAmpersands {
		if !strings.Contains(bare.Value.String(), "://") {
			c.refuseAmpersand(f, bare.At)
			return false
		}
		c.mendAmpersand(bare.At)
	}
	return true
}

// collectArtemis adds the brokers whose files lie in a folder.
func (r *resolver) collectArtemis(w *resolution) {
	amended := map[string]bool{}
	for _, f := range w.files {
		if c := r.contentOf(f); c.artemis != nil && artemis.IsPart(c.artemis) {
			w.parts = append(w.parts, f)
		} else if c.areBrokerProperties(f) {
			// The broker may be started with any file of properties.
			w.parts, amended[path.Dir(f.Path)] = append(w.parts, f), amended[path.Dir(f.Path)] || renderedName(f) != artemis.PropertiesName
		}
	}
	for _, f := range w.files {
		if document := r.contentOf(f).artemis; document != nil && !artemis.IsPart(document) {
			r.addHosted(w, f, artemis.Instance{ID: f.Path + "#artemis", Document: document, Folder: etcFolder{r, f}, Open: amended[path.Dir(f.Path)] || r.contentOf(f).mayBeAmended(f)})
		}
	}
}

// collectArtemisParts comes after all brokers, and checks by themselves the files that none of them loads.
func (r *resolver) collectArtemisParts(w *resolution) {
	loaded := map[*source.File]bool{}
	for i := 0; i < len(w.Artemis) && len(w.parts) > 0; i++ {
		for _, f := range w.Artemis[i].Files() {
			loaded[f] = true
		}
	}
	for _, f := range list.Filter(w.parts, func(f *scan.File) bool { return !loaded[f.File] }) {
		instance := artemis.Instance{ID: f.Path + "#artemis", Document: r.contentOf(f).artemis, Open: true}
		if instance.Document == nil {
			var complete bool
			instance.Properties, complete = r.contentOf(f).brokerProperties(f)
			instance.At = instance.Properties[0].Key.Span()
			w.missProperties(instance.At, !complete)
		}
		r.addArtemis(w, f, instance)
	}
}

func (c *content) areBrokerProperties(f *scan.File) bool {
	if c.forArtemis == nil {
		name := path.Base(f.Path)
		c.forArtemis = new(false)
		if (f.Kind == scan.Properties || deploy.IsPropertiesFile(name) && c.rendered == nil) && artemis.MayBeBrokers(name, f.Text) {
			properties, _ := c.brokerProperties(f)
			*c.forArtemis = artemis.AreBrokers(name, properties)
		}
	}
	return *c.forArtemis
}

func (c *content) brokerProperties(f *scan.File) (properties []artemis.Property, complete bool) {
	if f.Kind != scan.Properties {
		return deploy.Properties(f.Path, source.Literal(f.Span(0, len(f.Text)), source.Verbatim))
	}
	for _, propertySource := range c.propertySources {
		for _, e := range propertySource.Entries {
			properties = append(properties, artemis.Property{Key: keyText(e), Value: e.Value})
		}
	}
	return properties, true
}

// addArtemis reads an instance that a file holds, and fills in what is the same for all.
func (r *resolver) addArtemis(w *resolution, f *scan.File, instance artemis.Instance) *model.ArtemisBroker {
	instance.Module, instance.Release = f.Module, r.artemisReleaseOf(f, instance.Release)
	if instance.Expand == nil {
		instance.Expand = (&settings.View{Environment: w.system, File: f}).Expand
	}
	b := instance.Broker()
	b.MayDiscover = b.FirstDiscovery().Valid() && r.switchesDiscovery(instance)
	w.Artemis, w.CoreURLs = append(w.Artemis, b), slices.Concat(w.CoreURLs, b.Acceptors, b.Connectors)
	return b
}

// mayBeAmended is true of a template without values, whose tags may add anything.
func (c *content) mayBeAmended(f *scan.File) bool {
	if c.rendered != nil {
		return c.isPartlyRendered()
	}
	return scan.IsTemplate(f.Path) || hasAnyTag(f.Text) && shapingTag.MatchString(f.Text)
}

// artemisIncludeSigns is for the XIncludes that lead to no file.
func (w *resolution) artemisIncludeSigns() (signs []unread.Sign) {
	for _, b := range w.Artemis {
		for _, include := range b.Includes {
			if include.File == nil {
				signs = append(signs, includeSign(include.At))
			}
		}
	}
	return signs
}

// switchesDiscovery looks for the system property and the variable, in the instance and in all that may start it.
func (r *resolver) switchesDiscovery(instance artemis.Instance) bool {
	names := []string{"artemis.discovery.enabled", "ARTEMIS_DISCOVERY_ENABLED"}
	if instance.Folder != nil {
		if profile, _ := instance.Folder.Text("artemis.profile"); words.Any(profile.String(), names...) {
			return true
		}
	}
	given := instance.Expand(source.Plain("${" + names[0] + ":}${" + names[1] + ":}"))
	return given.Len() > 0 || r.unread.anywhere(names[0]) || r.unread.anywhere(names[1])
}

// mentionedAnywhere also reads the scripts that say nothing else of ActiveMQ.
func (r *resolver) mentionedAnywhere(word string) bool {
	mentions := func(f *scan.File) bool { return words.Any(f.Text, word) }
	return slices.ContainsFunc(r.tree.Files, mentions) || slices.ContainsFunc(r.options.passedOver.all(), mentions)
}
