package broker

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/selector"
	"github.com/mqlint/mqlint/runtime/internal/client"
	"github.com/mqlint/mqlint/runtime/internal/clock"
)

const (
	classVirtualInterceptor = "org.apache.activemq.broker.region.virtual.VirtualDestinationInterceptor"
	classVirtualTopic       = "org.apache.activemq.broker.region.virtual.VirtualTopic"
	classCompositeTopic     = "org.apache.activemq.broker.region.virtual.CompositeTopic"
	classCompositeQueue     = "org.apache.activemq.broker.region.virtual.CompositeQueue"
	classFilteredTarget     = "org.apache.activemq.broker.region.virtual.FilteredDestination"
	classMemoryCursor       = "org.apache.activemq.broker.region.policy.VMPendingQueueMessageStoragePolicy"

	// ClassDiscardPlugin is the plugin that drops dead letters.
	ClassDiscardPlugin = "org.apache.activemq.plugin.DiscardingDLQBrokerPlugin"
)

// config is what a broker takes from the model.
type config struct {
	*model.Broker
	persistent, advisories, scheduler bool
	// stampsUser is populateJMSXUserID.
	stampsUser     bool
	memoryLimit    int64
	storeLimit     int64
	failWhenFull   bool
	failAfter      time.Duration
	plugin         *model.Object
	pluginPolicies model.RedeliveryPolicies
	virtualTopics  []virtualTopic
	composites     []composite
}

// onByDefault reads a switch that is on unless it is known to be off.
func onByDefault(v model.Value) bool { return !v.IsFalse() || !v.IsSet() && v.String() == "" }

func newConfig(b *model.Broker) (*config, error) {
	usage := b.Child("systemUsage")
	c := &config{
		Broker: b, persistent: onByDefault(b.Get("persistent")), advisories: onByDefault(b.Get("advisorySupport")),
		scheduler: b.Get("schedulerSupport").IsTrue(), memoryLimit: 1 << 30, stampsUser: b.Get("populateJMSXUserID").IsTrue(),
		failWhenFull: usage.Get("sendFailIfNoSpace").IsTrue(), failAfter: clock.Millis(usage.Get("sendFailIfNoSpaceAfterTimeout").IntOr(0)),
	}
	if limit := usage.Child("memoryUsage").Get("limit"); limit.IsSet() {
		var ok bool
		if c.memoryLimit, ok = limit.Bytes(); !ok {
			return nil, fmt.Errorf("the memory limit %q is not a size", limit)
		}
	}
	c.storeLimit, _ = usage.Child("storeUsage").Get("limit").Bytes()
	c.plugin, c.pluginPolicies = b.RedeliveryPlugin()
	return c, errors.Join(c.readVirtualDestinations(), c.checkPlugin(), c.checkPolicies())
}

func (c *config) checkPlugin() error {
	if c.plugin != nil && !c.scheduler {
		return errors.New("the redeliveryPlugin needs schedulerSupport")
	}
	for _, policy := range c.pluginPolicies.All() {
		if s, _ := policy.Schedule(); s.Initial < 1000 || s.Delay < 1000 {
			return errors.New("the redeliveryPlugin refuses a delay under 1 s")
		}
	}
	return nil
}

func (c *config) checkPolicies() error {
	for _, entry := range c.Policies.Entries {
		if len(entry.Patterns) == 0 && !c.Policies.Open && entry.Get("tempQueue").IsDefault() && entry.Get("tempTopic").IsDefault() {
			return errors.New("a policyEntry names no queue or topic")
		}
		if limit := entry.Get("memoryLimit"); limit.IsSet() {
			if _, ok := limit.Bytes(); !ok {
				return fmt.Errorf("the memory limit %q is not a size", limit)
			}
		}
	}
	return nil
}

// policy is the policyEntry of one destination.
type policy struct {
	*model.Policy
	flowControl bool
	memoryLimit int64
	// inMemory is set when messages cannot be spooled to disk, so that they count
	// against the memory limits for as long as they wait.
	inMemory    bool
	expiryCheck time.Duration
	replay      bool
	replayDelay int64
	// replayBySelector overlooks local consumers whose selector does not match.
	replayBySelector bool
	// audits is set when a topic's plain subscribers drop a second copy, as durable ones always do.
	audits bool
}

func (c *config) policyFor(d model.Destination) policy {
	entry := c.Policies.For(d)
	filter := entry.ReplayFilter()
	p := policy{
		Policy: entry, flowControl: onByDefault(entry.Get("producerFlowControl")),
		inMemory:    !c.persistent || d.Topic || d.Temporary || entry.Child("pendingQueuePolicy").Is(classMemoryCursor),
		expiryCheck: clock.Millis(entry.Get("expireMessagesPeriod").IntOr(30_000)),
		replay:      filter.Get("replayWhenNoConsumers").IsTrue(), replayDelay: filter.Get("replayDelay").IntOr(0),
		replayBySelector: filter.Get("selectorAware").IsTrue(),
	}
	// Only PolicyEntry.configure turns a plain subscriber's audit on.
	p.audits = entry.At.Valid() && onByDefault(entry.Get("enableAudit"))
	p.memoryLimit, _ = entry.Get("memoryLimit").Bytes()
	return p
}

// pluginPolicy returns the redelivery plugin's policy for a destination.
func (c *config) pluginPolicy(d model.Destination) (client.Redelivery, bool) {
	if policy := c.pluginPolicies.For(d); policy != nil {
		return client.NewRedelivery(policy), true
	}
	return client.Redelivery{}, false
}

type virtualTopic struct {
	topic           model.Destination
	prefix, postfix string
	selectorAware   bool
}

type composite struct {
	source      model.Destination
	forwardOnly bool
	targets     []target
}

type target struct {
	destination model.Destination
	selector    *selector.Selector
}

// readVirtualDestinations follows BrokerService, whose default interceptor goes
// away as soon as any is configured.
func (c *config) readVirtualDestinations() error {
	interceptors := c.Children("destinationInterceptors")
	if len(interceptors) == 0 && onByDefault(c.Get("useVirtualTopics")) {
		c.virtualTopics = []virtualTopic{{topic: model.Topic("VirtualTopic.>"), prefix: "Consumer.*."}}
	}
	for _, interceptor := range interceptors {
		if !interceptor.Is(classVirtualInterceptor) {
			continue
		}
		for _, o := range interceptor.Children("virtualDestinations") {
			name := o.Get("name").String()
			if o.Is(classVirtualTopic) {
				c.virtualTopics = append(c.virtualTopics, virtualTopic{
					topic: model.Topic(name), prefix: o.Get("prefix").String(), postfix: o.Get("postfix").String(),
					selectorAware: o.Get("selectorAware").IsTrue(),
				})
			} else if o.Is(classCompositeQueue) || o.Is(classCompositeTopic) {
				targets, err := readTargets(o.Children("forwardTo"))
				if err != nil {
					return err
				}
				c.composites = append(c.composites, composite{
					source:      model.Destination{Name: name, Topic: o.Is(classCompositeTopic)},
					forwardOnly: onByDefault(o.Get("forwardOnly")), targets: targets,
				})
			}
		}
	}
	return nil
}

func readTargets(objects []*model.Object) ([]target, error) {
	var targets []target
	for _, o := range objects {
		d := model.Destination{Name: o.Get("physicalName").String(), Topic: strings.HasSuffix(o.Class, "Topic")}
		var filter *selector.Selector
		if o.Is(classFilteredTarget) {
			if d = model.Queue(o.Get("queue").String()); o.Get("topic").IsSet() {
				d = model.Topic(o.Get("topic").String())
			}
			var err error
			if filter, err = selector.Parse(o.Get("selector").String()); err != nil {
				return nil, fmt.Errorf("the selector of a filteredDestination: %w", err)
			}
		}
		for _, part := range d.Parts() {
			targets = append(targets, target{part, filter})
		}
	}
	return targets, nil
}
