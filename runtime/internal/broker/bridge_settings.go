package broker

import (
	"encoding/json"

	"github.com/mqlint/mqlint/parse/model"
)

// bridgeSettings are a networkConnector's. A duplex peer gets them as they are.
type bridgeSettings struct {
	Name, UserName, Password string
	MessageTTL, ConsumerTTL  int
	model.BridgeFilter
	Prefetch     int32
	PriorityBase int8

	Conduit, ConduitNetworkQueues, DynamicOnly       bool
	DecreasePriority                                 bool
	SuppressQueueDuplicates, SuppressTopicDuplicates bool
}

func newBridgeSettings(c *model.Connector) bridgeSettings {
	return bridgeSettings{
		Name: c.Get("name").String(), UserName: c.Get("userName").String(), Password: c.Get("password").String(),
		MessageTTL: int(c.MessageTTL.IntOr(1)), ConsumerTTL: int(c.ConsumerTTL.IntOr(1)),
		BridgeFilter: c.BridgeFilter,
		Prefetch:     int32(min(c.Get("prefetchSize").IntOr(1000), 1<<15)),
		PriorityBase: int8(c.Get("consumerPriorityBase").IntOr(-5)),

		Conduit:                 onByDefault(c.Get("conduitSubscriptions")),
		ConduitNetworkQueues:    c.Get("conduitNetworkQueueSubscriptions").IsTrue(),
		DynamicOnly:             c.Get("dynamicOnly").IsTrue(),
		DecreasePriority:        c.Get("decreaseNetworkConsumerPriority").IsTrue(),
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

func within(ttl, hops int) bool { return ttl < 0 || hops < ttl }
