package broker

import (
	"encoding/json"

	"github.com/mqlint/mqlint/parse/model"
)

// bridgeSettings are a networkConnector's. A duplex peer gets them as they are.
type bridgeSettings struct {
	Name, UserName, Password  string
	MessageTTL, ConsumerTTL   int
	Static, Dynamic, Excluded []model.Destination
	Prefetch                  int32
	PriorityBase              int8

	Conduit, ConduitNetworkQueues, DynamicOnly, StaticOnly bool
	DecreasePriority, Temporaries                          bool
	SuppressQueueDuplicates, SuppressTopicDuplicates       bool
}

func newBridgeSettings(c *model.Connector) bridgeSettings {
	return bridgeSettings{
		Name: c.Get("name").String(), UserName: c.Get("userName").String(), Password: c.Get("password").String(),
		MessageTTL: int(c.MessageTTL.IntOr(1)), ConsumerTTL: int(c.ConsumerTTL.IntOr(1)),
		Static: c.Static, Dynamic: c.Dynamic, Excluded: c.Excluded,
		Prefetch:     int32(min(c.Get("prefetchSize").IntOr(1000), 1<<15)),
		PriorityBase: int8(c.Get("consumerPriorityBase").IntOr(-5)),

		Conduit:                 onByDefault(c.Get("conduitSubscriptions")),
		ConduitNetworkQueues:    c.Get("conduitNetworkQueueSubscriptions").IsTrue(),
		DynamicOnly:             c.Get("dynamicOnly").IsTrue(),
		StaticOnly:              c.Get("staticBridge").IsTrue(),
		DecreasePriority:        c.Get("decreaseNetworkConsumerPriority").IsTrue(),
		Temporaries:             onByDefault(c.Get("bridgeTempDestinations")),
		SuppressQueueDuplicates: c.Get("suppressDuplicateQueueSubscriptions").IsTrue(),
		SuppressTopicDuplicates: onByDefault(c.Get("suppressDuplicateTopicSubscriptions")),
	}
}

func (s bridgeSettings) encode() string {
	encoded, _ := json.Marshal(s) // plain data cannot fail
	return string(encoded)
}

func decodeBridgeSettings(encoded string) (s bridgeSettings, err error) {
	err = json.Unmarshal([]byte(encoded), &s)
	return s, err
}

// permits follows DemandForwardingBridgeSupport.isPermissableDestination.
func (s bridgeSettings) permits(d model.Destination) bool {
	if d.Temporary {
		return s.Temporaries
	}
	return !model.MatchesAny(s.Excluded, d) && (len(s.Dynamic) == 0 || model.MatchesAny(s.Dynamic, d) || model.MatchesAny(s.Static, d))
}

func within(ttl, hops int) bool { return ttl < 0 || hops < ttl }
