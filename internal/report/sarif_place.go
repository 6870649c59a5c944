package report

import (
	"net/url"
	"sort"
	"strings"
	"unicode/utf16"

	"github.com/mqlint/mqlint/parse/source"
)

// sarifPlaces turns spans into URIs and UTF-16 regions.
type sarifPlaces struct {
	repo *Repository
	// pairs holds the offsets of the characters that take two UTF-16 units, so
	// that a long line is not counted again for each of its findings.
	pairs map[*source.File][]int
}

func (p *sarifPlaces) location(at source.Span) sarifLocation {
	return sarifLocation{Physical: sarifPhysicalLocation{Artifact: p.artifact(at.File), Region: p.region(at)}}
}

func (p *sarifPlaces) artifact(f *source.File) sarifArtifact {
	path := url.URL{Path: p.repo.path(f)}
	// What stands before a colon would be read as a scheme.
	return sarifArtifact{URI: strings.ReplaceAll(path.EscapedPath(), ":", "%3A")}
}

func (p *sarifPlaces) region(at source.Span) (r sarifRegion) {
	r.StartLine, r.StartColumn = p.position(at.File, at.Start)
	r.EndLine, r.EndColumn = p.position(at.File, at.End)
	return r
}

func (p *sarifPlaces) position(f *source.File, offset int) (line, column int) {
	pairs, known := p.pairs[f]
	if !known {
		for i, r := range f.Text {
			if utf16.RuneLen(r) == 2 {
				pairs = append(pairs, i)
			}
		}
		p.pairs[f] = pairs
	}
	at := f.Position(offset)
	return at.Line, at.Column + sort.SearchInts(pairs, offset) - sort.SearchInts(pairs, f.Line(at.Line).Start)
}
