package model

import "strings"

// Prefetch returns the prefetch size that the client asks for: that of the
// destination's name, or else the policy's. A default one has no text.
func (c *Consumer) Prefetch() Value {
	queue, topic := c.Kind()
	name := c.Get("destinationName")
	if destination := c.Child("destination"); destination != nil {
		name = destination.Get("physicalName")
	}
	if c.Factory == nil || !name.Known() || !queue && !topic {
		return Value{State: Unknown}
	}
	const option = "consumer.prefetchSize="
	if i := strings.Index(name.String(), option); i >= 0 {
		return Written(name.Key, name.Text.From(i + len(option)).Split("&")[0])
	}
	size := c.Factory.PrefetchSizes().Queue
	if topic && c.Durable {
		size = c.Factory.PrefetchSizes().Durable
	} else if topic {
		size = c.Factory.PrefetchSizes().Topic
	}
	if size.IsDefault() {
		return Value{}
	}
	return size.Value
}

// PrefetchSizes are those of a factory's prefetch policy.
type PrefetchSizes struct{ Queue, Topic, Durable Setting }

// PrefetchSizes takes the last that is written of each one's own setting and "all".
func (f *Factory) PrefetchSizes() PrefetchSizes {
	size := func(name string) Setting {
		k := f.Prefetch.settingOr(classPrefetchPolicy, name)
		if f.Open && k.IsDefault() {
			k.State = Unknown
		}
		for _, p := range f.Prefetch.Properties {
			if sameName(p.Name, name) || sameName(p.Name, "all") {
				k.Value = p.Value
			}
		}
		return k
	}
	return PrefetchSizes{size("queuePrefetch"), size("topicPrefetch"), size("durableTopicPrefetch")}
}
