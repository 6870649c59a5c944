package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/model"
)

// importsConsole reports whether a broker's file imports the web console's, by its stock name.
func importsConsole(b *model.Broker, i model.Import) bool {
	resource := i.Resource.String()
	folder, name := path.Split(resource)
	inConf := folder == "" || strings.HasSuffix(folder, "conf/") || strings.HasSuffix(folder, "conf}/")
	return inConf && (name == "jetty.xml" || name == "jetty-spring.xml") && i.Resource.Span().File == b.At.File
}

// importsStockConsole is true when the imported file is left to the distribution.
func importsStockConsole(m *model.Model, i model.Import) bool {
	return !i.Found && slices.ContainsFunc(m.Brokers, func(b *model.Broker) bool { return importsConsole(b, i) })
}
