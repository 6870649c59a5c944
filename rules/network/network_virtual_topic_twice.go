package network

import (
	"fmt"
	"slices"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
)

var networkVirtualTopicTwice = &lint.Rule{
	ID:       "network-virtual-topic-twice",
	Summary:  "a bridge carries both a virtual topic and its consumer queues",
	Severity: lint.Warning,
	Why: "Each broker copies a virtual topic's messages to its `Consumer.` queues. When the topic and the queues both cross a bridge, " +
		"each message reaches the remote queue twice. That queue's duplicate audit stops most of the copies, with warnings in the " +
		"log, but a non-persistent copy may be delivered.\n\n" +
		"The rule reports only when the topic is known to cross the bridge: it is statically included, or has a known subscriber on " +
		"the remote broker. It is silent when the topic or the queues are excluded, and when the remote `virtualTopic` has " +
		"`local=true`.",
	Fix:   "Excludes the queues where the topic is statically included (suggested).",
	Basis: "VirtualTopicInterceptor.send",
	Run: func(p *lint.Pass) {
		for _, c := range p.Model.Connectors() {
			if c.URL != nil && c.FiltersKnown {
				checkVirtualTopics(p, c)
			}
		}
	},
}

func checkVirtualTopics(p *lint.Pass, c *model.Connector) {
	// A far broker that is not among the files is taken to be set up like this one.
	far, topics := c.Broker, slices.Clone(c.Static)
	if known := p.Model.Network.FindAll(c.URL); len(known) > 0 {
		far = known[0]
		for _, consumer := range p.Model.ConsumersOn(far) {
			topics = append(topics, consumer.Destination)
		}
	}
	for i, topic := range topics {
		queues, _, virtual := consumerQueuesOf(c.Broker, topic)
		farQueues, local, _ := consumerQueuesOf(far, topic)
		excluded := slices.ContainsFunc(c.Excluded, func(d model.Destination) bool { return queues.Matches(d.Example()) })
		if !virtual || local || queues != farQueues || excluded || !c.Carries(topic.Example()) || !c.Carries(queues.Example()) {
			continue
		}
		f := lint.Finding{At: c.At, Message: fmt.Sprintf(
			"the bridge carries both %s and its queues %s, so each message reaches the far queues twice and only their duplicate audit stands in the way", topic, queues.Name)}
		if i < len(c.Static) {
			f.Fix = &lint.Fix{
				Title: "exclude " + queues.Name, Effect: "only the topic crosses, and each broker fills its own queues", Class: lint.Suggested,
				Change: c.Exclude(queues),
			}
		}
		p.Report(f)
		return
	}
}

// consumerQueuesOf returns the queues that a broker copies a topic to, and whether it
// may copy only what was sent locally.
func consumerQueuesOf(b *model.Broker, topic model.Destination) (queues model.Destination, local, virtual bool) {
	for _, v := range b.Virtual.Topics {
		if v.Known && v.Postfix == "" && v.Topics().Matches(topic) {
			return v.QueuesOf(topic), !v.Local.IsFalse(), true
		}
	}
	return model.Destination{}, false, false
}
