package build

import (
	"strings"

	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/model"
)

// imageLine takes only a tag that is a whole ActiveMQ version, on an image that
// is named just so: the tags of others are their makers' own numbers.
var imageLine = lazy.MustCompile(`(?im)^[ \t-]*(?:image:[ \t]*["']?|FROM[ \t]+(?:--\S+[ \t]+)*)(?:[\w.:-]+/)*(?:[\w]+-)?activemq(?:-classic)?:([56]\.\d+\.\d+)(?:[-@"'\s]|$)`)

// Images returns the ActiveMQ Classic images that a compose file, a manifest or
// a Dockerfile names.
func Images(f *scan.File) []model.Image {
	if f.Kind != scan.YAML && f.Kind != scan.Environment || !strings.Contains(f.Text, "activemq") {
		return nil
	}
	var images []model.Image
	start := 0
	for line := range strings.Lines(f.TextLF()) {
		if strings.Contains(line, "activemq") {
			if m := imageLine.FindStringSubmatchIndex(line); m != nil {
				if release := releaseOf(written{line[m[2]:m[3]], f.Span(start+m[2], start+m[3])}); release.Known() {
					images = append(images, model.Image{Release: release, Module: f.Module})
				}
			}
		}
		start += len(line)
	}
	return images
}
