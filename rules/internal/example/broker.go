package example

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/lint"
)

// BrokerWith is brokerFile with more attributes on the broker.
func BrokerWith(name, attributes string, inside ...string) lint.Example {
	return Reworded(Broker(name, inside...), `brokerName="`+name+`"`, `brokerName="`+name+`" `+attributes)
}

// Reworded replaces a part of an example.
func Reworded(e lint.Example, old, replacement string) lint.Example {
	e.Shown, e.Text = strings.Replace(e.Shown, old, replacement, 1), strings.Replace(e.Text, old, replacement, 1)
	return e
}

// NestedIn puts XML inside the elements of a path such as "a/b".
func NestedIn(path string, inside ...string) string {
	text := strings.Join(inside, "\n")
	for _, tag := range slices.Backward(strings.Split(path, "/")) {
		name, _, _ := strings.Cut(tag, " ")
		text = fmt.Sprintf("<%s>\n  %s\n</%s>", tag, strings.ReplaceAll(text, "\n", "\n  "), name)
	}
	return text
}

// PolicySection is a destinationPolicy with the entries.
func PolicySection(entries ...string) string {
	return NestedIn("destinationPolicy/policyMap/policyEntries", entries...)
}

// Entries is a broker with the policy entries.
func Entries(entries ...string) []lint.Example {
	return Files(Broker("a", PolicySection(entries...)))
}

// StoreLimitSection is a systemUsage that limits the store.
func StoreLimitSection(attributes, limit string) string {
	return NestedIn(strings.TrimSpace("systemUsage/systemUsage "+attributes)+"/storeUsage", fmt.Sprintf("<storeUsage limit=%q/>", limit))
}

// Entries that limit the memory of every queue and of every topic.
const (
	QueueLimitEntry = `<policyEntry queue=">" memoryLimit="64 mb"/>`
	TopicLimitEntry = `<policyEntry topic=">" memoryLimit="64 mb"/>`
)
