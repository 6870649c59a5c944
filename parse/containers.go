package parse

import (
	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/xmldoc"
)

// container is what an application server's file says by itself.
type container struct{}

func wantsContainerXML([]byte) bool { return false }

// readContainerXML is given the XML that defines no beans.
func (c *content) readContainerXML(*scan.File, *xmldoc.Document) {}

// readEnvironment is given every readable file, after its own reader.
func (c *content) readEnvironment(*scan.File) {}

func (r *resolver) collectContainers(*world) {}
