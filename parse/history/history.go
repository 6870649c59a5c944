// Package history says what became of ActiveMQ's names from release to release,
// where the catalogue only says when each existed. The rules report from it,
// and migration rewrites from it.
package history

import (
	"slices"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/model"
)

// Removal is something that ActiveMQ once had.
type Removal struct {
	Name string
	// In is the first line without it.
	In     catalog.Version
	Advice string
	// Jar is the artifact that holds it, where a build can add that to a newer ActiveMQ.
	Jar string
}

// LogQuery is the Name of the stock bean that served the log over JMX.
const LogQuery = "Log4jLogQuery"

// CamelComponent is the class that left with activemq-camel.
const CamelComponent = "org.apache.activemq.camel.component.ActiveMQComponent"

const (
	adviceKahaDB = "drain the store and move to kahaDB"
	adviceJDBC   = "drain the journal and move to jdbcPersistenceAdapter"
)

// removals is keyed by element.
var removals = map[string]Removal{
	"amqPersistenceAdapter":            {Advice: adviceKahaDB},
	"amqPersistenceAdapterFactory":     {Advice: adviceKahaDB},
	"kahaPersistenceAdapter":           {Advice: adviceKahaDB},
	"levelDB":                          {Advice: adviceKahaDB, Jar: "activemq-leveldb-store"},
	"replicatedLevelDB":                {Advice: adviceKahaDB + " on shared storage", Jar: "activemq-leveldb-store"},
	"journaledJDBC":                    {Advice: adviceJDBC},
	"journalPersistenceAdapter":        {Advice: adviceJDBC},
	"journalPersistenceAdapterFactory": {Advice: adviceJDBC},
	"masterConnector":                  {Advice: "let both brokers share one store"},
	"pListStore":                       {Advice: "use pListStoreImpl"},
	"camelEndpointLoader":              {Jar: "activemq-camel"},
	"camelRoutesBrokerPlugin":          {Jar: "activemq-camel"},
	"partitionBrokerPlugin":            {Jar: "activemq-partition"},
}

func line(major, minor int) catalog.Version { return catalog.Version{Major: major, Minor: minor} }

// ElementOf returns the bean's XBean element, however the bean is written, or "".
func ElementOf(b model.Bean) string {
	if b.XBean {
		return b.ElementName()
	}
	return catalog.LookupClass(b.Class).Element()
}

// RemovalOf reports whether the newest release lacks the bean's element or class.
func RemovalOf(b model.Bean) (Removal, bool) {
	class, element, name := catalog.LookupClass(b.Class), ElementOf(b), b.SimpleClass()
	var versions catalog.Versions
	switch {
	case b.XBean:
		name, versions = "<"+element+">", catalog.ElementVersions(element)
	case class != nil:
		versions = class.Versions
	case b.Class == CamelComponent:
		return Removal{
			Name: "ActiveMQ's Camel component", In: line(5, 17), Jar: "activemq-camel",
			Advice: "use Camel's own, from camel-activemq or, for ActiveMQ 6, camel-activemq6",
		}, true
	case b.Class == "io.fabric8.insight.log.log4j.Log4jLogQuery":
		return Removal{Name: LogQuery, In: line(5, 17), Jar: "insight-log4j"}, true
	case b.Class == "org.fusesource.insight.log.log4j.Log4jLogQuery":
		return Removal{Name: LogQuery, In: line(5, 11), Jar: "insight-log4j"}, true
	}
	if versions.Has(catalog.Newest()) {
		return Removal{}, false
	}
	releases := catalog.Releases()
	for i, release := range slices.Backward(releases) {
		if versions.Has(release) {
			gone, next := removals[element], releases[i+1]
			gone.Name, gone.In = name, line(next.Major, next.Minor)
			return gone, true
		}
	}
	return Removal{}, false
}

// Successor returns the new name of a setter that only calls another one, or "".
func Successor(name string) string {
	switch name {
	case "inactiveTimoutBeforeGC":
		return "inactiveTimeoutBeforeGC"
	case "useDatabaseLock":
		return "useLock"
	case "databaseLocker":
		return "locker"
	}
	return ""
}
