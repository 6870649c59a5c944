package report

import (
	"encoding/xml"
	"fmt"
	"io"
)

// checkstyleVersion is the version of the format, not of mqlint.
const checkstyleVersion = "4.3"

type checkstyleReport struct {
	XMLName xml.Name         `xml:"checkstyle"`
	Version string           `xml:"version,attr"`
	Files   []checkstyleFile `xml:"file"`
}

type checkstyleFile struct {
	Name   string            `xml:"name,attr"`
	Errors []checkstyleError `xml:"error"`
}

type checkstyleError struct {
	Line     int    `xml:"line,attr"`
	Column   int    `xml:"column,attr"`
	Severity string `xml:"severity,attr"`
	Message  string `xml:"message,attr"`
	Source   string `xml:"source,attr"`
}

// Checkstyle writes the findings as Checkstyle XML, which Jenkins reads.
func Checkstyle(w io.Writer, c Check, repo *Repository) error {
	document := checkstyleReport{Version: checkstyleVersion}
	for _, f := range c.findingsAndFailures() {
		// XML 1.0 cannot hold most control characters, even as references.
		name := Printable(repo.path(f.At.File))
		if len(document.Files) == 0 || document.Files[len(document.Files)-1].Name != name {
			document.Files = append(document.Files, checkstyleFile{Name: name})
		}
		file, at := &document.Files[len(document.Files)-1], f.At.File.Position(f.At.Start)
		file.Errors = append(file.Errors, checkstyleError{
			Line: at.Line, Column: at.Column, Severity: f.Severity.String(), Message: messageAndFix(f), Source: "mqlint." + f.Rule.ID,
		})
	}
	text, err := xml.MarshalIndent(document, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}
