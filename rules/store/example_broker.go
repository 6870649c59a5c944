package store

import (
	"strings"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/rules/internal/example"
)

func kahaSection(attributes string) string {
	return example.NestedIn("persistenceAdapter", strings.TrimSpace("<kahaDB "+attributes)+"/>")
}

// jdbcBroker is a broker on the database that all such brokers share.
func jdbcBroker(name, attributes, locker string, more ...string) lint.Example {
	inside := []string{example.NestedIn("dataSource",
		`<bean xmlns="http://www.springframework.org/schema/beans" class="org.postgresql.ds.PGSimpleDataSource">`,
		`  <property name="url" value="jdbc:postgresql://db/activemq"/>`, `</bean>`)}
	if locker != "" {
		inside = append(inside, example.NestedIn("locker", locker))
	}
	store := example.NestedIn(strings.TrimSpace("persistenceAdapter/jdbcPersistenceAdapter "+attributes), inside...)
	return example.Broker(name, append([]string{store}, more...)...)
}

func leasingBroker(name string) lint.Example {
	return jdbcBroker(name, `lockKeepAlivePeriod="5000"`, "<lease-database-locker/>")
}
