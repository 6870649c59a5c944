package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/lint"
)

// brokerWith is brokerFile with more attributes on the broker.
func brokerWith(name, attributes string, inside ...string) lint.Example {
	return reworded(brokerFile(name, inside...), `brokerName="`+name+`"`, `brokerName="`+name+`" `+attributes)
}

func reworded(e lint.Example, old, replacement string) lint.Example {
	e.Shown, e.Text = strings.Replace(e.Shown, old, replacement, 1), strings.Replace(e.Text, old, replacement, 1)
	return e
}

// nestedIn puts XML inside the elements of a path such as "a/b".
func nestedIn(path string, inside ...string) string {
	text := strings.Join(inside, "\n")
	for _, tag := range slices.Backward(strings.Split(path, "/")) {
		name, _, _ := strings.Cut(tag, " ")
		text = fmt.Sprintf("<%s>\n  %s\n</%s>", tag, strings.ReplaceAll(text, "\n", "\n  "), name)
	}
	return text
}

func policySection(entries ...string) string {
	return nestedIn("destinationPolicy/policyMap/policyEntries", entries...)
}

func entriesExample(entries ...string) []lint.Example {
	return files(brokerFile("a", policySection(entries...)))
}

func storeLimitSection(attributes, limit string) string {
	return nestedIn(strings.TrimSpace("systemUsage/systemUsage "+attributes)+"/storeUsage", fmt.Sprintf("<storeUsage limit=%q/>", limit))
}

func kahaSection(attributes string) string {
	return nestedIn("persistenceAdapter", strings.TrimSpace("<kahaDB "+attributes)+"/>")
}

// jdbcBroker is a broker on the database that all such brokers share.
func jdbcBroker(name, attributes, locker string, more ...string) lint.Example {
	inside := []string{nestedIn("dataSource",
		`<bean xmlns="http://www.springframework.org/schema/beans" class="org.postgresql.ds.PGSimpleDataSource">`,
		`  <property name="url" value="jdbc:postgresql://db/activemq"/>`, `</bean>`)}
	if locker != "" {
		inside = append(inside, nestedIn("locker", locker))
	}
	store := nestedIn(strings.TrimSpace("persistenceAdapter/jdbcPersistenceAdapter "+attributes), inside...)
	return brokerFile(name, append([]string{store}, more...)...)
}

func leasingBroker(name string) lint.Example {
	return jdbcBroker(name, `lockKeepAlivePeriod="5000"`, "<lease-database-locker/>")
}
